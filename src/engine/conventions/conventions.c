#include "engine/conventions/conventions_state.h"

#include "base/optimisation.h"

#include <inttypes.h>

struct conventions *conventions_new(struct context *context, struct search *search, bool reduces) {
  struct conventions *conventions = memory_allocate(context, 1, sizeof *conventions);
  *conventions = (struct conventions){.context = context, .search = search, .reduces = reduces};
  tame_heaps_init(&conventions->heaps, context);
  return conventions;
}

void conventions_free(struct conventions *conventions) {
  if (!conventions) return;
  whole_free(conventions->whole);
  misere_free(conventions->misere);
  tame_heaps_free(&conventions->heaps);
  labels_free(conventions->labels);
  VECTOR_FREE(conventions->context, conventions->exits);
  memory_free(conventions->context, conventions);
}

static struct whole *whole_of(struct conventions *conventions) {
  if (!conventions->whole) conventions->whole = whole_new(conventions->context);
  return conventions->whole;
}

struct misere *misere_of(struct conventions *conventions) {
  if (!conventions->misere)
    conventions->misere = misere_new(conventions->context, &conventions->heaps.oracle);
  return conventions->misere;
}

struct labels *labels_of(struct conventions *conventions) {
  if (!conventions->labels)
    conventions->labels =
        labels_new(conventions->context, conventions->search, conventions->reduces);
  return conventions->labels;
}

static _Noreturn void refuse_part(struct context *context, struct state part, const char *refusal,
                                  const char *cause, const char *advice) {
  struct text text = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &text);
  state_describe(part, &text);
  text_abbreviate(&text, 200);
  diagnostic_note(
      diagnose(context, STATUS_ERROR, NOWHERE, "%s, and %s %s", refusal, text_string(&text), cause),
      "%s", advice);
  context_raise(context);
}

void refuse_endings(struct context *context, struct sum sum) {
  for (size_t i = 0; i < sum.count; i++)
    if (sum.parts[i].ruleset && sum.parts[i].ruleset->ending)
      refuse_part(context, sum.parts[i], "misere play is not defined where the last move wins",
                  "may come to a 'stop all'",
                  "if whoever makes that move loses, forbid it with 'where' instead");
}

/* For what rests on misère nimbers. */
static void refuse_loopy_parts(struct context *context, struct sum sum) {
  refuse_endings(context, sum);
  for (size_t i = 0; i < sum.count; i++)
    if (state_is_loopy(sum.parts[i]))
      refuse_part(context, sum.parts[i], "a misere nimber or genus needs play to end", "is loopy",
                  "misere_wins and 'solve misere' give the winner");
}

static bool by_misere_theory(struct conventions *conventions) {
  return optimisation_fires(conventions->context, OPTIMISATION_MISERE_THEORY);
}

static bool ordinary_misere_wins(void *data, struct sum sum) {
  struct conventions *conventions = data;
  if (!by_misere_theory(conventions)) return whole_misere_wins(whole_of(conventions), sum);
  return misere_wins(misere_of(conventions), sum);
}

int64_t misere_distance(struct conventions *conventions, struct sum sum) {
  return whole_misere_distance(whole_of(conventions), sum,
                               (struct misere_judge){ordinary_misere_wins, conventions});
}

enum outcome conventions_misere_outcome(struct conventions *conventions, struct sum sum) {
  refuse_endings(conventions->context, sum);
  if (sum_is_loopy(sum)) return outcome_of_remoteness(misere_distance(conventions, sum));
  return ordinary_misere_wins(conventions, sum) ? OUTCOME_N : OUTCOME_P;
}

int64_t conventions_misere_nimber(struct conventions *conventions, struct sum sum) {
  refuse_loopy_parts(conventions->context, sum);
  if (!by_misere_theory(conventions)) return whole_misere_nimber(whole_of(conventions), sum);
  return misere_nimber(misere_of(conventions), sum);
}

void conventions_genus(struct conventions *conventions, struct sum sum, struct text *text) {
  refuse_loopy_parts(conventions->context, sum);
  uint64_t unbounded = UINT64_MAX;
  bool tame;
  if (!by_misere_theory(conventions))
    whole_genus(whole_of(conventions), sum, text);
  else
    misere_genus(misere_of(conventions), sum, &unbounded, text, &tame);
}

bool conventions_classify(struct conventions *conventions, struct state state, uint64_t *allowance,
                          struct text *genus, bool *tame) {
  struct sum sum = {&state, 1};
  refuse_endings(conventions->context, sum);
  return !state_is_loopy(state) &&
         misere_genus(misere_of(conventions), sum, allowance, genus, tame);
}

int64_t conventions_remoteness(struct conventions *conventions, struct sum sum) {
  enum ending ending = sum_ending(sum);
  if (ending != ENDING_CALM) return ending == ENDING_LOONY;
  int64_t remoteness = whole_remoteness(whole_of(conventions), sum);
  if (remoteness != REMOTENESS_OF_DRAW) return remoteness;
  diagnostic_hint(diagnose(conventions->context, STATUS_ERROR, NOWHERE,
                           "this position is a draw, so it has no remoteness"),
                  "ask for its outcome first");
  context_raise(conventions->context);
}

void loopy_total_count(struct conventions *conventions, struct loopy_total *total, struct sum sum,
                       int sign) {
  for (size_t i = 0; i < sum.count; i++) {
    struct loopy_value part = labels_value(labels_of(conventions), sum.parts[i]);
    total->nimber ^= part.nimber;
    total->infinite += part.finite ? 0 : sign;
  }
}

/* Finite values add by XOR, a finite value shifts the exits of an infinite one, and two infinite
   ones leave no exit. */
static struct loopy_value add_loopy_values(struct conventions *conventions, struct sum sum) {
  struct loopy_total total = {0};
  loopy_total_count(conventions, &total, sum, 1);
  if (!total.infinite) return (struct loopy_value){.finite = true, .nimber = total.nimber};
  conventions->exits.count = 0;
  for (size_t i = 0; i < sum.count && total.infinite == 1; i++) {
    struct loopy_value part = labels_value(labels_of(conventions), sum.parts[i]);
    for (size_t j = 0; j < part.exit_count; j++)
      VECTOR_PUSH(conventions->context, conventions->exits, part.exits[j] ^ total.nimber);
  }
  size_t count = sort_exits(conventions->exits.items, conventions->exits.count);
  return (struct loopy_value){.exits = conventions->exits.items, .exit_count = count};
}

struct loopy_value conventions_loopy_value(struct conventions *conventions, struct sum sum) {
  if (!optimisation_fires(conventions->context, OPTIMISATION_LOOPY_VALUES))
    return whole_loopy_value(whole_of(conventions), sum);
  if (sum.count == 1) return labels_value(labels_of(conventions), sum.parts[0]);
  return add_loopy_values(conventions, sum);
}

enum outcome conventions_loopy_outcome(struct conventions *conventions, struct sum sum) {
  if (!optimisation_is_on(conventions->context, OPTIMISATION_LOOPY_VALUES))
    return whole_outcome(whole_of(conventions), sum);
  struct loopy_value total = conventions_loopy_value(conventions, sum);
  if (total.finite) return total.nimber ? OUTCOME_N : OUTCOME_P;
  return loopy_value_has_exit(total, 0) ? OUTCOME_N : OUTCOME_DRAW;
}

void conventions_describe_work(const struct conventions *conventions, struct text *text) {
  if (conventions->whole)
    text_format(text, "search over whole sums: %" PRIu64 " positions\n",
                whole_state_count(conventions->whole));
  if (conventions->misere) misere_describe_work(conventions->misere, text);
  if (conventions->labels)
    text_format(text, "loopy play: generalised values of %" PRIu64 " states\n",
                labels_state_count(conventions->labels));
}
