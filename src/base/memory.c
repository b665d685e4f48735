#include "base/memory.h"

#include "base/optimisation.h"
#include "base/order.h"
#include "base/prefaulter.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Blocks from this size on are mapped: they grow without a copy, and go back to the system. */
enum { MAPPED_SIZE = 1 << 21 };

struct header {
  _Alignas(16) size_t size;      /* with the header */
  struct prefaulter *prefaulter; /* or NULL */
};

void memory_fail_refused(struct context *context) {
  struct cap cap = cap_in_force();
  if (cap.command)
    fail_limit(context, NOWHERE, "out of memory: '%s' allows %.4g MB", cap.command,
               (double)cap.bytes / (1 << 20));
  fail_limit(context, NOWHERE, "the system has no more memory to give, short of --max-memory");
}

static _Noreturn void fail_budget(struct context *context) {
  if (context->memory_limit >= cap_in_force().heap) memory_fail_refused(context);
  fail_limit(context, NOWHERE, "the memory limit of %.4g MB was reached; --max-memory raises it",
             (double)context->memory_limit / (1 << 20));
}

static _Noreturn void fail_system(struct context *context, size_t charged) {
  memory_refund(context, charged);
  memory_fail_refused(context);
}

void memory_charge(struct context *context, size_t bytes) {
  if (context->allocations_until_fault && --context->allocations_until_fault == 0)
    fail_system(context, 0);
  if (bytes > memory_available(context)) fail_budget(context);
  context->memory_used += bytes;
  if (context->memory_used > context->memory_peak) context->memory_peak = context->memory_used;
}

void memory_refund(struct context *context, size_t bytes) {
  assert(bytes <= context->memory_used);
  context->memory_used -= bytes;
}

static size_t block_size(struct context *context, size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) fail_budget(context);
  return bytes + sizeof(struct header);
}

static struct header *header_of(void *block) { return (struct header *)block - 1; }

static struct header *acquire(size_t size) {
  if (size < MAPPED_SIZE) return calloc(1, size);
  void *block = pages_map(size);
  if (block) pages_prefer_huge(block, size);
  return block;
}

static void release(struct header *header) {
  prefaulter_stop(header->prefaulter);
  if (header->size < MAPPED_SIZE)
    free(header);
  else
    pages_unmap(header, header->size);
}

static struct header *reacquire(struct header *old, size_t size) {
  prefaulter_stop(old->prefaulter);
  old->prefaulter = NULL;
  if (old->size < MAPPED_SIZE && size < MAPPED_SIZE) return realloc(old, size);
  if (old->size >= MAPPED_SIZE && size >= MAPPED_SIZE) return pages_resize(old, old->size, size);
  struct header *header = acquire(size);
  if (!header) return NULL;
  memcpy(header, old, lesser(size, old->size));
  release(old);
  return header;
}

void *memory_allocate(struct context *context, size_t count, size_t size) {
  size_t bytes = block_size(context, count, size);
  memory_charge(context, bytes);
  struct header *header = acquire(bytes);
  if (!header) fail_system(context, bytes);
  header->size = bytes;
  return header + 1;
}

void *memory_resize(struct context *context, void *block, size_t count, size_t size) {
  if (!block) return memory_allocate(context, count, size);
  size_t bytes = block_size(context, count, size);
  size_t old_bytes = header_of(block)->size;
  size_t growth = bytes > old_bytes ? bytes - old_bytes : 0;
  memory_charge(context, growth);
  struct header *header = reacquire(header_of(block), bytes);
  if (!header) fail_system(context, growth);
  memory_refund(context, old_bytes + growth - bytes);
  header->size = bytes;
  return header + 1;
}

/* The system clears new pages itself, when they are first touched. */
void *memory_extend(struct context *context, void *block, size_t count, size_t size) {
  size_t old_bytes = header_of(block)->size - sizeof(struct header);
  assert(count * size >= old_bytes);
  char *extended = memory_resize(context, block, count, size);
  memset(extended + old_bytes, 0, lesser(count * size - old_bytes, MAPPED_SIZE));
  return extended;
}

void memory_will_fill(struct context *context, void *block, size_t start) {
  struct header *header = header_of(block);
  if (context->has_spare_core && header->size >= MAPPED_SIZE && !header->prefaulter &&
      optimisation_fires(context, OPTIMISATION_PREFAULT))
    header->prefaulter = prefaulter_start(header, start, header->size);
}

void memory_free(struct context *context, void *block) {
  if (!block) return;
  memory_refund(context, header_of(block)->size);
  release(header_of(block));
}

/* Mapped blocks grow by less, as they grow cheaply and their spare room counts in the budget. */
void *memory_grow(struct context *context, void *block, size_t *capacity, size_t needed,
                  size_t size) {
  size_t grown = *capacity + (*capacity * size < MAPPED_SIZE ? *capacity + 8 : *capacity / 4);
  if (grown < needed) grown = needed;
  block = memory_resize(context, block, grown, size);
  *capacity = grown;
  return block;
}
