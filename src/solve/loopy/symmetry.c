/* The check gives each state a signature of its next d moves, for d = 1, 2, ...: a hash of the set
   of its options' signatures. States that are alike agree at every d. A state has no signature from
   the round at which that would take a move that has not been looked at. */
#include "solve/loopy/symmetry.h"

#include "solve/loopy/value.h"
#include "solve/runaway.h"

enum { NO_SIGNATURE = 0, CYCLE_SHOWN = 8 };

struct checked_state {
  struct state state;
  size_t image;                    /* the number of its reduction, or its own */
  size_t first_target, end_target; /* of a loopy state that has been expanded */
  int64_t signature, next_signature;
};

static struct state reduce_once(struct state state, struct options *options) {
  struct ruleset *ruleset = state.ruleset;
  size_t option = options->ends.count;
  if (!state_is_loopy(state) || !ruleset->reduce || !ruleset->reduce(ruleset, state.key, options))
    return state;
  struct state image = options_state(options, option);
  options_truncate(options, option);
  return image;
}

static struct state state_at(const void *states, size_t depth) {
  return ((const struct state *)states)[depth];
}

static _Noreturn void report_cycle(struct context *context, struct state state,
                                   struct options *options) {
  struct state cycle[CYCLE_SHOWN];
  size_t count = 0;
  do {
    cycle[count++] = state;
    state = reduce_once(state, options);
  } while (count < CYCLE_SHOWN && !state_equal(state, cycle[0]));
  fail_reduction_cycle(context, (struct play){state_at, cycle, 0, count});
}

/* Brent's method finds a cycle. */
struct state symmetry_image(struct context *context, struct state state, struct options *options) {
  struct state landmark = state;
  for (uint64_t steps = 1;; steps++) {
    context_poll(context);
    struct state image = reduce_once(state, options);
    if (state_equal(image, state)) return state;
    if (state_equal(image, landmark)) report_cycle(context, image, options);
    if (steps == PLAY_DEPTH_LIMIT) fail_runaway(context, (struct play){state_at, &image, 0, 1});
    if (!(steps & (steps - 1))) landmark = image;
    state = image;
  }
}

static size_t number_of(struct symmetry_check *check, struct state state) {
  uint64_t entry = state_map_get(&check->numbers, state);
  if (entry) return (size_t)(entry - ENTRY_NIMBER);
  size_t number = check->states.count;
  struct checked_state met = {.state = state, .image = number, .signature = -1};
  VECTOR_PUSH(check->context, check->states, met);
  state_map_put(&check->numbers, state, number + ENTRY_NIMBER);
  return number;
}

/* An ordinary state keeps its nimber as its signature, in every round. Gives the moves seen. */
static size_t expand(struct symmetry_check *check, size_t number) {
  struct state state = check->states.items[number].state;
  struct options *options = &check->options;
  if (!state_is_loopy(state)) {
    int64_t nimber;
    bool found = check->find_nimber(check->data, state, &nimber);
    check->states.items[number].signature = found ? ~nimber : NO_SIGNATURE;
    return 0;
  }
  if (check->on_expand) check->on_expand(check->data);
  options_truncate(options, 0);
  size_t image = number_of(check, reduce_once(state, options));
  size_t first = check->targets.count;
  state_expand(check->context, state, options);
  for (size_t i = 0; i < options->ends.count; i++) {
    size_t target = number_of(check, options_state(options, i));
    VECTOR_PUSH(check->context, check->targets, target);
  }
  check->states.items[number] =
      (struct checked_state){state, image, first, check->targets.count, 1, 0};
  return options->ends.count;
}

static int64_t sign(struct symmetry_check *check, const struct checked_state *checked) {
  if (!state_is_loopy(checked->state)) return checked->signature;
  check->marks.count = 0;
  for (size_t at = checked->first_target; at < checked->end_target; at++) {
    int64_t signature = check->states.items[check->targets.items[at]].signature;
    if (signature == NO_SIGNATURE) return NO_SIGNATURE;
    VECTOR_PUSH(check->context, check->marks, signature);
  }
  size_t count = sort_exits(check->marks.items, check->marks.count);
  uint64_t hash = count;
  for (size_t i = 0; i < count; i++) hash = hash_word(hash + (uint64_t)check->marks.items[i]);
  return (int64_t)(hash >> 2 | 1);
}

/* Gives a figure that stays the same only if no class has split, and no signature has been lost. */
static size_t refine(struct symmetry_check *check) {
  struct checked_state *states = check->states.items;
  for (size_t i = 0; i < check->expanded; i++) {
    context_poll(check->context);
    states[i].next_signature = sign(check, &states[i]);
  }
  check->marks.count = 0;
  for (size_t i = 0; i < check->states.count; i++)
    if ((states[i].signature = states[i].next_signature) != NO_SIGNATURE)
      VECTOR_PUSH(check->context, check->marks, states[i].signature);
  size_t lost = check->states.count - check->marks.count;
  return lost * (check->states.count + 1) + sort_exits(check->marks.items, check->marks.count);
}

static const struct checked_state *find_unlike(const struct symmetry_check *check) {
  for (size_t i = 0; i < check->expanded; i++) {
    const struct checked_state *checked = &check->states.items[i];
    int64_t other = check->states.items[checked->image].signature;
    if (checked->signature && other && checked->signature != other) return checked;
  }
  return NULL;
}

bool symmetry_refute(struct symmetry_check *check, struct state start, uint64_t *allowance,
                     struct state *culprit, struct state *image) {
  /* A round costs much less than the rules do, so a few are free. */
  uint64_t rounds = *allowance == UINT64_MAX ? UINT64_MAX : 24;
  check->is_complete = false;
  check->numbers.context = check->context;
  state_map_free(&check->numbers);
  check->states.count = check->targets.count = check->expanded = 0;
  number_of(check, start);
  for (; check->expanded < check->states.count && *allowance; check->expanded++) {
    context_poll(check->context);
    uint64_t moves = expand(check, check->expanded) + 1;
    *allowance -= lesser(*allowance, moves);
  }
  for (size_t i = check->expanded; i < check->states.count; i++)
    check->states.items[i].signature = state_is_loopy(check->states.items[i].state);
  for (size_t before = 0, after; rounds-- && (after = refine(check)) != before; before = after) {
    const struct checked_state *unlike = find_unlike(check);
    if (!unlike) continue;
    *culprit = unlike->state;
    *image = check->states.items[unlike->image].state;
    return true;
  }
  check->is_complete = check->expanded == check->states.count;
  return false;
}

bool symmetry_has_covered(const struct symmetry_check *check, struct state state) {
  return check->is_complete && state_map_get(&check->numbers, state);
}

void symmetry_check_free(struct symmetry_check *check) {
  check->numbers.context = check->context;
  state_map_free(&check->numbers);
  VECTOR_FREE(check->context, check->states);
  VECTOR_FREE(check->context, check->targets);
  VECTOR_FREE(check->context, check->marks);
  options_free(check->context, &check->options);
}
