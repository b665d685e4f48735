#include "cli/directives.h"

#include "cli/console.h"
#include "cli/keywords.h"
#include "cli/overwriting.h"
#include "cli/verbs.h"
#include "report/saving.h"
#include "report/visible.h"
#include "syntax/spelling.h"

#include <string.h>
#include <unistd.h>

/* A search among the names. What it finds is in the REPL's arena. */
struct lookup {
  struct repl *repl;
  struct spelling spelling;
  bool with_help, found;
};

static void show_if_sought(void *data, const struct name_entry *entry) {
  struct lookup *lookup = data;
  struct output *output = &lookup->repl->session->results;
  spelling_consider(&lookup->spelling, entry->name);
  if (lookup->spelling.best == entry->name)
    lookup->spelling.best = arena_format(&lookup->repl->arena, "%s", entry->name);
  if (strcmp(entry->name, lookup->spelling.word) != 0) return;
  if (entry->kind == NAME_KEYWORD || (!lookup->with_help && entry->kind == NAME_CONSTANT)) return;
  lookup->found = true;
  output_visible(output, entry->signature);
  output_end_line(output);
  if (!lookup->with_help || !*entry->help) return;
  output_string(output, "  ");
  output_visible(output, entry->help);
  output_end_line(output);
}

static struct lookup look_up(struct repl *repl, const char *name, bool with_help) {
  struct lookup lookup = {repl, {.word = name}, with_help, false};
  program_visit_names(repl->session->workspace.program, show_if_sought, &lookup);
  return lookup;
}

_Noreturn static void fail_unknown(struct repl *repl, const char *kind, const char *prefix,
                                   struct spelling spelling) {
  struct context *context = repl->session->context;
  struct diagnostic *diagnostic =
      diagnose(context, STATUS_ERROR, NOWHERE, "unknown %s '%s%s'", kind, prefix, spelling.word);
  if (spelling.best)
    diagnostic_hint(diagnostic, "did you mean '%s%s'?", prefix, spelling.best);
  else
    diagnostic_hint(diagnostic, ":help lists what there is");
  context_raise(context);
}

static void write_directive_help(struct output *output, const struct directive *directive) {
  output_format(output, "  :%-6s %-18s %s\n", directive->name, directive->argument,
                directive->help);
}

static void help_on(struct repl *repl, const char *name) {
  if (write_keyword_help(&repl->session->results, name)) return;
  struct lookup lookup = look_up(repl, name, true);
  if (lookup.found) return;
  for (const struct directive *directive = directives; directive->name; directive++) {
    if (strcmp(directive->name, name + (*name == ':')) != 0) continue;
    write_directive_help(&repl->session->results, directive);
    return;
  }
  const struct verb *verb = verb_named(name, strlen(name));
  if (!verb) fail_unknown(repl, "name", "", lookup.spelling);
  output_format(&repl->session->results, "%s %s\n  %s\n", verb->name, verb->text, verb->help);
}

/* The names of one kind, filled into lines. */
struct roll {
  struct output *output;
  enum name_kind kind;
  size_t column;
};

static void add_to_roll(void *data, const struct name_entry *entry) {
  enum { COLUMNS = 78 };
  struct roll *roll = data;
  if (entry->kind != roll->kind) return;
  size_t width = visible_width(entry->name, strlen(entry->name)) + 1;
  bool fits = roll->column && roll->column + width <= COLUMNS;
  output_string(roll->output, fits ? " " : "\n  ");
  output_visible(roll->output, entry->name);
  roll->column = (fits ? roll->column : 1) + width;
}

static void write_roll(struct session *session, const char *title, enum name_kind kind) {
  output_string(&session->results, title);
  program_visit_names(session->workspace.program, add_to_roll,
                      &(struct roll){&session->results, kind, 0});
  output_end_line(&session->results);
}

static void help(struct repl *repl, const char *name) {
  struct output *output = &repl->session->results;
  if (*name) {
    help_on(repl, name);
    return;
  }
  output_string(output, "Type a definition, an expression to print, a position to solve, or:\n");
  write_verb_help(output);
  output_string(output, "\nCommands:\n");
  for (const struct directive *directive = directives; directive->name; directive++)
    write_directive_help(output, directive);
  write_roll(repl->session, "\nKeywords, each with an example, as in :help move:", NAME_KEYWORD);
  write_roll(repl->session, "\nGames:", NAME_GAME);
  write_roll(repl->session, "\nBuilt-in functions:", NAME_BUILTIN);
}

static void add_file(struct repl *repl, const char *path) {
  const struct arguments *arguments = &repl->session->arguments;
  bool overridden = arguments->file && !strcmp(path, arguments->file);
  program_add_file(repl->session->workspace.program, path, arguments->overrides,
                   overridden ? arguments->override_count : 0);
}

static bool is_loaded(const struct repl *repl, const char *path) {
  for (size_t at = 0; at < repl->files.count; at++)
    if (!strcmp(repl->files.items[at], path)) return true;
  return false;
}

/* A file with a mistake in it is remembered too, so that :reload can try it again. */
void repl_load(struct repl *repl, const char *path) {
  struct session *session = repl->session;
  if (!strcmp(path, "-"))
    fail(session->context, NOWHERE, "the REPL reads standard input itself, so FILE cannot be '-'");
  if (!is_loaded(repl, path) && !access(path, R_OK)) {
    const char *kept = arena_format(&session->arena, "%s", path);
    VECTOR_PUSH(session->context, repl->files, kept);
  }
  add_file(repl, path);
}

static void reload(struct repl *repl, const char *argument) {
  (void)argument;
  if (!repl->files.count) fail(repl->session->context, NOWHERE, "no file has been loaded");
  for (size_t at = 0; at < repl->files.count; at++) add_file(repl, repl->files.items[at]);
}

static void write_definitions(void *data, struct output *output) {
  struct session *session = data;
  struct text *text = &session->report.scratch;
  text_truncate(text, 0);
  program_write_definitions(session->workspace.program, text);
  output_bytes(output, text_string(text), text->length);
}

static void list(struct repl *repl, const char *argument) {
  (void)argument;
  write_definitions(repl->session, &repl->session->results);
}

static void save(struct repl *repl, const char *path) {
  struct session *session = repl->session;
  check_save_path(session, path);
  if (!access(path, F_OK)) {
    output_visible(&session->errors, path);
    output_string(&session->errors, " exists: answer y to overwrite it\n");
    output_flush(&session->errors);
    const char *answer = console_ask(session, &repl->arena, "Overwrite it? [y/N] ");
    if (!answer || !answer_is(answer, "yes")) fail(session->context, NOWHERE, "nothing was saved");
  }
  save_file(session->context, path, write_definitions, session);
}

static void type(struct repl *repl, const char *expression) {
  struct session *session = repl->session;
  if (look_up(repl, expression, false).found) return;
  const struct query *query =
      program_compile_bare(session->workspace.program, REPL_ORIGIN, expression);
  struct text *text = &session->report.scratch;
  text_truncate(text, 0);
  for (size_t at = 0; at < query->count; at++) {
    if (at) text_append(text, ", ");
    type_describe(text, query->exprs[at]->type);
  }
  output_string(&session->results, text_string(text));
  output_end_line(&session->results);
}

static void quit(struct repl *repl, const char *argument) {
  (void)argument;
  repl->ended = true;
}

const struct directive directives[] = {
    {"help", "[NAME]", "this, or what a name means", help, false},
    {"load", "FILE", "add a file's definitions; its queries do not run", repl_load, true},
    {"reload", "", "read the loaded files again", reload, false},
    {"list", "", "show your definitions", list, false},
    {"type", "EXPR", "show a type, and evaluate nothing", type, false},
    {"save", "FILE", "write your definitions as a file that runs", save, true},
    {"quit", "", "leave; so does Ctrl-D", quit, false},
    {0}};

const struct directive *directive_in(const char *line, const char **argument) {
  line += strspn(line, " \t");
  if (!strcmp(line, "help")) line = ":help";
  if (!strcmp(line, "quit") || !strcmp(line, "exit") || !strcmp(line, ":exit")) line = ":quit";
  if (*line++ != ':') return NULL;
  size_t length = strcspn(line, " \t");
  *argument = line + length + strspn(line + length, " \t");
  for (const struct directive *directive = directives; directive->name && length; directive++)
    if (!strncmp(directive->name, line, length)) return directive;
  return NULL;
}

const char *tidy_argument(struct arena *arena, const char *argument, bool is_path) {
  argument += strspn(argument, " \t");
  size_t length = strlen(argument);
  while (length && strchr(" \t", argument[length - 1])) length--;
  size_t quotes = is_path && length > 1 && *argument == '"' && argument[length - 1] == '"';
  return arena_string(arena, argument + quotes, length - 2 * quotes);
}

void directive_run(struct repl *repl, const char *line) {
  struct context *context = repl->session->context;
  const char *argument;
  const struct directive *directive = directive_in(line, &argument);
  if (!directive) {
    line = strchr(line, ':') + 1;
    struct spelling spelling = {.word = arena_string(&repl->arena, line, strcspn(line, " \t"))};
    for (directive = directives; directive->name; directive++)
      spelling_consider(&spelling, directive->name);
    fail_unknown(repl, "command", ":", spelling);
  }
  argument = tidy_argument(&repl->arena, argument, directive->takes_path);
  if (*argument && !*directive->argument)
    fail(context, NOWHERE, ":%s takes no argument", directive->name);
  if (!*argument && *directive->argument && *directive->argument != '[')
    fail(context, NOWHERE, ":%s needs an argument: %s", directive->name, directive->argument);
  directive->run(repl, argument);
}
