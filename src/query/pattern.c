#include "query/pattern.h"

#include "family/heap/period.h"
#include "pattern/domain.h"
#include "pattern/exact.h"
#include "pattern/simplify.h"
#include "query/bindings.h"
#include "query/pattern_assertion.h"
#include "query/pattern_rows.h"
#include "query/pattern_tags.h"
#include "query/pattern_zero.h"

#include <inttypes.h>
#include <string.h>

enum {
  LONGEST_SCANNED_PERIOD = 1 << 16, /* for a formula; a longer period needs a known closed form */
  LONGEST_TESTED_RANGE = 1000000    /* of the assertion that goes with a proof */
};

struct inquiry {
  struct workspace *workspace;
  struct arena *arena;
  const struct query *query;
  struct pattern *pattern;
};

struct hidden_names {
  struct arena *arena;
  const char **names; /* NULL while they are being counted */
  size_t count;
};

static void note_hidden(void *data, const struct name_entry *entry) {
  struct hidden_names *hidden = data;
  if (entry->kind != NAME_FUNCTION && entry->kind != NAME_GAME) return;
  if (hidden->names)
    hidden->names[hidden->count] = arena_string(hidden->arena, entry->name, strlen(entry->name));
  hidden->count++;
}

static struct setting make_setting(const struct inquiry *inquiry) {
  struct hidden_names hidden = {.arena = inquiry->arena};
  program_visit_names(inquiry->workspace->program, note_hidden, &hidden);
  hidden.names = arena_allocate(inquiry->arena, hidden.count + 1, sizeof *hidden.names);
  hidden.count = 0;
  program_visit_names(inquiry->workspace->program, note_hidden, &hidden);
  struct setting setting = {.variable_count = inquiry->query->variable_count,
                            .hidden_count = hidden.count,
                            .hidden = hidden.names};
  for (size_t i = 0; i < setting.variable_count; i++)
    setting.names[i] = inquiry->query->variables[i]->name;
  return setting;
}

static void spell_as_outcome(struct arena *arena, struct written_formula *written, bool boolean) {
  written->text = boolean ? arena_format(arena, "if %s then \"N\" else \"P\"", written->text)
                          : arena_format(arena, "\"" OUTCOME_LETTERS "\"[%s]", written->text);
  written->operand = boolean ? arena_format(arena, "(%s)", written->text) : written->text;
  if (strlen(written->text) >= FORMULA_LENGTH_LIMIT) *written = (struct written_formula){0};
}

/* What looks like a tag may be a size, so tags are held to their ranges only if they must be. */
static const struct formula *make_exact(struct arena *arena, struct setting *setting,
                                        const struct facts *claimed,
                                        const struct formula *formula) {
  bool allowed[OPERATION_COUNT];
  setting_list_allowed(setting, allowed);
  struct facts wide = *claimed;
  for (size_t i = 0; i < setting->variable_count; i++)
    if (wide.variables[i].most < CONTEST_SIZE) wide.variables[i].most = CONTEST_SIZE;
  const struct formula *forms[] = {formula_simplify(arena, &wide, formula), formula};
  const struct facts *domains[] = {&wide, claimed};
  const struct formula *exact = NULL;
  for (size_t i = 0; i < COUNT_OF(domains) && !exact; i++) {
    setting->domain = *domains[i];
    for (size_t j = 0; j < COUNT_OF(forms) && !exact; j++)
      exact = formula_exact(arena, allowed, domains[i], forms[j]);
  }
  return exact;
}

static void state_formula(const struct inquiry *inquiry, struct claim *claim,
                          const struct formula *formula, const struct extent *tested) {
  struct arena *arena = inquiry->arena;
  if (!formula) return;
  if (claim->form == FORM_INTEGER) formula = formula_as_number(arena, formula);
  struct setting setting = inquiry->pattern->setting;
  const struct formula *exact = make_exact(arena, &setting, &claim->domain, formula);
  if (!exact) claim->overflowing = formula_write(arena, &setting, formula).text;
  claim->formula = formula_write(arena, &setting, exact);
  if (claim->formula.text && claim->form == FORM_OUTCOME)
    spell_as_outcome(arena, &claim->formula, formula->boolean);
  if (claim->formula.text)
    claim->assertion =
        arena_format(arena, "assert %s == %s %s", claim->subject, claim->formula.operand,
                     spell_clauses(arena, inquiry->query, tested));
}

static void state_cycle(struct arena *arena, struct claim *claim, const struct cycle *cycle) {
  struct exceptions *exceptions = ARENA_NEW(arena, struct exceptions);
  cycle_find_exceptions(arena->context, cycle, exceptions);
  claim->cycle = cycle;
  claim->exceptions = exceptions;
}

static int64_t proved_value(const void *proof, int64_t n) { return proved_period_value(proof, n); }

static const struct formula *proved_formula(struct arena *arena, const struct proved_period *proof,
                                            const struct cycle *cycle) {
  const struct formula *variable = formula_variable(arena, 0);
  const struct formula *tail = cycle_tail_formula(arena, cycle, variable, LONGEST_SCANNED_PERIOD);
  if (!tail && proof->block) {
    tail = staircase_formula(arena, variable, proof->offset, proof->period, proof->block);
    if (cycle->boolean) tail = formula_as_truth(arena, tail);
  }
  return cycle_complete(arena, cycle, variable, tail, FORMULA_LENGTH_LIMIT);
}

static void state_proof(const struct inquiry *inquiry, const struct proved_period *proof) {
  struct arena *arena = inquiry->arena;
  struct claim *claim = &inquiry->pattern->values;
  claim->certainty = CERTAINTY_PROVED;
  claim->reason = proof->theorem;
  claim->periodicity = (struct periodicity){proof->preperiod, proof->period, proof->saltus};
  struct cycle cycle = {.first = proof->first,
                        .preperiod = proof->preperiod,
                        .period = proof->period,
                        .boolean = claim->form != FORM_INTEGER,
                        .at = proved_value,
                        .source = arena_copy(arena, proof, 1, sizeof *proof)};
  state_cycle(arena, claim, arena_copy(arena, &cycle, 1, sizeof cycle));
  claim->domain.variables[0] = contest_range(proof->first, proof->last);
  struct extent tested = extent_widen(proof->first, proof->last, false);
  if ((uint64_t)tested.most - (uint64_t)proof->first > LONGEST_TESTED_RANGE)
    tested.most = proof->first + LONGEST_TESTED_RANGE;
  state_formula(inquiry, claim, proved_formula(arena, proof, claim->cycle), &tested);
}

static void state_periodicity(struct arena *arena, struct claim *claim, const struct sample *sample,
                              struct periodicity periodicity) {
  claim->periodicity = periodicity;
  if (!periodicity.period) return;
  struct repetition repetition = {(size_t)(periodicity.preperiod - sample->least[0]),
                                  (size_t)periodicity.period};
  if (repetition.start + 2 * repetition.period <= sample->count)
    state_cycle(arena, claim, repetition_cycle(arena, sample, sample->least[0], repetition));
}

static const char *why_none(struct arena *arena, size_t row_count, bool too_short) {
  if (!too_short) return arena_format(arena, "no short formula fits these %zu rows", row_count);
  return arena_format(arena, "%zu row%s too few to judge; give a wider range", row_count,
                      row_count == 1 ? " is" : "s are");
}

/* NULL unless the table is a few runs, of which the last may not be the last for good. */
static const char *why_unsettled(const struct inquiry *inquiry, const struct sample *sample) {
  struct runs runs = sample_find_runs(sample);
  if (!runs.change_count || runs.last_run) return NULL;
  size_t variable = 0;
  while (!sample_varies_in(sample, variable)) variable++;
  return arena_format(inquiry->arena,
                      "the values are %zu runs, but the last, from %s = %" PRId64
                      ", is too short to show that no other follows; double the range",
                      runs.change_count + 1, inquiry->pattern->setting.names[variable],
                      runs.last_start->variables[variable]);
}

/* Whether the formula's value is sure to fit in 64 bits throughout the extents. */
static bool fits_throughout(struct facts box, const struct extent *extents,
                            const struct formula *formula) {
  for (size_t i = 0; i < VARIABLE_LIMIT; i++)
    if (extents[i].most < box.variables[i].most) box.variables[i].most = extents[i].most;
  return range_within(range_of(&box, formula), ANY_WORD);
}

static void seek_formula(const struct inquiry *inquiry, struct claim *claim,
                         const struct sample *sample, const struct extent *tested) {
  struct arena *arena = inquiry->arena;
  struct conjecture found = conjecture_find(arena, &inquiry->pattern->setting, sample, EFFORT_FULL);
  if (!found.formula) {
    claim->reason = why_unsettled(inquiry, sample);
    if (!claim->reason) claim->reason = why_none(arena, sample->count, found.too_short);
    return;
  }
  claim->certainty = CERTAINTY_CONJECTURE;
  claim->reason = arena_format(
      arena, "fits all %zu rows: built from the smallest %zu, confirmed on the other %zu",
      sample->count, found.fitted, sample->count - found.fitted);
  state_periodicity(arena, claim, sample, found.periodicity);
  claim->domain = domain_of(sample);
  const struct formula *formula = cover_zero(inquiry->workspace->engine, arena, inquiry->query,
                                             sample, found.formula, &claim->domain);
  const struct extent as_written[] = {EXTENT_AS_WRITTEN, EXTENT_AS_WRITTEN, EXTENT_AS_WRITTEN};
  state_formula(inquiry, claim, formula,
                fits_throughout(claim->domain, tested, formula) ? tested : as_written);
}

/* Overwrites the values of the rows. */
static void seek_winners(const struct inquiry *inquiry, struct pattern_rows *rows,
                         const struct extent *tested) {
  struct claim *claim = &inquiry->pattern->winners;
  claim->subject = spell_winner(inquiry->arena, inquiry->query->exprs[0]);
  claim->form = FORM_BOOLEAN;
  if (!claim->subject) return;
  for (size_t i = 0; i < rows->count; i++) rows->items[i].value = rows->items[i].value != 0;
  struct sample sample = sample_arrange(inquiry->arena->context, rows->items, rows->count,
                                        inquiry->query->variable_count, true);
  mark_tags(inquiry->query, &sample);
  seek_formula(inquiry, claim, &sample, tested);
}

static void study_rows(const struct inquiry *inquiry, struct pattern_rows rows) {
  struct pattern *pattern = inquiry->pattern;
  struct row first = rows.items[0];
  struct sample sample = sample_arrange(inquiry->arena->context, rows.items, rows.count,
                                        pattern->setting.variable_count, rows.boolean);
  pattern->row_count = rows.count = sample.count;
  mark_tags(inquiry->query, &sample);
  struct extent tested[VARIABLE_LIMIT];
  for (size_t i = 0; i < VARIABLE_LIMIT; i++) {
    bool descending = first.variables[i] == sample.most[i] && sample_varies_in(&sample, i);
    tested[i] = sample.tags[i] ? EXTENT_AS_WRITTEN
                               : extent_widen(sample.least[i], sample.most[i], descending);
  }
  seek_formula(inquiry, &pattern->values, &sample, tested);
  if (pattern->values.certainty != CERTAINTY_NONE) return;
  pattern->summary = summarise(inquiry->arena, &sample, rows.shows_losing);
  seek_winners(inquiry, &rows, tested);
}

struct pattern pattern_find(struct workspace *workspace, struct arena *arena,
                            const struct query *query) {
  enum value_form form = pattern_check_query(arena->context, query);
  struct pattern pattern = {
      .values = {.subject = spell_subject(arena, query->exprs[0]), .form = form}};
  struct inquiry inquiry = {workspace, arena, query, &pattern};
  pattern.setting = make_setting(&inquiry);
  struct planner *planner = engine_planner(workspace->engine);
  struct proved_period proof;
  enum period_result result =
      planner ? planner_prove_period(planner, query, &proof) : PERIOD_NO_THEOREM;
  if (result == PERIOD_PROVED) {
    state_proof(&inquiry, &proof);
    return pattern;
  }
  struct pattern_rows rows = pattern_rows_compute(workspace->engine, arena, query, result);
  pattern.row_count = rows.count;
  if (rows.infinite)
    pattern.values.reason = "some positions have no nimber; try outcome(...) in their place";
  else if (rows.count == 0)
    pattern.values.reason = why_none(arena, 0, true);
  else
    study_rows(&inquiry, rows);
  return pattern;
}
