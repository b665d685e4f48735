/* Corrects a monoid at the earliest sum that it has wrong, its fault, by Plambeck and Siegel's
   recalibration.

   Counters of some of the fault's atoms are joined to the monoid, until no earlier sum shares the
   fault's element. Each element is marked by playing out its earliest sum. Then elements that no
   product tells apart are merged. The result is right up to and including the fault; beyond that it
   is a guess. */
#ifndef GAMEC_SOLVE_MISERE_RECALIBRATION_H
#define GAMEC_SOLVE_MISERE_RECALIBRATION_H

#include "solve/misere/monoid.h"

/* It starts as `{.context = context}`. */
struct recalibration {
  struct context *context;
  const struct atom_list *atom_list;
  const struct monoid *old;
  uint64_t *allowance;

  size_t reading_count;       /* of all the counters together */
  VECTOR(element) readings;   /* their table of sums */
  VECTOR(element) widened;    /* the next such table */
  VECTOR(struct pair) images; /* of the atoms */

  VECTOR(struct growth) earliest; /* the pairs that sums have, as in a monoid */
  VECTOR(struct member) members;
  VECTOR(uint32_t) numbers; /* of every pair */
  VECTOR(uint32_t) generators;
  struct multiset other_sum;
};

void recalibration_free(struct recalibration *recalibration);

/* False if the allowance runs out, or there would be too many elements. */
bool recalibrate(struct recalibration *recalibration, const struct atom_list *atom_list,
                 const struct monoid *old, const struct multiset *fault, struct monoid *corrected,
                 uint64_t *allowance);

#endif
