/* What each rule of a game does in one state. The work is bounded, however large the state. */
#ifndef GAMEC_QUERY_CENSUS_H
#define GAMEC_QUERY_CENSUS_H

#include "base/arena.h"
#include "engine/engine.h"

/* A rule's counts stop after this many turns of its ranges. */
enum { CENSUS_TURNS = 1000000 };

struct rule_count {
  const struct rule *rule; /* a move, stop or reduce */
  const char *text;
  bool reached;            /* false below a `stop` that applies */
  bool applies;            /* of a stop or reduce */
  const char *reduction;   /* where a reduce that applies leads */
  uint64_t given, dropped; /* of a move: inside and outside the states */
  bool exact;              /* else those are lower bounds */
};

struct census {
  size_t count;
  struct rule_count *rules;
};

/* A nim heap has no rules. */
struct census census_take(struct engine *engine, struct arena *arena,
                          const struct component *component);

#endif
