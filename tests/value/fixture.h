/* A runtime for each test, and random values of any type. */
#ifndef GAMEC_TESTS_VALUE_FIXTURE_H
#define GAMEC_TESTS_VALUE_FIXTURE_H

#include "support/random.h"
#include "support/run.h"
#include "value/builtins/primitive.h"
#include "value/runtime.h"

#define LIST_OF(...) TYPE_WITH(TYPE_LIST, __VA_ARGS__)
#define SET_OF(...) TYPE_WITH(TYPE_SET, __VA_ARGS__)
#define TUPLE_OF(...) TYPE_WITH(TYPE_TUPLE, __VA_ARGS__)
#define TYPES(...) ((const struct type *const[]){__VA_ARGS__})
#define TYPE_WITH(kind, ...)                                                                       \
  (&(const struct type){kind, false, COUNT_OF(TYPES(__VA_ARGS__)), TYPES(__VA_ARGS__)})

/* The test's state is its runtime, and it fails if memory is still charged at the end. */
#define RUNTIME_TEST(test) cmocka_unit_test_setup_teardown(test, open_runtime, close_runtime)

int open_runtime(void **state);
int close_runtime(void **state);

/* Mostly small, so that equal values come up; now and then extreme. */
value random_value(struct runtime *runtime, struct random *random, const struct type *type);

/* A grid in a box of random proportions, small enough for a word more often than not. */
value random_grid(struct runtime *runtime, struct random *random);

/* The value as it is written in a file, in a string that lasts as long as the runtime. */
const char *shown(struct runtime *runtime, const struct type *type, value word);

#endif
