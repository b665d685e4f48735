/* Flags are matched whole, as `--flag VALUE`, `--flag=VALUE`, `-D VALUE` or `-DVALUE`. getopt_long
   would accept any prefix, and then a new flag could break a script that works today. */
#include "cli/arguments.h"

#include "base/platform.h"
#include "cli/flags.h"
#include "cli/verbs.h"
#include "syntax/spelling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_MOVES = 10 };

struct reader {
  struct arguments *arguments;
  struct arena *arena;
  char *const *next, *const *end;
  const char **operands;
  size_t operand_count;
};

_Noreturn static void fail_unknown(struct context *context, const char *kind, const char *word,
                                   const char *nearest) {
  struct diagnostic *diagnostic =
      diagnose(context, STATUS_ERROR, NOWHERE, "unknown %s '%s'", kind, word);
  if (nearest) diagnostic_hint(diagnostic, "did you mean '%s'?", nearest);
  diagnostic_note(diagnostic, "gamec --help shows the usage");
  context_raise(context);
}

static const struct flag *find_flag(struct reader *reader, const char *word, size_t length) {
  if (!strcmp(word, "-h")) return find_flag(reader, "--help", strlen("--help"));
  const char *name = arena_string(reader->arena, word, word[1] == '-' ? length : strlen(word));
  struct spelling spelling = {.word = name};
  for (const struct flag *flag = flags; flag->name; flag++) {
    if (strlen(flag->name) == length && !strncmp(flag->name, word, length)) return flag;
    if (flag->name[1] == '-') spelling_consider(&spelling, flag->name);
  }
  fail_unknown(reader->arena->context, "flag", name, spelling.best);
}

static void read_flag(struct reader *reader, const char *word) {
  struct context *context = reader->arena->context;
  bool is_long = word[1] == '-';
  size_t length = is_long ? strcspn(word, "=") : 2;
  const struct flag *flag = find_flag(reader, word, length);
  const char *text = word[length] ? word + length + is_long : NULL;
  if (text && !flag->argument) fail(context, NOWHERE, "%s takes no argument", flag->name);
  if (!text && flag->argument) {
    if (reader->next == reader->end)
      fail(context, NOWHERE, "%s needs an argument: %s", flag->name, flag->argument);
    text = *reader->next++;
  }
  flag->apply(&(struct flag_use){reader->arguments, reader->arena, flag, text});
}

static void read_words(struct reader *reader) {
  bool flags_ended = false;
  while (reader->next != reader->end) {
    const char *word = *reader->next++;
    if (flags_ended || word[0] != '-' || !word[1])
      reader->operands[reader->operand_count++] = word;
    else if (!strcmp(word, "--"))
      flags_ended = true;
    else
      read_flag(reader, word);
  }
}

static const char *nearest_command(const char *word) {
  struct spelling spelling = {.word = word};
  for (const struct verb *verb = verbs; verb->name; verb++)
    spelling_consider(&spelling, verb->name);
  spelling_consider(&spelling, "check");
  spelling_consider(&spelling, "repl");
  return spelling.best;
}

/* False if the word is no command, and so is the REPL's file. */
static bool read_command(struct reader *reader, const char *word) {
  struct arguments *arguments = reader->arguments;
  arguments->verb = verb_named(word, strlen(word));
  if (arguments->verb) arguments->action = ACTION_VERB;
  if (!strcmp(word, "check")) arguments->action = ACTION_CHECK;
  if (!strcmp(word, "help")) arguments->action = ACTION_HELP;
  if (arguments->action != ACTION_REPL || !strcmp(word, "repl")) return true;
  bool is_file = strpbrk(word, "./") || !strcmp(word, "-") || !access(word, F_OK);
  if (!is_file) fail_unknown(reader->arena->context, "command", word, nearest_command(word));
  return false;
}

static void read_operands(struct reader *reader) {
  if (!reader->operand_count) return;
  size_t first = read_command(reader, reader->operands[0]) ? 1 : 0;
  if (first < reader->operand_count) reader->arguments->file = reader->operands[first];
  if (first + 1 >= reader->operand_count) return;
  struct context *context = reader->arena->context;
  diagnostic_hint(diagnose(context, STATUS_ERROR, NOWHERE, "unexpected argument '%s' after '%s'",
                           reader->operands[first + 1], reader->operands[first]),
                  "the form is: gamec VERB [FILE] [-e 'TEXT'], with the text in quotes");
  context_raise(context);
}

static void check_verb(struct context *context, const struct arguments *arguments) {
  const struct verb *verb = arguments->verb;
  const char *file = arguments->file;
  if (!arguments->text && file && strpbrk(file, "(*") && access(file, F_OK))
    fail(context, NOWHERE, "there is no file '%s'; a text follows -e, as in: gamec %s -e '%s'",
         file, verb->name, file);
  if (arguments->text || (verb->runs_files && arguments->file)) return;
  diagnostic_hint(diagnose(context, STATUS_ERROR, NOWHERE, "%s needs %s-e '%s'", verb->name,
                           verb->runs_files ? "a FILE or " : "", verb->text),
                  "gamec solve FILE runs every query in a file");
  context_raise(context);
}

static void check_usage(struct context *context, const struct arguments *arguments) {
  const struct verb *verb = arguments->verb;
  if (verb) check_verb(context, arguments);
  if (arguments->action == ACTION_CHECK && arguments->text)
    fail(context, NOWHERE, "check takes a FILE, and no -e");
  if (!verb && arguments->text)
    fail(context, NOWHERE, "-e needs a verb, as in: gamec solve -e 'nim(3)'");
  if (arguments->action == ACTION_CHECK && !arguments->file)
    fail(context, NOWHERE, "check needs a FILE");
  if (arguments->output_path && !(verb && verb->writes_files))
    fail(context, NOWHERE, "-o is only for plot and graph; redirect other output with >");
  if (arguments->json && arguments->format != FORMAT_TEXT)
    fail(context, NOWHERE, "--json and --format cannot be used together");
  if (arguments->override_count && !arguments->file)
    fail(context, NOWHERE, "-D %s: there is no FILE, and so no such let",
         arguments->overrides[0].name);
  const char *input = arguments->input_path;
  if (input && strcmp(input, "-") != 0 && access(input, R_OK))
    fail(context, NOWHERE, "cannot read --input '%s': %s", input, strerror(errno));
}

void arguments_read(struct arguments *arguments, struct arena *arena, int count,
                    char *const *words) {
  const char *native = getenv("GAMEC_NATIVE");
  *arguments = (struct arguments){
      .overrides = arena_allocate(arena, (size_t)count, sizeof(struct override)),
      .engine.native = native && !strcmp(native, "always") ? NATIVE_ALWAYS : NATIVE_WHEN_HOT,
      .most_moves = DEFAULT_MOVES};
  const char **operands = arena_allocate(arena, (size_t)count, sizeof *operands);
  struct reader reader = {arguments, arena, words + (count > 0), words + count, operands, 0};
  read_words(&reader);
  if (arguments->action == ACTION_REPL) read_operands(&reader);
  if (arguments->action == ACTION_HELP || arguments->action == ACTION_VERSION) return;
  check_usage(arena->context, arguments);
  arguments->memory_limit = host_budget(arguments->memory_limit);
  if (!arguments->engine.threads) arguments->engine.threads = host_cores("");
}
