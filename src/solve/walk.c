#include "solve/walk.h"

/* A walk keeps no stack larger than this between its calls, as there may be many walks. */
enum { LARGE_STACK = 1 << 20 };

bool walk_stops_at_heaps(void *data, struct state state) {
  (void)data;
  return !state.ruleset;
}

void walk_init(struct walk *walk, struct context *context, const struct walk_method *method,
               void *data) {
  *walk = (struct walk){context, method, data, .entries = {.context = context},
                        .stack = {.context = context}};
}

void walk_free(struct walk *walk) {
  state_map_free(&walk->entries);
  frames_free(&walk->stack);
}

static void trim(void *data) {
  struct frame_stack *stack = data;
  if (stack->options.parts.capacity > LARGE_STACK) options_free(stack->context, &stack->options);
  if (!stack->abandoned && stack->frames.capacity > LARGE_STACK)
    VECTOR_FREE(stack->context, stack->frames);
}

static void unmark(void *walk, struct state state) {
  state_map_unmark(&((struct walk *)walk)->entries, state);
}

static bool is_done(struct walk *walk, struct state state) {
  uint64_t entry = state_map_get(&walk->entries, state);
  if (entry == ENTRY_IN_PROGRESS) frames_check_cycle(&walk->stack, state);
  return entry >= ENTRY_NIMBER ||
         (walk->method->is_leaf && walk->method->is_leaf(walk->data, state));
}

static void expand(struct walk *walk, struct state state) {
  if (walk->method->expand)
    walk->method->expand(walk->data, state, &walk->stack.options);
  else
    state_expand(walk->context, state, &walk->stack.options);
}

static void enter(struct walk *walk, struct state state) {
  frames_push(&walk->stack, state, (struct coverage){.known = walk->stack.solved});
  state_map_put(&walk->entries, state, ENTRY_IN_PROGRESS);
  expand(walk, state);
}

/* Enters a part of the top frame's options or finishes the frame, and counts the options spent. */
static size_t step(struct walk *walk) {
  struct search_frame *frame = frames_top(&walk->stack);
  struct options *options = &walk->stack.options;
  if (frames_reopen_top(&walk->stack)) expand(walk, frame->state);
  while (frame->next_part < options->parts.count) {
    context_poll(walk->context);
    struct state part = options->parts.items[frame->next_part++];
    if (is_done(walk, part)) continue;
    enter(walk, part);
    return 1;
  }
  size_t spent = options->ends.count - frame->first_option;
  uint64_t word = walk->method->combine(walk->data, options, frame->first_option);
  state_map_put(&walk->entries, frame->state, word + ENTRY_NIMBER);
  frames_pop(&walk->stack);
  return spent;
}

struct state walk_current(const struct walk *walk) {
  return frames_top(&walk->stack)->state;
}

bool walk_within(struct walk *walk, struct state state, uint64_t *allowance) {
  struct frame_stack *stack = &walk->stack;
  context_poll(walk->context);
  frames_unmark_abandoned(stack, unmark, walk);
  if (is_done(walk, state)) return true;
  assert(!stack->frames.count);
  struct cleanup cleanup;
  struct frame_call call;
  cleanup_push(walk->context, &cleanup, trim, stack);
  frames_begin(stack, &call);
  if (allowance) /* it may stop early, so no forecast may refuse it */
    stack->depth_check = (struct depth_check){.depth = PLAY_DEPTH_LIMIT};
  enter(walk, state);
  while (stack->frames.count && (!allowance || *allowance)) {
    context_poll(walk->context);
    size_t spent = step(walk);
    if (allowance) *allowance -= spent < *allowance ? spent : *allowance;
  }
  bool finished = !stack->frames.count;
  frames_end(&call);
  cleanup_finish(walk->context);
  return finished;
}
