/* A state's first option here is a flag, *1 if it has a reduction and else *0. That reduction is
   the second option, and the moves come after it. */
#include "solve/reduction.h"

#include "base/order.h"

#include <inttypes.h>
#include <string.h>

enum { STATE_TEXT_LIMIT = 600 };

/* Whether the state has a reduction. */
static bool push_reduction(struct reduction_check *check, struct state state,
                           struct options *options) {
  struct context *context = check->exact.context;
  struct ruleset *ruleset = state.ruleset;
  size_t flag = options->parts.count;
  check->on_expand(check->data);
  options_add_part(context, options, (struct state){0});
  options_close(context, options);
  bool reduces = ruleset->reduce && ruleset->reduce(ruleset, state.key, options);
  options->parts.items[flag].key = reduces;
  return reduces;
}

static void expand_both_ways(void *data, struct state state, struct options *options) {
  push_reduction(data, state, options);
  state.ruleset->expand(state.ruleset, state.key, options);
}

static void expand_trusting(void *data, struct state state, struct options *options) {
  if (!push_reduction(data, state, options))
    state.ruleset->expand(state.ruleset, state.key, options);
}

static uint64_t nimber_of(const struct walk *walk, struct sum sum) {
  uint64_t nimber = 0;
  for (size_t i = 0; i < sum.count; i++)
    nimber ^= sum.parts[i].ruleset ? walk_get(walk, sum.parts[i]) : sum.parts[i].key;
  return nimber;
}

struct nimbers {
  bool reduces;
  uint64_t reduced, mex;
};

static struct nimbers read_options(struct reduction_check *check, const struct walk *walk,
                                   const struct options *options, size_t first) {
  struct nimbers found = {.reduces = options_state(options, first++).key};
  if (found.reduces) found.reduced = nimber_of(walk, options_sum(options, first++));
  size_t count = options->ends.count - first;
  VECTOR_RESERVE(walk->context, check->seen, count + 1);
  bool *seen = memset(check->seen.items, 0, count + 1);
  for (size_t option = first; option < options->ends.count; option++) {
    uint64_t nimber = nimber_of(walk, options_sum(options, option));
    if (nimber < count) seen[nimber] = true;
  }
  while (seen[found.mex]) found.mex++;
  return found;
}

struct diagnostic *diagnose_false_reduction(struct context *context, struct state state,
                                            uint64_t reduced, uint64_t mex) {
  struct text text = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &text);
  state_describe(state, &text);
  text_abbreviate(&text, STATE_TEXT_LIMIT);
  struct diagnostic *diagnostic = diagnose(context, STATUS_ERROR, state.ruleset->span,
                                           "'reduce' is wrong at %s: it gives *%" PRIu64
                                           ", but the mex of the options is *%" PRIu64,
                                           text_string(&text), reduced, mex);
  cleanup_finish(context);
  return diagnostic;
}

static uint64_t combine_exactly(void *data, const struct options *options, size_t first) {
  struct reduction_check *check = data;
  struct nimbers found = read_options(check, &check->exact, options, first);
  if (!found.reduces || found.reduced == found.mex) return found.mex;
  diagnose_false_reduction(check->exact.context, walk_current(&check->exact), found.reduced,
                           found.mex);
  check->refuted = true;
  context_raise(check->exact.context);
}

static uint64_t combine_trusting(void *data, const struct options *options, size_t first) {
  struct reduction_check *check = data;
  struct nimbers found = read_options(check, &check->trusting, options, first);
  return found.reduces ? found.reduced : found.mex;
}

void reduction_check_init(struct reduction_check *check, struct context *context,
                          void (*on_expand)(void *data), void *data) {
  static const struct walk_method exact = {walk_stops_at_heaps, expand_both_ways, combine_exactly};
  static const struct walk_method trusting = {walk_stops_at_heaps, expand_trusting,
                                              combine_trusting};
  *check = (struct reduction_check){.on_expand = on_expand, .data = data};
  walk_init(&check->exact, context, &exact, check);
  walk_init(&check->trusting, context, &trusting, check);
}

void reduction_check_free(struct reduction_check *check) {
  options_free(check->exact.context, &check->options);
  VECTOR_FREE(check->exact.context, check->seen);
  walk_free(&check->exact);
  walk_free(&check->trusting);
}

bool reduction_check_all(struct reduction_check *check, struct state state, uint64_t *allowance) {
  return walk_within(&check->exact, state, allowance);
}

bool reduction_check_one(struct reduction_check *check, struct state state, uint64_t *allowance) {
  struct options *options = &check->options;
  options_truncate(options, 0);
  if (!push_reduction(check, state, options)) return true;
  state.ruleset->expand(state.ruleset, state.key, options);
  for (size_t i = 0; i < options->parts.count; i++)
    if (!walk_within(&check->trusting, options->parts.items[i], allowance)) return false;
  *allowance -= lesser(options->ends.count, *allowance);
  struct nimbers found = read_options(check, &check->trusting, options, 0);
  if (found.reduced == found.mex) return true;
  diagnostic_note(
      diagnose_false_reduction(check->exact.context, state, found.reduced, found.mex),
      "the options' values rest on 'reduce' too, so the fault may lie in a later state");
  check->refuted = true;
  context_raise(check->exact.context);
}

bool reduction_find_nimber(struct reduction_check *check, struct state state, uint64_t *allowance,
                           int64_t *nimber) {
  if (!walk_within(&check->trusting, state, allowance)) return false;
  *nimber = (int64_t)nimber_of(&check->trusting, (struct sum){&state, 1});
  return true;
}
