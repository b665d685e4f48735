/* The library as a client meets it: through gamec.h alone. */
#include "api/gamec.h"
#include "cli/expect.h"
#include "support/folder.h"

#include <errno.h>
#include <stdio.h>

#define COINS "game coins(n) { move \"take {k}\" to coins(n - k) for k in {1, 3, 4} }\n"

struct page {
  char text[4096];
  size_t length;
};

static int write_page(void *data, const char *bytes, size_t length) {
  struct page *page = data;
  if (length >= sizeof page->text - page->length) return ENOSPC;
  memcpy(page->text + page->length, bytes, length);
  page->text[page->length += length] = '\0';
  return 0;
}

static struct gamec_workspace *workspace;
static struct page page;
static const struct gamec_sink sink = {.write = write_page, .data = &page};

static int open_workspace(void **state) {
  (void)state;
  page = (struct page){0};
  workspace = gamec_open();
  return !workspace || gamec_load_classics(workspace);
}

static int close_workspace(void **state) {
  (void)state;
  gamec_close(workspace);
  return 0;
}

static const struct gamec_query *compile(enum gamec_verb verb, const char *text) {
  const struct gamec_query *query;
  assert_int_equal(gamec_compile(workspace, verb, "query", text, &query), GAMEC_OK);
  return query;
}

static enum gamec_status run(const struct gamec_query *query, enum gamec_format format) {
  page = (struct page){0};
  return gamec_run(workspace, query, &(struct gamec_report){sink, format, .most_moves = 1});
}

static void expect_printed(const char *text, const char *output) {
  assert_int_equal(run(compile(GAMEC_PRINT, text), GAMEC_TEXT), GAMEC_OK);
  assert_string_equal(page.text, output);
}

static struct gamec_diagnostic expect_cause(const char *mention) {
  struct gamec_diagnostic error;
  assert_true(gamec_error(workspace, 0, &error));
  expect_mention(error.message, mention);
  return error;
}

static void configure(struct gamec_settings settings) {
  assert_int_equal(gamec_configure(workspace, &settings), GAMEC_OK);
}

TEST(a_text_gives_its_queries_in_order) {
  assert_int_equal(
      gamec_load_text(workspace, "t", COINS "solve coins(8)\ntable coins(n) for n in 0..1"),
      GAMEC_OK);
  assert_int_equal(run(gamec_loaded_query(workspace, 0), GAMEC_TEXT), GAMEC_OK);
  assert_string_equal(
      page.text,
      "coins(8) = *1: the first player wins\nwinning move:\n  take 1: coins(8) -> coins(7)\n");
  for (int again = 0; again < 2; again++) {
    assert_int_equal(run(gamec_loaded_query(workspace, 1), GAMEC_CSV), GAMEC_OK);
    assert_string_equal(page.text, "n,coins(n)\n0,0\n1,1\n");
  }
  assert_null(gamec_loaded_query(workspace, 2));
}

TEST(a_file_takes_overrides) {
  put_file("n.game", "let N = 1");
  assert_int_equal(gamec_load_file(workspace, "n.game", &(struct gamec_override){"N", "6 * 7"}, 1),
                   GAMEC_OK);
  expect_printed("N", "42\n");
  expect_mention(gamec_loaded_file(workspace, 0), "/n.game");
  assert_int_equal(gamec_load_file(workspace, "none.game", NULL, 0), GAMEC_ERROR);
  assert_null(expect_cause("none.game").file);
}

static bool note_solution(void *data, const struct gamec_solution *solution) {
  const struct gamec_moves *moves = &solution->winning_moves;
  fprintf(data, "%s %c %d %d", solution->position, "PND"[solution->outcome], solution -> has_value,
          (int)solution -> value);
  for (const struct gamec_move *move = moves->items; move < moves->items + moves->count; move++)
    fprintf(data, " [%zu %s %s %s]", move->component, move->label, move->from, move->to);
  fputs(moves->more ? " more;" : ";", data);
  return solution->value != 3;
}

TEST(solutions_come_as_data_until_the_visitor_stops) {
  FILE *notes = fmemopen(page.text, sizeof page.text, "w");
  assert_int_equal(gamec_solve(workspace, compile(GAMEC_SOLVE, "*1 + nim(n) for n in 1..1e18"), 1,
                               note_solution, notes),
                   GAMEC_OK);
  assert_int_equal(
      gamec_solve(workspace, compile(GAMEC_SOLVE, "misere nim(2)"), 0, note_solution, notes),
      GAMEC_OK);
  fclose(notes);
  assert_string_equal(
      page.text, "*1 + nim(1) P 1 0;*1 + nim(2) N 1 3 [1 take 1 nim(2) nim(1)];nim(2) N 0 0 more;");
}

static bool note_row(void *data, const struct gamec_cell *cells, size_t count) {
  for (const struct gamec_cell *cell = cells; cell < cells + count; cell++)
    fprintf(data, "%s=%s/%d%s ", cell->column, cell->text, cell->is_number ? (int)cell->number : -1,
            cell->losing ? "!" : "");
  return true;
}

TEST(rows_come_as_data) {
  assert_int_equal(gamec_load_text(workspace, "t", RING), GAMEC_OK);
  FILE *notes = fmemopen(page.text, sizeof page.text, "w");
  assert_int_equal(
      gamec_rows(workspace, compile(GAMEC_TABLE, "ring(n), [n] for n in 0..1"), note_row, notes),
      GAMEC_OK);
  assert_int_equal(gamec_rows(workspace, compile(GAMEC_PRINT, "1"), note_row, notes), GAMEC_ERROR);
  fclose(notes);
  expect_cause("'table'");
  assert_string_equal(page.text, "n=0/0 ring(n)=0/0! [n]=[0]/-1 n=1/1 ring(n)=∞(0)/-1 [n]=[1]/-1 ");
}

TEST(a_failed_load_has_a_place_and_changes_nothing) {
  assert_int_equal(gamec_load_text(workspace, "t", "def nim(n) = 7\nlet 堆 = nmi(1)"), GAMEC_ERROR);
  struct gamec_diagnostic error = expect_cause("nmi");
  assert_string_equal(error.file, "t");
  assert_memory_equal(&error.start, (&(struct gamec_place){2, 9, 25}), sizeof error.start);
  assert_memory_equal(&error.end, (&(struct gamec_place){2, 12, 28}), sizeof error.end);
  assert_true(gamec_write_diagnostic(&sink, GAMEC_TEXT, &error));
  expect_in_order(page.text, WORDS("t:2:9: error: ", "^~~ did you mean 'nim'"));
  assert_false(gamec_error(workspace, 1, &error));
  expect_printed("nim(2)", "nim(2)\n");
  assert_false(gamec_error(workspace, 0, &error));
}

TEST(results_before_a_failure_reach_the_sink) {
  assert_int_equal(run(compile(GAMEC_PRINT, "6 / n for n in -1..0"), GAMEC_TEXT), GAMEC_ERROR);
  assert_string_equal(page.text, "-6\n");
  assert_string_equal(expect_cause("division by zero").notes, "with n = 0\n");
  assert_int_equal(run(compile(GAMEC_ASSERT, "1 > 2"), GAMEC_JSON), GAMEC_ASSERTION);
  expect_mention(page.text, "\"holds\": false");
}

TEST(a_sink_that_refuses_ends_the_query) {
  assert_int_equal(run(compile(GAMEC_PRINT, "n for n in 0..1e18"), GAMEC_TEXT), GAMEC_ERROR);
  expect_cause("cannot write to the sink: No space");
  expect_printed("1", "1\n");
}

static void reenter(void *status, const struct gamec_diagnostic *warning) {
  gamec_write_diagnostic(&sink, GAMEC_TEXT, warning);
  *(enum gamec_status *)status = gamec_load_text(workspace, "inner", "let X =");
}

TEST(a_callback_gets_warnings_and_cannot_reenter) {
  enum gamec_status inner = GAMEC_OK;
  configure((struct gamec_settings){.on_warning = reenter, .listener = &inner});
  assert_int_equal(gamec_load_text(workspace, "t", "let X = 10 ^ 9"), GAMEC_OK);
  assert_int_equal(inner, GAMEC_BUSY);
  expect_in_order(page.text, WORDS("t:1:", "warning: "));
}

static enum gamec_status fail_and_go_on(void *steps) {
  *(int *)steps += gamec_load_text(workspace, "t", "let X =") == GAMEC_ERROR;
  *(int *)steps += gamec_load_text(workspace, "t", "let X = 1") == GAMEC_OK;
  return gamec_load_text(workspace, "t", "let Y = nothing");
}

TEST(no_failure_jumps_over_the_body_of_a_call) {
  int steps = 0;
  assert_int_equal(gamec_call(workspace, fail_and_go_on, &steps), GAMEC_ERROR);
  assert_int_equal(steps, 2);
  expect_cause("nothing");
}

TEST(input_is_only_what_was_given) {
  assert_int_equal(run(compile(GAMEC_PRINT, "input()"), GAMEC_TEXT), GAMEC_ERROR);
  expect_cause("nothing to read");
  configure((struct gamec_settings){.input_text = "3\r\n4"});
  expect_printed("input()", "[\"3\", \"4\"]\n");
}

TEST(a_workspace_outlives_its_limits) {
  const struct gamec_query *search = compile(GAMEC_SOLVE, "cram(grid(9, 9))");
  configure((struct gamec_settings){.memory_limit = 4 << 20, .native = GAMEC_NATIVE_NEVER});
  assert_int_equal(run(compile(GAMEC_PRINT, "[n * n for n in 0..1e7]"), GAMEC_TEXT), GAMEC_LIMIT);
  expect_cause("memory limit");
  assert_true(gamec_memory(workspace).peak <= 4 << 20);
  configure((struct gamec_settings){.native = GAMEC_NATIVE_NEVER});
  assert_int_equal(gamec_start_clock(workspace, 0.02), GAMEC_OK);
  assert_int_equal(run(search, GAMEC_TEXT), GAMEC_LIMIT);
  expect_cause("time limit of 0.02 s");
  assert_int_equal(gamec_stop_due(workspace), GAMEC_LIMIT);
  assert_int_equal(gamec_write_stats(workspace, &sink), GAMEC_OK);
  gamec_stop_clock(workspace);
  expect_printed("sg(kayles(11))", "6\n");
}

static void cancel_on_progress(void *unused, const struct gamec_progress *progress) {
  (void)unused, (void)progress;
  gamec_cancel(workspace);
}

TEST(progress_is_reported_while_the_clock_runs) {
  configure((struct gamec_settings){.on_progress = cancel_on_progress});
  assert_int_equal(gamec_start_clock(workspace, 100), GAMEC_OK);
  assert_int_equal(gamec_load_text(workspace, "t", ENDLESS_QUERY), GAMEC_OK);
  assert_int_equal(run(gamec_loaded_query(workspace, 0), GAMEC_TEXT), GAMEC_CANCELLED);
}

TEST(a_match_takes_only_the_moves_that_it_gave) {
  struct gamec_match *match;
  struct gamec_moves moves;
  struct gamec_standing standing;
  assert_int_equal(gamec_start_match(workspace, compile(GAMEC_SOLVE, "nim(3) + nim(1)"), &match),
                   GAMEC_OK);
  assert_int_equal(gamec_undo_move(match), GAMEC_ERROR);
  assert_int_equal(gamec_best_move(match, &moves), GAMEC_OK);
  assert_string_equal(moves.items->caption, "take 2: nim(3) -> nim(1)");
  struct gamec_move copy = *moves.items;
  assert_int_equal(gamec_make_move(match, &copy), GAMEC_ERROR);
  assert_int_equal(gamec_make_move(match, moves.items), GAMEC_OK);
  assert_int_equal(gamec_forget(workspace), GAMEC_OK);
  assert_int_equal(gamec_standing(match, &standing), GAMEC_OK);
  assert_int_equal(standing.outcome, GAMEC_LOSS);
  assert_int_equal(gamec_undo_move(match), GAMEC_OK);
  assert_int_equal(gamec_list_moves(match, GAMEC_EVERY_COMPONENT, 1, &moves), GAMEC_OK);
  assert_int_equal(moves.count, 3);
  gamec_end_match(match);
}

#define IN_WORKSPACE(test) cmocka_unit_test_setup_teardown(test, open_workspace, close_workspace)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_WORKSPACE(a_text_gives_its_queries_in_order),
      IN_WORKSPACE(a_file_takes_overrides),
      IN_WORKSPACE(solutions_come_as_data_until_the_visitor_stops),
      IN_WORKSPACE(rows_come_as_data),
      IN_WORKSPACE(a_failed_load_has_a_place_and_changes_nothing),
      IN_WORKSPACE(results_before_a_failure_reach_the_sink),
      IN_WORKSPACE(a_sink_that_refuses_ends_the_query),
      IN_WORKSPACE(a_callback_gets_warnings_and_cannot_reenter),
      IN_WORKSPACE(no_failure_jumps_over_the_body_of_a_call),
      IN_WORKSPACE(input_is_only_what_was_given),
      IN_WORKSPACE(a_workspace_outlives_its_limits),
      IN_WORKSPACE(progress_is_reported_while_the_clock_runs),
      IN_WORKSPACE(a_match_takes_only_the_moves_that_it_gave),
  };
  return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
