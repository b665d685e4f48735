/* The frames are the line of play from the root, and their states are marked as in progress. The
   options of all frames share one stack. */
#include "solve/walk.h"

/* Long lines of wide states, as in Nim, would fill the stack quadratically. Past this height, a
   wide frame gives up its options while its first child is walked, and expands again after. */
enum { CROWDED_STACK = 1 << 20, WIDE_FRAME = 16 };

struct walk_frame {
  struct state state;
  size_t first;     /* its first option */
  size_t next_part; /* the first of their parts that may not be done */
  enum { FRAME_FRESH, FRAME_DROPPED, FRAME_KEPT } holding;
};

bool walk_stops_at_heaps(void *data, struct state state) {
  (void)data;
  return !state.ruleset;
}

void walk_init(struct walk *walk, struct context *context, const struct walk_method *method,
               void *data) {
  *walk = (struct walk){context, method, data, .entries = {.context = context}};
}

void walk_free(struct walk *walk) {
  state_map_free(&walk->entries);
  options_free(walk->context, &walk->options);
  VECTOR_FREE(walk->context, walk->frames);
}

/* The frames are left to the next walk, since millions of them take seconds to unmark. */
static void abandon(struct walk *walk) {
  walk->abandoned = walk->frames.count;
  walk->frames.count = 0;
  options_truncate(&walk->options, 0);
  if (walk->options.parts.capacity > CROWDED_STACK) options_free(walk->context, &walk->options);
  if (!walk->abandoned && walk->frames.capacity > CROWDED_STACK)
    VECTOR_FREE(walk->context, walk->frames);
}

static void unmark_abandoned(struct walk *walk) {
  for (; walk->abandoned; walk->abandoned--) {
    context_poll(walk->context);
    state_map_unmark(&walk->entries, walk->frames.items[walk->abandoned - 1].state);
  }
}

static struct state state_at(const void *walk, size_t depth) {
  return ((const struct walk *)walk)->frames.items[depth].state;
}

static struct play play_from(const struct walk *walk, size_t first) {
  return (struct play){state_at, walk, first, walk->frames.count};
}

static void unwind(void *data) {
  struct walk *walk = data;
  note_long_play(walk->context, &walk->lookout, play_from(walk, 0));
  abandon(walk);
}

/* In the store, a mark may also be one that another walk has abandoned. */
static void check_for_cycle(struct walk *walk, struct state state) {
  for (size_t first = walk->frames.count; first-- > 0;)
    if (state_equal(walk->frames.items[first].state, state))
      fail_cycle(walk->context, play_from(walk, first));
}

static bool is_done(struct walk *walk, struct state state) {
  uint64_t entry = state_map_get(&walk->entries, state);
  if (entry == ENTRY_IN_PROGRESS) check_for_cycle(walk, state);
  return entry >= ENTRY_NIMBER ||
         (walk->method->is_leaf && walk->method->is_leaf(walk->data, state));
}

static void expand(struct walk *walk, struct state state) {
  if (walk->method->expand)
    walk->method->expand(walk->data, state, &walk->options);
  else
    state_expand(walk->context, state, &walk->options);
}

static void enter(struct walk *walk, struct state state) {
  if (walk->frames.count >= walk->lookout.depth)
    lookout_look(walk->context, &walk->lookout, play_from(walk, 0),
                 (struct outlook){walk->state_count, false});
  struct walk_frame frame = {state, walk->options.ends.count, walk->options.parts.count,
                             FRAME_FRESH};
  VECTOR_PUSH(walk->context, walk->frames, frame);
  state_map_put(&walk->entries, state, ENTRY_IN_PROGRESS);
  expand(walk, state);
}

static void descend(struct walk *walk, struct walk_frame *frame) {
  struct options *options = &walk->options;
  struct state child = options->parts.items[frame->next_part++];
  if (frame->holding == FRAME_FRESH && options->parts.count > CROWDED_STACK &&
      options->ends.count - frame->first > WIDE_FRAME) {
    options_truncate(options, frame->first);
    frame->holding = FRAME_DROPPED;
  }
  enter(walk, child);
}

/* Enters a part of the top frame's options or finishes the frame, and counts the options spent. */
static size_t step(struct walk *walk) {
  struct walk_frame *frame = &walk->frames.items[walk->frames.count - 1];
  struct options *options = &walk->options;
  if (frame->holding == FRAME_DROPPED) {
    frame->holding = FRAME_KEPT;
    expand(walk, frame->state);
  }
  for (; frame->next_part < options->parts.count; frame->next_part++) {
    context_poll(walk->context);
    if (is_done(walk, options->parts.items[frame->next_part])) continue;
    descend(walk, frame);
    return 1;
  }
  size_t spent = options->ends.count - frame->first;
  uint64_t word = walk->method->combine(walk->data, options, frame->first);
  state_map_put(&walk->entries, frame->state, word + ENTRY_NIMBER);
  options_truncate(options, frame->first);
  walk->frames.count--;
  walk->context->progress = (struct progress){"states", ++walk->state_count, 0};
  return spent;
}

struct state walk_current(const struct walk *walk) {
  return walk->frames.items[walk->frames.count - 1].state;
}

bool walk_within(struct walk *walk, struct state state, uint64_t *allowance) {
  context_poll(walk->context);
  unmark_abandoned(walk);
  if (is_done(walk, state)) return true;
  lookout_start(&walk->lookout, walk->state_count);
  if (allowance)
    walk->lookout = (struct lookout){.depth = PLAY_DEPTH_LIMIT}; /* it may stop early */
  struct cleanup cleanup;
  cleanup_push(walk->context, &cleanup, unwind, walk);
  enter(walk, state);
  while (walk->frames.count && (!allowance || *allowance)) {
    context_poll(walk->context);
    size_t spent = step(walk);
    if (allowance) *allowance -= spent < *allowance ? spent : *allowance;
  }
  bool finished = !walk->frames.count;
  cleanup_pop(walk->context);
  abandon(walk);
  return finished;
}
