/* Each stack is one reservation of address space, paid for as it fills. Where a reservation would
   use up a cap (base/platform.h), or the system refuses one, a stack starts small, far from all
   else, and is lengthened in place. */
#include "value/runtime.h"

#include "base/memory.h"
#include "base/order.h"
#include "value/builtins/builtin.h"
#include "value/builtins/prime_sieve.h"

#include <string.h>

/* In bytes. STACK_STEP is a multiple of every page size. */
#define STACK_RESERVATION (UINT64_C(64) << 30)
enum { STACK_STEP = 1 << 16, STACK_SLACK = 16 << 20 };

enum { STEP_WORDS = STACK_STEP / sizeof(value), WORDS_BETWEEN_POLLS = 1 << 18 };

static size_t whole_steps(size_t words) { return (words / STEP_WORDS + 1) * STEP_WORDS; }

static _Noreturn void fail_too_many_items(struct context *context) {
  fail_limit(context, NOWHERE,
             "too large: the size limit of a list, set, string or sum is %d items",
             COLLECTION_LIMIT);
}

void fail_collection_size(struct runtime *runtime) { fail_too_many_items(runtime->context); }

static value *map_words(value *place, size_t words) {
  return pages_reserve(place, words * sizeof(value));
}

static bool lengthen(struct stack *stack, size_t words) {
  if (!map_words(stack->end, words)) return false;
  stack->end += words;
  return true;
}

/* A stack that has grown large would otherwise spend much of its time on page faults. */
static void ask_for_huge_pages(const struct stack *stack, size_t more) {
  enum { LARGE_WORDS = (8 << 20) / sizeof(value) };
  size_t paid = (size_t)(stack->paid - stack->base);
  if (paid <= LARGE_WORDS && paid + more > LARGE_WORDS)
    pages_prefer_huge(stack->paid, (size_t)(stack->end - stack->paid) * sizeof(value));
}

/* Paying comes first, so that no address space is taken for what the budget refuses. */
static void extend(struct stack *stack, size_t words) {
  if (words > STACK_RESERVATION / sizeof(value)) memory_fail_refused(stack->context);
  size_t room = (size_t)(stack->end - stack->paid);
  size_t more = whole_steps(words - (size_t)(stack->paid - stack->top));
  memory_charge(stack->context, more * sizeof(value));
  if (more > room && !lengthen(stack, more - room)) {
    memory_refund(stack->context, more * sizeof(value));
    memory_fail_refused(stack->context);
  }
  ask_for_huge_pages(stack, more);
  stack->paid += more;
}

/* Pushing checks no length, so an endless comprehension stops here. */
static void extend_pushed(struct stack *stack, size_t words) {
  if (stack->top - stack->base > COLLECTION_LIMIT) fail_too_many_items(stack->context);
  extend(stack, words);
}

/* One step, at some multiple of a reservation below where the system would put it. */
static value *map_apart(void) {
  enum { TRIES = 16 };
  value *usual = map_words(NULL, STEP_WORDS), *start = NULL;
  if (!usual) return NULL;
  pages_unmap(usual, STACK_STEP);
  uint64_t top = (uintptr_t)usual / STACK_RESERVATION;
  for (uint64_t below = 2; !start && below < top && below < TRIES; below++)
    start = map_words(
        usual - ((uintptr_t)usual - (top - below) * STACK_RESERVATION) / sizeof(value), STEP_WORDS);
  return start;
}

static void stack_open(struct context *context, struct stack *stack) {
  enum { CAP_SHARE = 10 }; /* a reservation leaves most of a cap to the tables */
  size_t wanted = lesser(STACK_RESERVATION, cap_in_force().bytes / CAP_SHARE);
  size_t steps = wanted / STACK_STEP;
  value *base = wanted == STACK_RESERVATION ? map_words(NULL, steps * STEP_WORDS) : NULL;
  if (!base && (base = map_apart())) steps = 1;
  while (!base && steps && !(base = map_words(NULL, steps * STEP_WORDS))) steps /= 2;
  if (!base) memory_fail_refused(context);
  *stack = (struct stack){base, base, base, base + steps * STEP_WORDS, extend, context};
}

static void stack_close(struct stack *stack) {
  if (!stack->base) return;
  memory_refund(stack->context, (size_t)(stack->paid - stack->base) * sizeof(value));
  pages_unmap(stack->base, (size_t)(stack->end - stack->base) * sizeof(value));
}

static void stack_restore(struct stack *stack, value *top) {
  stack->top = top;
  if ((size_t)(stack->paid - top) * sizeof(value) < STACK_SLACK) return;
  value *kept = stack->base + whole_steps((size_t)(top - stack->base));
  size_t bytes = (size_t)(stack->paid - kept) * sizeof(value);
  /* A stack that is lengthened as it is paid for gives its address space back too. */
  if (stack->paid == stack->end && pages_unmap(kept, bytes))
    stack->end = kept;
  else
    pages_discard(kept, bytes);
  memory_refund(stack->context, bytes);
  stack->paid = kept;
}

static void abandon(void *runtime) { runtime_free(runtime); }

struct runtime *runtime_new(struct context *context) {
  struct runtime *runtime = memory_allocate(context, 1, sizeof *runtime);
  runtime->context = context;
  runtime->permanent.context = context;
  runtime->input_text.context = context;
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, abandon, runtime);
  stack_open(context, &runtime->stack);
  stack_open(context, &runtime->pushed);
  stack_open(context, &runtime->spill);
  runtime->pushed.extend = extend_pushed;
  cleanup_pop(context);
  return runtime;
}

void runtime_free(struct runtime *runtime) {
  if (!runtime) return;
  stack_close(&runtime->stack);
  stack_close(&runtime->pushed);
  stack_close(&runtime->spill);
  prime_sieve_free(runtime->context, runtime->sieve);
  text_free(&runtime->input_text);
  arena_free(&runtime->permanent);
  memory_free(runtime->context, runtime);
}

void runtime_take_input(struct runtime *runtime) {
  if (runtime->input_taken) return;
  text_truncate(&runtime->input_text, 0);
  if (runtime->read_input) runtime->read_input(runtime->input_data, &runtime->input_text);
  runtime->input_fingerprint = fingerprint_of_text(&runtime->input_text);
  runtime->input_taken = true;
}

void runtime_restore(struct runtime *runtime, struct checkpoint checkpoint) {
  stack_restore(&runtime->stack, checkpoint.stack);
  stack_restore(&runtime->pushed, checkpoint.pushed);
  stack_restore(&runtime->spill, checkpoint.spill);
}

void *runtime_scratch(struct runtime *runtime, size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) fail_collection_size(runtime);
  return stack_take(&runtime->stack, bytes / sizeof(value) + 1);
}

int64_t collection_product(struct runtime *runtime, int64_t left, int64_t right) {
  int64_t product;
  if (__builtin_mul_overflow(left, right, &product) || product > COLLECTION_LIMIT)
    fail_collection_size(runtime);
  return product;
}

void values_copy(struct runtime *runtime, value *to, const value *from, int64_t count) {
  for (; count > WORDS_BETWEEN_POLLS; count -= WORDS_BETWEEN_POLLS) {
    memcpy(to, from, WORDS_BETWEEN_POLLS * sizeof(value));
    to += WORDS_BETWEEN_POLLS;
    from += WORDS_BETWEEN_POLLS;
    context_poll(runtime->context);
  }
  if (count) memcpy(to, from, (size_t)count * sizeof(value));
}

value list_of(struct runtime *runtime, const value *items, int64_t length) {
  struct list *list = list_new(runtime, length);
  values_copy(runtime, list->items, items, length);
  return from_pointer(list);
}
