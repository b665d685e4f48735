/* Subsets, products and partitions. Each is counted first, so that too many is a quick error. */
#include "value/builtins/builtin.h"
#include "value/sets/set.h"

/* More than this has far too many partitions, and no more than this lets their count fit. */
enum { PARTITIONS_COUNTABLE = 200 };

static int64_t binomial(struct runtime *runtime, int64_t count, int64_t size) {
  if (size > count) return 0;
  int64_t ways = 1;
  for (int64_t i = 0; i < size && i < count - size; i++)
    ways = collection_product(runtime, ways * (count - i) / (i + 1), 1);
  return ways;
}

/* Moves on to the next ascending choice of `size` indexes below `count`, if there is one. */
static bool next_combination(int64_t *chosen, int64_t size, int64_t count) {
  int64_t at = size - 1;
  while (at >= 0 && chosen[at] == count - size + at) at--;
  if (at < 0) return false;
  for (chosen[at]++; ++at < size;) chosen[at] = chosen[at - 1] + 1;
  return true;
}

/* Writes the subsets of one size from `next` on, and returns where they end. */
static value *add_subsets(struct runtime *runtime, const struct type *subset_type,
                          const struct list *items, int64_t size, value *next) {
  if (size > items->length) return next;
  int64_t *chosen = runtime_scratch(runtime, (size_t)size, sizeof *chosen);
  for (int64_t i = 0; i < size; i++) chosen[i] = i;
  do {
    context_poll(runtime->context);
    value *mark = runtime_mark(runtime);
    struct list *subset = list_new(runtime, size);
    for (int64_t i = 0; i < size; i++) subset->items[i] = items->items[chosen[i]];
    *next = subset_type->kind == TYPE_SET ? set_of_ascending(runtime, subset_type->parts[0], subset)
                                          : from_pointer(subset);
    if (*next != from_pointer(subset)) *next = value_salvage(runtime, mark, subset_type, *next);
    next++;
  } while (next_combination(chosen, size, items->length));
  return next;
}

BUILTIN(primitive_subsets) {
  const struct list *items = collection_elements(runtime, signature->arguments[0], arguments[0]);
  bool sized = signature->count == 2;
  int64_t least = sized ? arguments[1] : 0;
  int64_t most = sized ? arguments[1] : items->length;
  require_natural(runtime, "the size of a subset", least);
  if (least > items->length) return from_pointer(list_new(runtime, 0));
  int64_t total = 0;
  for (int64_t size = least; size <= most; size++) total += binomial(runtime, items->length, size);
  struct list *subsets = list_new(runtime, total);
  value *next = subsets->items;
  for (int64_t size = least; size <= most; size++)
    next = add_subsets(runtime, signature->result->parts[0], items, size, next);
  return from_pointer(subsets);
}

static int64_t count_products(struct runtime *runtime, const struct list *const *factors,
                              int64_t count) {
  for (int64_t i = 0; i < count; i++)
    if (!factors[i]->length) return 0;
  int64_t total = 1;
  for (int64_t i = 0; i < count; i++)
    total = collection_product(runtime, total, factors[i]->length);
  return total;
}

BUILTIN(primitive_product) {
  const struct list *outer = as_list(arguments[0]);
  int64_t count = outer->length;
  const struct list **factors = runtime_scratch(runtime, (size_t)count, sizeof *factors);
  int64_t *chosen = runtime_scratch(runtime, (size_t)count, sizeof *chosen);
  for (int64_t i = 0; i < count; i++) {
    factors[i] = collection_elements(runtime, signature->arguments[0]->parts[0], outer->items[i]);
    chosen[i] = 0;
  }
  struct list *products = list_new(runtime, count_products(runtime, factors, count));
  for (int64_t done = 0; done < products->length; done++) {
    context_poll(runtime->context);
    struct list *product = list_new(runtime, count);
    for (int64_t i = 0; i < count; i++) product->items[i] = factors[i]->items[chosen[i]];
    products->items[done] = from_pointer(product);
    for (int64_t i = count - 1; i >= 0 && ++chosen[i] == factors[i]->length; i--) chosen[i] = 0;
  }
  return from_pointer(products);
}

static int64_t count_partitions(int64_t number) {
  int64_t ways[PARTITIONS_COUNTABLE + 1] = {1};
  for (int64_t part = 1; part <= number; part++)
    for (int64_t total = part; total <= number; total++) ways[total] += ways[total - part];
  return ways[number];
}

/* Lowers the last part that is above 1, and deals what follows it in parts as large as can be.
   Returns the new length, or 0 after the last partition. */
static int64_t next_partition(value *parts, int64_t length) {
  int64_t loose = 1;
  for (; length && parts[length - 1] == 1; length--) loose++;
  if (!length) return 0;
  for (value largest = --parts[length - 1]; loose > 0; loose -= largest)
    parts[length++] = loose < largest ? loose : largest;
  return length;
}

BUILTIN(primitive_partitions) {
  int64_t number = arguments[0];
  require_natural(runtime, "the argument of partitions", number);
  if (number > PARTITIONS_COUNTABLE) fail_collection_size(runtime);
  struct list *partitions = list_new(runtime, count_partitions(number));
  value parts[PARTITIONS_COUNTABLE] = {number};
  int64_t length = number > 0;
  for (int64_t i = 0; i < partitions->length; i++, length = next_partition(parts, length)) {
    context_poll(runtime->context);
    partitions->items[i] = list_of(runtime, parts, length);
  }
  return from_pointer(partitions);
}
