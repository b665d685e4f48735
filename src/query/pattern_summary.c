#include "query/pattern_summary.h"

static bool precedes(struct frequency left, struct frequency right) {
  return left.count != right.count ? left.count > right.count : left.value < right.value;
}

static void rank(void *data, int64_t value, size_t count) {
  struct summary *summary = data;
  struct frequency frequency = {value, count};
  size_t at = summary->commonest_count;
  if (at < COMMONEST_LIMIT) summary->commonest_count++;
  for (; at > 0 && precedes(frequency, summary->commonest[at - 1]); at--)
    if (at < COMMONEST_LIMIT) summary->commonest[at] = summary->commonest[at - 1];
  if (at < COMMONEST_LIMIT) summary->commonest[at] = frequency;
}

const struct summary *summarise(struct arena *arena, const struct sample *sample,
                                bool shows_losing) {
  struct summary *summary = ARENA_NEW(arena, struct summary);
  summary->shows_losing = shows_losing;
  summary->largest = sample->items[0];
  for (size_t i = 0; i < sample->count; i++) {
    const struct row *row = &sample->items[i];
    if (row->value > summary->largest.value) summary->largest = *row;
    if (!shows_losing || row->value != 0) continue;
    if (summary->losing_count < LISTED_LOSING_LIMIT) summary->losing[summary->losing_count] = *row;
    summary->losing_count++;
  }
  sample_histogram(arena->context, sample, false, rank, summary);
  return summary;
}
