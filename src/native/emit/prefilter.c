/* A loop along a string often opens with a test of the characters there. Where that string is the
   state, every place is tested at once on the bits of its key, and the loop skips those that fail.
   The test stays in the loop, so the prefilter may pass any place: it passes those near an end,
   where an index may be an error.

     move to row(s[:i] + s[i + 2:]) for i in 0..<len(s) if s[i:i + 2] == "ab" */
#include "native/emit/emitter.h"

#include "value/keys/key_stream.h"

enum { MOST_WANTED = 16, FARTHEST_OFFSET = 16 };

_Static_assert(KEY_RUN_BITS + FARTHEST_OFFSET < TURNS_PER_CHUNK, "a skip must not pass a poll");

/* The characters that must stand at these offsets from the loop's variable. */
struct window {
  size_t slot, count;
  int64_t offsets[MOST_WANTED];
  value characters[MOST_WANTED];
};

static bool is_local(const struct expr *expr, size_t slot) {
  return expr->kind == EXPR_LOCAL && expr->slot == slot;
}

static bool find_offset(const struct expr *index, size_t slot, int64_t *offset) {
  *offset = 0;
  if (index->kind != EXPR_ADD && index->kind != EXPR_SUBTRACT) return is_local(index, slot);
  const struct expr *distance = index->operands[1];
  if (distance->kind != EXPR_LITERAL || distance->literal < -FARTHEST_OFFSET ||
      distance->literal > FARTHEST_OFFSET)
    return false;
  *offset = index->kind == EXPR_ADD ? distance->literal : -distance->literal;
  return is_local(index->operands[0], slot);
}

/* Whether the expression is `length` characters of the state, from some offset on. */
static bool find_piece(struct emitter *emitter, const struct expr *piece, size_t slot,
                       int64_t length, int64_t *offset) {
  bool is_slice = is_primitive(piece, PRIMITIVE_SLICE);
  if (!is_slice && !is_primitive(piece, PRIMITIVE_CHARACTER)) return false;
  const struct expr *string = piece->operands[0];
  if (string->kind != EXPR_LOCAL || emit_local(emitter, string->slot) != emitter->own_string ||
      !find_offset(piece->operands[1], slot, offset))
    return false;
  int64_t end = *offset + 1;
  return (!is_slice || find_offset(piece->operands[2], slot, &end)) && end - *offset == length;
}

static bool add_comparison(struct emitter *emitter, struct window *window,
                           const struct expr *test) {
  if (!is_primitive(test, PRIMITIVE_EQUAL)) return false;
  const struct expr *written = test->operands[1];
  if (written->kind != EXPR_LITERAL || written->type->kind != TYPE_STRING) return false;
  const struct list *wanted = as_list(written->literal);
  int64_t offset;
  if (!wanted->length || window->count + (size_t)wanted->length > MOST_WANTED ||
      !find_piece(emitter, test->operands[0], window->slot, wanted->length, &offset))
    return false;
  for (int64_t i = 0; i < wanted->length; i++)
    if (wanted->items[i] >= ASCII_COUNT) return false;
  for (int64_t i = 0; i < wanted->length; i++) {
    window->offsets[window->count] = offset + i;
    window->characters[window->count++] = wanted->items[i];
  }
  return true;
}

/* Stops at the first part of an `and` that it cannot follow, as that part may fail. */
static bool add_tests(struct emitter *emitter, struct window *window, const struct expr *test) {
  context_check_stack(emitter->context);
  if (test->kind != EXPR_AND) return add_comparison(emitter, window, test);
  return add_tests(emitter, window, test->operands[0]) &&
         add_tests(emitter, window, test->operands[1]);
}

static struct prefilter emit_window(struct emitter *emitter, const struct window *window) {
  int64_t least = INT64_MAX;
  int64_t greatest = INT64_MIN;
  for (size_t i = 0; i < window->count; i++) {
    if (window->offsets[i] < least) least = window->offsets[i];
    if (window->offsets[i] > greatest) greatest = window->offsets[i];
  }
  struct term *hits = term_define(emitter, "-1");
  for (size_t i = 0; i < window->count; i++)
    emit(emitter, "$ &= run_matches(own_run, run_width, tops, $, $);", hits,
         emit_number_of(emitter, term_number(emitter, window->characters[i])),
         term_number(emitter, window->offsets[i] - least));
  struct term *end =
      term_define(emitter, "own_run.length - $", term_number(emitter, greatest - least));
  return (struct prefilter){hits, term_number(emitter, least), end};
}

struct prefilter emit_prefilter(struct emitter *emitter, const struct loop_range *range) {
  const struct clause *guard = range->clause->next;
  struct window window = {.slot = range->clause->slot};
  if (emitter->own_string && guard && guard->kind == CLAUSE_IF && term_is(range->step, 1) &&
      range->first->low >= 0)
    add_tests(emitter, &window, guard->expr);
  return window.count && emitter_uses(emitter, OPTIMISATION_PREFILTER)
             ? emit_window(emitter, &window)
             : (struct prefilter){0};
}

void emit_skip(struct emitter *emitter, const struct prefilter *prefilter,
               const struct loop_range *range, const char *at) {
  if (!prefilter->hits) return;
  emit(emitter, "@ += run_misses($, run_width, (uint64_t)@ + $, $);", at, prefilter->hits, at,
       prefilter->offset, prefilter->end);
  emit(emitter, "if (@ > $) break;", at, range->last);
}
