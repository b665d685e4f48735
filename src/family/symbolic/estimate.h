/* Values that are known only roughly: abstract interpretation, where symbol.h is exact.

   A number is a linear form in the unknowns plus something in an interval, so that `n - d` for a
   digit d is n + [-9, 0]. An estimate holds for every value that the expression can have on the
   prover's path. It says nothing of an expression that fails. All of them last as the path does. */
#ifndef GAMEC_FAMILY_SYMBOLIC_ESTIMATE_H
#define GAMEC_FAMILY_SYMBOLIC_ESTIMATE_H

#include "family/symbolic/prover.h"

struct rough {
  struct form form;
  struct interval slack;
};

struct estimate {
  struct rough number; /* a scalar, or the size of anything else */
  bool has_word;       /* it is no scalar, and is known to be `word` */
  value word;
  char least_digit, most_digit; /* if these are not 0, it is a string of one digit in that range */
  const struct stretch *stretches; /* its elements in order; NULL if nothing is known of them */
};

/* So many elements in a row, each of which fits `item`. An empty stretch ends the list. */
struct stretch {
  struct estimate item;
  struct interval times;
  const struct stretch *next;
};

struct estimator {
  struct prover prover; /* first */
  int64_t allowance;    /* of expressions to look at; once it is spent, no result counts */
  int recursions;       /* calls of recursive functions that this path has followed */
  /* The first remainder on this path that would be known if the column's own remainder were. */
  size_t wished_column;
  wide wished_modulus; /* 0 if there is none */
};

/* Temporary, and aligned for a `wide`. */
void *estimator_scratch(struct estimator *estimator, size_t bytes);

enum truth { TRUTH_NO, TRUTH_YES, TRUTH_UNKNOWN };

static inline struct rough rough_exactly(struct form form) { return (struct rough){form, {0, 0}}; }
static inline struct rough rough_constant(wide number) {
  return rough_exactly(form_constant(number));
}

/* No number that the rules compute lies outside 64 bits, so the interval is cut down to those. */
struct rough rough_between(wide least, wide most);
struct interval rough_bounds(const struct estimator *estimator, struct rough number);
bool rough_is_constant(struct rough number);

/* left + factor * right */
struct rough rough_add(struct rough left, wide factor, struct rough right);
struct rough rough_multiply(const struct estimator *estimator, struct rough left,
                            struct rough right);
struct rough rough_quotient(struct estimator *estimator, struct rough left, struct rough right);
struct rough rough_remainder(struct estimator *estimator, struct rough left, struct rough right);
struct rough rough_bit_and(struct estimator *estimator, struct rough left, struct rough right);
struct rough rough_either(const struct estimator *estimator, struct rough left, struct rough right);

/* These fork the path where that settles the answer. */
enum truth rough_at_most(struct estimator *estimator, struct rough left, struct rough right);
enum truth rough_equal(struct estimator *estimator, struct rough left, struct rough right);
struct rough rough_extreme(struct estimator *estimator, bool greatest, struct rough left,
                           struct rough right);

struct rough rough_of_truth(enum truth truth);
enum truth rough_truth(struct estimator *estimator, struct rough number);

static inline struct estimate estimate_number(struct rough number) {
  return (struct estimate){.number = number};
}

struct estimate estimate_unknown(const struct type *type);
struct estimate estimate_known(const struct type *type, value word);
struct estimate estimate_either(const struct estimator *estimator, const struct type *type,
                                const struct estimate *left, const struct estimate *right);

/* Builds a collection from its first element on. It starts as `{estimator}`. */
struct collage {
  struct estimator *estimator;
  struct stretch *first, *last;
  struct interval size;
};

void collage_add(struct collage *collage, struct estimate item, struct interval times);
struct estimate collage_finish(struct collage *collage);

#define ONCE ((struct interval){1, 1})

/* for (stretch = estimate_stretches(...); stretch->next; stretch = stretch->next) */
const struct stretch *estimate_stretches(struct estimator *estimator, const struct type *type,
                                         const struct estimate *collection);

/* What holds of every element of a list, a set or a string. */
struct estimate estimate_element(struct estimator *estimator, const struct type *type,
                                 const struct estimate *collection);

/* Item number `index` of a list or tuple, whose type is `item`. */
struct estimate estimate_item(struct estimator *estimator, const struct type *type,
                              const struct estimate *collection, struct rough index,
                              const struct type *item);

/* False unless it is a set of numbers that is sure to have a greatest one. */
bool estimate_greatest(struct estimator *estimator, const struct type *type,
                       const struct estimate *set, struct rough *greatest);

/* The same elements in an order that is not known. A set drops the repeats. */
struct estimate estimate_shuffled(struct estimator *estimator, const struct type *type,
                                  const struct estimate *collection, bool as_set);

#endif
