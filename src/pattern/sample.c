#include "pattern/sample.h"

#include "base/map.h"
#include "base/order.h"
#include "base/sort.h"
#include "value/arithmetic.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  CHANCE_MARGIN = 10,   /* bits: what a formula must save at the least */
  NEW_SYMBOL_BITS = 2,  /* what a value costs the first time, above its share of the entropy */
  SETTLED_WITHIN = 8,   /* a table that is plain after this part of its rows has settled */
  ROWS_PER_BIT = 3,     /* of evidence, in the last of a few runs */
  LARGE_VALUE = 1 << 28 /* tables with larger values may overflow when widened */
};

/* Negative numbers count as 0, which leaves the rows of one variable in ascending order. */
static int64_t row_size(const struct row *row) {
  int64_t size = 0;
  for (size_t i = 0; i < VARIABLE_LIMIT; i++)
    if (row->variables[i] > size) size = row->variables[i];
  return size;
}

static int compare_places(const void *left_row, const void *right_row) {
  const struct row *left = left_row, *right = right_row;
  int64_t left_size = row_size(left), right_size = row_size(right);
  if (left_size != right_size) return left_size < right_size ? -1 : 1;
  for (size_t i = 0; i < VARIABLE_LIMIT; i++)
    if (left->variables[i] != right->variables[i])
      return THREE_WAY(left->variables[i], right->variables[i]);
  return 0;
}

static int compare_rows(const void *left, const void *right) {
  int order = compare_places(left, right);
  if (order) return order;
  return THREE_WAY(((const struct row *)left)->value, ((const struct row *)right)->value);
}

static void measure(struct sample *rows) {
  rows->largest_variable = rows->largest_value = 0;
  for (size_t i = 0; i < rows->count; i++) {
    const struct row *row = &rows->items[i];
    if (magnitude(row->value) > rows->largest_value) rows->largest_value = magnitude(row->value);
    for (size_t v = 0; v < VARIABLE_LIMIT; v++) {
      if (magnitude(row->variables[v]) > rows->largest_variable)
        rows->largest_variable = magnitude(row->variables[v]);
      if (i == 0 || row->variables[v] < rows->least[v]) rows->least[v] = row->variables[v];
      if (i == 0 || row->variables[v] > rows->most[v]) rows->most[v] = row->variables[v];
    }
  }
}

struct sample sample_prefix(const struct sample *rows, size_t count) {
  struct sample prefix = *rows;
  prefix.count = count;
  prefix.fitted = count - count / 3;
  measure(&prefix);
  int64_t smallest = row_size(rows->items);
  int64_t middle = smallest + (row_size(&rows->items[count - 1]) - smallest) / 2;
  prefix.early = 0;
  while (prefix.early < count / 2 && row_size(&rows->items[prefix.early]) <= middle) prefix.early++;
  return prefix;
}

struct sample sample_arrange(struct context *context, struct row *items, size_t count,
                             size_t variable_count, bool boolean) {
  sort_polling(context, items, count, sizeof *items, compare_rows);
  size_t kept = 1;
  for (size_t i = 1; i < count; i++)
    if (compare_rows(&items[kept - 1], &items[i])) items[kept++] = items[i];
  struct sample rows = {.items = items, .variable_count = variable_count, .boolean = boolean};
  return sample_prefix(&rows, kept);
}

struct sample sample_where(struct arena *arena, const struct factor_table *primes,
                           const struct sample *rows, const struct formula *condition) {
  struct row *items = arena_allocate(arena, rows->count, sizeof *items);
  struct sample part = {items, .variable_count = rows->variable_count, .boolean = rows->boolean};
  memcpy(part.tags, rows->tags, sizeof part.tags);
  for (size_t i = 0; i < rows->count; i++) {
    int64_t holds = 0;
    if (!formula_evaluate(primes, condition, rows->items[i].variables, &holds) || !holds) continue;
    items[part.count++] = rows->items[i];
    part.fitted += i < rows->fitted;
    part.early += i < rows->early;
  }
  measure(&part);
  return part;
}

const struct row *sample_find(const struct sample *rows, const int64_t *variables) {
  struct row wanted = {{variables[0], variables[1], variables[2]}, 0};
  return bsearch(&wanted, rows->items, rows->count, sizeof wanted, compare_places);
}

bool sample_is_symmetric(const struct sample *rows) {
  size_t mirrored = 0;
  for (size_t i = 0; i < rows->count; i++) {
    const int64_t *place = rows->items[i].variables;
    const struct row *image = sample_find(rows, (const int64_t[]){place[1], place[0], place[2]});
    if (image && image->value != rows->items[i].value) return false;
    mirrored += image != NULL;
  }
  return mirrored * 2 > rows->count;
}

bool sample_is_sequence(const struct sample *rows, size_t *variable, int64_t *step) {
  size_t varying = 0;
  for (size_t i = 0; i < rows->variable_count; i++)
    if (sample_varies_in(rows, i)) varying++, *variable = i;
  if (varying != 1) return false;
  for (size_t i = 1; i < rows->count; i++) {
    int64_t gap = 0;
    const struct row *row = &rows->items[i];
    if (checked_subtract(row->variables[*variable], row[-1].variables[*variable], &gap) ||
        gap <= 0 || (i > 1 && gap != *step))
      return false;
    *step = gap;
  }
  return true;
}

static bool is_box(const struct sample *rows) {
  double volume = 1;
  for (size_t i = 0; i < VARIABLE_LIMIT; i++)
    volume *= (double)((uint64_t)rows->most[i] - (uint64_t)rows->least[i]) + 1;
  return volume == (double)rows->count;
}

/* Doubles each variable's distance from its least value, and adds 1 to those in `odd`. */
static bool widen_row(const struct sample *rows, const struct row *row, unsigned odd,
                      int64_t *wide) {
  for (size_t i = 0; i < VARIABLE_LIMIT; i++) {
    uint64_t distance = (uint64_t)row->variables[i] - (uint64_t)rows->least[i];
    distance += (odd >> i & 1) && row->variables[i] < rows->most[i];
    if (rows->tags[i]) distance = 0;
    if (__builtin_add_overflow(row->variables[i], distance, &wide[i])) return false;
  }
  return true;
}

/* Rows that do not fill a box, such as those with b <= a, keep their shape only if all the
   variables move together. */
bool sample_widens_safely(const struct factor_table *primes, const struct sample *rows,
                          const struct formula *formula) {
  if (rows->largest_value > LARGE_VALUE) return true;
  unsigned all = (1U << rows->variable_count) - 1, stride = is_box(rows) ? 1 : all;
  for (size_t i = rows->count; i-- > 0;)
    for (unsigned odd = 0; odd <= all; odd += stride) {
      int64_t wide[VARIABLE_LIMIT], result = 0;
      if (widen_row(rows, &rows->items[i], odd, wide) &&
          !formula_evaluate(primes, formula, wide, &result))
        return false;
    }
  return true;
}

struct histogram {
  struct context *context;
  struct map counts;
};

static void histogram_free(void *data) {
  struct histogram *histogram = data;
  map_free(histogram->context, &histogram->counts);
}

static uint64_t symbol(const struct sample *rows, size_t index, bool differences) {
  const struct row *row = &rows->items[index];
  return (uint64_t)row->value - (differences ? (uint64_t)row[-1].value : 0);
}

void sample_histogram(struct context *context, const struct sample *rows, bool differences,
                      void (*visit)(void *data, int64_t value, size_t count), void *data) {
  struct histogram histogram = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, histogram_free, &histogram);
  for (size_t i = differences; i < rows->count; i++) {
    uint64_t key = symbol(rows, i, differences);
    context_poll(context);
    map_put(context, &histogram.counts, key, map_get(&histogram.counts, key) + 1);
  }
  for (size_t i = 0; i < histogram.counts.capacity; i++) {
    const struct map_entry *entry = &histogram.counts.entries[i];
    if (entry->item) visit(data, (int64_t)entry->key, entry->item);
  }
  cleanup_finish(context);
}

struct listing {
  double length, bits;
};

static void list_symbol(void *data, int64_t value, size_t count) {
  (void)value;
  struct listing *listing = data;
  listing->bits += (double)count * log2(listing->length / (double)count) + NEW_SYMBOL_BITS;
}

/* The bits that it takes to list the values, or their differences, knowing only how common each
   one is. */
static double listing_bits(struct context *context, const struct sample *rows, bool differences) {
  struct listing listing = {.length = (double)(rows->count - differences)};
  sample_histogram(context, rows, differences, list_symbol, &listing);
  return listing.bits;
}

static bool has_settled(const struct sample *rows, bool differences) {
  for (size_t i = rows->count / SETTLED_WITHIN + 1 + differences; i + 1 < rows->count; i++)
    if (symbol(rows, i, differences) != symbol(rows, i + 1, differences)) return false;
  return true;
}

/* A formula must be much shorter than the shorter listing. But a table that soon becomes constant
   or a straight line lists in next to nothing, and there each further row is the evidence. So do
   the differences of a few runs, as in `4 <= x <= 81`: that listing is the formula itself. */
int64_t sample_cost_bound(struct context *context, const struct sample *rows, size_t last_run) {
  double values = listing_bits(context, rows, false);
  double bits = fmin(values, listing_bits(context, rows, true));
  if (has_settled(rows, false) || has_settled(rows, true))
    bits += (double)(rows->count + 2 * bit_length(rows->largest_value) + CHANCE_MARGIN);
  if (last_run) bits = fmax(bits, values + (double)last_run / ROWS_PER_BIT);
  return (int64_t)fmin(bits - CHANCE_MARGIN, bits / 2 + CHANCE_MARGIN);
}
