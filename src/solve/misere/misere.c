#include "solve/misere/misere.h"

#include "base/optimisation.h"
#include "solve/misere/genus.h"
#include "solve/misere/outcome_search.h"
#include "solve/misere/reducer.h"

#include <inttypes.h>

struct misere {
  struct context *context;
  struct tameness tameness;
  struct forms forms;
  struct reducer reducer;
  /* For outcomes and nimbers when canonical forms are switched off. A genus always has them, as
     they may prove a state tame. */
  struct reducer tree_reducer;
  struct quotient quotient;
  struct outcome_search search;
  struct genus_table genera;
};

static void expand_form(void *data, struct state state, struct options *options) {
  struct misere *misere = data;
  form_expand(&misere->forms, (form)state.key, options);
}

static struct profile profile_form(void *data, struct state state) {
  struct misere *misere = data;
  return form_facts(&misere->forms, (form)state.key)->profile;
}

struct misere *misere_new(struct context *context, struct heap_oracle *oracle) {
  struct misere *misere = memory_allocate(context, 1, sizeof *misere);
  misere->context = context;
  forms_init(&misere->forms, context);
  quotient_init(&misere->quotient, &misere->forms);
  outcome_search_init(&misere->search, &misere->forms, &misere->quotient);
  tameness_init(&misere->tameness, context, oracle);
  misere->tameness.walk.entries.in_store = true;
  misere->tameness.walk.entries.kind = FACT_PROFILE;
  reducer_init(&misere->reducer, &misere->forms, oracle, true);
  reducer_init(&misere->tree_reducer, &misere->forms, oracle, false);
  genus_table_init(&misere->genera, context,
                   (struct genus_game){misere, expand_form, profile_form});
  return misere;
}

void misere_free(struct misere *misere) {
  if (!misere) return;
  tameness_free(&misere->tameness);
  reducer_free(&misere->reducer);
  reducer_free(&misere->tree_reducer);
  quotient_free(&misere->quotient);
  outcome_search_free(&misere->search);
  genus_table_free(&misere->genera);
  forms_free(&misere->forms);
  memory_free(misere->context, misere);
}

struct profile misere_profile(struct misere *misere, struct state state) {
  struct profile profile = tameness_of_state(&misere->tameness, state);
  form game = profile.tame ? NO_FORM : reducer_known_form(&misere->reducer, state);
  return game == NO_FORM ? profile : form_facts(&misere->forms, game)->profile;
}

static struct profile profile_of(struct misere *misere, struct sum sum) {
  struct profile_sum total = tameness_of_sum(&misere->tameness, sum);
  return profile_sum_total(&total);
}

/* What a search of forms finds of a lone state is stored, since the forms' numbers cannot be. */
static uint64_t search_forms(struct misere *misere, struct sum sum, enum fact_kind kind) {
  struct state alone = sum.count == 1 ? sum.parts[0] : (struct state){0};
  struct fact fact = {.kind = kind};
  if (store_find(alone, kind, &fact.word)) return fact.word;
  bool canonical = optimisation_is_on(misere->context, OPTIMISATION_CANONICAL_FORMS);
  form game = reducer_form(canonical ? &misere->reducer : &misere->tree_reducer, sum, NULL);
  fact.word = kind == FACT_MISERE_WINS ? outcome_search_wins(&misere->search, game)
                                       : (uint64_t)outcome_search_nimber(&misere->search, game);
  if (alone.ruleset) store_put(misere->context, alone, fact);
  return fact.word;
}

bool misere_wins(struct misere *misere, struct sum sum) {
  struct profile profile = profile_of(misere, sum);
  if (profile.misere != MISERE_UNKNOWN) return profile.misere != 0;
  return search_forms(misere, sum, FACT_MISERE_WINS);
}

int64_t misere_nimber(struct misere *misere, struct sum sum) {
  struct profile profile = profile_of(misere, sum);
  if (profile.misere != MISERE_UNKNOWN) return profile.misere;
  return (int64_t)search_forms(misere, sum, FACT_MISERE_NIMBER);
}

/* The walk over every sum that play can reach takes turns with the quotient. */
static bool write_genus(struct misere *misere, form game, uint64_t *allowance, struct text *genus) {
  enum { FIRST_TURN = 1000 };
  struct quotient *quotient = &misere->quotient;
  form canonical = form_facts(&misere->forms, game)->canonical;
  struct state state = form_state(&misere->forms, canonical == NO_FORM ? game : canonical);
  for (uint64_t turn = FIRST_TURN;; turn += turn / 2) {
    uint64_t granted = turn < *allowance ? turn : *allowance;
    uint64_t left = granted;
    bool written = genus_table_write(&misere->genera, state, &left, genus);
    *allowance -= granted - left;
    if (written) return true;
    if (quotient_find_genus(quotient, game)) break;
    if (!*allowance) return false;
  }
  genus_write(quotient->terms.items, quotient->terms.count, genus);
  return true;
}

bool misere_genus(struct misere *misere, struct sum sum, uint64_t *allowance, struct text *genus,
                  bool *tame) {
  struct profile profile = profile_of(misere, sum);
  *tame = profile.tame;
  if (profile.tame) {
    genus_write_tame(profile, genus);
    return true;
  }
  form game = reducer_form(&misere->reducer, sum, allowance);
  if (game == NO_FORM) return false;
  *tame = form_facts(&misere->forms, game)->profile.tame;
  return write_genus(misere, game, allowance, genus);
}

void misere_describe_work(const struct misere *misere, struct text *text) {
  const struct quotient *quotient = &misere->quotient;
  if (misere->tameness.walk.stack.solved)
    text_format(text, "misère play: %" PRIu64 " states tested for tameness\n",
                misere->tameness.walk.stack.solved);
  uint64_t reduced = misere->reducer.walk.stack.solved + misere->tree_reducer.walk.stack.solved;
  if (reduced)
    text_format(text,
                "misère play: %" PRIu64 " states reduced, %" PRIu64 " sums of forms searched\n",
                reduced,
                misere->search.sum_count + misere->genera.walk.stack.solved +
                    misere->search.lines.line_count);
  if (quotient->atoms.count && !quotient->unsettled)
    text_format(text, "misère play: a quotient of order %zu, proved for %zu forms\n",
                quotient->proved.order, quotient->atoms.count);
}
