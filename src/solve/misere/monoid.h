/* What a misère quotient is made of (Plambeck and Siegel).

   A bipartite monoid is a finite commutative monoid with some elements marked as lost. Its
   pretending function gives each atom of a list an element. Together they claim that a sum is lost
   just when the product of its atoms' elements is.

   Sums are ordered by how often they hold the list's last atom, then the one before, and so on.
   Every move leads to an earlier sum, and adding the same atom to two sums keeps their order. */
#ifndef GAMEC_SOLVE_MISERE_MONOID_H
#define GAMEC_SOLVE_MISERE_MONOID_H

#include "base/memory.h"

typedef uint16_t element;

enum { IDENTITY, MOST_ELEMENTS = 2048 };

/* Atoms numbered from 0, each after the parts of its options. Empty when zeroed. */
struct atom_list {
  VECTOR(uint32_t) atom_ends;   /* in `option_ends` */
  VECTOR(uint32_t) option_ends; /* in `parts` */
  VECTOR(uint32_t) parts;
};

static inline uint32_t atom_list_first_option(const struct atom_list *atom_list, size_t atom) {
  return atom ? atom_list->atom_ends.items[atom - 1] : 0;
}

static inline uint32_t atom_list_first_part(const struct atom_list *atom_list, size_t option) {
  return option ? atom_list->option_ends.items[option - 1] : 0;
}

/* A sum in a list of sums: an earlier one with an atom added. The first of the list is empty. */
struct growth {
  uint32_t from, atom;
};

/* Empty when zeroed. */
struct monoid {
  size_t order;
  VECTOR(element) products; /* a row for each element */
  VECTOR(bool) lost;
  VECTOR(struct growth) earliest; /* the first sum of each element; elements are in that order */
  VECTOR(element) images;         /* of the atoms */
};

static inline const element *monoid_row(const struct monoid *monoid, size_t factor) {
  return monoid->products.items + factor * monoid->order;
}

/* How often a sum holds each atom. Empty when zeroed. */
struct multiset {
  VECTOR(uint32_t) counts;
};

/* Of sum number `sum` of a list. */
void multiset_take(struct context *context, struct multiset *multiset, size_t atom_count,
                   const struct growth *list, size_t sum);
bool multiset_is_earlier(const struct multiset *a, const struct multiset *b);

/* Makes room for the elements, and leaves them to be filled in. */
void monoid_resize(struct context *context, struct monoid *monoid, size_t order, size_t atom_count);
void monoid_copy(struct context *context, struct monoid *to, const struct monoid *from);
void monoid_free(struct context *context, struct monoid *monoid);

/* Takes `steps` from an allowance, and is false if that leaves nothing. */
static inline bool spend(struct context *context, uint64_t *allowance, uint64_t steps) {
  context_poll(context);
  *allowance -= steps < *allowance ? steps : *allowance;
  return *allowance > 0;
}

#endif
