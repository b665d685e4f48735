#include "solve/frames.h"

#include "base/order.h"
#include "solve/sum.h"

/* Past this many stacked parts, waiting frames give theirs up and expand again when their turn
   comes. Otherwise a line of n states with n moves each would hold n * n of them. */
enum { STACKED_PART_LIMIT = 1 << 19 };

void frames_free(struct frame_stack *stack) {
  VECTOR_FREE(stack->context, stack->frames);
  options_free(stack->context, &stack->options);
}

static struct state state_at(const void *stack, size_t depth) {
  return ((const struct frame_stack *)stack)->frames.items[depth].state;
}

struct play frames_play(const struct frame_stack *stack, size_t first) {
  return (struct play){state_at, stack, first, stack->frames.count};
}

static void restore(const struct frame_call *call) {
  struct frame_stack *stack = call->stack;
  if (stack->frames.count > stack->floor) {
    stack->abandoned = greater(stack->abandoned, stack->frames.count);
    stack->frames.count = stack->floor;
  }
  options_truncate(&stack->options, call->option_count);
  stack->floor = call->floor;
  stack->bare = call->bare;
}

static void unwind(void *data) {
  const struct frame_call *call = data;
  struct frame_stack *stack = call->stack;
  note_long_play(stack->context, &stack->depth_check, frames_play(stack, stack->floor));
  restore(call);
}

void frames_begin(struct frame_stack *stack, struct frame_call *call) {
  *call = (struct frame_call){.stack = stack,
                              .floor = stack->floor,
                              .bare = stack->bare,
                              .option_count = stack->options.ends.count};
  cleanup_push(stack->context, &call->cleanup, unwind, call);
  stack->floor = stack->bare = stack->frames.count;
  depth_check_start(&stack->depth_check, stack->solved);
}

void frames_end(struct frame_call *call) {
  cleanup_pop(call->stack->context);
  restore(call);
}

void frames_unmark_abandoned(struct frame_stack *stack,
                             void (*unmark)(void *owner, struct state state), void *owner) {
  for (; stack->abandoned > stack->frames.count; stack->abandoned--) {
    context_poll(stack->context);
    unmark(owner, stack->frames.items[stack->abandoned - 1].state);
  }
  stack->abandoned = 0;
}

void frames_check_cycle(const struct frame_stack *stack, struct state state) {
  bool reduces = false;
  for (size_t first = stack->frames.count; first-- > 0;) {
    const struct search_frame *frame = &stack->frames.items[first];
    reduces |= frame->kind == FRAME_REDUCED;
    if (!state_equal(frame->state, state)) continue;
    if (reduces) fail_reduction_cycle(stack->context, frames_play(stack, first));
    fail_cycle(stack->context, frames_play(stack, first));
  }
}

static size_t first_part(const struct frame_stack *stack, size_t depth) {
  return options_start(&stack->options, stack->frames.items[depth].first_option);
}

/* Only the lowest frame with options can have been expanded again. The others must outweigh it, or
   a state with a million moves would be expanded once for each. */
static void shed_options(struct frame_stack *stack) {
  size_t count = stack->frames.count;
  if (stack->options.parts.count < STACKED_PART_LIMIT || count - stack->bare < 2) return;
  size_t lowest = first_part(stack, stack->bare + 1) - first_part(stack, stack->bare);
  size_t between = first_part(stack, count - 1) - first_part(stack, stack->bare + 1);
  if (between < greater(STACKED_PART_LIMIT, lowest)) return;
  options_truncate(&stack->options, stack->frames.items[stack->bare].first_option);
  stack->bare = count;
}

void frames_push(struct frame_stack *stack, struct state state, struct coverage coverage) {
  assert(!stack->abandoned);
  if (stack->frames.count >= stack->depth_check.depth)
    depth_check_run(stack->context, &stack->depth_check, frames_play(stack, 0), coverage);
  shed_options(stack);
  struct search_frame frame = {state, stack->options.ends.count, stack->options.parts.count,
                               FRAME_MOVES};
  VECTOR_PUSH(stack->context, stack->frames, frame);
}
