#include "cli/command.h"

#include "cli/console.h"
#include "cli/flags.h"
#include "cli/repl.h"
#include "cli/signals.h"
#include "cli/verbs.h"
#include "config.h"

#include <string.h>

static void write_help(struct output *output) {
  enum { FLAG_COLUMNS = 34 };
  output_string(output,
                "gamec solves impartial games, written as text.\n\n"
                "Usage:\n"
                "  gamec solve FILE             run every query in FILE (- is standard input)\n"
                "  gamec VERB [FILE] -e 'TEXT'  run only \"VERB TEXT\", with FILE's definitions\n"
                "                               and the classics\n"
                "  gamec check FILE             parse and type-check; solve nothing\n"
                "  gamec [repl] [FILE]          explore\n\nVerbs:\n");
  write_verb_help(output);
  output_string(output, "\nFlags:\n");
  for (const struct flag *flag = flags; flag->name; flag++)
    output_format(output, "  %s %-*s %s\n", flag->name, FLAG_COLUMNS - (int)strlen(flag->name),
                  flag->argument ? flag->argument : "", flag->help);
  output_string(output, "\nExit codes: 0 done, 1 an assert failed, 2 an error, 3 a limit, "
                        "130 interrupted.\n\n"
                        "Examples:\n"
                        "  gamec solve -e 'nim(3) + nim(4) + nim(5)'\n"
                        "  gamec table -e 'kayles(n) for n in 0..99'\n");
}

static void run_program(struct session *session) {
  const struct arguments *arguments = &session->arguments;
  session_start_clock(session);
  session_open(session);
  struct program *program = session->workspace.program;
  struct query_list queries = {0};
  if (arguments->file)
    queries =
        program_add_file(program, arguments->file, arguments->overrides, arguments->override_count);
  if (arguments->text) {
    /* Only now, since the file must mean the same with and without -e. */
    program_add_classics(program);
    verb_run_text(session, arguments->verb, "-e", arguments->text);
  } else if (arguments->action == ACTION_VERB) {
    if (arguments->file && !queries.count)
      context_warn(session->context, NOWHERE,
                   "%s has no query, so nothing was solved; add a line such as 'solve POSITION', "
                   "or give -e 'POSITION'",
                   strcmp(arguments->file, "-") ? arguments->file : "standard input");
    run_queries(session, queries);
  }
}

static void perform(void *data) {
  struct session *session = data;
  switch (session->arguments.action) {
  case ACTION_HELP: write_help(&session->results); break;
  case ACTION_VERSION: output_string(&session->results, PACKAGE_STRING "\n"); break;
  case ACTION_REPL: repl_run(session); break;
  default: run_program(session);
  }
  output_flush(&session->results);
}

struct command {
  struct session *session;
  int count;
  char *const *words;
};

static void read_arguments(void *data) {
  struct command *command = data;
  struct session *session = command->session;
  arguments_read(&session->arguments, &session->arena, command->count, command->words);
  session->context->timeout = session->arguments.timeout;
}

enum status command_run(struct context *context, int count, char *const *words, int results,
                        int errors) {
  struct session session;
  session_init(&session, context, results, errors);
  signals_watch(context);
  enum status status =
      context_try(context, read_arguments, &(struct command){&session, count, words});
  session_choose_colour(&session, true);
  if (status == STATUS_OK) status = context_try_deep(context, perform, &session);
  if (status != STATUS_OK) session_report_failure(&session);
  session_stop_clock(&session);
  if (session.arguments.action != ACTION_REPL) session_report_stats(&session);
  console_free(session.console);
  session_free(&session);
  signals_release();
  return status;
}
