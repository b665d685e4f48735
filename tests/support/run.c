#include "support/run.h"

#include "api/call.h"
#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WORDS = 64 };

struct words {
  int count;
  const char *items[MOST_WORDS];
};

static void add_words(struct words *words, const char *const *more) {
  for (; more && *more; more++) {
    assert_true(words->count + 1 < MOST_WORDS);
    words->items[words->count++] = *more;
  }
}

static FILE *file_holding(const char *text) {
  FILE *file = tmpfile();
  assert_non_null(file);
  assert_true(fputs(text, file) >= 0);
  rewind(file);
  return file;
}

static char *drain(FILE *file) {
  size_t size = (size_t)lseek(fileno(file), 0, SEEK_END);
  char *text = calloc(size + 1, 1);
  assert_int_equal(pread(fileno(file), text, size, 0), size);
  fclose(file);
  return text;
}

/* Gives the descriptor that held standard input, for `restore_input`. */
static int replace_input(const char *text) {
  int saved = dup(STDIN_FILENO);
  FILE *file = file_holding(text ? text : "");
  assert_int_equal(dup2(fileno(file), STDIN_FILENO), STDIN_FILENO);
  fclose(file);
  return saved;
}

static void restore_input(int saved) {
  dup2(saved, STDIN_FILENO);
  close(saved);
}

/* Allocation number `fault`, counted from 1, fails. */
static struct run run_with_fault(const char *input, const char *const *arguments, size_t fault) {
  struct words words = {1, {"gamec"}};
  add_words(&words, arguments);
  FILE *output = file_holding("");
  FILE *errors = file_holding("");
  int saved = replace_input(input);
  struct gamec_workspace *workspace = gamec_open();
  assert_non_null(workspace);
  workspace->context.allocations_until_fault = fault;
  struct run run = {.status = (int)command_run(workspace, words.count, (char *const *)words.items,
                                               fileno(output), fileno(errors))};
  restore_input(saved);
  run.output = drain(output);
  run.errors = drain(errors);
  run.allocations = fault - workspace->context.allocations_until_fault;
  call_release_workspace(workspace);
  size_t leaked = gamec_memory(workspace).used;
  gamec_close(workspace);
  if (leaked)
    fail_msg("the run leaked %zu bytes, after %zu allocations:\n%s", leaked, run.allocations,
             run.errors);
  return run;
}

struct run run_command(const char *input, const char *const *arguments) {
  return run_with_fault(input, arguments, SIZE_MAX);
}

struct run run_source(const char *source, const char *const *flags) {
  struct words words = {2, {"solve", "-"}};
  add_words(&words, flags);
  return run_command(source, words.items);
}

void run_free(struct run *run) {
  free(run->output);
  free(run->errors);
  run->output = run->errors = NULL;
}

void expect_mention(const char *text, const char *mention) {
  if (!strstr(text, mention)) fail_msg("'%s' is not in:\n%s", mention, text);
}

void expect_output(const char *source, const char *const *flags, const char *output) {
  struct run run = run_source(source, flags);
  if (run.status || strcmp(run.output, output) != 0) {
    fprintf(stderr, "%s\n--- should print\n%s--- but printed\n%s%s", source, output, run.output,
            run.errors);
    fail_msg("--- with exit code %d", run.status);
  }
  run_free(&run);
}

void expect_failure(const char *source, const char *const *flags, int status, const char *mention) {
  struct run run = run_source(source, flags);
  if (run.status != status)
    fail_msg("exit code %d, not %d, for\n%s\n%s", run.status, status, source, run.errors);
  expect_mention(run.errors, "error:");
  expect_mention(run.errors, mention);
  run_free(&run);
}

bool expect_agreement(const char *source, const char *const *flags) {
  struct words words = {0};
  add_words(&words, flags);
  add_words(&words, WORDS("--engine", "plain"));
  struct run plain = run_source(source, words.items);
  if (!plain.status) expect_output(source, flags, plain.output);
  run_free(&plain);
  return !plain.status;
}

void expect_faults_survived(const char *input, const char *const *arguments, int status) {
  struct run whole = run_command(input, arguments);
  assert_int_equal(whole.status, status);
  assert_int_not_equal(whole.allocations, 0);
  for (size_t fault = 1; fault <= whole.allocations; fault++) {
    struct run run = run_with_fault(input, arguments, fault);
    bool unharmed = run.status == status && !strcmp(run.output, whole.output);
    bool told = strstr(run.errors, "memory") || strstr(run.output, "memory");
    bool goes_on = strcmp(arguments[0], "solve") != 0; /* as the REPL and `explain` do */
    if (!unharmed && !(told && (run.status == STATUS_LIMIT || goes_on)))
      fail_msg("allocation %zu gave exit code %d:\n%s%s", fault, run.status, run.output,
               run.errors);
    assert_true(!*run.output || run.output[strlen(run.output) - 1] == '\n');
    run_free(&run);
  }
  run_free(&whole);
}
