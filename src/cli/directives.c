#include "cli/directives.h"

#include "cli/console.h"
#include "cli/keywords.h"
#include "cli/overwriting.h"
#include "cli/verbs.h"

#include <string.h>
#include <unistd.h>

static const char HELP_HINT[] = ":help lists what there is";

/* A search among the names. */
struct lookup {
  struct stream *output;
  struct suggestion suggestion;
  bool with_help, found;
};

static void show_if_sought(void *data, const struct gamec_name *entry) {
  struct lookup *lookup = data;
  suggestion_consider(&lookup->suggestion, entry->name);
  if (strcmp(entry->name, lookup->suggestion.word) != 0) return;
  if (entry->kind == GAMEC_KEYWORD || (!lookup->with_help && entry->kind == GAMEC_CONSTANT)) return;
  lookup->found = true;
  stream_escaped(lookup->output, entry->signature);
  stream_string(lookup->output, "\n");
  if (!lookup->with_help || !*entry->help) return;
  stream_string(lookup->output, "  ");
  stream_escaped(lookup->output, entry->help);
  stream_string(lookup->output, "\n");
}

static void write_directive_help(struct stream *output, const struct directive *directive) {
  stream_format(output, "  :%-6s %-18s %s\n", directive->name, directive->argument,
                directive->help);
}

static enum gamec_status help_on(struct session *session, const char *name) {
  if (write_keyword_help(&session->results, name)) return GAMEC_OK;
  struct lookup lookup = {&session->results, {.word = name}, .with_help = true};
  enum gamec_status status = gamec_visit_names(session->workspace, show_if_sought, &lookup);
  if (status || lookup.found) return status;
  for (const struct directive *directive = directives; directive->name; directive++) {
    if (strcmp(directive->name, name + (*name == ':')) != 0) continue;
    write_directive_help(&session->results, directive);
    return GAMEC_OK;
  }
  const struct verb *verb = verb_named(name, strlen(name));
  if (!verb)
    return complain_of_unknown(&session->complaint, "name", "", &lookup.suggestion, HELP_HINT);
  stream_format(&session->results, "%s %s\n  %s\n", verb->name, verb->text, verb->help);
  return GAMEC_OK;
}

/* The names of one kind, filled into lines. */
struct paragraph {
  struct stream *output;
  enum gamec_name_kind kind;
  size_t column;
};

static void add_to_paragraph(void *data, const struct gamec_name *entry) {
  enum { COLUMNS = 78 };
  struct paragraph *paragraph = data;
  if (entry->kind != paragraph->kind) return;
  size_t width = gamec_write_escaped(NULL, entry->name) + 1;
  bool fits = paragraph->column && paragraph->column + width <= COLUMNS;
  stream_string(paragraph->output, fits ? " " : "\n  ");
  stream_escaped(paragraph->output, entry->name);
  paragraph->column = (fits ? paragraph->column : 1) + width;
}

static enum gamec_status write_names(struct session *session, const char *title,
                                     enum gamec_name_kind kind) {
  stream_string(&session->results, title);
  enum gamec_status status = gamec_visit_names(session->workspace, add_to_paragraph,
                                               &(struct paragraph){&session->results, kind, 0});
  stream_string(&session->results, "\n");
  return status;
}

static enum gamec_status help(struct repl *repl, const char *name) {
  struct session *session = repl->session;
  struct stream *output = &session->results;
  if (*name) return help_on(session, name);
  stream_string(output, "Type a definition, an expression to print, a position to solve, or:\n");
  write_verb_help(output);
  stream_string(output, "\nCommands:\n");
  for (const struct directive *directive = directives; directive->name; directive++)
    write_directive_help(output, directive);
  enum gamec_status status =
      write_names(session, "\nKeywords, each with an example, as in :help move:", GAMEC_KEYWORD);
  if (!status) status = write_names(session, "\nGames:", GAMEC_GAME);
  return status ? status : write_names(session, "\nBuilt-in functions:", GAMEC_BUILTIN);
}

static enum gamec_status load_file(struct repl *repl, const char *path) {
  const struct arguments *arguments = &repl->session->arguments;
  bool overridden = arguments->file && !strcmp(path, arguments->file);
  return gamec_load_file(repl->session->workspace, path, arguments->overrides,
                         overridden ? arguments->override_count : 0);
}

static bool is_loaded(const struct repl *repl, const char *path) {
  for (size_t at = 0; at < repl->files.count; at++)
    if (!strcmp(repl->files.items[at], path)) return true;
  return false;
}

/* A file with a mistake in it is remembered too, so that :reload can try it again. */
enum gamec_status repl_load(struct repl *repl, const char *path) {
  if (!strcmp(path, "-"))
    return complain(&repl->session->complaint, "",
                    "the REPL reads standard input itself, so FILE cannot be '-'");
  if (!is_loaded(repl, path) && !access(path, R_OK)) strings_add(&repl->files, path, strlen(path));
  return load_file(repl, path);
}

static enum gamec_status reload(struct repl *repl, const char *argument) {
  (void)argument;
  if (!repl->files.count) return complain(&repl->session->complaint, "", "no file has been loaded");
  enum gamec_status status = GAMEC_OK;
  for (size_t at = 0; !status && at < repl->files.count; at++)
    status = load_file(repl, repl->files.items[at]);
  return status;
}

static enum gamec_status list(struct repl *repl, const char *argument) {
  (void)argument;
  struct gamec_sink sink = stream_sink(&repl->session->results);
  return gamec_write_definitions(repl->session->workspace, &sink);
}

static enum gamec_status confirm_overwriting(struct session *session, const char *path) {
  stream_escaped(&session->errors, path);
  stream_string(&session->errors, " exists: answer y to overwrite it\n");
  stream_flush(&session->errors);
  const char *answer;
  enum gamec_status status = console_ask(session, "Overwrite it? [y/N] ", &answer);
  if (status || (answer && answer_is(answer, "yes"))) return status;
  return complain(&session->complaint, "", "nothing was saved");
}

static enum gamec_status save(struct repl *repl, const char *path) {
  struct session *session = repl->session;
  enum gamec_status status = check_save_path(session, path);
  if (!status && !access(path, F_OK)) status = confirm_overwriting(session, path);
  return status ? status : gamec_save_definitions(session->workspace, path);
}

static enum gamec_status type(struct repl *repl, const char *expression) {
  struct session *session = repl->session;
  struct lookup lookup = {&session->results, {.word = expression}, .with_help = false};
  enum gamec_status status = gamec_visit_names(session->workspace, show_if_sought, &lookup);
  if (status || lookup.found) return status;
  const struct gamec_query *query;
  struct gamec_sink sink = stream_sink(&session->results);
  status = gamec_compile(session->workspace, GAMEC_NO_VERB, REPL_ORIGIN, expression, &query);
  if (!status) status = gamec_write_types(session->workspace, query, &sink);
  if (!status) stream_string(&session->results, "\n");
  return status;
}

static enum gamec_status quit(struct repl *repl, const char *argument) {
  (void)argument;
  repl->ended = true;
  return GAMEC_OK;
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

const char *tidy_argument(struct strings *owner, const char *argument, bool is_path) {
  argument += strspn(argument, " \t");
  size_t length = strlen(argument);
  while (length && strchr(" \t", argument[length - 1])) length--;
  size_t quotes = is_path && length > 1 && *argument == '"' && argument[length - 1] == '"';
  return strings_add(owner, argument + quotes, length - 2 * quotes);
}

enum gamec_status directive_run(struct repl *repl, const char *line) {
  struct complaint *complaint = &repl->session->complaint;
  const char *argument;
  const struct directive *directive = directive_in(line, &argument);
  if (!directive) {
    line = strchr(line, ':') + 1;
    struct suggestion suggestion = {.word =
                                        strings_add(&repl->scratch, line, strcspn(line, " \t"))};
    for (directive = directives; directive->name; directive++)
      suggestion_consider(&suggestion, directive->name);
    return complain_of_unknown(complaint, "command", ":", &suggestion, HELP_HINT);
  }
  argument = tidy_argument(&repl->scratch, argument, directive->takes_path);
  if (*argument && !*directive->argument)
    return complain(complaint, "", ":%s takes no argument", directive->name);
  if (!*argument && *directive->argument && *directive->argument != '[')
    return complain(complaint, "", ":%s needs an argument: %s", directive->name,
                    directive->argument);
  return directive->run(repl, argument);
}
