/* The REPL, play, colour and progress, through a pseudo-terminal. */
#include "cli/child.h"
#include "config.h"
#include "support/folder.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#define PROMPT "gamec> "
#define CONTROL_C "\003"
#define CONTROL_D "\004"
#define CONTROL_Z "\032"
#define UP "\033[A"

static int set_up(void **state) {
  char folder[PATH_MAX];
  return folder_enter(state) || !getcwd(folder, sizeof folder) || setenv("HOME", folder, 1) ||
         setenv("XDG_STATE_HOME", folder, 1) || setenv("TERM", "xterm", 1) ||
         setenv("LC_ALL", "C", 1) || unsetenv("NO_COLOR") || unsetenv("EDITRC");
}

static struct child *start_repl(void) {
  struct child *repl = child_on_terminal(WORDS("--color", "never"));
  child_expect(repl, PROMPT);
  return repl;
}

/* Types the keys, and waits for the answer and the next prompt. */
static void exchange(struct child *repl, const char *keys, const char *answer) {
  child_type(repl, keys);
  child_expect(repl, answer);
  child_expect(repl, PROMPT);
}

static void leave(struct child *repl) {
  child_type(repl, ":quit\r");
  child_expect_exit(repl, 0);
}

static void need_editor(void) {
#ifndef HAVE_LIBEDIT
  skip();
#endif
}

TEST(tab_completes_names_keywords_commands_and_paths) {
  need_editor();
  put_file("shelf/pins.game", "let 石子堆 = 41\n");
  struct child *repl = start_repl();
  exchange(repl, ":lo\t shel\tpi\t\r", "game");
  exchange(repl, "石\t+ 1\r", "42\r\n");
  exchange(repl, "prin\t(sg(kayl\t(5)) * 100)\r", "400\r\n");
  child_type(repl, "misere_\t");
  child_expect(repl, "misere_sg  misere_wins");
  exchange(repl, "w\t(*0)\r", "true\r\n");
  leave(repl);
}

TEST(history_outlives_the_session) {
  need_editor();
  struct child *repl = start_repl();
  exchange(repl, "6 * 111\r", "666\r\n");
  exchange(repl, UP "1\r", "6666\r\n");
  child_type(repl, CONTROL_D);
  child_expect_exit(repl, 0);
  expect_file("gamec/history", "1111");
  repl = start_repl();
  exchange(repl, UP "1\r", "66666\r\n");
  leave(repl);
}

TEST(two_repls_keep_each_others_history) {
  need_editor();
  struct child *first = start_repl(), *second = start_repl();
  exchange(first, "101 + 1\r", "102\r\n");
  exchange(second, "201 + 1\r", "202\r\n");
  exchange(first, UP "0\r", "111\r\n");
  leave(first);
  exchange(second, "300 + 1\r", "301\r\n");
  leave(second);
  expect_file("gamec/history", "101\\040+\\0401\n201\\040+\\0401\n101\\040+\\04010\n:quit\n300");
}

static bool echoes(const struct child *child) {
  struct termios mode;
  assert_int_equal(tcgetattr(child->keys, &mode), 0);
  return (mode.c_lflag & (ECHO | ICANON)) == (ECHO | ICANON);
}

static struct child *start_in_shell(const char *command, const char *prompt) {
  struct child *shell = child_shell();
  child_expect(shell, SHELL_PROMPT);
  child_type(shell, command);
  child_expect(shell, prompt);
  return shell;
}

/* The shell's command must find the terminal in its usual mode. */
static void suspend(struct child *shell, const char *command) {
  child_type(shell, CONTROL_Z);
  child_expect(shell, SHELL_PROMPT);
  child_type(shell, "stty -a\r");
  child_expect(shell, " icanon");
  child_expect(shell, SHELL_PROMPT);
  child_type(shell, command);
}

static void leave_shell(struct child *shell) {
  child_expect(shell, SHELL_PROMPT);
  child_type(shell, "exit\r");
  child_expect_exit(shell, 0);
}

TEST(control_z_keeps_the_line_and_the_terminals_modes) {
  need_editor();
  struct child *shell = start_in_shell("\"$GAMEC\" --color never\r", PROMPT);
  child_type(shell, "6 * 11");
  child_expect(shell, "11");
  static const char *const ways_back[] = {"fg\r", "stty sane; fg\r", "bg; sleep 0.1; fg\r"};
  for (size_t at = 0; at < sizeof ways_back / sizeof *ways_back; at++) {
    suspend(shell, ways_back[at]);
    child_expect(shell, PROMPT "6 * 11");
    assert_false(echoes(shell));
  }
  exchange(shell, "1\r", "666\r\n");
  child_type(shell, "print 3 * 111; " ENDLESS_QUERY "\r");
  child_expect(shell, "333\r\n");
  suspend(shell, "fg\r");
  child_expect(shell, " s: ");
  exchange(shell, CONTROL_C, "interrupted");
  assert_false(echoes(shell));
  suspend(shell, "kill %1; bg; wait\r");
  child_expect(shell, "interrupted");
  leave_shell(shell);
}

/* With its errors in a pipe it reads plain lines. */
TEST(control_z_in_play_asks_again) {
  static const char *const commands[] = {"\"$GAMEC\" play -e 'nim(2)'\r",
                                         "\"$GAMEC\" play -e 'nim(2)' 2>&1 | cat\r"};
  for (size_t at = 0; at < sizeof commands / sizeof *commands; at++) {
    struct child *shell = start_in_shell(commands[at], "[Y/n] ");
    suspend(shell, "fg\r");
    child_expect(shell, "[Y/n] ");
    child_type(shell, "y\r");
    child_expect(shell, "your move> ");
    child_type(shell, "take 2\r");
    child_expect(shell, "you win");
    leave_shell(shell);
  }
}

TEST(control_c_ends_a_script_unless_it_is_ignored) {
  put_file("slow.game", "print 3 * 111\n" ENDLESS_QUERY);
  struct child *shell =
      start_in_shell("bash -c '\"$GAMEC\" solve slow.game; echo went $?'\r", "333\r\n");
  child_type(shell, CONTROL_C);
  child_expect(shell, SHELL_PROMPT);
  assert_null(strstr(shell->transcript, "went 1"));
  child_type(shell, "(trap '' INT HUP; { \"$GAMEC\" solve slow.game --timeout 0.5 & "
                    "sleep 0.2; kill -INT $!; kill -HUP $!; wait $!; echo code $?; })\r");
  child_expect(shell, "code 3");
  leave_shell(shell);
}

TEST(unfinished_input_continues_and_can_be_redefined) {
  struct child *repl = start_repl();
  child_type(repl, "game g(n) {\r");
  child_expect(repl, "...> ");
  child_type(repl, "move to g(n - 1)\r");
  child_expect(repl, "...> ");
  exchange(repl, "}\r", "}");
  exchange(repl, "g(5)\r", "= *1");
  exchange(repl, "game g(n) { move to g(k) for k in 0..<n }\r", "}");
  exchange(repl, "g(5)\r", "= *5");
  exchange(repl, "print 11 * n\r", "error:");
  exchange(repl, "  for n in 7..8\r", "77\r\n88\r\n");
  leave(repl);
}

TEST(a_paste_keeps_its_clauses_and_tabs) {
  struct child *repl = start_repl();
  exchange(repl,
           "game g(k) {\r\tmove to g(k - t)\r\t\tfor t in 1..k\t# any\r}\r\r"
           "print sg(g(n)) * N\r\tfor n in 1..2\rlet N\t= 111\r",
           "111\r\n222\r\n");
  assert_null(strstr(repl->transcript, "error"));
  leave(repl);
}

TEST(control_c_stops_the_work_and_keeps_the_definitions) {
  struct child *repl = start_repl();
  exchange(repl, "let K = 6 * 7\r", "7");
  child_type(repl, "print 3 * 111; " ENDLESS_QUERY "\r");
  child_expect(repl, "333\r\n");
  exchange(repl, CONTROL_C, "interrupted");
  child_type(repl, "game half(n) {\r");
  child_expect(repl, "...> ");
  exchange(repl, CONTROL_C, "\n");
  exchange(repl, "K\r", "42\r\n");
  kill(repl->process, SIGTERM);
  child_expect_death(repl, SIGTERM);
}

TEST(control_d_may_be_typed_ahead) {
  struct child *repl = child_on_terminal(WORDS("--timeout", "0.2"));
  child_expect(repl, PROMPT);
  child_type(repl, "print 3 * 111; " ENDLESS_QUERY "\r");
  child_expect(repl, "333\r\n");
  child_type(repl, CONTROL_D);
  child_expect_exit(repl, 0);
}

TEST(a_mended_file_can_be_reloaded) {
  put_file("part.game", "let M = 1\n");
  put_file("main.game", "import \"part.game\"\nlet N = M +\n");
  struct child *repl = child_on_terminal(WORDS("main.game"));
  exchange(repl, "", "main.game:");
  put_file("main.game", "import \"part.game\"\nlet N = M + 100\n");
  exchange(repl, ":reload\rN\r", "101\r\n");
  put_file("part.game", "let M = 2\n");
  exchange(repl, ":reload\rN\r", "102\r\n");
  leave(repl);
}

TEST(play_prompts_for_each_move) {
  struct child *play = child_on_terminal(WORDS("play", "-e", "nim(2) + nim(1)"));
  child_expect(play, "[Y/n] ");
  child_type(play, "\r");
  child_expect(play, "your move> ");
  child_type(play, "take 2\r");
  child_expect(play, "I win");
  child_expect_exit(play, 0);
  struct child *repl = start_repl();
  child_type(repl, "play nim(9)\r");
  child_expect(repl, "[Y/n] ");
  exchange(repl, CONTROL_C, "interrupted");
  leave(repl);
}

TEST(a_terminal_gets_colour_unless_no_color_is_set) {
  struct child *child = child_on_terminal(WORDS("solve", "-e", "*1"));
  child_expect(child, "\033[1;32mthe first");
  child_expect_exit(child, 0);
  setenv("NO_COLOR", "1", 1);
  child = child_on_terminal(WORDS("solve", "-e", "*1"));
  unsetenv("NO_COLOR");
  child_expect(child, "*1: the first");
  child_expect_exit(child, 0);
}

TEST(a_wide_matrix_is_cut_into_bands) {
  struct child *child =
      child_on_terminal(WORDS("table", "--color=never", "-e", "7 for a in 0..1 for b in 0..29"));
  child_expect(child, " 23\r\n");
  child_expect(child, "a\\b | 24 25");
  child_expect_exit(child, 0);
}

TEST(progress_shows_on_a_terminal_and_is_then_wiped) {
  struct child *child = child_on_terminal(WORDS("solve", "-e", "cram(grid(9, 9))", "--no-native"));
  child_expect(child, " s: ");
  child_type(child, CONTROL_C);
  child_expect(child, "\r\033[K");
  child_expect(child, "interrupted");
  child_expect_death(child, SIGINT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tab_completes_names_keywords_commands_and_paths),
      cmocka_unit_test(history_outlives_the_session),
      cmocka_unit_test(two_repls_keep_each_others_history),
      cmocka_unit_test(control_z_keeps_the_line_and_the_terminals_modes),
      cmocka_unit_test(control_z_in_play_asks_again),
      cmocka_unit_test(control_c_ends_a_script_unless_it_is_ignored),
      cmocka_unit_test(unfinished_input_continues_and_can_be_redefined),
      cmocka_unit_test(a_paste_keeps_its_clauses_and_tabs),
      cmocka_unit_test(control_c_stops_the_work_and_keeps_the_definitions),
      cmocka_unit_test(control_d_may_be_typed_ahead),
      cmocka_unit_test(a_mended_file_can_be_reloaded),
      cmocka_unit_test(play_prompts_for_each_move),
      cmocka_unit_test(a_terminal_gets_colour_unless_no_color_is_set),
      cmocka_unit_test(a_wide_matrix_is_cut_into_bands),
      cmocka_unit_test(progress_shows_on_a_terminal_and_is_then_wiped),
  };
  return cmocka_run_group_tests(tests, set_up, folder_leave);
}
