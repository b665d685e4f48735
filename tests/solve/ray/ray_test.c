/* The ray solver against the mex by its definition, whatever the order of the questions. */
#include "support/random.h"
#include "support/run.h"

#include "solve/ray/ray.h"

#include <stdlib.h>

enum { MOST_STEPS = 7, MOST_VALUES = 2048 };

struct board {
  struct ray_step steps[MOST_STEPS];
  size_t step_count;
  int64_t sides[RAY_AXES];
  uint32_t *values;
};

static int64_t board_size(const struct board *board) {
  return board->sides[0] * board->sides[1] * board->sides[2];
}

static void point_of(const struct board *board, int64_t cell, uint64_t point[RAY_AXES]) {
  for (size_t axis = RAY_AXES; axis-- > 0; cell /= board->sides[axis])
    point[axis] = (uint64_t)(cell % board->sides[axis]);
}

/* The cell one step on, or -1. */
static int64_t step_from(const struct board *board, int64_t cell, const struct ray_step *step) {
  uint64_t point[RAY_AXES];
  point_of(board, cell, point);
  int64_t next = 0;
  for (size_t axis = 0; axis < RAY_AXES; axis++) {
    if (point[axis] < step->takes[axis]) return -1;
    next = next * board->sides[axis] + (int64_t)(point[axis] - step->takes[axis]);
  }
  return next;
}

static void solve_plainly(struct board *board) {
  board->values = calloc((size_t)board_size(board), sizeof *board->values);
  for (int64_t cell = 0; cell < board_size(board); cell++) {
    bool seen[MOST_VALUES] = {false};
    for (const struct ray_step *step = board->steps; step < board->steps + board->step_count;
         step++)
      for (int64_t at = step_from(board, cell, step); at >= 0;
           at = step->repeats ? step_from(board, at, step) : -1)
        seen[board->values[at]] = true;
    while (seen[board->values[cell]]) board->values[cell]++;
  }
}

static void add_random_steps(struct board *board, struct random *random) {
  for (int left = random_between(random, 1, MOST_STEPS - 2); left--;) {
    struct ray_step *step = &board->steps[board->step_count];
    *step = (struct ray_step){.repeats = random_chance(random, 75)};
    for (size_t axis = board->sides[0] == 1; axis < RAY_AXES; axis++)
      step->takes[axis] = (uint32_t)random_between(random, 0, random_chance(random, 70) ? 1 : 3);
    board->step_count += step->takes[0] || step->takes[1] || step->takes[2];
  }
}

struct question {
  struct ray_solver *solver;
  uint64_t point[RAY_AXES];
  uint32_t answer;
};

static void ask(void *data) {
  struct question *question = data;
  question->answer = ray_value(question->solver, question->point);
}

/* Some questions are cut short by a failed allocation, and asked again. */
static void compare(struct board *board, struct random *random) {
  struct context context;
  context_init(&context);
  solve_plainly(board);
  struct question question = {.solver = ray_solver_new(&context, board->steps, board->step_count)};
  for (int64_t reach = 1; reach <= 2 * board_size(board); reach++) {
    int64_t cell = reach > board_size(board) ? reach - board_size(board) - 1
                                             : random_between(random, 0, (int)reach - 1);
    point_of(board, cell, question.point);
    context.allocations_until_fault = (size_t)random_between(random, 0, 3);
    enum status status = context_try(&context, ask, &question);
    context.allocations_until_fault = 0;
    if (status != STATUS_OK) ask(&question);
    assert_int_equal(question.answer, board->values[cell]);
  }
  ray_solver_free(question.solver);
  assert_int_equal(context.memory_used, 0);
  free(board->values);
}

static void random_steps_on_small_boards(void **state) {
  (void)state;
  struct random random = {1};
  for (int round = 0; round < 100; round++) {
    struct board board = {.sides = {round % 2 ? 1 : 6, round % 2 ? 20 : 7, round % 2 ? 25 : 8}};
    add_random_steps(&board, &random);
    compare(&board, &random);
  }
}

static void values_that_span_many_blocks(void **state) {
  (void)state;
  struct random random = {2};
  for (int round = 0; round < 4; round++) {
    struct board board = {.steps = {{{0, 1, 0}, true}, {{0, 0, 1}, true}},
                          .step_count = 2,
                          .sides = {1, round % 2 ? 5 : 900, round % 2 ? 900 : 5}};
    add_random_steps(&board, &random);
    compare(&board, &random);
  }
}

static void two_heaps_of_nim_give_their_xor(void **state) {
  (void)state;
  static const struct ray_step steps[] = {{{0, 1, 0}, true}, {{0, 0, 1}, true}};
  static const uint64_t points[][RAY_AXES] = {
      {0, 1, 9}, {0, 2, 70001}, {0, 1, 65535}, {0, 513, 600}};
  struct context context;
  context_init(&context);
  struct ray_solver *solver = ray_solver_new(&context, steps, COUNT_OF(steps));
  for (size_t i = 0; i < COUNT_OF(points); i++)
    assert_int_equal(ray_value(solver, points[i]), points[i][1] ^ points[i][2]);
  assert_false(ray_fits(solver, (const uint64_t[]){0, 1 << 20, 1 << 20}));
  ray_solver_free(solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_steps_on_small_boards),
      cmocka_unit_test(values_that_span_many_blocks),
      cmocka_unit_test(two_heaps_of_nim_give_their_xor),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
