/* Where values live. Temporaries go on a stack, which whoever takes a mark releases; what must
   outlast that is copied to the permanent arena. There are no reference counts and no collector. */
#ifndef GAMEC_VALUE_RUNTIME_H
#define GAMEC_VALUE_RUNTIME_H

#include "base/arena.h"
#include "value/fingerprint.h"
#include "value/stack.h"
#include "value/type.h"

#include <assert.h>

/* The most items in a list, set or string, and the most components in a position. */
#define COLLECTION_LIMIT 200000000

/* Appends the whole of the input to `text` as UTF-8 with "\n" line ends. It may fail. */
typedef void input_reader(void *data, struct text *text);

struct runtime {
  struct stack stack;  /* of temporaries; first, so that a runtime is its stack */
  struct stack pushed; /* the items of the open builders */
  struct stack spill;  /* what those items point to */
  struct context *context;
  struct arena permanent;

  input_reader *read_input; /* the owner sets these two; with no reader, input() is empty */
  void *input_data;
  bool input_taken; /* from the reader, into `input_text` */
  struct text input_text;
  struct fingerprint input_fingerprint;
  value input; /* its lines, or 0 until input() has first answered */

  /* The primitives' caches, made at first need. */
  struct prime_sieve *sieve;
  struct piece_cache *pieces;
  struct graph_cache *graphs;
  struct shape_cache *shapes;
};

struct runtime *runtime_new(struct context *context);
void runtime_free(struct runtime *runtime); /* it may be NULL */

/* Reads the input, unless it has been. */
void runtime_take_input(struct runtime *runtime);

static inline value *runtime_mark(const struct runtime *runtime) { return runtime->stack.top; }

/* Drops every temporary made since the mark. */
static inline void runtime_release(struct runtime *runtime, value *mark) {
  assert(mark >= runtime->stack.base && mark <= runtime->stack.paid);
  runtime->stack.top = mark;
}

/* Scratch memory that lasts as a temporary does. It is not zeroed, and is aligned to 8 bytes. */
void *runtime_scratch(struct runtime *runtime, size_t count, size_t size);

/* The heights of all three stacks, for whoever catches a failure. */
struct checkpoint {
  value *stack, *pushed, *spill;
};

static inline struct checkpoint runtime_checkpoint(const struct runtime *runtime) {
  return (struct checkpoint){runtime->stack.top, runtime->pushed.top, runtime->spill.top};
}

/* Drops the temporaries and builders made since, and gives large unused memory back. */
void runtime_restore(struct runtime *runtime, struct checkpoint checkpoint);

_Noreturn void fail_collection_size(struct runtime *runtime);

/* A temporary list, tuple, string or position. The caller fills in the items. */
static inline struct list *list_new(struct runtime *runtime, int64_t length) {
  if ((uint64_t)length > COLLECTION_LIMIT) fail_collection_size(runtime);
  return stack_list(&runtime->stack, length);
}

/* A temporary list of these items. */
value list_of(struct runtime *runtime, const value *items, int64_t length);

/* The value as a permanent one. Only its temporary parts are copied. */
value value_keep(struct runtime *runtime, const struct type *type, value word);

/* A copy that lives in `arena` and shares nothing with the stack. */
value value_copy_to(struct runtime *runtime, struct arena *arena, const struct type *type,
                    value word);

/* Releases to the mark, except for the value, which it returns as it now is. */
value value_salvage(struct runtime *runtime, value *mark, const struct type *type, value word);

/* Collects the elements of a comprehension. Builders nest: only the latest open one may be pushed
   to or finished. What is pushed survives any release down to the top at `builder_start`. */
struct builder {
  struct checkpoint start;
};

static inline struct builder builder_start(const struct runtime *runtime) {
  return (struct builder){runtime_checkpoint(runtime)};
}

static inline int64_t builder_count(const struct runtime *runtime, const struct builder *builder) {
  return runtime->pushed.top - builder->start.pushed;
}

/* Copies nothing: for a scalar, or a value that no release before the finish will drop. */
static inline void builder_push_word(struct runtime *runtime, value word) {
  *stack_take(&runtime->pushed, 1) = word;
}

void builder_push(struct runtime *runtime, const struct builder *builder, const struct type *type,
                  value word);

/* Pushes each component of the position. */
void builder_push_position(struct runtime *runtime, const struct builder *builder, value position);

/* Drops what was pushed. */
static inline void builder_abandon(struct runtime *runtime, const struct builder *builder) {
  runtime->pushed.top = builder->start.pushed;
  runtime->spill.top = builder->start.spill;
}

/* Each gives a temporary at the top of the stack, and releases nothing. */
value builder_finish_list(struct runtime *runtime, const struct builder *builder,
                          const struct type *element);
value builder_finish_set(struct runtime *runtime, const struct builder *builder,
                         const struct type *element);
value builder_finish_position(struct runtime *runtime, const struct builder *builder);

#endif
