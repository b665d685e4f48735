/* Depth first, on an explicit stack.

   Each frame owns a run of the option stack. Its parts are resolved in order, each by being
   overwritten with the nim heap of its value, so a frame is finished when it holds only heaps. */
#include "solve/search.h"

#include "base/order.h"
#include "solve/frames.h"
#include "solve/oracle.h"
#include "solve/reduction.h"

#include <string.h>

enum { PARTS_BETWEEN_POLLS = 1 << 16 };

struct search {
  struct frame_stack stack;
  enum reduce_mode mode;
  VECTOR(unsigned char) seen;
};

struct search *search_new(struct context *context, enum reduce_mode mode) {
  struct search *search = memory_allocate(context, 1, sizeof *search);
  *search = (struct search){.stack = {.context = context}, .mode = mode};
  return search;
}

void search_free(struct search *search) {
  if (!search) return;
  VECTOR_FREE(search->stack.context, search->seen);
  frames_free(&search->stack);
  memory_free(search->stack.context, search);
}

static void unmark(void *search, struct state state) {
  (void)search;
  if (table_get(&state.ruleset->values, state.key) == ENTRY_IN_PROGRESS)
    table_forget(&state.ruleset->values, state.key);
}

static void expand_top(struct search *search) {
  struct options *options = &search->stack.options;
  struct state state = frames_top(&search->stack)->state;
  struct ruleset *ruleset = state.ruleset;
  enum frame_kind kind = FRAME_MOVES;
  if (search->mode != REDUCE_IGNORE && ruleset->reduce &&
      ruleset->reduce(ruleset, state.key, options))
    kind = search->mode == REDUCE_CHECK ? FRAME_CHECKING : FRAME_REDUCED;
  if (kind != FRAME_REDUCED) ruleset->expand(ruleset, state.key, options);
  frames_top(&search->stack)->kind = kind;
}

static void enter(struct search *search, struct state state) {
  struct frame_stack *stack = &search->stack;
  size_t depth = stack->frames.count;
  if (stack->abandoned) frames_unmark_abandoned(stack, unmark, search);
  /* An endless game should be shown as one, and not as a want of memory. */
  if (depth && depth * sizeof(struct search_frame) >= stack->context->memory_limit / 3)
    fail_runaway(stack->context, frames_play(stack, 0));
  uint64_t known = depth ? frames_top(stack)->state.ruleset->values.count : 0;
  frames_push(stack, state, (struct coverage){known, .may_sweep = true});
  table_put(stack->context, &state.ruleset->values, state.key, ENTRY_IN_PROGRESS);
  expand_top(search);
}

/* What the oracle adds to the table counts as solved, unless this search added it. */
static uint64_t ask_oracle(struct search *search, struct state state) {
  struct ruleset *ruleset = state.ruleset;
  if (!ruleset->oracle || !ruleset->oracle->find_nimber) return ENTRY_UNKNOWN;
  int64_t nimber;
  if (oracle_find_quickly(ruleset->oracle, state.key, &nimber))
    return (uint64_t)nimber + ENTRY_NIMBER;
  uint64_t elsewhere = search->stack.solved - ruleset->values.count;
  bool found = ruleset->oracle->find_nimber(ruleset->oracle, state.key, &nimber);
  search->stack.solved = greater(search->stack.solved, elsewhere + ruleset->values.count);
  return found ? (uint64_t)nimber + ENTRY_NIMBER : ENTRY_UNKNOWN;
}

static inline uint64_t look_up(struct search *search, struct state state) {
  uint64_t entry = table_get(&state.ruleset->values, state.key);
  if (entry >= ENTRY_NIMBER) return entry;
  if (search->stack.abandoned) {
    frames_unmark_abandoned(&search->stack, unmark, search);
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
  struct options *options = &search->stack.options;
  size_t end = options->parts.count;
  for (size_t at = frames_top(&search->stack)->next_part;; at++) {
    at = resolve_solved(options->parts.items, at, lesser(end, at + PARTS_BETWEEN_POLLS));
    if (at == end) return true;
    context_poll(search->stack.context);
    if (!options->parts.items[at].ruleset) continue;
    struct state part = options->parts.items[at];
    uint64_t entry = look_up(search, part);
    if (entry == ENTRY_IN_PROGRESS) frames_check_cycle(&search->stack, part);
    if (entry < ENTRY_NIMBER) {
      frames_top(&search->stack)->next_part = at;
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
  const struct options options = search->stack.options;
  size_t count = options.ends.count - first_option;
  if (count < 64) return mex_of_few(&options, first_option);
  VECTOR_RESERVE(search->stack.context, search->seen,
                 count + 2); /* the last takes what is too large */
  unsigned char *seen = memset(search->seen.items, 0, count + 1);
  size_t start = options_start(&options, first_option);
  for (size_t option = first_option; option < options.ends.count; option++) {
    uint64_t nimber = next_nimber(&options, option, &start);
    seen[nimber < count ? nimber : count + 1] = 1;
  }
  return (uint64_t)((unsigned char *)memchr(seen, 0, count + 1) - seen);
}

static uint64_t value_of_top(struct search *search) {
  const struct options *options = &search->stack.options;
  struct search_frame frame = *frames_top(&search->stack);
  if (frame.kind == FRAME_MOVES) return mex_from(search, frame.first_option);
  uint64_t reduced = nim_sum(options->parts.items, options_start(options, frame.first_option),
                             options->ends.items[frame.first_option]);
  uint64_t mex = frame.kind == FRAME_CHECKING ? mex_from(search, frame.first_option + 1) : reduced;
  if (mex == reduced) return reduced;
  diagnose_false_reduction(search->stack.context, frame.state, reduced, mex);
  context_raise(search->stack.context);
}

static void leave(struct search *search) {
  struct search_frame frame = *frames_top(&search->stack);
  uint64_t entry = value_of_top(search) + ENTRY_NIMBER;
  table_put(search->stack.context, &frame.state.ruleset->values, frame.state.key, entry);
  frames_pop(&search->stack);
}

static uint64_t solve(struct search *search, struct state state) {
  struct frame_stack *stack = &search->stack;
  struct frame_call call;
  context_poll(stack->context);
  context_check_stack(stack->context);
  frames_begin(stack, &call);
  enter(search, state);
  while (stack->frames.count > stack->floor) {
    if (frames_reopen_top(stack)) {
      context_poll(stack->context);
      expand_top(search);
    }
    if (resolve_top(search)) leave(search);
  }
  frames_end(&call);
  return table_get(&state.ruleset->values, state.key);
}

int64_t search_nimber(struct search *search, struct state state) {
  if (!state.ruleset) return (int64_t)state.key;
  assert(!state.ruleset->loopy);
  uint64_t entry = look_up(search, state);
  if (entry == ENTRY_IN_PROGRESS) frames_check_cycle(&search->stack, state);
  if (entry < ENTRY_NIMBER) entry = solve(search, state);
  assert(entry >= ENTRY_NIMBER);
  return (int64_t)(entry - ENTRY_NIMBER);
}
