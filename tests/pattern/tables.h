/* Tables and formulas made up at random, for testing the search without any game. */
#ifndef GAMEC_TESTS_PATTERN_TABLES_H
#define GAMEC_TESTS_PATTERN_TABLES_H

#include "pattern/conjecture.h"
#include "support/random.h"
#include "support/run.h"

/* Named a, b and c, with nothing hidden. */
struct setting plain_setting(size_t variable_count, int64_t least);

/* Every row with each variable in least..most. The values are all zero. */
struct row *box_of_rows(struct arena *arena, size_t variable_count, int64_t least, int64_t most,
                        size_t *count);

/* A tree of `size` operations drawn from the list, over the variables and small constants. */
const struct formula *random_formula(struct arena *arena, struct random *random,
                                     const enum operation *operations, size_t operation_count,
                                     size_t variable_count, int size);

/* Runs `body` with an arena, and fails the test on an error or a leak. */
void with_arena(void (*body)(struct arena *arena, void *data), void *data);

#endif
