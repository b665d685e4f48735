#include "solve/heap/sieve.h"

#include "base/order.h"

#include <stdlib.h>
#include <string.h>

enum {
  LONGEST_REACH = 1 << 16,
  BITMAP_BITS = 1 << 24,   /* within reach, over all values */
  ROUNDS_IN_ALL = 1 << 16, /* of likely probes, and again of exact ones */
  MOST_ROUNDS = 256,       /* of likely probes in a row */
  MOST_PARTNERS = 256,
  PARTNER_SHARE = 16, /* times its frequency, at most, of a row's probes */
  ROWS_IN_TASK = 16,
  ROUND_CYCLES = 14,
  BUDGET_UNIT = 64 /* budgets count in this fraction of a round */
};

static const double PROBE_CYCLES = ROUND_CYCLES / 8.0;

/* What a rare heap costs a total, if it is marked for eight totals at once or for one alone. */
static const double LANE_MARK_CYCLES = 1.3, MARK_CYCLES = 2.5;

struct row {
  uint32_t budget; /* for likely probes */
  uint32_t built;  /* how many rounds of likely probes are ready */
  size_t exact_first;
  uint32_t exact_counts[8], exact_rounds; /* for each shift, and the most of those */
  bool all_exact;                         /* then it needs no likely probes */
  uint64_t missed;                        /* the cycles that its misses have cost */
};

struct partner {
  uint32_t nimber, count;
};

struct sieve {
  struct heap_solver *solver;
  uint64_t least_part;
  size_t limit;     /* the solver's `value_limit` */
  size_t row_count; /* enough for the values that heaps have */
  struct row *rows;
  struct lane_bits *found;

  /* A bitmap for each value and then an empty one, of the heaps from `origin` to `recorded`. */
  VECTOR(uint8_t) bitmaps;
  size_t stride;
  uint64_t reach; /* no part in a probe is larger; a multiple of 8 */
  uint64_t origin, recorded;
  const uint8_t *base; /* where the offsets of this block's probes start */

  /* The parts within reach, sorted by 8 * value + shift. */
  VECTOR(uint32_t) parts;
  uint32_t *part_starts;
  struct partner *partners; /* the values of recent heaps, most frequent first */
  size_t most_rounds;
  struct probe_round *likely; /* `most_rounds` for each row */

  /* Exact rows get their probes for a partner value only once some heap has it. */
  const struct rare_heaps *rare_heaps;
  struct exact_rows exact_rows;
  bool *awaited;
  VECTOR(struct probe_round) exact;
};

void sieve_start(struct heap_solver *solver, struct sieve **result, uint64_t least_part) {
  struct context *context = solver->context;
  struct sieve *sieve = *result = memory_allocate(context, 1, sizeof *sieve);
  size_t limit = solver->value_limit;
  sieve->solver = solver;
  sieve->least_part = greater(least_part, LEAST_FAR_PART);
  sieve->limit = limit;
  sieve->most_rounds = lesser(MOST_ROUNDS, ROUNDS_IN_ALL / limit);
  sieve->rows = memory_allocate(context, limit, sizeof *sieve->rows);
  sieve->found = memory_allocate(context, limit, sizeof *sieve->found);
  sieve->part_starts = memory_allocate(context, 8 * limit + 2, sizeof *sieve->part_starts);
  sieve->partners = memory_allocate(context, limit, sizeof *sieve->partners);
  sieve->awaited = memory_allocate(context, limit, sizeof *sieve->awaited);
  sieve->likely = memory_allocate(context, limit * sieve->most_rounds, sizeof *sieve->likely);
}

void sieve_free(struct context *context, struct sieve *sieve) {
  if (!sieve) return;
  memory_free(context, sieve->rows);
  memory_free(context, sieve->found);
  memory_free(context, sieve->part_starts);
  memory_free(context, sieve->partners);
  memory_free(context, sieve->likely);
  memory_free(context, sieve->awaited);
  VECTOR_FREE(context, sieve->bitmaps);
  VECTOR_FREE(context, sieve->parts);
  VECTOR_FREE(context, sieve->exact);
  memory_free(context, sieve);
}

/* The bit of its first byte at which a part's probe starts. */
static unsigned shift_of(uint64_t part) { return -part % 8; }

static uint32_t probe_offset(const struct sieve *sieve, uint64_t part, size_t partner) {
  return (uint32_t)(partner * sieve->stride + (sieve->reach - part) / 8);
}

static uint32_t empty_probe(const struct sieve *sieve) {
  return probe_offset(sieve, sieve->reach, sieve->limit);
}

static size_t part_class(const struct sieve *sieve, uint64_t part) {
  return 8 * tabulated(sieve->solver, part) + shift_of(part);
}

static void sort_parts(struct sieve *sieve) {
  uint32_t *starts = memset(sieve->part_starts, 0, (8 * sieve->limit + 2) * sizeof *starts);
  VECTOR_RESERVE(sieve->solver->context, sieve->parts, sieve->reach);
  for (uint64_t part = sieve->least_part; part <= sieve->reach; part++)
    starts[part_class(sieve, part) + 2]++;
  for (size_t i = 2; i < 8 * sieve->limit + 2; i++) starts[i] += starts[i - 1];
  for (uint64_t part = sieve->least_part; part <= sieve->reach; part++)
    sieve->parts.items[starts[part_class(sieve, part) + 1]++] = (uint32_t)part;
}

static int compare_partners(const void *left, const void *right) {
  const struct partner *a = left, *b = right;
  return THREE_WAY(b->count, a->count);
}

static void rank_partners(struct sieve *sieve) {
  const struct heap_table *table = &sieve->solver->table;
  for (uint32_t nimber = 0; nimber < sieve->limit; nimber++)
    sieve->partners[nimber] = (struct partner){nimber, 0};
  for (uint64_t heap = table->count - sieve->reach; heap < table->count; heap++)
    sieve->partners[heap_table_get(table, heap)].count++;
  qsort(sieve->partners, sieve->limit, sizeof *sieve->partners, compare_partners);
}

static void slide_bitmaps(struct sieve *sieve, uint64_t total) {
  size_t dropped = (total - sieve->reach - sieve->origin) / 8, kept = sieve->stride - dropped;
  for (size_t nimber = 0; nimber <= sieve->solver->largest; nimber++) {
    uint8_t *bitmap = sieve->bitmaps.items + nimber * sieve->stride;
    memmove(bitmap, bitmap + dropped, kept);
    memset(bitmap + kept, 0, dropped);
  }
  sieve->origin = total - sieve->reach;
}

/* Every part is under half of every total, so the other part is a larger state. */
void sieve_plan(struct sieve *sieve, uint64_t total) {
  sieve->reach = lesser((total - 1) / 2, lesser(LONGEST_REACH, BITMAP_BITS / sieve->limit)) / 8 * 8;
  /* A quarter of the reach to spare, in an odd number of cache lines so that the bitmaps use every
   * set. */
  sieve->stride = round_up(sieve->reach * 5 / 32 + VECTOR_BYTES, 128) + 64;
  VECTOR_RESERVE(sieve->solver->context, sieve->bitmaps, (sieve->limit + 1) * sieve->stride);
  memset(sieve->bitmaps.items, 0, (sieve->limit + 1) * sieve->stride);
  sieve->origin = sieve->recorded = total - sieve->reach;
  sort_parts(sieve);
  rank_partners(sieve);
  for (size_t i = 0; i < sieve->limit; i++)
    sieve->rows[i] = (struct row){.budget = sieve->rows[i].budget};
  memset(sieve->awaited, false, sieve->limit);
}

/* Each partner gets a share by its frequency. One alone would not do: values tend to keep to some
   residues of the heap, and would cover only some of the totals. */
static void choose_likely_probes(const struct sieve *sieve, size_t nimber, unsigned shift,
                                 size_t wanted) {
  struct probe_round *rounds = &sieve->likely[nimber * sieve->most_rounds];
  size_t count = 0;
  for (size_t i = 0; i < lesser(sieve->limit, MOST_PARTNERS) && count < wanted; i++) {
    struct partner partner = sieve->partners[i];
    const uint32_t *start = &sieve->part_starts[8 * (nimber ^ partner.nimber) + shift];
    size_t share = (PARTNER_SHARE * wanted * partner.count + sieve->reach - 1) / sieve->reach;
    size_t end = lesser(start[1], start[0] + lesser(share, wanted - count));
    for (size_t at = start[0]; at < end; at++)
      rounds[count++].offsets[shift] = probe_offset(sieve, sieve->parts.items[at], partner.nimber);
  }
  while (count < wanted) rounds[count++].offsets[shift] = empty_probe(sieve);
}

/* Probes miss exponentially less as they grow in number, so the sum of both costs is least where
   the misses cost a fraction of what the probes do. Rising fast and falling slowly finds that. */
static size_t tune_budget(const struct sieve *sieve, struct row *row) {
  uint32_t spent = row->budget * ROUND_CYCLES / BUDGET_UNIT;
  if (row->missed > spent + ROUND_CYCLES) {
    row->budget += row->budget / 8 + BUDGET_UNIT;
    row->budget = (uint32_t)lesser(row->budget, sieve->most_rounds * BUDGET_UNIT);
  } else {
    row->budget -= (row->budget + 31) / 32;
  }
  row->missed /= 2;
  return row->budget / BUDGET_UNIT;
}

static void fill_row(const struct sieve *sieve, size_t nimber) {
  const struct vector_routines *vector = sieve->solver->vector;
  struct row *row = &sieve->rows[nimber];
  struct lane_bits *found = &sieve->found[nimber];
  size_t rounds = row->all_exact ? 0 : tune_budget(sieve, row);
  if (rounds > row->built) {
    row->built = (uint32_t)lesser(rounds + rounds / 2 + 1, sieve->most_rounds);
    for (unsigned shift = 0; shift < 8; shift++)
      choose_likely_probes(sieve, nimber, shift, row->built);
  }
  *found = (struct lane_bits){0};
  if (rounds > 0)
    vector->add_probes(found, sieve->base, &sieve->likely[nimber * sieve->most_rounds], rounds);
  if (row->exact_rounds > 0)
    vector->add_probes(found, sieve->base, &sieve->exact.items[row->exact_first],
                       row->exact_rounds);
}

static void fill_rows(void *data, unsigned task) {
  const struct sieve *sieve = data;
  for (size_t i = 0; i < ROWS_IN_TASK; i++) fill_row(sieve, task * ROWS_IN_TASK + i);
}

static bool has_mixed_lanes(struct classes classes, uint32_t nimber) {
  return classes.by_parity || is_mixed(classes, 0, nimber);
}

static void add_exact_probe(struct sieve *sieve, struct rare_heap rare, uint32_t partner) {
  uint32_t nimber = partner ^ rare.nimber;
  if (nimber >= sieve->exact_rows.value_end || !has_mixed_lanes(sieve->rare_heaps->classes, nimber))
    return;
  struct row *row = &sieve->rows[nimber];
  unsigned shift = shift_of(rare.heap);
  struct probe_round *round = &sieve->exact.items[row->exact_first + row->exact_counts[shift]];
  if (row->exact_counts[shift]++ == row->exact_rounds) {
    for (unsigned i = 0; i < 8; i++) round->offsets[i] = empty_probe(sieve);
    row->exact_rounds++;
  }
  round->offsets[shift] = probe_offset(sieve, rare.heap, partner);
}

static void admit_partner(struct sieve *sieve, uint32_t partner) {
  sieve->awaited[partner] = false;
  for (size_t i = sieve->exact_rows.rank_first; i < sieve->exact_rows.rank_end; i++)
    add_exact_probe(sieve, sieve->rare_heaps->list.items[i], partner);
}

static void record_heaps(struct sieve *sieve, uint64_t total) {
  const struct heap_table table = sieve->solver->table;
  if ((total - sieve->origin) / 8 + VECTOR_BYTES > sieve->stride) slide_bitmaps(sieve, total);
  uint8_t *bitmaps = sieve->bitmaps.items;
  const uint64_t origin = sieve->origin, stride = sieve->stride;
  for (uint64_t heap = sieve->recorded; heap < total; heap++) {
    uint32_t nimber = heap_table_get(&table, heap);
    bitmaps[nimber * stride + (heap - origin) / 8] |= (uint8_t)(1U << heap % 8);
    if (sieve->awaited[nimber]) admit_partner(sieve, nimber);
  }
  sieve->recorded = total;
  sieve->base = bitmaps + (total - sieve->reach - origin) / 8;
}

void sieve_run(struct sieve *sieve, uint64_t total) {
  record_heaps(sieve, total);
  sieve->row_count = round_up(sieve->solver->largest + 1, ROWS_IN_TASK);
  uint64_t rounds = 0;
  for (size_t i = 0; i < sieve->row_count; i++)
    rounds += sieve->rows[i].exact_rounds + sieve->rows[i].budget / BUDGET_UNIT;
  thread_pool_run(&sieve->solver->pool, rounds * ROUND_CYCLES,
                  (unsigned)sieve->row_count / ROWS_IN_TASK, fill_rows, sieve);
}

void sieve_column(const struct sieve *sieve, unsigned index, uint8_t *column) {
  const struct lane_bits *found = sieve->found;
  for (size_t nimber = 0, count = sieve->row_count; nimber < count; nimber++)
    column[nimber] = found[nimber].bytes[index];
  memset(column + sieve->row_count, 0, sieve->limit - sieve->row_count);
}

void sieve_note_miss(struct sieve *sieve, uint32_t nimber, uint64_t cycles) {
  sieve->rows[nimber].missed += cycles;
}

struct exact_rows sieve_cheapest_rows(const struct sieve *sieve,
                                      const struct rare_heaps *rare_heaps, uint64_t fallback) {
  size_t first = rare_heaps_rank(rare_heaps, LEAST_FAR_PART),
         end = rare_heaps_rank(rare_heaps, sieve->reach + 1);
  /* Until the end, the costs are for one rare heap. */
  struct exact_rows best = {(uint32_t)sieve->limit, first, first, LANE_MARK_CYCLES};
  uint32_t rows = 0;
  for (uint32_t value_end = ROWS_IN_TASK; value_end <= sieve->solver->largest + ROWS_IN_TASK;
       value_end += ROWS_IN_TASK) {
    uint64_t beyond = 0;
    for (size_t i = 0; i < sieve->limit && sieve->partners[i].count > 0; i++)
      if (sieve->partners[i].nimber >= value_end) beyond += sieve->partners[i].count;
    for (uint32_t nimber = value_end - ROWS_IN_TASK; nimber < value_end; nimber++)
      rows += has_mixed_lanes(rare_heaps->classes, nimber);
    double cycles = rows * PROBE_CYCLES / PROBE_LANES +
                    (double)(beyond * fallback) * MARK_CYCLES / (double)sieve->reach;
    if (cycles < best.cycles && rows > 0)
      best = (struct exact_rows){value_end, first, lesser(end, first + 8 * ROUNDS_IN_ALL / rows),
                                 cycles};
  }
  best.cycles = best.cycles * (double)(best.rank_end - first) +
                LANE_MARK_CYCLES * (double)(rare_heaps->rare_count - best.rank_end);
  return best;
}

void sieve_add_exact_rows(struct sieve *sieve, const struct rare_heaps *rare_heaps,
                          struct exact_rows rows) {
  size_t counts[8] = {0}, rounds_in_row = 0, rounds = 0;
  for (size_t i = rows.rank_first; i < rows.rank_end; i++)
    rounds_in_row = greater(rounds_in_row, ++counts[shift_of(rare_heaps->list.items[i].heap)]);
  for (uint32_t nimber = 0; nimber < rows.value_end; nimber++) {
    if (!has_mixed_lanes(rare_heaps->classes, nimber)) continue;
    sieve->rows[nimber].all_exact = !rare_heaps->classes.by_parity;
    sieve->rows[nimber].exact_first = rounds;
    rounds += rounds_in_row;
  }
  VECTOR_RESERVE(sieve->solver->context, sieve->exact, rounds);
  sieve->rare_heaps = rare_heaps;
  sieve->exact_rows = rows;
  memset(sieve->awaited, true, sieve->limit);
}
