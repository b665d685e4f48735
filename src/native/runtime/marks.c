/* Runs of neighbouring cells with small nimbers are marked as bits, a block at a time: a shift by
   each lane's nimber makes its bit, and gives zero for a nimber that belongs to another word. */
#include "native/runtime/marks.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* A run as its first cell and the distance to the next. */
struct walk {
  const uint16_t *cell;
  ptrdiff_t stride;
};

static struct walk walk_of(struct cell_run run, uint64_t steps) {
  ptrdiff_t span = run.last - run.first;
  ptrdiff_t count = (ptrdiff_t)steps;
  return (struct walk){run.first, span == count ? 1 : span == -count ? -1 : span / count};
}

static unsigned stamp_singles(struct marks *marks, struct walk walk, ptrdiff_t count) {
  uint16_t stamp = marks->stamp;
#pragma GCC unroll 4
  for (ptrdiff_t at = 0; at < count; at++)
    marks->stamps[cell_read(walk.cell + at * walk.stride)] = stamp;
  return marks_hold_unsolved(marks) ? 0 : CELL_SOLVED;
}

static unsigned stamp_pairs(struct marks *marks, struct walk left, struct walk right,
                            ptrdiff_t count) {
  unsigned solved = CELL_SOLVED;
  uint16_t stamp = marks->stamp;
#pragma GCC unroll 4
  for (ptrdiff_t at = 0; at < count; at++) {
    unsigned one = cell_read(left.cell + at * left.stride);
    unsigned other = cell_read(right.cell + at * right.stride);
    solved &= one & other;
    marks->stamps[(one ^ other) | CELL_SOLVED] = stamp;
  }
  return solved;
}

static unsigned small_marks_from(const struct marks *marks, unsigned nimber) {
  return nimber < MARK_BITS ? (unsigned)(marks->bits[nimber / 64] >> nimber % 64) : 0;
}

#ifdef __x86_64__
#define VECTOR_CODE __attribute__((target("avx2")))
#define VECTOR_INLINE static inline __attribute__((target("avx2"), always_inline))

enum { LANE_BITS = 32, MOST_WORDS = MARK_BITS / LANE_BITS };

bool marks_have_vectors(void) { return __builtin_cpu_supports("avx2"); }

/* Cells `at` onwards of a walk whose stride is 1, 0 or -1. */
VECTOR_INLINE __m256i load_block(struct walk walk, ptrdiff_t at) {
  if (walk.stride > 0) return _mm256_loadu_si256((const void *)(walk.cell + at));
  if (walk.stride == 0) return _mm256_set1_epi16((short)*walk.cell);
  __m128i reversal = _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
  __m256i block = _mm256_loadu_si256((const void *)(walk.cell - at - (MARK_BLOCK - 1)));
  block = _mm256_shuffle_epi8(block, _mm256_broadcastsi128_si256(reversal));
  return _mm256_permute2x128_si256(block, block, 1);
}

VECTOR_INLINE __m256i bits_of(__m256i lanes, int word) {
  __m256i counts = _mm256_sub_epi32(lanes, _mm256_set1_epi32(word * LANE_BITS));
  return _mm256_sllv_epi32(_mm256_set1_epi32(1), counts);
}

VECTOR_INLINE uint32_t union_of(__m256i lanes) {
  __m128i half = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
  uint64_t quarter = (uint64_t)(_mm_cvtsi128_si64(half) | _mm_extract_epi64(half, 1));
  return (uint32_t)(quarter | quarter >> LANE_BITS);
}

/* The left stride is 1. The last block overlaps the one before, which does no harm. */
VECTOR_INLINE unsigned mark_blocks(struct marks *marks, const uint16_t *left, struct walk right,
                                   ptrdiff_t count, int words) {
  __m256i seen[MOST_WORDS] = {{0}};
  __m256i solved = _mm256_set1_epi16(-1);
  for (ptrdiff_t next = 0; next < count; next += MARK_BLOCK) {
    ptrdiff_t at = next < count - MARK_BLOCK ? next : count - MARK_BLOCK;
    __m256i one = load_block((struct walk){left, 1}, at);
    __m256i other = load_block(right, at);
    __asm__("" : "+x"(one), "+x"(other)); /* as `cell_read` does, keeps each to one load */
    __m256i even = (one ^ other) & _mm256_set1_epi32(UINT16_MAX);
    __m256i odd = _mm256_srli_epi32(one ^ other, 16);
    solved &= one & other;
#pragma GCC unroll 4
    for (int word = 0; word < words; word++) seen[word] |= bits_of(even, word) | bits_of(odd, word);
  }
#pragma GCC unroll 4
  for (int word = 0; word < words; word++)
    marks->bits[word / 2] |= (uint64_t)union_of(seen[word]) << word % 2 * LANE_BITS;
  return _mm256_testc_si256(solved, _mm256_set1_epi16(INT16_MIN)) ? CELL_SOLVED : 0;
}

VECTOR_CODE static unsigned mark_neighbours(struct marks *marks, const uint16_t *left,
                                            struct walk right, ptrdiff_t count, unsigned ceiling) {
  if (ceiling < LANE_BITS) return mark_blocks(marks, left, right, count, 1);
  if (ceiling < 2 * LANE_BITS) return mark_blocks(marks, left, right, count, 2);
  return mark_blocks(marks, left, right, count, MOST_WORDS);
}

/* False if the runs do not suit. A lone run is paired with a cell of nimber 0. */
static bool mark_as_bits(struct marks *marks, struct walk left, struct walk right, ptrdiff_t count,
                         unsigned ceiling, unsigned *solved) {
  if (left.stride == 0 && right.stride != 0)
    return mark_as_bits(marks, right, left, count, ceiling, solved);
  if (left.stride * left.stride != 1 || right.stride < -1 || right.stride > 1) return false;
  if (left.stride < 0) {
    left.cell -= count - 1;
    right = (struct walk){right.cell + right.stride * (count - 1), -right.stride};
  }
  *solved = mark_neighbours(marks, left.cell, right, count, ceiling);
  return true;
}

static unsigned stamped_in_block(const struct marks *marks, unsigned first) {
  __m128i stamp = _mm_set1_epi16((short)marks->stamp);
  __m128i low = _mm_loadu_si128((const void *)&marks->stamps[CELL_SOLVED + first]);
  __m128i high =
      _mm_loadu_si128((const void *)&marks->stamps[CELL_SOLVED + first + MARK_BLOCK / 2]);
  __m128i equal = _mm_packs_epi16(_mm_cmpeq_epi16(low, stamp), _mm_cmpeq_epi16(high, stamp));
  return (unsigned)_mm_movemask_epi8(equal);
}

static unsigned mex_by_blocks(const struct marks *marks) {
  for (unsigned first = 0;; first += MARK_BLOCK) {
    unsigned missing =
        (uint16_t) ~(stamped_in_block(marks, first) | small_marks_from(marks, first));
    if (missing) return first + (unsigned)__builtin_ctz(missing);
  }
}
#else
bool marks_have_vectors(void) { return false; }
#endif

void marks_wipe(struct marks *marks) {
  memset(marks->stamps, 0, sizeof marks->stamps);
  marks->stamp = 1;
}

unsigned marks_add_runs(struct marks *marks, const struct cell_run *runs, unsigned count,
                        uint64_t steps, unsigned cell_bits) {
  static const uint16_t zero = CELL_SOLVED;
  struct walk left = walk_of(runs[0], steps);
  struct walk right = count > 1 ? walk_of(runs[1], steps) : (struct walk){&zero, 0};
  ptrdiff_t length = (ptrdiff_t)steps + 1;
#ifdef __x86_64__
  unsigned ceiling = cell_bits & CELL_NIMBER_MASK;
  unsigned solved;
  if (marks->vectors && ceiling < MARK_BITS &&
      mark_as_bits(marks, left, right, length, ceiling, &solved))
    return solved;
#else
  (void)cell_bits;
#endif
  return count > 1 ? stamp_pairs(marks, left, right, length) : stamp_singles(marks, left, length);
}

unsigned marks_mex(const struct marks *marks) {
#ifdef __x86_64__
  if (marks->vectors) return mex_by_blocks(marks);
#endif
  unsigned mex = 0;
  while (marks->stamps[CELL_SOLVED + mex] == marks->stamp || (small_marks_from(marks, mex) & 1))
    mex++;
  return mex;
}
