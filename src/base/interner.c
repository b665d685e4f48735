#include "base/interner.h"

#include <assert.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MOST_STRINGS (UINT64_C(3) << 30)
#define NUMBER_MASK UINT64_C(0xffffffff)

enum { POLL_PERIOD = 1 << 16 };

static uint64_t tag_of(const void *bytes, size_t length) {
  return XXH3_64bits(bytes, length) & ~NUMBER_MASK;
}

/* Where probing starts. It depends on the tag alone, so growing reads no string. */
static size_t home_of(uint64_t slot, size_t capacity) { return (slot >> 32) * capacity >> 32; }

const void *interner_get(const struct interner *interner, size_t number, size_t *length) {
  assert(number < interner_count(interner));
  size_t start = number ? interner->ends.items[number - 1] : 0;
  *length = interner->ends.items[number] - start;
  return interner->bytes.items + start;
}

static bool holds(const struct interner *interner, uint64_t slot, const void *bytes,
                  size_t length) {
  size_t stored_length;
  const void *stored = interner_get(interner, (slot & NUMBER_MASK) - 1, &stored_length);
  return stored_length == length && (!length || memcmp(stored, bytes, length) == 0);
}

static uint64_t *probe(const struct interner *interner, uint64_t tag, const void *bytes,
                       size_t length) {
  for (size_t at = home_of(tag, interner->capacity);; at = (at + 1) & (interner->capacity - 1)) {
    uint64_t *slot = &interner->slots[at];
    if (!*slot || ((*slot & ~NUMBER_MASK) == tag && holds(interner, *slot, bytes, length)))
      return slot;
  }
}

struct rehash {
  struct context *context;
  uint64_t *slots;
};

static void abandon(void *data) {
  const struct rehash *rehash = data;
  memory_free(rehash->context, rehash->slots);
}

static void grow(struct context *context, struct interner *interner) {
  if (interner_count(interner) >= MOST_STRINGS)
    fail_limit(context, NOWHERE, "the limit of 3 billion states in one table was reached");
  size_t capacity = interner->capacity ? 2 * interner->capacity : 16;
  uint64_t *slots = memory_allocate(context, capacity, sizeof *slots);
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, abandon, &(struct rehash){context, slots});
  for (size_t old = 0; old < interner->capacity; old++) {
    if (old % POLL_PERIOD == POLL_PERIOD - 1) context_poll(context);
    if (!interner->slots[old]) continue;
    size_t at = home_of(interner->slots[old], capacity);
    while (slots[at]) at = (at + 1) & (capacity - 1);
    slots[at] = interner->slots[old];
  }
  cleanup_pop(context);
  memory_free(context, interner->slots);
  interner->slots = slots;
  interner->capacity = capacity;
}

static void append(struct context *context, struct interner *interner, const void *bytes,
                   size_t length) {
  size_t start = interner->bytes.count;
  VECTOR_RESERVE(context, interner->bytes, start + length + 1);
  VECTOR_PUSH(context, interner->ends, start + length);
  if (length) memcpy(interner->bytes.items + start, bytes, length);
  interner->bytes.count += length;
}

size_t interner_add(struct context *context, struct interner *interner, const void *bytes,
                    size_t length) {
  if (interner_count(interner) >= interner->capacity / 4 * 3) grow(context, interner);
  uint64_t tag = tag_of(bytes, length);
  uint64_t *slot = probe(interner, tag, bytes, length);
  if (!*slot) {
    append(context, interner, bytes, length);
    *slot = tag | interner_count(interner);
  }
  return (*slot & NUMBER_MASK) - 1;
}

size_t interner_find(const struct interner *interner, const void *bytes, size_t length) {
  if (!interner->capacity) return INTERNER_ABSENT;
  uint64_t slot = *probe(interner, tag_of(bytes, length), bytes, length);
  return slot ? (slot & NUMBER_MASK) - 1 : INTERNER_ABSENT;
}

void interner_free(struct context *context, struct interner *interner) {
  VECTOR_FREE(context, interner->bytes);
  VECTOR_FREE(context, interner->ends);
  memory_free(context, interner->slots);
  *interner = (struct interner){0};
}
