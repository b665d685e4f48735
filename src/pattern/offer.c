#include "pattern/offer.h"

#include "pattern/domain.h"
#include "pattern/exact.h"
#include "pattern/period.h"

enum {
  OFFER_CHARGE = 16,        /* what making an offer counts as, in rows */
  LEAST_EXCEPTION_COST = 8, /* no exception costs less */
  PROOF_CHARGE = 400,       /* and a search for an exact form that fails */
  LATE_MISMATCH_LIMIT = 2,  /* a formula wrong on more of the confirming rows is no near miss */
  CORNER_MARGIN = 2,        /* a corner reaches this far from the least values */
  FEWEST_ON_BOUNDARY = 3    /* fewer wrong rows than this are listed, if they may be */
};

static void add_boundary(struct search *search, const struct formula *condition) {
  search->boundaries[search->boundary_count++] = (struct boundary){.condition = condition};
}

static void add_extreme_boundaries(struct search *search, const struct formula *const *variables,
                                   size_t count, int64_t least) {
  struct arena *arena = search->environment->arena;
  if (!search->environment->allowed[OP_MIN] || !search->environment->allowed[OP_MAX]) return;
  const struct formula *smallest = variables[0], *largest = variables[0];
  for (size_t i = 1; i < count; i++) {
    smallest = formula_binary(arena, OP_MIN, smallest, variables[i]);
    largest = formula_binary(arena, OP_MAX, largest, variables[i]);
  }
  for (int64_t margin = 1; margin <= CORNER_MARGIN; margin++)
    add_boundary(search, formula_by_constant(arena, OP_LESS_EQUAL, largest, least + margin));
  if (sample_is_symmetric(search->sample))
    add_boundary(search, formula_by_constant(arena, OP_EQUAL, smallest, least));
}

void offer_prepare(struct search *search) {
  struct arena *arena = search->environment->arena;
  const struct sample *sample = search->sample;
  const struct formula *variables[VARIABLE_LIMIT];
  int64_t least[VARIABLE_LIMIT];
  size_t count = 0;
  for (size_t i = 0; i < sample->variable_count; i++) {
    if (!sample_varies_in(sample, i) || sample->least[i] > INT64_MAX - CORNER_MARGIN) continue;
    least[count] = sample->least[i];
    variables[count++] = formula_variable(arena, i);
  }
  if (count < 2 || search->effort == EFFORT_LOW) return;
  add_extreme_boundaries(search, variables, count, least[0]);
  for (int64_t margin = 0; margin <= 1; margin++)
    for (size_t i = 0; i < count; i++)
      add_boundary(search, formula_by_constant(arena, OP_EQUAL, variables[i], least[i] + margin));
  for (size_t i = 0; i < count; i++)
    for (size_t j = i + 1; j < count; j++)
      add_boundary(search, formula_binary(arena, OP_EQUAL, variables[i], variables[j]));
}

static bool gives(const struct search *search, const struct formula *formula, const struct row *row,
                  int64_t value) {
  int64_t result = 0;
  return formula_evaluate(&search->environment->primes, formula, row->variables, &result) &&
         result == value;
}

/* Where a formula is wrong. */
struct mismatches {
  size_t count;
  size_t late;   /* besides those, on the confirming rows */
  bool listable; /* they are few and early */
  const struct row *rows[EXCEPTION_LIMIT];
  size_t on_boundary[BOUNDARY_LIMIT];
};

static bool count_boundaries(const struct search *search, const struct row *row,
                             struct mismatches *mismatches) {
  bool found = false;
  for (size_t i = 0; i < search->boundary_count; i++) {
    const struct boundary *boundary = &search->boundaries[i];
    if ((boundary->searched && !boundary->formula) ||
        !gives(search, boundary->condition, row, true))
      continue;
    mismatches->on_boundary[i]++;
    found = true;
  }
  return found;
}

/* False as soon as no exceptions could make it fit. Large rows come first: they admit no exception.
 */
static bool find_mismatches(struct search *search, const struct formula *formula,
                            struct mismatches *mismatches) {
  const struct sample *sample = search->sample;
  *mismatches = (struct mismatches){.listable = true};
  size_t interior_count = 0;
  for (size_t i = sample->count; i-- > 0; search->budget--) {
    const struct row *row = &sample->items[i];
    if (gives(search, formula, row, row->value)) continue;
    bool interior = !count_boundaries(search, row, mismatches);
    if (interior && i >= sample->fitted && ++mismatches->late <= LATE_MISMATCH_LIMIT) continue;
    if (interior && i >= sample->early) {
      search->counterexamples[search->counterexample_count++ % COUNTEREXAMPLE_LIMIT] = row;
      return false;
    }
    if (interior && ++interior_count > EXCEPTION_LIMIT) return false;
    mismatches->listable &= i < sample->early && mismatches->count < EXCEPTION_LIMIT;
    if (mismatches->listable) mismatches->rows[mismatches->count] = row;
    mismatches->count++;
  }
  return true;
}

/* That the variables are those of one of the rows, which run from large to small. */
static const struct formula *is_among(struct search *search, const struct row *const *rows,
                                      size_t count) {
  struct arena *arena = &search->scratch;
  const struct formula *any = NULL;
  for (size_t i = count; i-- > 0;) {
    const struct formula *all = NULL;
    for (size_t v = 0; v < search->sample->variable_count; v++) {
      if (!sample_varies_in(search->sample, v)) continue;
      const struct formula *equal =
          formula_by_constant(arena, OP_EQUAL, formula_variable(arena, v), rows[i]->variables[v]);
      all = all ? formula_binary(arena, OP_AND, all, equal) : equal;
    }
    any = any ? formula_either(arena, any, all) : all;
  }
  return any;
}

static const struct formula *with_exceptions(struct search *search, const struct formula *formula,
                                             struct mismatches mismatches) {
  struct arena *arena = &search->scratch;
  while (mismatches.count) {
    const struct row *alike[EXCEPTION_LIMIT];
    int64_t value = mismatches.rows[0]->value;
    size_t kept = 0, alike_count = 0;
    for (size_t i = 0; i < mismatches.count; i++)
      if (mismatches.rows[i]->value == value)
        alike[alike_count++] = mismatches.rows[i];
      else
        mismatches.rows[kept++] = mismatches.rows[i];
    mismatches.count = kept;
    formula = formula_if(arena, is_among(search, alike, alike_count),
                         formula_constant(arena, value, search->sample->boolean), formula);
  }
  return formula;
}

static bool mismatches_run_on(const struct sample *sample, const struct mismatches *mismatches) {
  int64_t places[EXCEPTION_LIMIT];
  for (size_t i = 0; i < mismatches->count; i++)
    places[mismatches->count - 1 - i] = mismatches->rows[i]->variables[0];
  return sample->variable_count == 1 &&
         exceptions_run_on(places, mismatches->count, sample->most[0]);
}

/* Whether the formula could take the place of one that overflows. */
static bool can_replace(struct search *search, const struct formula *formula) {
  const struct environment *environment = search->environment;
  struct facts domain = domain_of(search->sample);
  if (search->sample == environment->table &&
      domain_tells_apart(&environment->primes, search->sample, formula, environment->overflowing))
    return false;
  if (formula_exact(&search->scratch, environment->allowed, &domain, formula)) return true;
  search->budget -= PROOF_CHARGE;
  return false;
}

static void keep(struct search *search, const struct formula *formula) {
  if (!formula || formula->cost >= search->bound) return;
  search->budget -= (int64_t)search->sample->count;
  if (!sample_widens_safely(&search->environment->primes, search->sample, formula)) return;
  if (search->sample == search->environment->table &&
      domain_has_undefined_point(&search->environment->primes, search->sample, formula))
    return;
  if (search->environment->overflowing && !can_replace(search, formula)) return;
  search->best = formula_copy(search->environment->arena, formula, NULL);
  search->bound = formula->cost;
}

/* A formula that fits, and fails only a confirming row or two. A much costlier one that gets those
   right as well was picked out by them, and so they do not confirm it. */
static void bound_by_near_miss(struct search *search, const struct formula *near_miss,
                               size_t late) {
  int64_t bound = near_miss->cost + LEAST_EXCEPTION_COST * (int64_t)late;
  if (bound < search->bound) search->bound = bound;
  if (search->best && search->best->cost >= bound) search->best = NULL;
}

static const struct formula *boundary_formula(struct search *search, struct boundary *boundary) {
  if (!boundary->searched) {
    struct sample part = sample_where(&search->scratch, &search->environment->primes,
                                      search->sample, boundary->condition);
    boundary->formula = search_part(search, &part, boundary->condition->cost, EFFORT_LOW);
    boundary->searched = true;
  }
  return boundary->formula;
}

/* Gives the boundary with the most mismatches a rule of its own, and offers the result. */
static void split_off_boundary(struct search *search, const struct formula *formula,
                               struct mismatches *mismatches) {
  for (;;) {
    size_t worst = 0;
    for (size_t i = 1; i < search->boundary_count; i++)
      if (mismatches->on_boundary[i] > mismatches->on_boundary[worst]) worst = i;
    if (mismatches->on_boundary[worst] < (mismatches->listable ? FEWEST_ON_BOUNDARY : 1)) return;
    struct boundary *boundary = &search->boundaries[worst];
    if (boundary_formula(search, boundary)) {
      offer(search, formula_if(&search->scratch, boundary->condition, boundary->formula, formula));
      return;
    }
    mismatches->on_boundary[worst] = 0;
  }
}

void offer(struct search *search, const struct formula *formula) {
  context_poll(search->scratch.context);
  if (formula && search->sample->boolean && !formula->boolean)
    formula = formula_as_truth(&search->scratch, formula);
  if (!formula || !search_wants(search, formula->cost)) return;
  search->budget -= OFFER_CHARGE;
  for (size_t i = 0; i < COUNTEREXAMPLE_LIMIT && search->counterexamples[i]; i++)
    if (!gives(search, formula, search->counterexamples[i], search->counterexamples[i]->value))
      return;
  struct mismatches mismatches;
  if (!find_mismatches(search, formula, &mismatches)) return;
  if (mismatches.late) {
    if (!mismatches.count) bound_by_near_miss(search, formula, mismatches.late);
    return;
  }
  if (mismatches.listable && !mismatches_run_on(search->sample, &mismatches))
    keep(search, with_exceptions(search, formula, mismatches));
  if (mismatches.count && search_wants(search, formula->cost + LEAST_EXCEPTION_COST))
    split_off_boundary(search, formula, &mismatches);
}
