/* The stack of a memoised depth-first search: a line of play, with the options of its states.

   Its owner marks a state as in progress exactly while it has a frame, or an abandoned one. */
#ifndef GAMEC_SOLVE_FRAMES_H
#define GAMEC_SOLVE_FRAMES_H

#include "solve/runaway.h"

#include <assert.h>

enum frame_kind {
  FRAME_MOVES,   /* the options are the state's moves */
  FRAME_REDUCED, /* the one option is its reduction */
  FRAME_CHECKING /* the first option is the reduction, and the rest are the moves */
};

struct search_frame {
  struct state state;
  size_t first_option;
  size_t next_part; /* the first of their parts that may not be solved */
  enum frame_kind kind;
};

/* Starts as `{.context = context}`. */
struct frame_stack {
  struct context *context;
  VECTOR(struct search_frame) frames;
  struct options options;
  size_t bare;      /* this many frames, from the bottom, have no options on the stack */
  size_t floor;     /* frames below this belong to an outer call */
  size_t abandoned; /* frames from the top up to here may still be marked; 0 if none is */
  struct depth_check depth_check;
  uint64_t solved; /* states */
};

/* One search on the stack, which may be inside another. */
struct frame_call {
  struct cleanup cleanup;
  struct frame_stack *stack;
  size_t floor, bare, option_count;
};

void frames_free(struct frame_stack *stack);

/* `frames_end` must follow, unless a failure does. Either abandons the frames that are left. */
void frames_begin(struct frame_stack *stack, struct frame_call *call);
void frames_end(struct frame_call *call);

/* Millions of frames take seconds to unmark, so that is left to the next search. */
void frames_unmark_abandoned(struct frame_stack *stack,
                             void (*unmark)(void *owner, struct state state), void *owner);

/* From this depth to the top. */
struct play frames_play(const struct frame_stack *stack, size_t first);

/* For a state that is marked as in progress. It fails if the state has a frame; otherwise the mark
   is one that another search of the store has abandoned. */
void frames_check_cycle(const struct frame_stack *stack, struct state state);

/* The caller then pushes its options. It fails if the line of play is too long. */
void frames_push(struct frame_stack *stack, struct state state, struct coverage coverage);

static inline struct search_frame *frames_top(const struct frame_stack *stack) {
  assert(stack->frames.count);
  return &stack->frames.items[stack->frames.count - 1];
}

/* True if the top frame had given up its options. The caller must then push them again. */
static inline bool frames_reopen_top(struct frame_stack *stack) {
  if (stack->bare < stack->frames.count) return false;
  stack->bare--;
  frames_top(stack)->first_option = stack->options.ends.count;
  frames_top(stack)->next_part = stack->options.parts.count;
  return true;
}

/* The top frame's state has been solved. */
static inline void frames_pop(struct frame_stack *stack) {
  assert(stack->frames.count > stack->bare && stack->bare >= stack->floor);
  options_truncate(&stack->options, frames_top(stack)->first_option);
  stack->frames.count--;
  stack->context->progress = (struct progress){"states", ++stack->solved, 0};
}

#endif
