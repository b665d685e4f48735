/* A game as every solver sees it: states are 64-bit keys, and a state expands into options. */
#ifndef GAMEC_SOLVE_RULESET_H
#define GAMEC_SOLVE_RULESET_H

#include "base/memory.h"
#include "base/text.h"
#include "solve/store/table.h"

/* A state with more moves than this is not searched. */
enum { MOVE_LIMIT = 50000000 };

enum { OTHER_FACT_KINDS = 5 };

/* Two states are the same exactly when both fields are. */
struct state {
  struct ruleset *ruleset; /* NULL for a nim heap, whose size is the key */
  uint64_t key;
};

/* A stack of options, each a sum of states. *0 is never a part, so an option may have none. */
struct options {
  VECTOR(struct state) parts;
  VECTOR(size_t) ends; /* for each option, one past its last part */
};

enum outcome { OUTCOME_P, OUTCOME_N, OUTCOME_DRAW };

static inline const char *outcome_letter(enum outcome outcome) {
  static const char *const letters[] = {[OUTCOME_P] = "P", [OUTCOME_N] = "N", [OUTCOME_DRAW] = "D"};
  return letters[outcome];
}

/* One game with its fixed parameters filled in. Its functions may fail, may make new rulesets,
   and may ask a solver about games that do not lead to this one. */
struct ruleset {
  /* Pushes the state's options in rule order, repeats kept. */
  void (*expand)(struct ruleset *ruleset, uint64_t key, struct options *options);
  /* Or NULL. Pushes the one sum that the state reduces to; false if it is to be searched. */
  bool (*reduce)(struct ruleset *ruleset, uint64_t key, struct options *options);
  void (*describe)(struct ruleset *ruleset, uint64_t key, struct text *text);
  struct span span;
  uint32_t number; /* rulesets count from 1 */
  bool loopy;      /* then an option has one part at most; no other ruleset leads here */

  struct ending_rules *ending; /* or NULL; see solve/ending.h */
  struct oracle *oracle;       /* or NULL; see solve/oracle.h */

  /* What is known of its states: see solve/store/store.h. */
  struct table values;
  struct cell_map possible;
  struct table *other_facts[OTHER_FACT_KINDS];
  bool has_merged_nimbers;
};

static inline size_t options_start(const struct options *options, size_t option) {
  return option ? options->ends.items[option - 1] : 0;
}

/* The part's value starts on its way from memory while the next option is worked out. */
static inline void options_add_part(struct context *context, struct options *options,
                                    struct state part) {
  if (part.ruleset) cell_map_prefetch(&part.ruleset->values.hashed, part.key);
  VECTOR_PUSH(context, options->parts, part);
}

/* The parts added since the last option make a new one. */
static inline void options_close(struct context *context, struct options *options) {
  VECTOR_PUSH(context, options->ends, options->parts.count);
}

/* Keeps the first `count` options. */
static inline void options_truncate(struct options *options, size_t count) {
  options->parts.count = options_start(options, count);
  options->ends.count = count;
}

void options_free(struct context *context, struct options *options);

/* These two also serve nim heaps. */
void state_expand(struct context *context, struct state state, struct options *options);
void state_describe(struct state state, struct text *text);

/* The line of play that a solver is following, whatever its stack looks like. */
struct play {
  struct state (*state_at)(const void *solver, size_t depth);
  const void *solver;
  size_t first, end; /* depths */
};

/* Appends the states at these depths, with arrows between. */
void play_describe(struct play play, size_t first, size_t end, struct text *text);

/* Reports a cycle: each state has a move to the next, and the last has one to the first. */
_Noreturn void fail_cycle(struct context *context, struct play play);
/* The same, where a reduction is one of the steps. */
_Noreturn void fail_reduction_cycle(struct context *context, struct play play);

#endif
