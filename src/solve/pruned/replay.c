#include "solve/pruned/replay.h"

#include "solve/pruned/candidate.h"
#include "solve/walk.h"

/* An error in a game that only pruning can solve must not wait for a search of the whole. */
enum { MOST_REPLAYED = 1 << 20 };

struct replay {
  struct pruned *pruned;
  struct sum sum;
  struct walk walk;
};

static bool is_passed_over(void *data, struct state state) {
  struct pruned *pruned = data;
  int64_t nimber;
  return !state.ruleset || pruned->failure.replayed >= MOST_REPLAYED ||
         pruned_game_ask_theorem(pruned_game_of(pruned, state.ruleset), state.key, &nimber);
}

static void expand_counting(void *data, struct state state, struct options *options) {
  struct pruned *pruned = data;
  size_t before = options->ends.count;
  state_expand(pruned->context, state, options);
  pruned->failure.replayed += options->ends.count - before;
}

static uint64_t no_word(void *data, const struct options *options, size_t first) {
  (void)data;
  (void)options;
  (void)first;
  return 0;
}

static void walk_parts(void *data) {
  struct replay *replay = data;
  for (size_t i = 0; i < replay->sum.count; i++)
    walk_within(&replay->walk, replay->sum.parts[i], NULL);
}

void replay_repeat_failure(struct pruned *pruned, struct question_asked question) {
  struct failed_question *failure = &pruned->failure;
  if (!failure->diagnostic.status || failure->target != question.target ||
      failure->parts.count != question.sum.count)
    return;
  for (size_t i = 0; i < question.sum.count; i++)
    if (!state_equal(failure->parts.items[i], question.sum.parts[i])) return;
  pruned->context->diagnostic = failure->diagnostic;
  context_raise(pruned->context);
}

static void remember(struct pruned *pruned, struct question_asked question) {
  struct failed_question *failure = &pruned->failure;
  VECTOR_RESERVE(pruned->context, failure->parts, question.sum.count);
  for (size_t i = 0; i < question.sum.count; i++) failure->parts.items[i] = question.sum.parts[i];
  failure->parts.count = question.sum.count;
  failure->target = question.target;
  failure->diagnostic = pruned->context->diagnostic;
}

void replay_report(struct pruned *pruned, struct question_asked question) {
  static const struct walk_method method = {is_passed_over, expand_counting, no_word};
  struct context *context = pruned->context;
  struct diagnostic met = context->diagnostic;
  struct replay replay = {.pruned = pruned, .sum = question.sum};
  walk_init(&replay.walk, context, &method, pruned);
  enum status status = context_try(context, walk_parts, &replay);
  walk_free(&replay.walk);
  context_poll(context);
  if (status != STATUS_ERROR) context->diagnostic = met;
  remember(pruned, question);
  context_raise(context);
}
