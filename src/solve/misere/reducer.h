/* Gives each state a form, the same for all states of one canonical form.

   The form that is shared is the canonical form's spelling, in which sums are still sums: a search
   can then merge their parts with others, and cancel them. Where multiplying out takes too many
   moves, a state keeps the simplified tree of its options. That is an equal game too, but may not
   be the only one. */
#ifndef GAMEC_SOLVE_MISERE_REDUCER_H
#define GAMEC_SOLVE_MISERE_REDUCER_H

#include "solve/misere/canon.h"
#include "solve/misere/tameness.h"

/* It must not move. */
struct reducer {
  struct forms *forms;
  struct heap_oracle *oracle;
  bool multiplies_out; /* else every state keeps its tree */
  struct walk walk;
  struct simplifier simplifier;
  struct canon canon;
  uint64_t canon_allowance;
};

void reducer_init(struct reducer *reducer, struct forms *forms, struct heap_oracle *oracle,
                  bool multiplies_out);
void reducer_free(struct reducer *reducer);

/* NO_FORM if the allowance of `walk_within` runs out. */
form reducer_form(struct reducer *reducer, struct sum sum, uint64_t *allowance);

/* NO_FORM if the state has not been reduced. */
form reducer_known_form(const struct reducer *reducer, struct state state);

#endif
