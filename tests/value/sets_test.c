/* Sets that are words, against the same sets moved out of a word's reach and so listed. */
#include "value/compare.h"
#include "value/fixture.h"
#include "value/sets/images.h"
#include "value/sets/set.h"

enum { ROUNDS = 2500, FAR = 600 };

static const struct type *const type_grids = LIST_OF(&type_grid);
static const struct type *const type_integers = SET_OF(&type_int);
static const struct type *const type_parts = LIST_OF(SET_OF(&type_int));

static primitive_function *const portable[] = {
#define PRIMITIVE(name, function) function,
#include "value/builtins/primitives.def"
#undef PRIMITIVE
};

/* Every integer in the value, plus `distance`. */
static value moved(struct runtime *runtime, const struct type *type, value word, value distance) {
  if (type->kind == TYPE_INT) return word + distance;
  const struct list *old = type->kind == TYPE_SET ? set_elements(runtime, word) : as_list(word);
  struct list *list = list_new(runtime, old->length);
  for (int64_t i = 0; i < old->length; i++)
    list->items[i] = moved(runtime, type_item(type, i), old->items[i], distance);
  if (type->kind == TYPE_SET) return set_of(runtime, type->parts[0], list->items, list->length);
  return from_pointer(list);
}

/* `value_equal` also checks that what can be a word is one. */
static void assert_same(struct runtime *runtime, const struct type *type, value left, value right) {
  if (value_equal(runtime, type, left, right) &&
      !value_compare(runtime->context, type, left, right))
    return;
  fail_msg("%s is not %s", shown(runtime, type, left), shown(runtime, type, right));
}

/* Calls both the portable form and the one for this processor, which must agree. */
static value call(struct runtime *runtime, enum primitive primitive, const struct type *result,
                  const struct type *operand, value first, value second) {
  struct signature signature = {result, 2, TYPES(operand, operand)};
  value arguments[] = {first, second};
  value answer = portable[primitive](runtime, &signature, arguments);
  assert_same(runtime, result, answer, primitive_select(primitive)(runtime, &signature, arguments));
  return answer;
}

static void check_moving_commutes(struct runtime *runtime, enum primitive primitive,
                                  const struct type *result, const struct type *operand,
                                  value first, value second) {
  value near = call(runtime, primitive, result, operand, first, second);
  value far = call(runtime, primitive, result, operand, moved(runtime, operand, first, -FAR),
                   moved(runtime, operand, second, -FAR));
  assert_same(runtime, result, near,
              type_is_scalar(result) ? far : moved(runtime, result, far, FAR));
}

/* An intersection keeps its stride, which is then often wider than it need be. */
static value loose_grid(struct runtime *runtime, struct random *random) {
  value grid = random_grid(runtime, random);
  if (random_chance(random, 60)) return grid;
  return set_combine(runtime, &type_cell, SET_INTERSECTION, grid, random_grid(runtime, random));
}

static value random_integers(struct runtime *runtime, struct random *random, int bound) {
  int percent = random_between(random, 0, 100);
  struct builder builder = builder_start(runtime);
  for (int number = 0; number < bound; number++)
    if (random_chance(random, percent)) builder_push_word(runtime, number);
  return builder_finish_set(runtime, &builder, &type_int);
}

/* Often just past where one form of a set ends. */
static int random_bound(struct random *random) {
  static const int edges[] = {SET_BITS, ROW_BITS, 2 * ROW_BITS, WIDE_INTEGER_ROWS * ROW_BITS};
  int edge = edges[random_between(random, 0, COUNT_OF(edges) - 1)];
  return random_between(random, random_chance(random, 50) ? 1 : edge, edge + 2);
}

static void check_membership(struct runtime *runtime, const struct type *type, value left,
                             value right) {
  static const enum set_operation operations[] = {SET_UNION, SET_INTERSECTION, SET_DIFFERENCE,
                                                  SET_SYMMETRIC_DIFFERENCE};
  const struct type *element = type->parts[0];
  value results[COUNT_OF(operations)];
  for (size_t i = 0; i < COUNT_OF(operations); i++)
    results[i] = set_combine(runtime, element, operations[i], left, right);
  assert_same(runtime, type, results[2],
              set_without(runtime, element, left, set_elements(runtime, right)));
  assert_int_equal(set_size(results[0]) + set_size(results[1]), set_size(left) + set_size(right));
  value item;
  for (struct set_cursor cursor = set_cursor(results[0]); set_next(&cursor, &item);) {
    bool a = set_contains(runtime->context, element, left, item);
    bool b = set_contains(runtime->context, element, right, item);
    const bool expected[] = {a || b, a && b, a && !b, a != b};
    for (size_t i = 0; i < COUNT_OF(operations); i++)
      assert_int_equal(set_contains(runtime->context, element, results[i], item), expected[i]);
  }
}

static void check_algebra(struct runtime *runtime, const struct type *type, value left,
                          value right) {
  check_membership(runtime, type, left, right);
  for (enum primitive p = PRIMITIVE_UNION; p <= PRIMITIVE_SYMMETRIC_DIFFERENCE; p++)
    check_moving_commutes(runtime, p, type, type, left, right);
  value common = set_combine(runtime, type->parts[0], SET_INTERSECTION, left, right);
  static const enum primitive tests[] = {PRIMITIVE_SUBSET, PRIMITIVE_PROPER_SUBSET, PRIMITIVE_EQUAL,
                                         PRIMITIVE_COMPARE};
  for (size_t i = 0; i < COUNT_OF(tests); i++) {
    check_moving_commutes(runtime, tests[i], &type_int, type, left, right);
    check_moving_commutes(runtime, tests[i], &type_int, type, common, right);
  }
}

static void grid_algebra(void **state) {
  struct random random = {1};
  for (int round = 0; round < ROUNDS; round++) {
    value left = loose_grid(*state, &random);
    check_algebra(*state, &type_grid, left, loose_grid(*state, &random));
  }
}

static void integer_algebra(void **state) {
  struct random random = {2};
  for (int round = 0; round < ROUNDS / 4; round++) {
    value left = random_integers(*state, &random, random_bound(&random));
    check_algebra(*state, type_integers, left,
                  random_integers(*state, &random, random_bound(&random)));
  }
}

static void shape_is_the_least_image(void **state) {
  struct runtime *runtime = *state;
  struct random random = {3};
  for (int round = 0; round < 3 * ROUNDS; round++) {
    value *mark = runtime_mark(runtime);
    value grid = loose_grid(runtime, &random);
    value images[SYMMETRY_COUNT];
    for (unsigned i = 0; i < SYMMETRY_COUNT; i++) images[i] = grid_image(runtime, grid, i);
    assert_same(runtime, &type_grid, images[0],
                call(runtime, PRIMITIVE_ALIGNED, &type_grid, &type_grid, grid, 0));
    values_sort(runtime, &type_grid, images, SYMMETRY_COUNT);
    assert_same(runtime, &type_grid, images[0],
                call(runtime, PRIMITIVE_SHAPE, &type_grid, &type_grid, grid, 0));
    assert_same(runtime, &type_grid, images[0],
                least_image(runtime, moved(runtime, &type_grid, grid, -FAR)));
    runtime_release(runtime, mark);
  }
}

static void grid_components(void **state) {
  struct random random = {4};
  for (int round = 0; round < ROUNDS; round++)
    check_moving_commutes(*state, PRIMITIVE_GRID_COMPONENTS, type_grids, &type_grid,
                          loose_grid(*state, &random), SET_EMPTY);
}

static void placements(void **state) {
  struct runtime *runtime = *state;
  struct random random = {5};
  for (int round = 0; round < ROUNDS; round++) {
    value cells[4];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
      value row = random_between(&random, 0, 2);
      cells[i] = list_of(runtime, (value[]){row, random_between(&random, 0, 3)}, 2);
    }
    value piece = set_of(runtime, &type_cell, cells, random_between(&random, 1, COUNT_OF(cells)));
    value grid = loose_grid(runtime, &random);
    check_moving_commutes(runtime, PRIMITIVE_PLACEMENTS, type_grids, &type_grid, piece, grid);
  }
}

/* The far graph is the near one after FAR vertices with no edges. Edges run one way. */
static void graph_components(void **state) {
  struct runtime *runtime = *state;
  const struct type *type_adjacency = LIST_OF(LIST_OF(&type_int));
  struct random random = {6};
  for (int round = 0; round < ROUNDS / 4; round++) {
    int count = random_bound(&random);
    struct list *edges = list_new(runtime, random_between(&random, 0, 2 * count));
    for (int64_t i = 0; i < edges->length; i++) {
      value source = random_between(&random, 0, count - 1);
      edges->items[i] =
          list_of(runtime, (value[]){source, random_between(&random, 0, count - 1)}, 2);
    }
    value near = primitive_adjacency(runtime, NULL, (value[]){count, from_pointer(edges)});
    if (round % 2) near = value_keep(runtime, type_adjacency, near);
    value far_edges = moved(runtime, LIST_OF(&type_cell), from_pointer(edges), FAR);
    value far = primitive_adjacency(runtime, NULL, (value[]){count + FAR, far_edges});
    for (int repeat = 0; repeat < 3; repeat++) {
      value vertices = random_integers(runtime, &random, count);
      value far_vertices = moved(runtime, type_integers, vertices, FAR);
      value parts = primitive_graph_components(runtime, NULL, (value[]){vertices, near});
      assert_same(runtime, type_parts, moved(runtime, type_parts, parts, FAR),
                  primitive_graph_components(runtime, NULL, (value[]){far_vertices, far}));
    }
  }
}

static void boards_of_sixty_cells_are_words(void **state) {
  for (value rows = 1; rows <= 62; rows++)
    for (value columns = 1; columns <= 62; columns++) {
      value grid = primitive_grid(*state, NULL, (value[]){rows, columns});
      assert_int_equal(set_is_listed(grid), rows * columns > 60);
      assert_int_equal(set_size(grid), rows * columns);
      value corner = list_of(*state, (value[]){rows - 1, columns - 1}, 2);
      assert_true(set_contains(NULL, &type_cell, grid, corner));
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {RUNTIME_TEST(grid_algebra),
                                     RUNTIME_TEST(integer_algebra),
                                     RUNTIME_TEST(shape_is_the_least_image),
                                     RUNTIME_TEST(grid_components),
                                     RUNTIME_TEST(placements),
                                     RUNTIME_TEST(graph_components),
                                     RUNTIME_TEST(boards_of_sixty_cells_are_words)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
