/* What the bodies of the primitives share. Only this folder includes it. */
#ifndef GAMEC_VALUE_BUILTINS_BUILTIN_H
#define GAMEC_VALUE_BUILTINS_BUILTIN_H

#include "value/builtins/primitive.h"
#include "value/runtime.h"

#include <inttypes.h>

#define MAYBE_UNUSED __attribute__((unused))

/* The head of a `primitive_function`. */
#define BUILTIN(function)                                                                          \
  value function(MAYBE_UNUSED struct runtime *runtime,                                             \
                 MAYBE_UNUSED const struct signature *signature,                                   \
                 MAYBE_UNUSED const value *arguments)

/* For messages about overflow. A result may fit 64 bits and still have no room for its sign. */
#define INTEGER "a signed 64-bit integer"

#define FAIL(runtime, ...) fail((runtime)->context, NOWHERE, __VA_ARGS__)

/* `complaint` is followed by the value, cut short if it is long. */
_Noreturn void fail_showing(struct runtime *runtime, const char *complaint, const struct type *type,
                            value word);

/* `what` reads as in "a repeat count". */
static inline void require_natural(struct runtime *runtime, const char *what, int64_t number) {
  if (number < 0) FAIL(runtime, "%s cannot be negative, but it is %" PRId64, what, number);
}

void require_index(struct runtime *runtime, int64_t index, int64_t length);

/* It fails if the product is more than a collection can hold. */
int64_t collection_product(struct runtime *runtime, int64_t left, int64_t right);

/* The two runs must not overlap. */
void values_copy(struct runtime *runtime, value *to, const value *from, int64_t count);

/* The elements of a list, a set or a string. */
const struct list *collection_elements(struct runtime *runtime, const struct type *type,
                                       value collection);

static inline value pair_of(struct runtime *runtime, value first, value second) {
  struct list *pair = stack_list(&runtime->stack, 2);
  pair->items[0] = first;
  pair->items[1] = second;
  return from_pointer(pair);
}

/* Ends a list early, and gives back the rest if nothing has been made since. */
static inline value list_shorten(struct runtime *runtime, struct list *list, int64_t length) {
  if (runtime->stack.top == list->items + list->length) runtime->stack.top = list->items + length;
  list->length = length;
  return from_pointer(list);
}

#endif
