/* Runs of cells and the mex, with vectors and without, against a plain array of flags. */
#include "support/random.h"
#include "support/run.h"

#include "native/runtime/marks.h"

#include <stdlib.h>

enum { CELLS = 1024, ROUNDS = 4000 };

struct sample {
  uint16_t cells[CELLS];
  unsigned cell_bits;
  struct cell_run runs[2];
  int strides[2];
  unsigned count;
  int steps;
};

static void fill_sample(struct random *random, struct sample *sample) {
  static const int ceilings[] = {3, 15, 31, 32, 63, 64, 127, 128, 300};
  static const int strides[] = {1, 1, -1, -1, 0, 3, -2};
  int ceiling = RANDOM_PICK(random, ceilings);
  sample->cell_bits = 0;
  for (int i = 0; i < CELLS; i++) {
    sample->cells[i] = (uint16_t)(CELL_SOLVED | random_between(random, 0, ceiling));
    sample->cell_bits |= sample->cells[i];
  }
  if (random_chance(random, 30))
    sample->cells[random_between(random, 0, CELLS - 1)] = (uint16_t)random_between(random, 0, 2);
  sample->count = (unsigned)random_between(random, 1, 2);
  sample->steps = random_between(random, MARK_BLOCK - 1, CELLS / 3 - 1);
  for (int i = 0; i < 2; i++) {
    int span = (sample->strides[i] = RANDOM_PICK(random, strides)) * sample->steps;
    int first = random_between(random, span < 0 ? -span : 0, CELLS - 1 - (span > 0 ? span : 0));
    sample->runs[i] = (struct cell_run){sample->cells + first, sample->cells + first + span};
  }
}

/* Gives the AND of the cells. */
static unsigned flag_nimbers(const struct sample *sample, bool *flags) {
  unsigned solved = CELL_SOLVED;
  for (int step = 0; step <= sample->steps; step++) {
    unsigned nimber = 0;
    for (unsigned i = 0; i < sample->count; i++) {
      solved &= sample->runs[i].first[step * sample->strides[i]];
      nimber ^= sample->runs[i].first[step * sample->strides[i]];
    }
    flags[nimber & CELL_NIMBER_MASK] = true;
  }
  return solved;
}

/* Stamping each mex in turn shows every mark, and not just the first gap. */
static void check_sample(struct marks *marks, const struct sample *sample) {
  bool flags[CELLS] = {false};
  unsigned solved = flag_nimbers(sample, flags);
  uint16_t stamp = marks_begin(marks);
  unsigned found = marks_add_runs(marks, sample->runs, sample->count, (uint64_t)sample->steps,
                                  sample->cell_bits);
  assert_int_equal(found & CELL_SOLVED, solved);
  for (unsigned nimber = 0; solved && nimber < MARK_BITS + 2 * MARK_BLOCK; nimber++) {
    if (flags[nimber]) continue;
    assert_int_equal(marks_mex(marks), nimber);
    marks->stamps[CELL_SOLVED + nimber] = stamp;
  }
}

static void check_rounds(bool vectors) {
  struct random random = {1};
  struct marks *marks = calloc(1, sizeof *marks);
  struct sample sample;
  marks->vectors = vectors;
  for (int round = 0; round < ROUNDS; round++) {
    fill_sample(&random, &sample);
    check_sample(marks, &sample);
  }
  free(marks);
}

static void runs_are_marked_without_vectors(void **state) {
  (void)state;
  check_rounds(false);
}

static void runs_are_marked_with_vectors(void **state) {
  (void)state;
  if (!marks_have_vectors()) skip();
  check_rounds(true);
}

static void old_marks_stay_forgotten_when_the_stamps_run_out(void **state) {
  (void)state;
  static struct marks marks;
  marks.stamps[CELL_SOLVED] = marks_begin(&marks);
  for (int round = 0; round < 2 * UINT16_MAX; round++) {
    marks_begin(&marks);
    assert_int_equal(marks_mex(&marks), 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(runs_are_marked_without_vectors),
      cmocka_unit_test(runs_are_marked_with_vectors),
      cmocka_unit_test(old_marks_stay_forgotten_when_the_stamps_run_out)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
