/* What a solver may ask about a ruleset's states before it searches them. Whoever provides the
   oracle decides how they are answered. A function is NULL if it could never answer, is false to
   leave the state to the solver, and may fail as the rules would. */
#ifndef GAMEC_SOLVE_ORACLE_H
#define GAMEC_SOLVE_ORACLE_H

#include "solve/ruleset.h"

struct oracle {
  /* The theorem that has answered before, to be asked first. It is in the solvers' innermost loops,
     where a call through the three below would cost as much as its answer. */
  bool (*theorem)(void *self, uint64_t key, int64_t *nimber);
  void *self;

  /* It may put values in the ruleset's table, those of states in progress too. */
  bool (*find_nimber)(struct oracle *oracle, uint64_t key, int64_t *nimber);
  /* The same with no search, so that a search for an outcome may ask. */
  bool (*find_by_theorem)(struct oracle *oracle, uint64_t key, int64_t *nimber);
  /* True only if the state and all that it can reach are proved tame. */
  bool (*find_tame)(struct oracle *oracle, uint64_t key, int64_t *misere_value);
  const struct forecaster *forecaster; /* or NULL; see solve/runaway.h */
};

static inline bool oracle_find_quickly(const struct oracle *oracle, uint64_t key, int64_t *nimber) {
  return oracle->theorem && oracle->theorem(oracle->self, key, nimber);
}

static inline bool oracle_find_by_theorem(struct state state, int64_t *nimber) {
  struct oracle *oracle = state.ruleset->oracle;
  return oracle && oracle->find_by_theorem &&
         (oracle_find_quickly(oracle, state.key, nimber) ||
          oracle->find_by_theorem(oracle, state.key, nimber));
}

static inline bool oracle_may_prove_tame(const struct ruleset *ruleset) {
  return ruleset->oracle && ruleset->oracle->find_tame;
}

#endif
