#include "solve/misere/reducer.h"

#include "base/optimisation.h"

/* The moves that one question may spend on multiplying out, and what each move of a state adds. */
enum { CANON_MOVES = 200000, CANON_MOVES_PER_MOVE = 4 };

/* The parts have been walked. */
static form form_of(struct reducer *reducer, struct sum sum) {
  struct forms *forms = reducer->forms;
  draft_start(forms);
  for (size_t i = 0; i < sum.count; i++) {
    context_poll(forms->context);
    int64_t size;
    bool is_heap = find_misere_heap(sum.parts[i], &size);
    draft_add(forms,
              is_heap ? forms_heap(forms, size) : (form)walk_word(&reducer->walk, sum.parts[i]));
  }
  draft_close(forms);
  return draft_keep(forms);
}

static bool knows_canonical_atoms(const struct forms *forms, form game) {
  for (size_t index = 0; index < form_atom_count(forms, game); index++)
    if (form_facts(forms, form_atom(forms, game, index))->canonical == NO_FORM) return false;
  return true;
}

/* A state above one that was too large to multiply out is not tried. */
static uint64_t combine(void *data, const struct options *options, size_t first) {
  struct reducer *reducer = data;
  bool within_reach = reducer->multiplies_out;
  simplifier_start(&reducer->simplifier);
  for (size_t i = first; i < options->ends.count; i++) {
    form option = form_of(reducer, options_sum(options, i));
    simplifier_add(&reducer->simplifier, option);
    within_reach = within_reach && knows_canonical_atoms(reducer->forms, option);
  }
  form game = simplifier_finish(&reducer->simplifier);
  if (!within_reach) return game;
  reducer->canon_allowance += CANON_MOVES_PER_MOVE * (options->ends.count - first);
  form canonical = canon_form(&reducer->canon, game, &reducer->canon_allowance);
  if (canonical == NO_FORM) return game;
  optimisation_fires(reducer->forms->context, OPTIMISATION_CANONICAL_FORMS);
  struct form_facts *facts = form_facts(reducer->forms, canonical);
  if (facts->spelling == NO_FORM) facts->spelling = game;
  return facts->spelling;
}

static bool is_heap(void *data, struct state state) {
  struct reducer *reducer = data;
  if (stops_at_misere_heaps(NULL, state)) return true;
  reducer->oracle->refuse_search(reducer->oracle, state);
  return false;
}

void reducer_init(struct reducer *reducer, struct forms *forms, struct heap_oracle *oracle,
                  bool multiplies_out) {
  static const struct walk_method method = {is_heap, NULL, combine};
  *reducer = (struct reducer){.forms = forms,
                              .oracle = oracle,
                              .multiplies_out = multiplies_out,
                              .simplifier = {.forms = forms}};
  walk_init(&reducer->walk, forms->context, &method, reducer);
  canon_init(&reducer->canon, forms);
}

void reducer_free(struct reducer *reducer) {
  walk_free(&reducer->walk);
  simplifier_free(&reducer->simplifier);
  canon_free(&reducer->canon);
}

form reducer_form(struct reducer *reducer, struct sum sum, uint64_t *allowance) {
  reducer->canon_allowance = CANON_MOVES;
  for (size_t i = 0; i < sum.count; i++)
    if (!walk_within(&reducer->walk, sum.parts[i], allowance)) return NO_FORM;
  return form_of(reducer, sum);
}

form reducer_known_form(const struct reducer *reducer, struct state state) {
  return walk_has_word(&reducer->walk, state) ? (form)walk_get(&reducer->walk, state) : NO_FORM;
}
