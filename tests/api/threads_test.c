/* Workspaces on several threads. ThreadSanitizer watches this too. */
#include "api/gamec.h"
#include "cli/expect.h"

#include <pthread.h>
#include <signal.h>

struct client {
  const char *text;
  struct gamec_settings settings;
  pthread_barrier_t *meeting; /* or NULL: where it waits in the middle of each query */
  struct gamec_workspace *workspace;
  enum gamec_status status;
  bool is_native;
  char output[256];
};

static int take_result(void *data, const char *bytes, size_t length) {
  struct client *client = data;
  size_t room = sizeof client->output - strlen(client->output) - 1;
  strncat(client->output, bytes, length < room ? length : room);
  if (client->meeting) pthread_barrier_wait(client->meeting);
  return 0;
}

static int take_stats(void *client, const char *bytes, size_t length) {
  if (memmem(bytes, length, "native code", strlen("native code")))
    ((struct client *)client)->is_native = true;
  return 0;
}

static void *run_client(void *data) {
  struct client *client = data;
  struct gamec_workspace *workspace = client->workspace;
  struct gamec_report report = {.sink = {.write = take_result, .data = client}};
  gamec_configure(workspace, &client->settings);
  gamec_start_clock(workspace, 1000);
  client->status = gamec_load_text(workspace, "text", client->text);
  const struct gamec_query *query;
  for (size_t at = 0; !client->status && (query = gamec_loaded_query(workspace, at)); at++)
    client->status = gamec_run(workspace, query, &report);
  gamec_write_stats(workspace, &(struct gamec_sink){.write = take_stats, .data = client});
  return NULL;
}

/* The names are the same and the rules are not, so anything that is shared shows in the values. */
#define GAME(rule)                                                                                 \
  "game g(a, b) { move to g(a - k, b) for k in 1..a\n move to g(a, b - k) for k in 1..b\n" rule    \
  "}\n"                                                                                            \
  "print 1\nprint sum(sg(g(a, b)) for a in 0..60 for b in 0..60)\nprint sg(g(70, 65))\n"

TEST(two_workspaces_run_native_code_at_once) {
  const char *texts[] = {GAME("move to g(a - k, b - 2 * k) for k in 1..a"),
                         GAME("move to g(a / 2, b / 3) if a > 0")};
  struct client clients[2];
  pthread_t threads[2];
  pthread_barrier_t meeting;
  pthread_barrier_init(&meeting, NULL, 2);
  for (int at = 0; at < 2; at++) {
    clients[at] = (struct client){texts[at],
                                  {.native = GAMEC_NATIVE_ALWAYS, .threads = 2},
                                  &meeting,
                                  .workspace = gamec_open()};
    assert_int_equal(pthread_create(&threads[at], NULL, run_client, &clients[at]), 0);
  }
  for (int at = 0; at < 2; at++) pthread_join(threads[at], NULL);
  pthread_barrier_destroy(&meeting);
  for (int at = 0; at < 2; at++) {
    gamec_close(clients[at].workspace);
    assert_int_equal(clients[at].status, GAMEC_OK);
    assert_true(clients[at].is_native);
    expect_output(texts[at], WORDS("--engine", "plain"), clients[at].output);
  }
  assert_string_not_equal(clients[0].output, clients[1].output);
}

TEST(another_thread_cancels_one_workspace) {
  pthread_t thread;
  pthread_barrier_t meeting;
  pthread_barrier_init(&meeting, NULL, 2);
  struct client endless = {"print 1\n" ENDLESS_QUERY, .meeting = &meeting,
                           .workspace = gamec_open()};
  struct client other = {"print 2", .workspace = gamec_open()};
  assert_int_equal(pthread_create(&thread, NULL, run_client, &endless), 0);
  pthread_barrier_wait(&meeting);
  run_client(&other);
  for (int signal = 1; signal <= SIGSYS; signal++) {
    struct sigaction action;
    sigaction(signal, NULL, &action);
    bool is_fault = signal == SIGFPE || signal == SIGILL || signal == SIGSEGV || signal == SIGBUS ||
                    signal == SIGSYS;
    assert_true(is_fault || action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
  }
  gamec_cancel(endless.workspace);
  pthread_join(thread, NULL);
  pthread_barrier_destroy(&meeting);
  assert_int_equal(endless.status, GAMEC_CANCELLED);
  assert_int_equal(gamec_load_text(endless.workspace, "text", "print 3"), GAMEC_CANCELLED);
  run_client(&other);
  assert_string_equal(other.output, "2\n2\n");
  gamec_resume(endless.workspace);
  assert_int_equal(gamec_load_text(endless.workspace, "text", "print 3"), GAMEC_OK);
  gamec_close(endless.workspace);
  gamec_close(other.workspace);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(two_workspaces_run_native_code_at_once),
      cmocka_unit_test(another_thread_cancels_one_workspace),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
