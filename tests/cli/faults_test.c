/* Failing allocations, failing writes and signals. */
#include "cli/child.h"
#include "support/folder.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANY_LINES WORDS("print", "-e", "n for n in 0..1e18")

TEST(any_allocation_may_fail) {
  const char *source = "game g(n) { move \"to {k}\" to g(k) for k in 0..<n }\n"
                       "solve g(3) + *1\nprint [\"a\"], g(1)\ntable g(a), \"{a}\" for a in 0..3\n"
                       "table \"{b}\" for a in 0..1 for b in 0..1\nassert [n] == [0] for n in 0..1";
  expect_faults_survived(source, WORDS("solve", "-", "--stats"), 1);
  expect_faults_survived(source, WORDS("solve", "-", "--json", "--engine", "plain"), 1);
  expect_faults_survived(source, WORDS("solve", "-", "--format", "c", "--engine", "plain"), 1);
  expect_faults_survived(source, WORDS("explain", "-", "-e", "g(3) + g(1)", "--engine", "plain"),
                         0);
  put_file("g.game", source);
  expect_faults_survived("y\nwhy\nto 2\nundo\nhint\n1\n",
                         WORDS("play", "g.game", "-e", "g(3) + *2"), 0);
  expect_faults_survived("", WORDS("graph", "-e", "cram(grid(1, 2))", "--engine", "plain"), 0);
  expect_faults_survived("f(1)\ndef f(n) = n\n:help f\n:list\nlet K = 1 / 0\nlet L = K\nL\n",
                         WORDS("g.game"), 0);
}

TEST(a_closed_pipe_ends_the_run) {
  int ends[2];
  assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
  close(ends[0]);
  struct child *child = child_on_pipes(MANY_LINES, ends[1]);
  close(ends[1]);
  child_expect(child, "error: cannot write to standard output");
  child_expect_exit(child, 2);
}

TEST(a_full_disk_is_an_error_however_little_is_written) {
  int full = open("/dev/full", O_WRONLY);
  if (full < 0) skip();
  const char *const *commands[] = {MANY_LINES, WORDS("solve", "-e", "*1"), WORDS("--version"),
                                   WORDS("table", "-e", "n for n in 0..1e18"), WORDS("repl")};
  for (size_t at = 0; at < sizeof commands / sizeof *commands; at++) {
    struct child *child = child_on_pipes(commands[at], full);
    if (!strcmp(commands[at][0], "repl")) child_type(child, "1\n");
    child_expect(child, "No space left");
    child_expect_exit(child, 2);
  }
  close(full);
}

TEST(a_failed_save_keeps_the_old_file) {
  struct rlimit usual;
  put_file("kept.game", "let OLD = 1\n");
  getrlimit(RLIMIT_FSIZE, &usual);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
  struct child *child = child_on_pipes(WORDS("repl"), -1);
  setrlimit(RLIMIT_FSIZE, &usual);
  child_type(child, "let NEW = 1\n:save kept.game\ny\n:quit\n");
  child_expect(child, "cannot write to kept.game");
  child_expect_exit(child, 0);
  expect_file("kept.game", "OLD");
  glob_t drafts;
  assert_int_equal(glob(".gamec*", 0, NULL, &drafts), GLOB_NOMATCH);
  globfree(&drafts);
}

TEST(signals_stop_a_search_after_the_results_so_far) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  put_file("slow.game", "import classics\nprint 111 * 3\nsolve cram(grid(9, 9))\n");
  for (size_t at = 0; at < sizeof signals / sizeof *signals; at++) {
    struct child *child = child_on_pipes(WORDS("solve", "slow.game"), -1);
    child_expect(child, "333\n");
    kill(child->process, signals[at]);
    child_expect(child, "error: interrupted");
    child_expect_death(child, signals[at]);
  }
}

TEST(the_timeout_holds_while_a_read_or_a_write_is_blocked) {
  struct child *child = child_on_pipes(WORDS("print", "-e", "input()", "--timeout", "0.1"), -1);
  child_expect(child, "--timeout");
  child_expect_exit(child, 3);
  int ends[2];
  assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
  child = child_on_pipes(WORDS("table", "-e", "n for n in 0..1e18", "--timeout", "0.1"), ends[1]);
  child_expect(child, "--timeout");
  child_expect_exit(child, 3);
  close(ends[0]);
  close(ends[1]);
}

TEST(the_timeout_holds_while_a_named_pipe_has_no_reader_or_is_full) {
  const char *const *words = WORDS("graph", "-e", "nim(200)", "-o", "pipe", "--timeout", "0.3");
  assert_int_equal(mkfifo("pipe", S_IRWXU), 0);
  expect_error("", words, 3, "", "--timeout");
  int reader = open("pipe", O_RDONLY | O_NONBLOCK);
  expect_error("", words, 3, "", "--timeout");
  close(reader);
}

TEST(a_line_that_never_ends_meets_the_memory_limit) {
  struct child *child = child_on_pipes(WORDS("repl", "--max-memory", "4M"), -1);
  void (*usual)(int) = signal(SIGPIPE, SIG_IGN);
  static const char zeros[4096];
  while (write(child->keys, zeros, sizeof zeros) > 0) continue;
  signal(SIGPIPE, usual);
  child_expect(child, "--max-memory");
  child_expect_exit(child, 3);
}

TEST(a_piped_repl_answers_each_line_as_it_comes) {
  struct child *child = child_on_pipes(WORDS("repl"), -1);
  child_type(child, "print 111 * 3\n");
  child_expect(child, "333\n");
  assert_string_equal(child->transcript, "333\n");
  kill(child->process, SIGINT);
  child_expect_death(child, SIGINT);
}

TEST(reload_forgets_what_has_gone_from_the_file) {
  put_file("lib.game", "let L = 5");
  put_file("main.game", "import \"lib.game\" let A = 10 let B, C = (2, 3) def nim(n) = 77");
  struct child *child = child_on_pipes(WORDS("main.game"), -1);
  child_type(child, "let B = 40\ndef mine() = nim(2)\nA + B + C + L + mine()\n");
  child_expect(child, "135\n");
  put_file("main.game", "let D = 6");
  child_type(child, ":reload\nA\nC\nL\nB + D + sg(mine())\n:quit\n");
  child_expect(child, "unknown name 'A'");
  child_expect(child, "unknown name 'C'");
  child_expect(child, "unknown name 'L'");
  child_expect(child, "48\n");
  child_expect_exit(child, 0);
}

TEST(a_piped_repl_reads_utf16) {
  static const char little[] = "\xff\xfe\"\0\x06\x58\"\0\r\0\n\0-\0\x37\0";
  static const char big[] = "\xfe\xff\0\"\x58\x06\0\"\0\r\0\n\0-\0\x37";
  for (int order = 0; order < 2; order++) {
    struct child *child = child_on_pipes(WORDS("repl"), -1);
    assert_int_equal(write(child->keys, order ? big : little, sizeof big - 1), sizeof big - 1);
    close(child->keys);
    child->keys = -1;
    child_expect(child, "堆\n-7\n");
    child_expect_exit(child, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_allocation_may_fail),
      cmocka_unit_test(a_closed_pipe_ends_the_run),
      cmocka_unit_test(a_full_disk_is_an_error_however_little_is_written),
      cmocka_unit_test(a_failed_save_keeps_the_old_file),
      cmocka_unit_test(signals_stop_a_search_after_the_results_so_far),
      cmocka_unit_test(the_timeout_holds_while_a_read_or_a_write_is_blocked),
      cmocka_unit_test(the_timeout_holds_while_a_named_pipe_has_no_reader_or_is_full),
      cmocka_unit_test(a_line_that_never_ends_meets_the_memory_limit),
      cmocka_unit_test(a_piped_repl_answers_each_line_as_it_comes),
      cmocka_unit_test(reload_forgets_what_has_gone_from_the_file),
      cmocka_unit_test(a_piped_repl_reads_utf16),
  };
  return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
