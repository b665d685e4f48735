#include "pattern/tables.h"

#include "pattern/domain.h"

struct setting plain_setting(size_t variable_count, int64_t least) {
  struct range range = contest_range(least, least);
  return (struct setting){
      variable_count, {"a", "b", "c"}, .domain.variables = {range, range, range}};
}

struct row *box_of_rows(struct arena *arena, size_t variable_count, int64_t least, int64_t most,
                        size_t *count) {
  size_t side = (size_t)(most - least + 1);
  *count = 1;
  for (size_t i = 0; i < variable_count; i++) *count *= side;
  struct row *rows = arena_allocate(arena, *count, sizeof *rows);
  for (size_t i = 0; i < *count; i++)
    for (size_t v = variable_count, rest = i; v-- > 0; rest /= side)
      rows[i].variables[v] = least + (int64_t)(rest % side);
  return rows;
}

const struct formula *random_formula(struct arena *arena, struct random *random,
                                     const enum operation *operations, size_t operation_count,
                                     size_t variable_count, int size) {
  static const int64_t primes[] = {2, 3, 5, 7, 13, 31};
  if (size == 0) return formula_variable(arena, random_word(random) % variable_count);
  enum operation operation = operations[random_word(random) % operation_count];
  bool unary = operators[operation].arity == 1,
       based = operator_has(operation, TRAIT_CONSTANT_RIGHT);
  int right_size = unary || based ? 0 : random_between(random, 0, size - 1);
  const struct formula *left = random_formula(arena, random, operations, operation_count,
                                              variable_count, size - 1 - right_size);
  const struct formula *right = NULL;
  if (based)
    right = formula_constant(arena, RANDOM_PICK(random, primes), false);
  else if (!unary && right_size == 0 && random_chance(random, 50))
    right = formula_constant(arena, random_between(random, 1, 9), false);
  else if (!unary)
    right = random_formula(arena, random, operations, operation_count, variable_count, right_size);
  struct formula node = formula_node(operation, left, right);
  return arena_copy(arena, &node, 1, sizeof node);
}

struct job {
  struct arena arena;
  void (*body)(struct arena *arena, void *data);
  void *data;
};

static void run_job(void *data) {
  struct job *job = data;
  job->body(&job->arena, job->data);
}

void with_arena(void (*body)(struct arena *arena, void *data), void *data) {
  struct context context;
  context_init(&context);
  struct job job = {{.context = &context}, body, data};
  enum status status = context_try(&context, run_job, &job);
  arena_free(&job.arena);
  if (status != STATUS_OK) fail_msg("%s", context.diagnostic.message);
  assert_int_equal(context.memory_used, 0);
}
