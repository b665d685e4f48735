#include "pattern/period.h"

#include "base/memory.h"
#include "value/arithmetic.h"

#include <math.h>

enum { EXCEPTION_SCAN_LIMIT = 1 << 25, CHANGE_LIMIT = 12, SHORTEST_MEAN_RUN = 8 };

static int64_t residue(int64_t number, int64_t modulus) {
  int64_t rest = number % modulus;
  return rest < 0 ? rest + modulus : rest;
}

/* The first n from the preperiod on that is congruent to the given one. */
static int64_t representative(const struct cycle *cycle, int64_t n) {
  int64_t period = cycle->period;
  return cycle->preperiod + residue(residue(n, period) - residue(cycle->preperiod, period), period);
}

static bool find_saltus(const struct cycle *cycle, int64_t n, int64_t *saltus) {
  int64_t later = 0;
  return !checked_add(n, cycle->period, &later) &&
         !checked_subtract(cycle->at(cycle->source, later), cycle->at(cycle->source, n), saltus);
}

/* What f(n) would be if the period reached back to n. False if that overflows. */
static bool cycle_extend(const struct cycle *cycle, int64_t n, int64_t *value) {
  int64_t known = representative(cycle, n), saltus = 0, distance = 0, rise = 0;
  return find_saltus(cycle, known, &saltus) && !checked_subtract(n, known, &distance) &&
         !checked_multiply(distance / cycle->period, saltus, &rise) &&
         !checked_add(cycle->at(cycle->source, known), rise, value);
}

bool cycle_breaks_at(const struct cycle *cycle, int64_t n) {
  int64_t regular = 0;
  return n < cycle->preperiod &&
         (!cycle_extend(cycle, n, &regular) || regular != cycle->at(cycle->source, n));
}

void cycle_find_exceptions(struct context *context, const struct cycle *cycle,
                           struct exceptions *exceptions) {
  exceptions->count = 0;
  exceptions->complete = false;
  for (int64_t n = cycle->first; n < cycle->preperiod; n++) {
    context_poll(context);
    if (n - cycle->first == EXCEPTION_SCAN_LIMIT) return;
    if (!cycle_breaks_at(cycle, n)) continue;
    if (exceptions->count == LISTED_EXCEPTION_LIMIT) return;
    exceptions->places[exceptions->count++] = n;
  }
  exceptions->complete = true;
}

/* The ratio is taken of the gaps, so that 2^k - 1 counts as well as 2^k. */
bool exceptions_run_on(const int64_t *places, size_t count, int64_t last) {
  if (count < 3) return false;
  double first = (double)places[count - 3], second = (double)places[count - 2];
  double third = (double)places[count - 1], ratio = (third - second) / (second - first);
  bool geometric = ratio >= 2 && fabs(third - ratio * second) <= ratio;
  return geometric && third + ratio * (third - second) > (double)last;
}

const struct formula *staircase_formula(struct arena *arena, const struct formula *variable,
                                        int64_t offset, int64_t period, int64_t block) {
  const struct formula *shifted = formula_by_constant(arena, OP_ADD, variable, offset);
  return formula_by_constant(arena, OP_DIVIDE,
                             formula_by_constant(arena, OP_REMAINDER, shifted, period), block);
}

/* f(n) = saltuses[n % period] * (n / period) + bases[n % period]. */
struct classes {
  int64_t period, *saltuses, *bases;
  bool one_saltus;
};

static bool split_into_classes(struct arena *arena, const struct cycle *cycle,
                               struct classes *classes) {
  size_t count = (size_t)cycle->period;
  *classes = (struct classes){cycle->period, arena_allocate(arena, count, sizeof(int64_t)),
                              arena_allocate(arena, count, sizeof(int64_t)), true};
  for (int64_t r = 0; r < cycle->period; r++) {
    if (!find_saltus(cycle, representative(cycle, r), &classes->saltuses[r]) ||
        !cycle_extend(cycle, r, &classes->bases[r]))
      return false;
    classes->one_saltus &= classes->saltuses[r] == classes->saltuses[0];
  }
  return true;
}

/* Values that climb by one after each block, and fall back at the end of the period. */
static const struct formula *as_staircase(struct arena *arena, const struct classes *classes,
                                          const struct formula *variable) {
  int64_t period = classes->period, foot = 0, block = 1;
  const int64_t *bases = classes->bases;
  for (int64_t r = 1; r < period; r++)
    if (bases[r] < bases[r - 1]) foot = r;
  while (block < period && bases[(foot + block) % period] == bases[foot]) block++;
  for (int64_t i = 0; i < period; i++)
    if ((uint64_t)bases[(foot + i) % period] - (uint64_t)bases[foot] != (uint64_t)(i / block))
      return NULL;
  const struct formula *stairs =
      staircase_formula(arena, variable, foot ? period - foot : 0, period, block);
  return formula_by_constant(arena, OP_ADD, stairs, bases[foot]);
}

/* Values that rise as evenly as they can: (saltus * n + offset) / period. */
static const struct formula *as_quotient(struct arena *arena, const struct classes *classes,
                                         const struct formula *variable) {
  int64_t period = classes->period, saltus = classes->saltuses[0];
  int64_t least = INT64_MAX, most = INT64_MIN;
  for (int64_t r = 0; r < period; r++) {
    int64_t scaled = 0, line = 0, offset = 0;
    if (checked_multiply(classes->bases[r], period, &scaled) ||
        checked_multiply(saltus, r, &line) || checked_subtract(scaled, line, &offset))
      return NULL;
    if (offset < least) least = offset;
    if (offset > most) most = offset;
  }
  if ((uint64_t)most - (uint64_t)least >= (uint64_t)period) return NULL;
  return formula_by_constant(arena, OP_DIVIDE, formula_linear(arena, &variable, &saltus, 1, most),
                             period);
}

/* Values that keep to lines of whole slope: slopes[n % period] * n + offsets[n % period]. */
static const struct formula *as_lines(struct arena *arena, const struct classes *classes,
                                      const struct formula *variable) {
  size_t count = (size_t)classes->period;
  int64_t *slopes = arena_allocate(arena, count, sizeof *slopes);
  int64_t *offsets = arena_allocate(arena, count, sizeof *offsets);
  for (int64_t r = 0; r < classes->period; r++) {
    slopes[r] = classes->saltuses[r] / classes->period;
    if (classes->saltuses[r] % classes->period ||
        checked_subtract(classes->bases[r], slopes[r] * r, &offsets[r]))
      return NULL;
  }
  const struct formula *key = formula_by_constant(arena, OP_REMAINDER, variable, classes->period);
  const struct formula *rise =
      classes->one_saltus
          ? formula_linear(arena, &variable, slopes, 1, 0)
          : formula_binary(arena, OP_MULTIPLY, formula_lookup(arena, key, slopes, count, false),
                           variable);
  return formula_binary(arena, OP_ADD, rise, formula_lookup(arena, key, offsets, count, false));
}

static const struct formula *as_closed_form(struct arena *arena, const struct classes *classes,
                                            const struct formula *variable) {
  if (!classes->one_saltus) return as_lines(arena, classes, variable);
  if (!classes->saltuses[0] && classes->period > 1) return as_staircase(arena, classes, variable);
  const struct formula *quotient = as_quotient(arena, classes, variable);
  return quotient ? quotient : as_lines(arena, classes, variable);
}

static const struct formula *as_lists(struct arena *arena, const struct classes *classes,
                                      const struct formula *variable, bool boolean) {
  size_t count = (size_t)classes->period;
  const struct formula *key = formula_by_constant(arena, OP_REMAINDER, variable, classes->period);
  const struct formula *base = formula_lookup(arena, key, classes->bases, count, boolean);
  if (classes->one_saltus && classes->saltuses[0] == 0) return base;
  const struct formula *rise = formula_by_constant(arena, OP_DIVIDE, variable, classes->period);
  rise = classes->one_saltus
             ? formula_linear(arena, &rise, classes->saltuses, 1, 0)
             : formula_binary(arena, OP_MULTIPLY,
                              formula_lookup(arena, key, classes->saltuses, count, false), rise);
  if (base->operation == OP_CONSTANT) return formula_by_constant(arena, OP_ADD, rise, base->number);
  return formula_binary(arena, OP_ADD, rise, base);
}

const struct formula *cycle_tail_formula(struct arena *arena, const struct cycle *cycle,
                                         const struct formula *variable, int64_t longest) {
  struct classes classes;
  if (cycle->period > longest || !split_into_classes(arena, cycle, &classes)) return NULL;
  const struct formula *closed = cycle->boolean ? NULL : as_closed_form(arena, &classes, variable);
  return closed ? closed : as_lists(arena, &classes, variable, cycle->boolean);
}

/* One test for each exceptional value, as periods are published. */
static const struct formula *with_named_exceptions(struct arena *arena, const struct cycle *cycle,
                                                   const struct formula *variable,
                                                   const struct formula *formula) {
  struct exceptions exceptions;
  cycle_find_exceptions(arena->context, cycle, &exceptions);
  if (!exceptions.complete) return NULL;
  int64_t *places = exceptions.places, members[LISTED_EXCEPTION_LIMIT];
  size_t count = exceptions.count;
  while (count) {
    int64_t value = cycle->at(cycle->source, places[count - 1]);
    size_t kept = 0, member_count = 0;
    for (size_t i = 0; i < count; i++)
      if (cycle->at(cycle->source, places[i]) == value)
        members[member_count++] = places[i];
      else
        places[kept++] = places[i];
    count = kept;
    formula = formula_if(arena, formula_member(arena, variable, members, member_count),
                         formula_constant(arena, value, cycle->boolean), formula);
  }
  return formula;
}

static const struct formula *with_listed_start(struct arena *arena, const struct cycle *cycle,
                                               const struct formula *variable,
                                               const struct formula *tail) {
  size_t count = (size_t)(cycle->preperiod - cycle->first);
  int64_t *values = arena_allocate(arena, count, sizeof *values);
  for (size_t i = 0; i < count; i++)
    values[i] = cycle->at(cycle->source, cycle->first + (int64_t)i);
  const struct formula *key = formula_by_constant(arena, OP_ADD, variable, -cycle->first);
  return formula_if(arena, formula_by_constant(arena, OP_LESS, variable, cycle->preperiod),
                    formula_lookup(arena, key, values, count, cycle->boolean), tail);
}

const struct formula *cycle_complete(struct arena *arena, const struct cycle *cycle,
                                     const struct formula *variable, const struct formula *tail,
                                     int64_t longest) {
  if (!tail || cycle->preperiod == cycle->first) return tail;
  const struct formula *named = with_named_exceptions(arena, cycle, variable, tail);
  if ((uint64_t)cycle->preperiod - (uint64_t)cycle->first > (uint64_t)longest ||
      cycle->first == INT64_MIN)
    return named;
  const struct formula *listed = with_listed_start(arena, cycle, variable, tail);
  return named && named->cost <= listed->cost ? named : listed;
}

/* The same for every second change, as in 10..18, 163..324, 2917..5832. */
static bool alternate_changes_run_on(const int64_t *places, size_t count, int64_t last) {
  if (count < 4 || places[count - 4] < 1) return false;
  double earlier = (double)places[count - 2] / (double)places[count - 4];
  double ratio = (double)places[count - 1] / (double)places[count - 3];
  return fabs(ratio - earlier) <= ratio / 4 && (double)places[count - 2] * ratio > (double)last;
}

struct runs sample_find_runs(const struct sample *rows) {
  struct runs runs = {0};
  size_t variable = 0, start = 0;
  int64_t step = 0, places[CHANGE_LIMIT];
  if (!sample_is_sequence(rows, &variable, &step)) return runs;
  for (size_t i = 1; i < rows->count; i++) {
    if (rows->items[i].value == rows->items[i - 1].value) continue;
    if (runs.change_count == CHANGE_LIMIT ||
        (runs.change_count + 2) * SHORTEST_MEAN_RUN > rows->count)
      return (struct runs){0};
    runs.last_start = &rows->items[start = i];
    places[runs.change_count++] = runs.last_start->variables[variable];
  }
  if (start && start <= rows->early &&
      !exceptions_run_on(places, runs.change_count, rows->most[variable]) &&
      !alternate_changes_run_on(places, runs.change_count, rows->most[variable]))
    runs.last_run = rows->count - start;
  return runs;
}

/* One test for each run before a constant tail: if n < 50 then 3 else if n < 70 then 1 else 0. */
static const struct formula *with_runs(struct arena *arena, const struct cycle *cycle,
                                       const struct formula *variable, const struct formula *tail) {
  if (!tail || tail->operation != OP_CONSTANT || cycle->boolean) return NULL;
  size_t change_count = 0;
  for (int64_t n = cycle->preperiod; n > cycle->first; n--) {
    int64_t value = cycle->at(cycle->source, n - 1);
    if (value == cycle->at(cycle->source, n)) continue;
    if (++change_count > CHANGE_LIMIT) return NULL;
    tail = formula_if(arena, formula_by_constant(arena, OP_LESS, variable, n),
                      formula_constant(arena, value, false), tail);
  }
  return tail;
}

/* The step that leads into the row `index` from the end. */
static uint64_t rise_from_end(const struct sample *rows, size_t index) {
  const struct row *row = &rows->items[rows->count - 1 - index];
  return (uint64_t)row->value - (uint64_t)row[-1].value;
}

/* The values have a period with a saltus just when their differences have that period. Read from
   the end, the borders of Knuth, Morris and Pratt give the least period of every tail at once. */
bool sample_find_repetition(struct context *context, const struct sample *rows,
                            struct repetition *repetition) {
  uint32_t *borders = memory_allocate(context, rows->count + 1, sizeof *borders);
  size_t best = rows->fitted;
  for (size_t length = 1; length < rows->count; length++) {
    uint64_t next = rise_from_end(rows, length - 1);
    uint32_t border = borders[length - 1];
    while (border && rise_from_end(rows, border) != next) border = borders[border];
    borders[length] = border + (length > 1 && rise_from_end(rows, border) == next);
    struct repetition found = {rows->count - 1 - length, length - borders[length]};
    if (found.start > rows->early || 2 * found.period > length ||
        found.start + found.period >= best)
      continue;
    best = found.start + found.period;
    *repetition = found;
  }
  memory_free(context, borders);
  return best < rows->fitted;
}

bool sample_is_linear_in_classes(const struct sample *rows, size_t period,
                                 struct repetition *repetition) {
  if (3 * period > rows->count) return false;
  size_t start = rows->count - 2 * period;
  for (; start > 0; start--) {
    const struct row *row = &rows->items[start - 1];
    if ((uint64_t)row->value + (uint64_t)row[2 * period].value != 2 * (uint64_t)row[period].value)
      break;
  }
  *repetition = (struct repetition){start, period};
  return start <= rows->early && start + 2 * period <= rows->fitted;
}

struct numbered_rows {
  const struct row *items;
  int64_t first;
};

static int64_t numbered_value(const void *source, int64_t n) {
  const struct numbered_rows *rows = source;
  return rows->items[n - rows->first].value;
}

const struct cycle *repetition_cycle(struct arena *arena, const struct sample *rows, int64_t first,
                                     struct repetition repetition) {
  struct numbered_rows source = {rows->items, first};
  struct cycle cycle = {.first = first,
                        .preperiod = first + (int64_t)repetition.start,
                        .period = (int64_t)repetition.period,
                        .boolean = rows->boolean,
                        .at = numbered_value,
                        .source = arena_copy(arena, &source, 1, sizeof source)};
  return arena_copy(arena, &cycle, 1, sizeof cycle);
}

/* In steps of s, the variable divided by s runs in steps of 1. */
const struct formula *repetition_formula(struct arena *arena, const struct sample *rows,
                                         struct repetition repetition) {
  size_t index = 0;
  int64_t step = 1, first = 0;
  if (!sample_is_sequence(rows, &index, &step) || checked_divide(rows->least[index], step, &first))
    return NULL;
  const struct formula *variable =
      formula_by_constant(arena, OP_DIVIDE, formula_variable(arena, index), step);
  const struct cycle *cycle = repetition_cycle(arena, rows, first, repetition);
  const struct formula *tail = cycle_tail_formula(arena, cycle, variable, INT64_MAX);
  const struct formula *listed = cycle_complete(arena, cycle, variable, tail, INT64_MAX);
  const struct formula *runs = with_runs(arena, cycle, variable, tail);
  return runs && (!listed || runs->cost < listed->cost) ? runs : listed;
}
