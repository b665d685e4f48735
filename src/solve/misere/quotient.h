/* The misère quotient of the atoms that play can reach (Plambeck and Siegel): where it is finite, a
   sum of any size is decided by multiplying its atoms' elements.

   Nobody can tell beforehand whether it is finite. So it is built an atom at a time, on a share of
   the work that the searches do, and whichever ends first gives the answer. Only a verified
   monoid is ever used. */
#ifndef GAMEC_SOLVE_MISERE_QUOTIENT_H
#define GAMEC_SOLVE_MISERE_QUOTIENT_H

#include "solve/misere/forms.h"
#include "solve/misere/recalibration.h"
#include "solve/misere/verifier.h"

struct quotient {
  struct forms *forms;
  struct monoid proved;
  struct verifier verifier;   /* of `proved` */
  struct atom_list atom_list; /* its atoms, and one that is being tried */
  VECTOR(form) atoms;         /* as forms */
  bool unsettled;             /* there is no `proved` yet, or a failure has cut a change short */

  uint64_t credit, threshold; /* the steps that it may take, and how many make a try worth while */
  uint64_t earned;            /* all the credit that it has had */
  form hopeless;              /* an atom that needs too many elements beside the proved ones */

  struct monoid guesses[2];
  struct verifier second_verifier;
  struct recalibration recalibration;
  struct multiset fault;
  VECTOR(form) reached;
  VECTOR(bool) is_reached;
  VECTOR(int64_t) terms;
};

void quotient_init(struct quotient *quotient, struct forms *forms);
void quotient_free(struct quotient *quotient);

/* The verdict on a game, for which its atoms are taken in if the credit suffices. Atoms that it
   cannot reach may be dropped. */
enum verdict quotient_decide(struct quotient *quotient, form game);

/* In the same way, the terms of a genus, left in `terms`. False if they are not found. */
bool quotient_find_genus(struct quotient *quotient, form game);

/* The verdict on a sum by the quotient as it stands. */
enum verdict quotient_look_up(const struct quotient *quotient, struct form_list atoms);

#endif
