/* Grids that are whole in a word (value/sets/set_word.h), as bits. Only this folder includes it.

   A function with a `tuned` parameter uses the BMI2 instructions where it is true. It is inlined
   into two callers, one of which runs only where `has_fast_bmi2`. */
#ifndef GAMEC_VALUE_SETS_BITBOARD_H
#define GAMEC_VALUE_SETS_BITBOARD_H

#include "value/arithmetic.h"
#include "value/builtins/builtin.h"
#include "value/sets/set.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define EACH_BYTE UINT64_C(0x0101010101010101)

#ifdef __x86_64__
#define TUNED __attribute__((target("bmi,bmi2,popcnt")))
#else
#define TUNED
#endif

/* Before Zen 3, AMD's processors run pdep and pext in microcode, slower than the fallback. */
static inline bool has_fast_bmi2(void) {
#ifdef __x86_64__
  return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
         !__builtin_cpu_is("amdfam17h");
#else
  return false;
#endif
}

/* Defines primitive_NAME and tuned_NAME as `result`, in which `tuned` is false or true. */
#define TUNED_BUILTIN(name, result)                                                                \
  BUILTIN(primitive_##name) {                                                                      \
    const bool tuned = false;                                                                      \
    return result;                                                                                 \
  }                                                                                                \
  TUNED BUILTIN(tuned_##name) {                                                                    \
    const bool tuned = true;                                                                       \
    return result;                                                                                 \
  }

primitive_function tuned_union, tuned_intersection, tuned_difference, tuned_symmetric_difference,
    tuned_shape;

struct layout {
  uint64_t first_column;
  uint64_t own_columns; /* those that the tag before has no room for */
  unsigned stride, rows;
};

extern const struct layout layouts[SET_TAG_INTEGERS];

/* For each width in 1..60, the tag of the least stride that holds it. */
extern const uint8_t tag_of_width[SET_BITS + 1];

/* `count` is below 64. */
static inline uint64_t low_bits(unsigned count) { return (UINT64_C(1) << count) - 1; }

static inline unsigned lowest_bit(uint64_t bits) { return (unsigned)__builtin_ctzll(bits); }

ALWAYS_INLINE uint64_t mirror_bytes(uint64_t bits) {
  bits = (bits >> 1 & 0x55 * EACH_BYTE) | (bits & 0x55 * EACH_BYTE) << 1;
  bits = (bits >> 2 & 0x33 * EACH_BYTE) | (bits & 0x33 * EACH_BYTE) << 2;
  return (bits >> 4 & 0x0f * EACH_BYTE) | (bits & 0x0f * EACH_BYTE) << 4;
}

ALWAYS_INLINE uint64_t reverse_bits(uint64_t bits) { return __builtin_bswap64(mirror_bytes(bits)); }

/* The bits of `word` that `mask` picks, moved together. The fallback takes a run at a time. */
ALWAYS_INLINE uint64_t bits_extract(bool tuned, uint64_t word, uint64_t mask) {
  uint64_t result = 0;
#ifdef __x86_64__
  if (tuned) {
    __asm__("pext %2, %1, %0" : "=r"(result) : "r"(word), "r"(mask));
    return result;
  }
#endif
  (void)tuned;
  for (unsigned filled = 0; mask;) {
    uint64_t run = mask & ~(mask + (mask & -mask));
    result |= (word & run) >> lowest_bit(run) << filled;
    filled += bit_length(run) - lowest_bit(run);
    mask ^= run;
  }
  return result;
}

/* The low bits of `word`, spread to where `mask` has its bits. `mask` is not all ones. */
ALWAYS_INLINE uint64_t bits_deposit(bool tuned, uint64_t word, uint64_t mask) {
  uint64_t result = 0;
#ifdef __x86_64__
  if (tuned) {
    __asm__("pdep %2, %1, %0" : "=r"(result) : "r"(word), "r"(mask));
    return result;
  }
#endif
  (void)tuned;
  while (word && mask) {
    uint64_t run = mask & ~(mask + (mask & -mask));
    result |= word << lowest_bit(run) & run;
    word >>= bit_length(run) - lowest_bit(run);
    mask ^= run;
  }
  return result;
}

/* The first `width` columns. */
static inline uint64_t columns_mask(unsigned tag, unsigned width) {
  return layouts[tag].first_column * low_bits(width);
}

/* The grid's bits under another tag, less the cells that it has no room for. */
ALWAYS_INLINE uint64_t restride(bool tuned, value grid, unsigned tag) {
  unsigned from = set_tag(grid);
  unsigned width = layouts[from < tag ? from : tag].stride;
  uint64_t cells = bits_extract(tuned, set_bits(grid), columns_mask(from, width));
  return bits_deposit(tuned, cells, columns_mask(tag, width));
}

/* Bit c says whether column c holds a cell. */
static inline uint64_t occupied_columns(uint64_t bits, unsigned stride) {
  for (unsigned distance = stride; distance < SET_BITS; distance *= 2) bits |= bits >> distance;
  return bits & low_bits(stride);
}

static inline int64_t cell_row(value cell) { return as_list(cell)->items[0]; }
static inline int64_t cell_column(value cell) { return as_list(cell)->items[1]; }

/* The cell that a bit stands for. */
static inline value cell_of_bit(unsigned tag, unsigned bit) {
  return from_pointer(set_cells.of_word[tag - 1][bit]);
}

#endif
