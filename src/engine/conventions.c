#include "engine/conventions.h"

#include "family/heap/tame_period.h"
#include "solve/loopy/labels.h"
#include "solve/misere/misere.h"
#include "solve/whole.h"

#include <inttypes.h>

/* The solvers are made at first need. */
struct conventions {
  struct context *context;
  struct search *search;
  bool plain;
  struct whole *whole;
  struct misere *misere;
  struct tame_heaps heaps;
  struct labels *labels;
  VECTOR(int64_t) exits;
};

struct conventions *conventions_new(struct context *context, struct search *search, bool plain) {
  struct conventions *conventions = memory_allocate(context, 1, sizeof *conventions);
  *conventions = (struct conventions){.context = context, .search = search, .plain = plain};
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
  if (!conventions->whole) conventions->whole = whole_new(conventions->context, conventions->plain);
  return conventions->whole;
}

static struct misere *misere_of(struct conventions *conventions) {
  if (!conventions->misere)
    conventions->misere = misere_new(conventions->context, &conventions->heaps.oracle);
  return conventions->misere;
}

static struct labels *labels_of(struct conventions *conventions) {
  if (!conventions->labels)
    conventions->labels =
        labels_new(conventions->context, conventions->search, !conventions->plain);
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

static void refuse_endings(struct context *context, struct sum sum) {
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

static bool ordinary_misere_wins(void *data, struct sum sum) {
  struct conventions *conventions = data;
  if (conventions->plain) return whole_misere_wins(whole_of(conventions), sum);
  return misere_wins(misere_of(conventions), sum);
}

static int64_t misere_distance(struct conventions *conventions, struct sum sum) {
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
  if (conventions->plain) return whole_misere_nimber(whole_of(conventions), sum);
  return misere_nimber(misere_of(conventions), sum);
}

void conventions_genus(struct conventions *conventions, struct sum sum, struct text *text) {
  refuse_loopy_parts(conventions->context, sum);
  uint64_t unbounded = UINT64_MAX;
  bool tame;
  if (conventions->plain)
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

/* The parts of a loopy sum, in a form from which one can be taken out again. */
struct loopy_tally {
  int64_t nimber;   /* of the finite parts */
  int64_t infinite; /* how many are not */
};

static void loopy_tally_count(struct conventions *conventions, struct loopy_tally *tally,
                              struct sum sum, int sign) {
  for (size_t i = 0; i < sum.count; i++) {
    struct loopy_value part = labels_value(labels_of(conventions), sum.parts[i]);
    tally->nimber ^= part.nimber;
    tally->infinite += part.finite ? 0 : sign;
  }
}

/* Finite values add by XOR, a finite value shifts the exits of an infinite one, and two infinite
   ones leave no exit. */
static struct loopy_value add_loopy_values(struct conventions *conventions, struct sum sum) {
  struct loopy_tally tally = {0};
  loopy_tally_count(conventions, &tally, sum, 1);
  if (!tally.infinite) return (struct loopy_value){.finite = true, .nimber = tally.nimber};
  conventions->exits.count = 0;
  for (size_t i = 0; i < sum.count && tally.infinite == 1; i++) {
    struct loopy_value part = labels_value(labels_of(conventions), sum.parts[i]);
    for (size_t j = 0; j < part.exit_count; j++)
      VECTOR_PUSH(conventions->context, conventions->exits, part.exits[j] ^ tally.nimber);
  }
  size_t count = sort_exits(conventions->exits.items, conventions->exits.count);
  return (struct loopy_value){.exits = conventions->exits.items, .exit_count = count};
}

struct loopy_value conventions_loopy_value(struct conventions *conventions, struct sum sum) {
  if (conventions->plain) return whole_loopy_value(whole_of(conventions), sum);
  if (sum.count == 1) return labels_value(labels_of(conventions), sum.parts[0]);
  return add_loopy_values(conventions, sum);
}

enum outcome conventions_loopy_outcome(struct conventions *conventions, struct sum sum) {
  if (conventions->plain) return whole_outcome(whole_of(conventions), sum);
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

struct referee {
  struct conventions *conventions;
  bool misere;
  bool by_theory;              /* else each move is judged by the whole sum that it leaves */
  struct profile_sum profiles; /* of all parts, under misère play by theory */
  struct loopy_tally values;   /* the same under normal play */
  VECTOR(struct state) after;
  size_t count;
  struct judged_part {
    struct state state;
    struct profile profile; /* as it went into `profiles` */
  } parts[];
};

struct referee *referee_new(struct conventions *conventions, struct sum sum, bool misere) {
  struct referee start = {.conventions = conventions, .misere = misere, .count = sum.count};
  if (misere) refuse_endings(conventions->context, sum);
  start.by_theory = !conventions->plain && !(misere && sum_is_loopy(sum));
  bool by_profiles = misere && start.by_theory;
  for (size_t i = 0; by_profiles && i < sum.count; i++) /* all that can fail comes first */
    misere_profile(misere_of(conventions), sum.parts[i]);
  if (start.by_theory && !misere) loopy_tally_count(conventions, &start.values, sum, 1);
  struct referee *referee =
      memory_allocate(conventions->context, 1, sizeof start + sum.count * sizeof *start.parts);
  *referee = start;
  for (size_t i = 0; i < sum.count; i++) {
    referee->parts[i].state = sum.parts[i];
    if (!by_profiles) continue;
    referee->parts[i].profile = misere_profile(conventions->misere, sum.parts[i]);
    profile_sum_count(&referee->profiles, referee->parts[i].profile, 1);
  }
  return referee;
}

void referee_free(void *referee) {
  struct referee *freed = referee;
  VECTOR_FREE(freed->conventions->context, freed->after);
  memory_free(freed->conventions->context, freed);
}

/* The three functions below describe the sum with one part replaced by `target`. */
static struct sum sum_after(struct referee *referee, size_t part, struct sum target) {
  struct context *context = referee->conventions->context;
  referee->after.count = 0;
  for (size_t i = 0; i < referee->count; i++)
    if (i != part) VECTOR_PUSH(context, referee->after, referee->parts[i].state);
  for (size_t i = 0; i < target.count; i++) VECTOR_PUSH(context, referee->after, target.parts[i]);
  return (struct sum){referee->after.items, referee->after.count};
}

static struct profile profile_after(struct referee *referee, size_t part, struct sum target) {
  struct misere *misere = referee->conventions->misere;
  struct profile_sum tally = referee->profiles;
  profile_sum_count(&tally, referee->parts[part].profile, -1);
  for (size_t i = 0; i < target.count; i++)
    profile_sum_count(&tally, misere_profile(misere, target.parts[i]), 1);
  return profile_sum_total(&tally);
}

static struct loopy_tally values_after(struct referee *referee, size_t part, struct sum target) {
  struct loopy_tally tally = referee->values;
  loopy_tally_count(referee->conventions, &tally, (struct sum){&referee->parts[part].state, 1}, -1);
  loopy_tally_count(referee->conventions, &tally, target, 1);
  return tally;
}

/* The misère nimber of a wild sum costs in proportion to its largest heap. */
static bool has_heap_above(struct sum sum, int64_t bound) {
  int64_t size;
  for (size_t i = 0; i < sum.count; i++)
    if (find_misere_heap(sum.parts[i], &size) && size > bound) return true;
  return false;
}

/* The options of a part that is known to equal a heap equal heaps too, and the only heap that
   makes the rest a loss is the rest's misère nimber. */
static enum aim aim_misere(struct referee *referee, size_t part, int64_t *nimber) {
  int64_t size;
  if (!find_misere_heap(referee->parts[part].state, &size)) return AIM_UNKNOWN;
  *nimber = profile_after(referee, part, (struct sum){0}).misere;
  if (*nimber == MISERE_UNKNOWN) {
    struct sum rest = sum_after(referee, part, (struct sum){0});
    if (has_heap_above(rest, size)) return AIM_UNKNOWN;
    *nimber = misere_nimber(referee->conventions->misere, rest);
  }
  return *nimber == size ? AIM_NOTHING : AIM_NIMBER;
}

enum aim referee_aim(struct referee *referee, size_t part, int64_t *nimber) {
  if (!referee->by_theory) return AIM_UNKNOWN;
  if (referee->misere) return aim_misere(referee, part, nimber);
  struct loopy_tally rest = values_after(referee, part, (struct sum){0});
  if (rest.infinite || (!referee->values.infinite && !referee->values.nimber)) return AIM_NOTHING;
  *nimber = rest.nimber;
  return state_is_loopy(referee->parts[part].state) ? AIM_UNKNOWN : AIM_NIMBER;
}

bool referee_wins(struct referee *referee, size_t part, struct sum target) {
  struct conventions *conventions = referee->conventions;
  if (referee->misere) {
    int64_t known =
        referee->by_theory ? profile_after(referee, part, target).misere : MISERE_UNKNOWN;
    if (known != MISERE_UNKNOWN) return known == 0;
    return conventions_misere_outcome(conventions, sum_after(referee, part, target)) == OUTCOME_P;
  }
  if (!referee->by_theory)
    return conventions_loopy_outcome(conventions, sum_after(referee, part, target)) == OUTCOME_P;
  struct loopy_tally tally = values_after(referee, part, target);
  return !tally.infinite && !tally.nimber;
}

/* A plain instance ranks by the theory too, so that both list their moves in one order. */
struct loopy_rank referee_rank(struct referee *referee, size_t part, struct sum target) {
  if (referee->misere) {
    struct sum after = sum_after(referee, part, target);
    if (!sum_is_loopy(after)) return (struct loopy_rank){0};
    return (struct loopy_rank){.stays = true,
                               .counter = misere_distance(referee->conventions, after)};
  }
  if (target.count != 1) return (struct loopy_rank){0};
  return labels_rank(labels_of(referee->conventions), referee->parts[part].state, target.parts[0]);
}
