#include "engine/conventions/move_test.h"

#include "base/optimisation.h"
#include "engine/conventions/conventions_state.h"

#include <assert.h>

struct move_test {
  struct conventions *conventions;
  bool misere;
  bool by_theory;              /* else each move is judged by the whole sum that it leaves */
  struct profile_sum profiles; /* of all parts, under misère play by theory */
  struct loopy_total values;   /* the same under normal play */
  VECTOR(struct state) after;
  size_t count;
  struct tested_part {
    struct state state;
    struct profile profile; /* as it went into `profiles` */
  } parts[];
};

struct move_test *move_test_new(struct conventions *conventions, struct sum sum, bool misere) {
  struct move_test start = {.conventions = conventions, .misere = misere, .count = sum.count};
  if (misere) refuse_endings(conventions->context, sum);
  start.by_theory = misere ? !sum_is_loopy(sum) && optimisation_fires(conventions->context,
                                                                      OPTIMISATION_MISERE_THEORY)
                           : optimisation_fires(conventions->context, OPTIMISATION_LOOPY_VALUES);
  bool by_profiles = misere && start.by_theory;
  for (size_t i = 0; by_profiles && i < sum.count; i++) /* all that can fail comes first */
    misere_profile(misere_of(conventions), sum.parts[i]);
  if (start.by_theory && !misere) loopy_total_count(conventions, &start.values, sum, 1);
  struct move_test *test =
      memory_allocate(conventions->context, 1, sizeof start + sum.count * sizeof *start.parts);
  *test = start;
  for (size_t i = 0; i < sum.count; i++) {
    test->parts[i].state = sum.parts[i];
    if (!by_profiles) continue;
    test->parts[i].profile = misere_profile(conventions->misere, sum.parts[i]);
    profile_sum_count(&test->profiles, test->parts[i].profile, 1);
  }
  return test;
}

void move_test_free(void *test) {
  struct move_test *freed = test;
  VECTOR_FREE(freed->conventions->context, freed->after);
  memory_free(freed->conventions->context, freed);
}

/* The three functions below describe the sum with one part replaced by `target`. */
static struct sum sum_after(struct move_test *test, size_t part, struct sum target) {
  struct context *context = test->conventions->context;
  test->after.count = 0;
  for (size_t i = 0; i < test->count; i++)
    if (i != part) VECTOR_PUSH(context, test->after, test->parts[i].state);
  for (size_t i = 0; i < target.count; i++) VECTOR_PUSH(context, test->after, target.parts[i]);
  return (struct sum){test->after.items, test->after.count};
}

static struct profile profile_after(struct move_test *test, size_t part, struct sum target) {
  struct misere *misere = test->conventions->misere;
  struct profile_sum total = test->profiles;
  profile_sum_count(&total, test->parts[part].profile, -1);
  for (size_t i = 0; i < target.count; i++)
    profile_sum_count(&total, misere_profile(misere, target.parts[i]), 1);
  return profile_sum_total(&total);
}

static struct loopy_total values_after(struct move_test *test, size_t part, struct sum target) {
  struct loopy_total total = test->values;
  loopy_total_count(test->conventions, &total, (struct sum){&test->parts[part].state, 1}, -1);
  loopy_total_count(test->conventions, &total, target, 1);
  return total;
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
static enum aim aim_misere(struct move_test *test, size_t part, int64_t *nimber) {
  int64_t size;
  if (!find_misere_heap(test->parts[part].state, &size)) return AIM_UNKNOWN;
  *nimber = profile_after(test, part, (struct sum){0}).misere;
  if (*nimber == MISERE_UNKNOWN) {
    struct sum rest = sum_after(test, part, (struct sum){0});
    if (has_heap_above(rest, size)) return AIM_UNKNOWN;
    *nimber = misere_nimber(test->conventions->misere, rest);
  }
  return *nimber == size ? AIM_NOTHING : AIM_NIMBER;
}

enum aim move_test_aim(struct move_test *test, size_t part, int64_t *nimber) {
  assert(part < test->count);
  if (!test->by_theory) return AIM_UNKNOWN;
  if (test->misere) return aim_misere(test, part, nimber);
  struct loopy_total rest = values_after(test, part, (struct sum){0});
  if (rest.infinite || (!test->values.infinite && !test->values.nimber)) return AIM_NOTHING;
  *nimber = rest.nimber;
  return state_is_loopy(test->parts[part].state) ? AIM_UNKNOWN : AIM_NIMBER;
}

bool move_test_wins(struct move_test *test, size_t part, struct sum target) {
  assert(part < test->count);
  struct conventions *conventions = test->conventions;
  if (test->misere) {
    int64_t known = test->by_theory ? profile_after(test, part, target).misere : MISERE_UNKNOWN;
    if (known != MISERE_UNKNOWN) return known == 0;
    return conventions_misere_outcome(conventions, sum_after(test, part, target)) == OUTCOME_P;
  }
  if (!test->by_theory)
    return conventions_loopy_outcome(conventions, sum_after(test, part, target)) == OUTCOME_P;
  struct loopy_total total = values_after(test, part, target);
  return !total.infinite && !total.nimber;
}

/* It ranks by the theory even where that is switched off, so that the order is always the same. */
struct loopy_rank move_test_rank(struct move_test *test, size_t part, struct sum target) {
  assert(part < test->count);
  if (test->misere) {
    struct sum after = sum_after(test, part, target);
    if (!sum_is_loopy(after)) return (struct loopy_rank){0};
    return (struct loopy_rank){.stays = true, .counter = misere_distance(test->conventions, after)};
  }
  if (target.count != 1) return (struct loopy_rank){0};
  return labels_rank(labels_of(test->conventions), test->parts[part].state, target.parts[0]);
}
