#include "pattern/offer.h"

#include "pattern/domain.h"
#include "pattern/exact.h"
#include "pattern/period.h"

enum {
  OFFER_CHARGE = 16,    /* what making an offer counts as, in rows */
  MENDING_COST = 8,     /* no exception costs less */
  PROOF_CHARGE = 400,   /* and a search for an exact form that fails */
  LATE_FAULT_LIMIT = 2, /* a formula wrong on more of the confirming rows is no rival */
  CORNER_MARGIN = 2,    /* a corner reaches this far from the least values */
  FEWEST_IN_REGION = 3  /* fewer wrong rows than this are listed, if they may be */
};

static void add_region(struct search *search, const struct formula *condition) {
  search->regions[search->region_count++] = (struct region){.condition = condition};
}

static void add_extreme_regions(struct search *search, const struct formula *const *variables,
                                size_t count, int64_t least) {
  struct arena *arena = search->toolkit->arena;
  if (!search->toolkit->allowed[OP_MIN] || !search->toolkit->allowed[OP_MAX]) return;
  const struct formula *smallest = variables[0], *largest = variables[0];
  for (size_t i = 1; i < count; i++) {
    smallest = formula_binary(arena, OP_MIN, smallest, variables[i]);
    largest = formula_binary(arena, OP_MAX, largest, variables[i]);
  }
  for (int64_t margin = 1; margin <= CORNER_MARGIN; margin++)
    add_region(search, formula_by_constant(arena, OP_LESS_EQUAL, largest, least + margin));
  if (sample_is_symmetric(search->sample))
    add_region(search, formula_by_constant(arena, OP_EQUAL, smallest, least));
}

void offer_prepare(struct search *search) {
  struct arena *arena = search->toolkit->arena;
  const struct sample *sample = search->sample;
  const struct formula *variables[VARIABLE_LIMIT];
  int64_t least[VARIABLE_LIMIT];
  size_t count = 0;
  for (size_t i = 0; i < sample->variable_count; i++) {
    if (!sample_varies_in(sample, i) || sample->least[i] > INT64_MAX - CORNER_MARGIN) continue;
    least[count] = sample->least[i];
    variables[count++] = formula_variable(arena, i);
  }
  if (count < 2 || search->effort == EFFORT_GLANCE) return;
  add_extreme_regions(search, variables, count, least[0]);
  for (int64_t margin = 0; margin <= 1; margin++)
    for (size_t i = 0; i < count; i++)
      add_region(search, formula_by_constant(arena, OP_EQUAL, variables[i], least[i] + margin));
  for (size_t i = 0; i < count; i++)
    for (size_t j = i + 1; j < count; j++)
      add_region(search, formula_binary(arena, OP_EQUAL, variables[i], variables[j]));
}

static bool gives(const struct search *search, const struct formula *formula, const struct row *row,
                  int64_t value) {
  int64_t result = 0;
  return formula_evaluate(&search->toolkit->primes, formula, row->variables, &result) &&
         result == value;
}

/* Where a formula is wrong. */
struct faults {
  size_t count;
  size_t late;   /* besides those, on the confirming rows */
  bool listable; /* they are few and early */
  const struct row *rows[EXCEPTION_LIMIT];
  size_t in_region[REGION_LIMIT];
};

static bool count_regions(const struct search *search, const struct row *row,
                          struct faults *faults) {
  bool found = false;
  for (size_t i = 0; i < search->region_count; i++) {
    const struct region *region = &search->regions[i];
    if ((region->searched && !region->formula) || !gives(search, region->condition, row, true))
      continue;
    faults->in_region[i]++;
    found = true;
  }
  return found;
}

/* False as soon as there is no mending it. Large rows come first: they admit no exception. */
static bool find_faults(struct search *search, const struct formula *formula,
                        struct faults *faults) {
  const struct sample *sample = search->sample;
  *faults = (struct faults){.listable = true};
  size_t strays = 0;
  for (size_t i = sample->count; i-- > 0; search->allowance--) {
    const struct row *row = &sample->items[i];
    if (gives(search, formula, row, row->value)) continue;
    bool stray = !count_regions(search, row, faults);
    if (stray && i >= sample->fitted && ++faults->late <= LATE_FAULT_LIMIT) continue;
    if (stray && i >= sample->early) {
      search->refuters[search->refutation_count++ % REFUTER_COUNT] = row;
      return false;
    }
    if (stray && ++strays > EXCEPTION_LIMIT) return false;
    faults->listable &= i < sample->early && faults->count < EXCEPTION_LIMIT;
    if (faults->listable) faults->rows[faults->count] = row;
    faults->count++;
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
                                             struct faults faults) {
  struct arena *arena = &search->scratch;
  while (faults.count) {
    const struct row *alike[EXCEPTION_LIMIT];
    int64_t value = faults.rows[0]->value;
    size_t kept = 0, alike_count = 0;
    for (size_t i = 0; i < faults.count; i++)
      if (faults.rows[i]->value == value)
        alike[alike_count++] = faults.rows[i];
      else
        faults.rows[kept++] = faults.rows[i];
    faults.count = kept;
    formula = formula_if(arena, is_among(search, alike, alike_count),
                         formula_constant(arena, value, search->sample->boolean), formula);
  }
  return formula;
}

static bool faults_run_on(const struct sample *sample, const struct faults *faults) {
  int64_t places[EXCEPTION_LIMIT];
  for (size_t i = 0; i < faults->count; i++)
    places[faults->count - 1 - i] = faults->rows[i]->variables[0];
  return sample->variable_count == 1 && exceptions_run_on(places, faults->count, sample->most[0]);
}

/* Whether the formula could take the place of one that overflows. */
static bool stands_in(struct search *search, const struct formula *formula) {
  const struct toolkit *toolkit = search->toolkit;
  struct facts domain = domain_of(search->sample);
  if (search->sample == toolkit->table &&
      domain_tells_apart(&toolkit->primes, search->sample, formula, toolkit->overflowing))
    return false;
  if (formula_exact(&search->scratch, toolkit->allowed, &domain, formula)) return true;
  search->allowance -= PROOF_CHARGE;
  return false;
}

static void keep(struct search *search, const struct formula *formula) {
  if (!formula || formula->cost >= search->bound) return;
  search->allowance -= (int64_t)search->sample->count;
  if (!sample_widens_safely(&search->toolkit->primes, search->sample, formula)) return;
  if (search->sample == search->toolkit->table &&
      domain_has_hole(&search->toolkit->primes, search->sample, formula))
    return;
  if (search->toolkit->overflowing && !stands_in(search, formula)) return;
  search->best = formula_copy(search->toolkit->arena, formula, NULL);
  search->bound = formula->cost;
}

/* A formula that fits, and fails only a confirming row or two. A much costlier one that gets those
   right as well was picked out by them, and so they do not confirm it. */
static void heed_rival(struct search *search, const struct formula *rival, size_t late) {
  int64_t bound = rival->cost + MENDING_COST * (int64_t)late;
  if (bound < search->bound) search->bound = bound;
  if (search->best && search->best->cost >= bound) search->best = NULL;
}

static const struct formula *region_formula(struct search *search, struct region *region) {
  if (!region->searched) {
    struct sample part =
        sample_where(&search->scratch, &search->toolkit->primes, search->sample, region->condition);
    region->formula = search_part(search, &part, region->condition->cost, EFFORT_GLANCE);
    region->searched = true;
  }
  return region->formula;
}

/* Gives the region with the most faults a rule of its own, and offers the result. */
static void mend_region(struct search *search, const struct formula *formula,
                        struct faults *faults) {
  for (;;) {
    size_t worst = 0;
    for (size_t i = 1; i < search->region_count; i++)
      if (faults->in_region[i] > faults->in_region[worst]) worst = i;
    if (faults->in_region[worst] < (faults->listable ? FEWEST_IN_REGION : 1)) return;
    struct region *region = &search->regions[worst];
    if (region_formula(search, region)) {
      offer(search, formula_if(&search->scratch, region->condition, region->formula, formula));
      return;
    }
    faults->in_region[worst] = 0;
  }
}

void offer(struct search *search, const struct formula *formula) {
  context_poll(search->scratch.context);
  if (formula && search->sample->boolean && !formula->boolean)
    formula = formula_as_truth(&search->scratch, formula);
  if (!formula || !search_wants(search, formula->cost)) return;
  search->allowance -= OFFER_CHARGE;
  for (size_t i = 0; i < REFUTER_COUNT && search->refuters[i]; i++)
    if (!gives(search, formula, search->refuters[i], search->refuters[i]->value)) return;
  struct faults faults;
  if (!find_faults(search, formula, &faults)) return;
  if (faults.late) {
    if (!faults.count) heed_rival(search, formula, faults.late);
    return;
  }
  if (faults.listable && !faults_run_on(search->sample, &faults))
    keep(search, with_exceptions(search, formula, faults));
  if (faults.count && search_wants(search, formula->cost + MENDING_COST))
    mend_region(search, formula, &faults);
}
