/* A list or string of a game's state, worked on as the bits of its key: see `key_join_run`. Native
   code embeds this header. */
#ifndef GAMEC_NATIVE_RUNTIME_RUN_WORD_H
#define GAMEC_NATIVE_RUNTIME_RUN_WORD_H

#include "value/keys/key_word.h"

#define unlikely(condition) __builtin_expect(!!(condition), 0)

/* The first item is in the high bits. Whoever changes one checks that it still fits a key. */
struct run_word {
  uint64_t bits;
  int64_t length;
};

static inline uint64_t run_mask(int64_t length, unsigned width) {
  return (UINT64_C(1) << length * width) - 1;
}

/* The top bit of every item. A run that has none of them has a narrower key. */
static inline uint64_t run_tops(unsigned width) {
  return run_mask(KEY_RUN_BITS / width, width) / run_mask(1, width) << (width - 1);
}

static inline struct run_word run_of_key(uint64_t key, int64_t length, unsigned width) {
  return (struct run_word){key >> KEY_RUN_WIDTH_BITS & run_mask(length, width), length};
}

static inline bool run_to_key(struct run_word run, unsigned width, uint64_t tops, uint64_t *key) {
  *key = (UINT64_C(1) << run.length * width | run.bits) << KEY_RUN_WIDTH_BITS | (width - 1);
  return width == 1 || run.bits & tops;
}

static inline struct run_word run_slice(struct run_word run, unsigned width, int64_t start,
                                        int64_t end) {
  end = end < run.length ? end : run.length;
  int64_t length = start < end ? end - start : 0;
  return (struct run_word){run.bits >> (run.length - end) * width & run_mask(length, width),
                           length};
}

static inline bool run_append(struct run_word *run, unsigned width, struct run_word more) {
  *run = (struct run_word){run->bits << more.length * width | more.bits, run->length + more.length};
  return run->length * width <= KEY_RUN_BITS;
}

static inline bool run_push(struct run_word *run, unsigned width, uint64_t item) {
  return !(item >> width) && run_append(run, width, (struct run_word){item, 1});
}

static inline bool run_set(struct run_word *run, unsigned width, int64_t index, uint64_t item) {
  int64_t shift = (run->length - 1 - index) * width;
  run->bits = (run->bits & ~(run_mask(1, width) << shift)) | item << shift;
  return !(item >> width);
}

/* Bit 63 - i * width says whether the run has the item at place i + distance. */
static inline uint64_t run_matches(struct run_word run, unsigned width, uint64_t tops,
                                   uint64_t item, int64_t distance) {
  if (item >> width || distance >= run.length) return 0;
  uint64_t ones = tops >> (width - 1);
  uint64_t lows = tops - ones;
  uint64_t difference = run.bits ^ ones * item;
  uint64_t same = ~(((difference & lows) + lows) | difference) & tops;
  return same << (64 - (run.length - distance) * width);
}

/* How many places in a row are not among such matches, from this one and short of `end`. */
static inline int64_t run_misses(uint64_t matches, unsigned width, int64_t place, int64_t end) {
  if (place < 0 || place >= end) return 0;
  int64_t misses = (unsigned)__builtin_clzll(matches << place * width | 1) / width;
  return misses < end - place ? misses : end - place;
}

#endif
