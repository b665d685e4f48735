/* Probes should tell formulas apart and hold no exception. So they avoid the smallest rows and the
   edges of the range, and half of them have a value other than the commonest: in Wythoff's game
   rows drawn blindly would nearly all be wins. */
#include "pattern/probes.h"

#include "base/map.h"
#include "base/order.h"

#include <stdlib.h>

enum {
  FEWEST_PROBES = 24, /* rather than have fewer, take rows that may be exceptions */
  FEWEST_UNUSUAL = 6,
  SHORTEST_RUN = 6,
  NARROWEST_WITH_EDGE = 5
};

struct choice {
  const struct row *row;
  uint64_t rank; /* the lower the better */
};

#define LIKELY_EXCEPTION (UINT64_C(1) << 63)

static int compare_choices(const void *left, const void *right) {
  uint64_t first = ((const struct choice *)left)->rank;
  uint64_t second = ((const struct choice *)right)->rank;
  return THREE_WAY(first, second);
}

/* By the vote of Boyer and Moore: the value of most rows, if any value is. */
static int64_t usual_value(const struct sample *sample) {
  int64_t value = 0;
  size_t margin = 0;
  for (size_t i = 0; i < sample->fitted; i++) {
    if (margin == 0) value = sample->items[i].value;
    margin = sample->items[i].value == value ? margin + 1 : margin - 1;
  }
  return value;
}

static bool is_on_edge(const struct sample *sample, const struct row *row) {
  for (size_t i = 0; i < sample->variable_count; i++)
    if (row->variables[i] == sample->least[i] &&
        (uint64_t)sample->most[i] - (uint64_t)sample->least[i] >= NARROWEST_WITH_EDGE)
      return true;
  return false;
}

static bool is_on_diagonal(const struct sample *sample, const struct row *row) {
  for (size_t i = 0; i < sample->variable_count; i++)
    for (size_t j = 0; j < i; j++)
      if (row->variables[i] == row->variables[j]) return true;
  return false;
}

/* Whether one run of equal values ends just before the row, and another starts with it. */
static bool starts_step(const struct sample *sample, size_t index) {
  if (index < SHORTEST_RUN || index + SHORTEST_RUN > sample->fitted) return false;
  const struct row *row = &sample->items[index];
  for (ptrdiff_t i = 1; i < SHORTEST_RUN; i++)
    if (row[i].value != row->value || row[-1 - i].value != row[-1].value) return false;
  return row->value != row[-1].value;
}

/* The rows on both sides of a step come first, since a table of long runs says all it has to say
   there. Likely exceptions come last, the larger before the smaller. The others are shuffled. */
static uint64_t rank_row(const struct sample *sample, size_t index, struct round round) {
  const struct row *row = &sample->items[index];
  if (sample->variable_count == 1 && (starts_step(sample, index) || starts_step(sample, index + 1)))
    return index;
  if (index < sample->count / round.skipped_part || is_on_edge(sample, row) ||
      (round.skips_diagonals && is_on_diagonal(sample, row)))
    return ~(uint64_t)index;
  uint64_t seed = hash_word(round.capacity + round.skipped_part);
  return (hash_word(seed + index) >> 33 << 32) + index;
}

static struct choice *rank_rows(struct arena *arena, const struct sample *sample,
                                struct round round) {
  struct choice *choices = arena_allocate(arena, sample->fitted, sizeof *choices);
  for (size_t i = 0; i < sample->fitted; i++)
    choices[i] = (struct choice){&sample->items[i], rank_row(sample, i, round)};
  qsort(choices, sample->fitted, sizeof *choices, compare_choices);
  return choices;
}

/* Takes the next choice, from `*at` on, whose value is or is not the usual one. */
static bool take(struct bank *bank, struct choice *choices, size_t *at, int64_t usual, bool unusual,
                 bool too_few) {
  for (; *at < bank->sample->fitted && bank->probe_count < PROBE_LIMIT; ++*at) {
    const struct choice *choice = &choices[*at];
    if ((choice->row->value != usual) != unusual) continue;
    if ((choice->rank & LIKELY_EXCEPTION) && !too_few) return false;
    bank->all |= UINT64_C(1) << bank->probe_count;
    bank->target[bank->probe_count] = choice->row->value;
    bank->probes[bank->probe_count++] = choice->row;
    ++*at;
    return true;
  }
  return false;
}

void probes_choose(struct arena *arena, struct bank *bank, struct round round) {
  const struct sample *sample = bank->sample;
  struct choice *choices = rank_rows(arena, sample, round);
  int64_t usual = usual_value(sample);
  size_t fewest = sample->fitted * 3 / 4 < FEWEST_PROBES ? sample->fitted * 3 / 4 : FEWEST_PROBES;
  size_t next_unusual = 0, next_usual = 0, unusual_count = 0;
  for (bool more = true; more;) {
    bool too_few = bank->probe_count <= fewest;
    more = take(bank, choices, &next_unusual, usual, true, unusual_count < FEWEST_UNUSUAL);
    unusual_count += more;
    more |= take(bank, choices, &next_usual, usual, false, false);
    if (more || !too_few) continue;
    more = take(bank, choices, &next_unusual, usual, true, true);
    more |= take(bank, choices, &next_usual, usual, false, true);
  }
}
