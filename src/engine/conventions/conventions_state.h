/* What the files of engine/conventions share. */
#ifndef GAMEC_ENGINE_CONVENTIONS_CONVENTIONS_STATE_H
#define GAMEC_ENGINE_CONVENTIONS_CONVENTIONS_STATE_H

#include "engine/conventions/conventions.h"
#include "family/heap/tame_period.h"
#include "solve/loopy/labels.h"
#include "solve/misere/misere.h"
#include "solve/whole.h"

/* The solvers are made at first need. */
struct conventions {
  struct context *context;
  struct search *search;
  bool reduces;
  struct whole *whole;
  struct misere *misere;
  struct tame_heaps heaps;
  struct labels *labels;
  VECTOR(int64_t) exits;
};

struct misere *misere_of(struct conventions *conventions);
struct labels *labels_of(struct conventions *conventions);

/* Fails if a part may come to a `stop all`, under which misère play is not defined. */
void refuse_endings(struct context *context, struct sum sum);

/* See `whole_misere_distance`. */
int64_t misere_distance(struct conventions *conventions, struct sum sum);

/* The parts of a loopy sum, in a form from which one can be taken out again. */
struct loopy_total {
  int64_t nimber;   /* of the finite parts */
  int64_t infinite; /* how many are not */
};

/* Adds the sum's parts, or with the sign -1 takes them out. */
void loopy_total_count(struct conventions *conventions, struct loopy_total *total, struct sum sum,
                       int sign);

#endif
