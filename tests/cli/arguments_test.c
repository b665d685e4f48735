/* The commands and flags, used well and badly. */
#include "base/platform.h"
#include "cli/expect.h"
#include "cli/flags.h"
#include "cli/progress.h"
#include "cli/verbs.h"
#include "support/folder.h"

#include <stdlib.h>

static void expect_usage(const char *const *words, const char *mention) {
  expect_error("", words, 2, "", mention);
}

TEST(help_names_every_verb_and_flag) {
  struct run run = run_command("", WORDS("table", "--help"));
  assert_int_equal(run.status, 0);
  for (const struct verb *verb = verbs; verb->name; verb++) expect_mention(run.output, verb->name);
  for (const struct flag *flag = flags; flag->name; flag++) expect_mention(run.output, flag->name);
  expect_exactly("", WORDS("-h"), run.output);
  expect_exactly("", WORDS("help"), run.output);
  run_free(&run);
  expect_parts("", WORDS("--version"), WORDS("gamec ", ".", "\n"));
}

TEST(flags_stand_anywhere_and_in_either_form) {
  put_file("n.game", "let N = 1\nlet M = 2\nprint N, M\n");
  put_file("-dash.game", "print 7\n");
  expect_exactly("", WORDS("solve", "-DN=5", "n.game", "-D", "M = N + 1"), "5 6\n");
  expect_exactly("", WORDS("print", "--engine=plain", "-e", "-N", "n.game", "--no-native"), "-1\n");
  expect_exactly("", WORDS("solve", "--", "-dash.game"), "7\n");
}

TEST(a_verb_runs_only_its_text) {
  put_file("f.game", "def f(n) = n + 1\nprint 1 / 0\n");
  expect_exactly("", WORDS("print", "f.game", "-e", "f(1)"), "2\n");
  expect_exactly("", WORDS("check", "f.game"), "");
  expect_error("print 1 + true", WORDS("check", "-"), 2, "", ":1:");
  expect_usage(WORDS("print", "-e", "1 + nmi(3)"), "-e:1:5: error: ");
}

TEST(misspellings_get_suggestions) {
  expect_usage(WORDS("slove", "x.game"), "did you mean 'solve'?");
  expect_usage(WORDS("solve", "--jsno"), "did you mean '--json'?");
  expect_usage(WORDS("solve", "-json"), "did you mean '--json'?");
  expect_usage(WORDS("solve", "--colour=never"), "did you mean '--color'?");
}

TEST(bad_usage_names_its_cause) {
  expect_error("", WORDS("solve", "nim(3)"), 2, "", "gamec solve -e 'nim(3)'");
  expect_error("", WORDS("check", "-e", "1"), 2, "", "check takes a FILE");
  put_file("n.game", "let N = 1\n");
  expect_usage(WORDS("solve"), "needs a FILE or -e");
  expect_usage(WORDS("table", "n.game"), "needs -e");
  expect_usage(WORDS("check"), "needs a FILE");
  expect_usage(WORDS("-e", "1"), "needs a verb");
  expect_usage(WORDS("solve", "n.game", "more.game"), "more.game");
  expect_usage(WORDS("solve", "absent.game"), "absent.game");
  expect_usage(WORDS("solve", "-e"), "needs an argument");
  expect_usage(WORDS("print", "-e", "1", "-e", "2"), "only once");
  expect_usage(WORDS("solve", "n.game", "--json=yes"), "no argument");
  expect_usage(WORDS("solve", "n.game", "-o", "x.svg"), "plot");
  expect_usage(WORDS("solve", "n.game", "--json", "--format", "csv"), "together");
  expect_usage(WORDS("solve", "n.game", "-D", "M=1"), "M");
  expect_usage(WORDS("print", "-e", "1", "-D", "N=1"), "no FILE");
  expect_usage(WORDS("solve", "n.game", "--input", "absent.in"), "absent.in");
}

TEST(bad_values_are_refused) {
  static const char *const cases[][2] = {{"--moves", "-1"},
                                         {"--moves", "ten"},
                                         {"--moves", "99999999999999999999"},
                                         {"--threads", "0"},
                                         {"--threads", "1025"},
                                         {"--timeout", "0"},
                                         {"--timeout", "nan"},
                                         {"--timeout", "1e999"},
                                         {"--timeout", "2m"},
                                         {"--max-memory", "5X"},
                                         {"--max-memory", "-1"},
                                         {"--max-memory", ""},
                                         {"--max-memory", "0x9"},
                                         {"--format", "cs"},
                                         {"--engine", "fast"},
                                         {"--color", "auto|"},
                                         {"-D", "N"},
                                         {"-D", "=1"}};
  for (size_t at = 0; at < COUNT_OF(cases); at++)
    expect_failure("print 1", WORDS(cases[at][0], cases[at][1]), 2, " takes ");
  static const char *const sizes[] = {"64M", "64m", "0.5G", "64MB", "64MiB", "67108864", "9e9T"};
  for (size_t at = 0; at < COUNT_OF(sizes); at++)
    expect_output("print 1", WORDS("--max-memory", sizes[at], "--threads", "1024"), "1\n");
}

TEST(limits_name_their_flags) {
  expect_failure("\nprint 1 for _ in 1..1e18 if false", WORDS("--timeout", "0.2"), 3, "<stdin>:2:");
  expect_error("print 1\n" ENDLESS_QUERY, WORDS("solve", "-", "--timeout", "0.2"), 3, "1\n",
               "--timeout");
  expect_failure("print last([k for k in 0..1e7])", WORDS("--max-memory", "8M"), 3, "--max-memory");
}

TEST(input_comes_from_standard_input_or_a_file) {
  put_file("sum.game", "print sum(ints(input()))\n");
  put_file("marked.in", "\xef\xbb\xbf"
                        "1 2\r\n3");
  put_file("latin.in", "1\n\xe9\n");
  expect_exactly("4 5\n", WORDS("solve", "sum.game"), "9\n");
  expect_exactly("4 5\n", WORDS("solve", "sum.game", "--input", "marked.in"), "6\n");
  expect_usage(WORDS("solve", "sum.game", "--input", "latin.in"),
               "line 2 of latin.in is not UTF-8");
  put_file("both.game", "print ints(input()), ints(input()), input(), ints(input())\n");
  expect_exactly("4\n\n 5,6\n", WORDS("solve", "both.game"),
                 "[4, 5, 6] [4, 5, 6] [\"4\", \"5,6\"] [4, 5, 6]\n");
  expect_failure("print input()", NULL, 2, "--input");
}

TEST(check_reduce_finds_a_false_promise) {
  const char *source = "game g(n) { reduce to *0 if n == 3  move to g(n - 1) }\nprint sg(g(40003))";
  expect_output(source, NULL, "0\n");
  expect_output(source, WORDS("--engine", "plain"), "1\n");
  expect_failure(source, WORDS("--check-reduce"), 2, "g(3)");
}

TEST(stats_go_to_standard_error_even_after_a_limit) {
  struct run run = run_source("import classics\nprint sg(nim(3))\nprint last([k for k in 0..1e7])",
                              WORDS("--stats", "--engine", "plain", "--max-memory", "8M"));
  assert_string_equal(run.output, "3\n");
  expect_in_order(run.errors, WORDS("error: ", "nim", "states", "time: ", "memory: "));
  run_free(&run);
}

TEST(quiet_drops_warnings) {
  struct run run = run_source("print 2^3", NULL);
  expect_mention(run.errors, "warning: ");
  run_free(&run);
  expect_exactly("print 2^3", WORDS("solve", "-", "--quiet"), "1\n");
}

TEST(colour_always_overrides_no_color) {
  setenv("NO_COLOR", "1", 1);
  expect_parts("", WORDS("solve", "-e", "*1", "--color", "always"), WORDS("\033["));
  expect_exactly("", WORDS("print", "-e", "1", "--json", "--color", "always"),
                 "{\"query\": \"print\", \"values\": [1]}\n");
  unsetenv("NO_COLOR");
}

TEST(the_tightest_cgroup_sets_the_defaults) {
  put_file("two/proc/self/cgroup", "0::/outer/inner\n");
  put_file("two/sys/fs/cgroup/outer/inner/memory.max", "max\n");
  put_file("two/sys/fs/cgroup/outer/memory.max", "3000000\n");
  put_file("two/sys/fs/cgroup/memory.max", "9000000\n");
  put_file("two/sys/fs/cgroup/outer/cpu.max", "50000 100000\n");
  assert_int_equal(host_memory("two"), 3000000);
  assert_int_equal(host_cores("two"), 1);
  put_file("one/proc/self/cgroup", "3:cpu:/a\n2:memory:/job\n");
  put_file("one/sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000000\n");
  assert_int_equal(host_memory("one"), 5000000);
  assert_true(host_memory("none") > 9000000);
}

TEST(progress_tells_the_rate_and_the_time_left) {
  struct gamec_progress progress = {0};
  struct meter meter = {.started = 10};
  meter_read(&meter, progress, 3 << 20, 11);
  assert_string_equal(meter.line, "1 s: 3.0 MB");
  progress = (struct gamec_progress){"heaps", 1000000, 9000000};
  meter_read(&meter, progress, 3 << 20, 12);
  progress.done = 3000000;
  meter_read(&meter, progress, 3 << 20, 13);
  assert_string_equal(meter.line, "3 s: 3.0M of 9.0M heaps, 2.0M/s, 3.0 MB, about 3 s left");
  progress = (struct gamec_progress){"states", 500, 0};
  meter_read(&meter, progress, 3 << 20, 610);
  assert_string_equal(meter.line, "10 min: 500 states, 3.0 MB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(help_names_every_verb_and_flag),
      cmocka_unit_test(flags_stand_anywhere_and_in_either_form),
      cmocka_unit_test(a_verb_runs_only_its_text),
      cmocka_unit_test(misspellings_get_suggestions),
      cmocka_unit_test(bad_usage_names_its_cause),
      cmocka_unit_test(bad_values_are_refused),
      cmocka_unit_test(limits_name_their_flags),
      cmocka_unit_test(input_comes_from_standard_input_or_a_file),
      cmocka_unit_test(check_reduce_finds_a_false_promise),
      cmocka_unit_test(stats_go_to_standard_error_even_after_a_limit),
      cmocka_unit_test(quiet_drops_warnings),
      cmocka_unit_test(colour_always_overrides_no_color),
      cmocka_unit_test(the_tightest_cgroup_sets_the_defaults),
      cmocka_unit_test(progress_tells_the_rate_and_the_time_left),
  };
  return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
