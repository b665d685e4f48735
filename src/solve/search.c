/* Depth first, on an explicit stack.

   Each frame owns a run of the option stack. Its parts are resolved in order, each by being
   overwritten with the nim heap of its value, so a frame is finished when it holds only heaps.
   A state is ENTRY_IN_PROGRESS exactly while it has a frame, or an abandoned one. */
#include "solve/search.h"

#include "base/order.h"
#include "solve/oracle.h"
#include "solve/reduction.h"
#include "solve/runaway.h"

#include <string.h>

/* Past this many stacked parts, waiting frames give theirs up and expand again when their turn
   comes. Otherwise a line of n states with n moves each would hold n * n of them. */
enum { STACKED_PART_LIMIT = 1 << 19 };

enum { PARTS_BETWEEN_POLLS = 1 << 16 };

enum frame_kind {
  FRAME_MOVES,   /* the value is the mex of the options */
  FRAME_REDUCED, /* it is that of the one option */
  FRAME_CHECKING /* the first option is the reduction, and the rest are the moves */
};

struct frame {
  struct state state;
  size_t first_option;
  size_t next_part;
  enum frame_kind kind;
};

struct search {
  struct context *context;
  enum reduce_mode mode;
  VECTOR(struct frame) frames;
  size_t bare_frames; /* this many, from the bottom, have given up their options */
  size_t floor;       /* frames below this belong to an outer call */
  size_t abandoned;   /* frames from the top up to here may still be marked; 0 if none is */
  struct lookout lookout;
  struct options options;
  VECTOR(unsigned char) seen;
  uint64_t state_count;
};

struct search *search_new(struct context *context, enum reduce_mode mode) {
  struct search *search = memory_allocate(context, 1, sizeof *search);
  search->context = context;
  search->mode = mode;
  return search;
}

void search_free(struct search *search) {
  if (!search) return;
  VECTOR_FREE(search->context, search->frames);
  VECTOR_FREE(search->context, search->seen);
  options_free(search->context, &search->options);
  memory_free(search->context, search);
}

static struct frame *top_frame(const struct search *search) {
  return &search->frames.items[search->frames.count - 1];
}

static struct state state_at(const void *search, size_t depth) {
  return ((const struct search *)search)->frames.items[depth].state;
}

static struct play play_from(const struct search *search, size_t first) {
  return (struct play){state_at, search, first, search->frames.count};
}

static _Noreturn void report_cycle(struct search *search, struct state state) {
  size_t first = search->frames.count;
  bool reduces = false;
  const struct frame *frame;
  do {
    frame = &search->frames.items[--first];
    reduces |= frame->kind == FRAME_REDUCED;
  } while (first && (frame->state.ruleset != state.ruleset || frame->state.key != state.key));
  if (reduces) fail_reduction_cycle(search->context, play_from(search, first));
  fail_cycle(search->context, play_from(search, first));
}

/* An endless game should be shown as one, and not as a want of memory. */
static void check_depth(struct search *search) {
  struct context *context = search->context;
  size_t depth = search->frames.count;
  if (depth * sizeof(struct frame) >= context->memory_limit / 3)
    fail_runaway(context, play_from(search, 0));
  if (depth >= search->lookout.depth)
    lookout_look(context, &search->lookout, play_from(search, 0),
                 (struct outlook){top_frame(search)->state.ruleset->values.count, true});
}

/* A failure leaves its frames to the next search, since millions of them take seconds to unmark. */
static void unmark_abandoned(struct search *search) {
  for (; search->abandoned > search->frames.count; search->abandoned--) {
    context_poll(search->context);
    struct state state = search->frames.items[search->abandoned - 1].state;
    if (table_get(&state.ruleset->values, state.key) == ENTRY_IN_PROGRESS)
      table_forget(&state.ruleset->values, state.key);
  }
  search->abandoned = 0;
}

static void expand_top(struct search *search) {
  struct options *options = &search->options;
  struct state state = top_frame(search)->state;
  struct ruleset *ruleset = state.ruleset;
  size_t first_option = options->ends.count;
  size_t first_part = options->parts.count;
  enum frame_kind kind = FRAME_MOVES;
  if (search->mode != REDUCE_IGNORE && ruleset->reduce &&
      ruleset->reduce(ruleset, state.key, options))
    kind = search->mode == REDUCE_CHECK ? FRAME_CHECKING : FRAME_REDUCED;
  if (kind != FRAME_REDUCED) ruleset->expand(ruleset, state.key, options);
  *top_frame(search) = (struct frame){state, first_option, first_part, kind};
}

/* The top frame's own parts are left out of the count, so that it never expands twice for them. */
static void shed_options(struct search *search) {
  if (search->bare_frames == search->frames.count) return;
  size_t first_option = search->frames.items[search->bare_frames].first_option;
  size_t waiting = options_start(&search->options, top_frame(search)->first_option) -
                   options_start(&search->options, first_option);
  if (waiting < STACKED_PART_LIMIT) return;
  options_truncate(&search->options, first_option);
  search->bare_frames = search->frames.count;
}

static void enter(struct search *search, struct state state) {
  if (search->abandoned) unmark_abandoned(search);
  if (search->frames.count) check_depth(search);
  shed_options(search);
  VECTOR_PUSH(search->context, search->frames, (struct frame){.state = state});
  table_put(search->context, &state.ruleset->values, state.key, ENTRY_IN_PROGRESS);
  expand_top(search);
}

/* What the oracle adds to the table counts as solved, unless this search added it. */
static uint64_t ask_oracle(struct search *search, struct state state) {
  struct ruleset *ruleset = state.ruleset;
  if (!ruleset->oracle || !ruleset->oracle->find_nimber) return ENTRY_UNKNOWN;
  uint64_t elsewhere = search->state_count - ruleset->values.count;
  int64_t nimber;
  bool found = ruleset->oracle->find_nimber(ruleset->oracle, state.key, &nimber);
  search->state_count = greater(search->state_count, elsewhere + ruleset->values.count);
  return found ? (uint64_t)nimber + ENTRY_NIMBER : ENTRY_UNKNOWN;
}

static inline uint64_t look_up(struct search *search, struct state state) {
  uint64_t entry = table_get(&state.ruleset->values, state.key);
  if (entry >= ENTRY_NIMBER) return entry;
  if (search->abandoned) {
    unmark_abandoned(search);
    entry = table_get(&state.ruleset->values, state.key);
  }
  return entry == ENTRY_UNKNOWN ? ask_oracle(search, state) : entry;
}

/* Most parts are solved states of the same game as the one before. Gives the first that is not. */
static inline __attribute__((always_inline)) size_t resolve_alike(const struct ruleset *ruleset,
                                                                  bool boxed, struct state *parts,
                                                                  size_t at, size_t end) {
  const struct cell_map hashed = ruleset->values.hashed;
  for (; at < end && parts[at].ruleset == ruleset; at++) {
    const uint16_t *place = boxed ? table_cell(&ruleset->values, parts[at].key) : NULL;
    unsigned cell = place ? *place : cell_map_get(&hashed, parts[at].key);
    if (!(cell & CELL_SOLVED)) break;
    parts[at] = (struct state){NULL, cell & CELL_NIMBER_MASK};
  }
  return at;
}

/* Gives the first part from `at` on that needs more than a look at its cell, or else `end`. */
static size_t resolve_solved(struct state *parts, size_t at, size_t end) {
  while (at < end) {
    const struct ruleset *ruleset = parts[at].ruleset;
    size_t start = at;
    if (!ruleset)
      at++;
    else if (ruleset->values.cells)
      at = resolve_alike(ruleset, true, parts, at, end);
    else
      at = resolve_alike(ruleset, false, parts, at, end);
    if (at == start || (at < end && ruleset && parts[at].ruleset == ruleset)) break;
  }
  return at;
}

/* False if it had to enter a part. An oracle may move the stacks, so no pointer is kept. */
static bool resolve_top(struct search *search) {
  struct options *options = &search->options;
  size_t end = options->parts.count;
  for (size_t at = top_frame(search)->next_part;; at++) {
    at = resolve_solved(options->parts.items, at, lesser(end, at + PARTS_BETWEEN_POLLS));
    if (at == end) return true;
    context_poll(search->context);
    if (!options->parts.items[at].ruleset) continue;
    struct state part = options->parts.items[at];
    uint64_t entry = look_up(search, part);
    if (entry == ENTRY_IN_PROGRESS) report_cycle(search, part);
    if (entry == ENTRY_UNKNOWN) {
      top_frame(search)->next_part = at;
      enter(search, part);
      return false;
    }
    options->parts.items[at] = (struct state){NULL, entry - ENTRY_NIMBER};
  }
}

static uint64_t nim_sum(const struct state *heaps, size_t first, size_t end) {
  uint64_t sum = 0;
  for (size_t at = first; at < end; at++) sum ^= heaps[at].key;
  return sum;
}

/* Moves `start` past the option's parts. */
static inline uint64_t next_nimber(const struct options *options, size_t option, size_t *start) {
  size_t first = *start;
  *start = options->ends.items[option];
  return *start == first + 1 ? options->parts.items[first].key
                             : nim_sum(options->parts.items, first, *start);
}

static uint64_t mex_of_few(const struct options *options, size_t first_option) {
  uint64_t seen = 0;
  size_t start = options_start(options, first_option);
  for (size_t option = first_option; option < options->ends.count; option++) {
    uint64_t nimber = next_nimber(options, option, &start);
    seen |= (uint64_t)(nimber < 64) << nimber % 64;
  }
  return (uint64_t)__builtin_ctzll(~seen);
}

static uint64_t mex_from(struct search *search, size_t first_option) {
  const struct options options = search->options;
  size_t count = options.ends.count - first_option;
  if (count < 64) return mex_of_few(&options, first_option);
  VECTOR_RESERVE(search->context, search->seen, count + 2); /* the last takes what is too large */
  unsigned char *seen = memset(search->seen.items, 0, count + 1);
  size_t start = options_start(&options, first_option);
  for (size_t option = first_option; option < options.ends.count; option++) {
    uint64_t nimber = next_nimber(&options, option, &start);
    seen[nimber < count ? nimber : count + 1] = 1;
  }
  return (uint64_t)((unsigned char *)memchr(seen, 0, count + 1) - seen);
}

static uint64_t value_of_top(struct search *search) {
  const struct options *options = &search->options;
  struct frame frame = *top_frame(search);
  if (frame.kind == FRAME_MOVES) return mex_from(search, frame.first_option);
  uint64_t reduced = nim_sum(options->parts.items, options_start(options, frame.first_option),
                             options->ends.items[frame.first_option]);
  uint64_t mex = frame.kind == FRAME_CHECKING ? mex_from(search, frame.first_option + 1) : reduced;
  if (mex == reduced) return reduced;
  diagnose_false_reduction(search->context, frame.state, reduced, mex);
  context_raise(search->context);
}

static void leave(struct search *search) {
  struct frame frame = *top_frame(search);
  uint64_t entry = value_of_top(search) + ENTRY_NIMBER;
  table_put(search->context, &frame.state.ruleset->values, frame.state.key, entry);
  options_truncate(&search->options, frame.first_option);
  search->frames.count--;
  search->state_count++;
  search->context->progress = (struct progress){"states", search->state_count, 0};
}

static void run(struct search *search) {
  while (search->frames.count > search->floor) {
    if (search->bare_frames == search->frames.count) {
      search->bare_frames--;
      context_poll(search->context);
      expand_top(search);
    }
    if (resolve_top(search)) leave(search);
  }
}

/* What a call must put back, whether it ends or fails. */
struct call {
  struct search *search;
  size_t floor, bare_frames, option_count;
};

/* Frames are left only by a failure. */
static void end_call(void *data) {
  const struct call *call = data;
  struct search *search = call->search;
  if (search->frames.count > search->floor) {
    note_long_play(search->context, &search->lookout, play_from(search, search->floor));
    if (search->abandoned < search->frames.count) search->abandoned = search->frames.count;
    search->frames.count = search->floor;
  }
  options_truncate(&search->options, call->option_count);
  search->floor = call->floor;
  search->bare_frames = call->bare_frames;
}

static uint64_t solve(struct search *search, struct state state) {
  struct call call = {search, search->floor, search->bare_frames, search->options.ends.count};
  struct cleanup cleanup;
  context_poll(search->context);
  context_check_stack(search->context);
  cleanup_push(search->context, &cleanup, end_call, &call);
  search->floor = search->bare_frames = search->frames.count;
  lookout_start(&search->lookout, search->state_count);
  enter(search, state);
  run(search);
  cleanup_finish(search->context);
  return table_get(&state.ruleset->values, state.key);
}

int64_t search_nimber(struct search *search, struct state state) {
  if (!state.ruleset) return (int64_t)state.key;
  uint64_t entry = look_up(search, state);
  if (entry == ENTRY_IN_PROGRESS) report_cycle(search, state);
  if (entry == ENTRY_UNKNOWN) entry = solve(search, state);
  return (int64_t)(entry - ENTRY_NIMBER);
}
