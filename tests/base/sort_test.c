#include "base/sort.h"

#include "base/order.h"
#include "support/random.h"
#include "support/run.h"

#include <stdlib.h>

enum { COUNT = 100003 };

static int compare_ints(const void *left, const void *right) {
  return THREE_WAY(*(const int *)left, *(const int *)right);
}

struct job {
  struct context context;
  int items[COUNT], expected[COUNT];
};

static void sort_items(void *data) {
  struct job *job = data;
  sort_polling(&job->context, job->items, COUNT, sizeof *job->items, compare_ints);
}

static void a_long_sort_agrees_with_qsort_and_can_be_interrupted(void **state) {
  (void)state;
  static struct job job;
  struct random random = {5};
  context_init(&job.context);
  for (size_t i = 0; i < COUNT; i++)
    job.items[i] = job.expected[i] = random_between(&random, 0, 9999);
  qsort(job.expected, COUNT, sizeof *job.expected, compare_ints);
  assert_int_equal(context_try(&job.context, sort_items, &job), STATUS_OK);
  assert_memory_equal(job.items, job.expected, sizeof job.items);
  job.context.requests = REQUEST_INTERRUPT;
  assert_int_equal(context_try(&job.context, sort_items, &job), STATUS_INTERRUPTED);
  assert_int_equal(job.context.memory_used, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_long_sort_agrees_with_qsort_and_can_be_interrupted)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
