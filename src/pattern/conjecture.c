#include "pattern/conjecture.h"

#include "base/order.h"
#include "pattern/domain.h"
#include "pattern/exact.h"
#include "pattern/period.h"
#include "value/arithmetic.h"

enum {
  SEARCHED_ROWS = 6000,    /* the search sees the smallest rows; any others only confirm */
  LEAST_USEFUL_BOUND = 24, /* a lower bound on cost rules out all but the simplest formulas */
  FAR_TESTED_CLASSES = 256,
  EXTENSION = 4, /* a formula's period is sought in this many times the rows */
  FAR_TESTS = 16 /* and then tried this many times as far again, each twice the last */
};

static bool gives_every_row(const struct environment *environment, const struct sample *sample,
                            const struct formula *formula) {
  for (size_t i = 0; i < sample->count; i++) {
    int64_t result = 0;
    context_poll(environment->arena->context);
    if (!formula_evaluate(&environment->primes, formula, sample->items[i].variables, &result) ||
        result != sample->items[i].value)
      return false;
  }
  return true;
}

/* For a period too long to show within the searched rows. The other rows are taken to hold as much
   information as those. */
static const struct formula *find_long_period(const struct environment *environment,
                                              const struct sample *sample, int64_t searched_bound) {
  size_t variable = 0;
  int64_t step = 0;
  struct repetition repetition;
  if (!sample_is_sequence(sample, &variable, &step) ||
      !sample_find_repetition(environment->arena->context, sample, &repetition))
    return NULL;
  const struct formula *formula = repetition_formula(environment->arena, sample, repetition);
  int64_t bound = searched_bound * (int64_t)sample->count / SEARCHED_ROWS;
  return formula && formula->cost < bound && gives_every_row(environment, sample, formula) ? formula
                                                                                           : NULL;
}

static bool value_at(const struct environment *environment, const struct formula *formula,
                     int64_t n, int64_t *value) {
  return formula_evaluate(&environment->primes, formula, (const int64_t[VARIABLE_LIMIT]){n}, value);
}

/* A slow step, such as the count of a number's digits, looks constant for a long way. */
static bool repeats_far_off(const struct environment *environment, const struct formula *formula,
                            struct periodicity found, int64_t start, int64_t span) {
  int64_t base = 0;
  if (!value_at(environment, formula, start, &base)) return false;
  for (int test = 0; test < FAR_TESTS; test++) {
    int64_t periods = ((span / found.period + 1) << test) + test;
    int64_t n = 0, expected = 0, value = 0;
    if (checked_add(start, periods * found.period, &n) ||
        checked_multiply(periods, found.saltus, &expected) ||
        checked_add(base, expected, &expected))
      break;
    if (!value_at(environment, formula, n, &value) || value != expected) return false;
  }
  return true;
}

/* The formula speaks for rows beyond the table, so a period need not have shown twice in it. */
static struct periodicity find_periodicity(const struct environment *environment,
                                           const struct sample *sample,
                                           const struct formula *formula) {
  const struct periodicity none = {0};
  size_t count = sample->count > SEARCHED_ROWS ? sample->count : EXTENSION * sample->count;
  int64_t first = sample->least[0], last = 0;
  struct sample longer = *sample;
  if (count > sample->count) {
    struct row *rows = arena_allocate(environment->arena, count, sizeof *rows);
    if (checked_add(first, (int64_t)count, &last)) return none;
    for (size_t i = 0; i < count; i++) {
      rows[i].variables[0] = first + (int64_t)i;
      if (!value_at(environment, formula, rows[i].variables[0], &rows[i].value)) return none;
    }
    longer = (struct sample){rows, count, .fitted = count / 2, .early = sample->count};
  }
  struct repetition repetition;
  if (!sample_find_repetition(environment->arena->context, &longer, &repetition)) return none;
  const struct row *start = &longer.items[repetition.start];
  struct periodicity found = {start->variables[0], (int64_t)repetition.period, 0};
  if (checked_subtract(start[repetition.period].value, start->value, &found.saltus)) return none;
  for (int64_t i = 0; i < found.period && i < FAR_TESTED_CLASSES; i++)
    if (!repeats_far_off(environment, formula, found, found.preperiod + i, (int64_t)count))
      return none;
  return found;
}

static struct environment make_environment(struct arena *arena, const struct setting *setting,
                                           const struct sample *sample) {
  uint64_t largest = sample->largest_variable;
  struct environment environment = {
      .arena = arena, .primes = factor_table_new(arena, largest < UINT32_MAX ? 2 * largest : 0)};
  setting_list_allowed(setting, environment.allowed);
  return environment;
}

/* The cheapest formula is the one to believe. If it has no exact form, an equal one may have. */
static const struct formula *find_formula(struct environment environment,
                                          const struct sample *sample, int64_t bound,
                                          enum search_effort effort) {
  environment.table = sample;
  const struct formula *cheapest = search_formula(&environment, sample, bound, effort);
  struct facts domain = domain_of(sample);
  if (!cheapest || formula_exact(environment.arena, environment.allowed, &domain, cheapest))
    return cheapest;
  environment.overflowing = cheapest;
  const struct formula *equal = search_formula(&environment, sample, bound, effort);
  return equal ? equal : cheapest;
}

struct conjecture conjecture_find(struct arena *arena, const struct setting *setting,
                                  const struct sample *sample, enum search_effort effort) {
  if (sample->count < FEWEST_ROWS) return (struct conjecture){.too_short = true};
  struct environment environment = make_environment(arena, setting, sample);
  struct sample searched = sample_prefix(sample, lesser(sample->count, SEARCHED_ROWS));
  int64_t bound =
      sample_cost_bound(arena->context, &searched, sample_find_runs(&searched).last_run);
  struct conjecture found = {find_formula(environment, &searched, bound, effort),
                             .fitted = searched.fitted};
  if (searched.count < sample->count &&
      !(found.formula && gives_every_row(&environment, sample, found.formula)))
    found = (struct conjecture){find_long_period(&environment, sample, bound),
                                .fitted = sample->fitted};
  size_t variable = 0;
  int64_t step = 0;
  if (!found.formula)
    found.too_short = bound < LEAST_USEFUL_BOUND;
  else if (sample->variable_count == 1 && sample_is_sequence(sample, &variable, &step) && step == 1)
    found.periodicity = find_periodicity(&environment, sample, found.formula);
  return found;
}
