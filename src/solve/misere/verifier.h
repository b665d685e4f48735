/* Proves a monoid and its pretending function right about every sum, or finds the earliest that
   they have wrong.

   They are right if no move leads from a lost element to a lost one, and every other sum but the
   empty one has a move to a lost element. The first is a matter of single atoms. For the second,
   call an element z a gap of the sum X if X and z together are not lost, and no move in X makes
   them so. A sum is a counterexample if the identity is a gap. The gaps of X + Y follow from the
   elements and gaps of X and Y, so a sum need not be built on if it has no gap, or an earlier sum
   of the same element has all of its gaps. That leaves finitely many. */
#ifndef GAMEC_SOLVE_MISERE_VERIFIER_H
#define GAMEC_SOLVE_MISERE_VERIFIER_H

#include "solve/misere/monoid.h"

enum finding { FOUND_NOTHING, FOUND_FAULT, FOUND_TOO_COSTLY };

/* It starts as `{.context = context}`. Sets of elements are `width` words of bits. */
struct verifier {
  struct context *context;
  size_t width;
  VECTOR(uint64_t) losses; /* for each element, those that it makes a lost product with */

  VECTOR(struct growth) sums; /* those that are built on */
  VECTOR(struct verifier_link) links;
  VECTOR(uint64_t) gaps;
  VECTOR(uint32_t) latest; /* sum of each element */

  uint64_t answered[MOST_ELEMENTS / 64]; /* the elements beside which one atom has a winning move */
  struct multiset other_sum;
};

void verifier_free(struct verifier *verifier);

/* Verifies the whole monoid. A fault is left in `fault`. */
enum finding verify_all(struct verifier *verifier, const struct atom_list *atom_list,
                        const struct monoid *monoid, struct multiset *fault, uint64_t *allowance);

/* After a verification that found nothing, seeks an element for the list's one new atom, and leaves
   it in `*image`. At a fault, that is the one whose fault came latest, and nothing has changed. */
enum finding verify_next(struct verifier *verifier, const struct atom_list *atom_list,
                         const struct monoid *monoid, element *image, uint64_t *allowance);

#endif
