/* Proves states tame or finds them wild, at about the cost of their normal-play values. It stores
   no move, and so goes before the reduced forms. */
#ifndef GAMEC_SOLVE_MISERE_TAMENESS_H
#define GAMEC_SOLVE_MISERE_TAMENESS_H

#include "solve/misere/profile.h"
#include "solve/walk.h"

/* What the planner knows of heaps that are too large to visit, and do not act as nim heaps. */
struct heap_oracle {
  /* True only if the state is proved tame. */
  bool (*find_profile)(struct heap_oracle *oracle, struct state state, struct profile *profile);
  /* Fails if a search of the state is sure to meet a limit. */
  void (*refuse_search)(struct heap_oracle *oracle, struct state state);
};

/* It must not move. */
struct tameness {
  struct heap_oracle *oracle; /* or NULL */
  struct walk walk;
  struct profiler profiler;
};

void tameness_init(struct tameness *tameness, struct context *context, struct heap_oracle *oracle);
void tameness_free(struct tameness *tameness);
struct profile tameness_of_state(struct tameness *tameness, struct state state);
struct profile_sum tameness_of_sum(struct tameness *tameness, struct sum sum);

/* Whether the state is known, with no search, to equal a nim heap in every misère sum. */
bool find_misere_heap(struct state state, int64_t *size);

/* The same, as the `is_leaf` of a walk. */
bool stops_at_misere_heaps(void *data, struct state state);

#endif
