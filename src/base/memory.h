/* The one allocator. It counts every byte against the context's budget and never returns NULL:
   past the budget, or when the system refuses, it fails with STATUS_LIMIT and changes nothing. */
#ifndef GAMEC_BASE_MEMORY_H
#define GAMEC_BASE_MEMORY_H

#include "base/context.h"

/* Zeroed and aligned to 16 bytes. Large blocks are mapped, and ask for huge pages. */
void *memory_allocate(struct context *context, size_t count, size_t size);

/* `block` may be NULL. Bytes past its old end are not zeroed. */
void *memory_resize(struct context *context, void *block, size_t count, size_t size);

/* Makes a block longer, with zeros. */
void *memory_extend(struct context *context, void *block, size_t count, size_t size);

/* A hint: all of the block from this byte on is soon to be written. */
void memory_will_fill(struct context *context, void *block, size_t start);

/* `block` may be NULL. */
void memory_free(struct context *context, void *block);

/* For memory that comes from elsewhere. */
void memory_charge(struct context *context, size_t bytes);
void memory_refund(struct context *context, size_t bytes);

/* For when the system refuses such memory. It names the cap, if there is one. */
_Noreturn void memory_fail_refused(struct context *context);

static inline size_t memory_available(const struct context *context) {
  return context->memory_limit - context->memory_used;
}

void *memory_grow(struct context *context, void *block, size_t *capacity, size_t needed,
                  size_t size);

/* A growable array, empty when zeroed. The macros evaluate `vector` more than once. */
#define VECTOR(type)                                                                               \
  struct {                                                                                         \
    __typeof__(type) *items;                                                                       \
    size_t count, capacity;                                                                        \
  }

#define VECTOR_RESERVE(context, vector, needed)                                                    \
  ((needed) > (vector).capacity                                                                    \
       ? (void)((vector).items = memory_grow(context, (vector).items, &(vector).capacity, needed,  \
                                             sizeof *(vector).items))                              \
       : (void)0)

/* `item` must not change the vector. */
#define VECTOR_PUSH(context, vector, item)                                                         \
  (VECTOR_RESERVE(context, vector, (vector).count + 1), (vector).items[(vector).count] = (item),   \
   (void)(vector).count++)

#define VECTOR_FREE(context, vector)                                                               \
  (memory_free(context, (vector).items), (vector).items = NULL,                                    \
   (void)((vector).count = (vector).capacity = 0))

#endif
