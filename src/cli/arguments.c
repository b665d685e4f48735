/* Flags are matched whole, as `--flag VALUE`, `--flag=VALUE`, `-D VALUE` or `-DVALUE`. getopt_long
   would accept any prefix, and then a new flag could break a script that works today. */
#include "cli/arguments.h"

#include "cli/flags.h"
#include "cli/verbs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_MOVES = 10 };

struct reader {
  struct arguments *arguments;
  struct complaint *complaint;
  char *const *next, *const *end;
  const char *operands[3]; /* a command, a file, and the first that is too many */
  size_t operand_count;
};

static enum gamec_status refuse_word(struct reader *reader, const char *kind,
                                     const struct suggestion *suggestion) {
  complain_of_unknown(reader->complaint, kind, "", suggestion, "");
  reader->complaint->notes = "gamec --help shows the usage\n";
  return GAMEC_ERROR;
}

/* NULL, with a complaint, if there is none. */
static const struct flag *find_flag(struct reader *reader, const char *word, size_t length) {
  if (!strcmp(word, "-h")) return find_flag(reader, "--help", strlen("--help"));
  for (const struct flag *flag = flags; flag->name; flag++)
    if (strlen(flag->name) == length && !strncmp(flag->name, word, length)) return flag;
  char *name = allocated(strndup(word, word[1] == '-' ? length : strlen(word)));
  struct suggestion suggestion = {.word = name};
  for (const struct flag *flag = flags; flag->name; flag++)
    if (flag->name[1] == '-') suggestion_consider(&suggestion, flag->name);
  refuse_word(reader, "flag", &suggestion);
  free(name);
  return NULL;
}

static enum gamec_status read_flag(struct reader *reader, const char *word) {
  bool is_long = word[1] == '-';
  size_t length = is_long ? strcspn(word, "=") : 2;
  const struct flag *flag = find_flag(reader, word, length);
  if (!flag) return GAMEC_ERROR;
  const char *text = word[length] ? word + length + is_long : NULL;
  if (text && !flag->argument)
    return complain(reader->complaint, "", "%s takes no argument", flag->name);
  if (!text && flag->argument) {
    if (reader->next == reader->end)
      return complain(reader->complaint, "", "%s needs an argument: %s", flag->name,
                      flag->argument);
    text = *reader->next++;
  }
  flag->apply(&(struct flag_use){reader->arguments, reader->complaint, flag, text});
  return *reader->complaint->message ? GAMEC_ERROR : GAMEC_OK;
}

static enum gamec_status read_words(struct reader *reader) {
  bool flags_ended = false;
  while (reader->next != reader->end) {
    const char *word = *reader->next++;
    if (flags_ended || word[0] != '-' || !word[1]) {
      if (reader->operand_count < COUNT_OF(reader->operands))
        reader->operands[reader->operand_count++] = word;
    } else if (!strcmp(word, "--")) {
      flags_ended = true;
    } else if (read_flag(reader, word)) {
      return GAMEC_ERROR;
    }
  }
  return GAMEC_OK;
}

static enum gamec_status refuse_command(struct reader *reader, const char *word) {
  struct suggestion suggestion = {.word = word};
  for (const struct verb *verb = verbs; verb->name; verb++)
    suggestion_consider(&suggestion, verb->name);
  suggestion_consider(&suggestion, "check");
  suggestion_consider(&suggestion, "repl");
  return refuse_word(reader, "command", &suggestion);
}

/* False if the word is no command. */
static bool read_command(struct arguments *arguments, const char *word) {
  arguments->verb = verb_named(word, strlen(word));
  if (arguments->verb) arguments->action = ACTION_VERB;
  if (!strcmp(word, "check")) arguments->action = ACTION_CHECK;
  if (!strcmp(word, "help")) arguments->action = ACTION_HELP;
  return arguments->action != ACTION_REPL || !strcmp(word, "repl");
}

static bool looks_like_file(const char *word) {
  return strpbrk(word, "./") || !strcmp(word, "-") || !access(word, F_OK);
}

static enum gamec_status read_operands(struct reader *reader) {
  const char *const *operands = reader->operands;
  if (!reader->operand_count) return GAMEC_OK;
  size_t first = read_command(reader->arguments, operands[0]) ? 1 : 0;
  if (!first && !looks_like_file(operands[0])) return refuse_command(reader, operands[0]);
  reader->arguments->file = operands[first];
  if (first + 1 >= reader->operand_count) return GAMEC_OK;
  return complain(reader->complaint,
                  "the form is: gamec VERB [FILE] [-e 'TEXT'], with the text in quotes",
                  "unexpected argument '%s' after '%s'", operands[first + 1], operands[first]);
}

static enum gamec_status check_verb(struct complaint *complaint,
                                    const struct arguments *arguments) {
  const struct verb *verb = arguments->verb;
  const char *file = arguments->file;
  if (!arguments->text && file && strpbrk(file, "(*") && access(file, F_OK))
    return complain(complaint, "",
                    "there is no file '%s'; a text follows -e, as in: gamec %s -e '%s'", file,
                    verb->name, file);
  if (arguments->text || (verb->runs_files && arguments->file)) return GAMEC_OK;
  return complain(complaint, "gamec solve FILE runs every query in a file", "%s needs %s-e '%s'",
                  verb->name, verb->runs_files ? "a FILE or " : "", verb->text);
}

static enum gamec_status check_usage(struct complaint *complaint,
                                     const struct arguments *arguments) {
  const struct verb *verb = arguments->verb;
  if (verb && check_verb(complaint, arguments)) return GAMEC_ERROR;
  if (arguments->action == ACTION_CHECK && arguments->text)
    return complain(complaint, "", "check takes a FILE, and no -e");
  if (!verb && arguments->text)
    return complain(complaint, "", "-e needs a verb, as in: gamec solve -e 'nim(3)'");
  if (arguments->action == ACTION_CHECK && !arguments->file)
    return complain(complaint, "", "check needs a FILE");
  if (arguments->output_path && !(verb && verb->writes_files))
    return complain(complaint, "", "-o is only for plot and graph; redirect other output with >");
  if (arguments->json && arguments->format != GAMEC_TEXT)
    return complain(complaint, "", "--json and --format cannot be used together");
  if (arguments->override_count && !arguments->file)
    return complain(complaint, "", "-D %s: there is no FILE, and so no such let",
                    arguments->overrides[0].name);
  const char *input = arguments->input_path;
  if (input && strcmp(input, "-") != 0 && access(input, R_OK))
    return complain(complaint, "", "cannot read --input '%s': %s", input, strerror(errno));
  return GAMEC_OK;
}

enum gamec_status arguments_read(struct arguments *arguments, struct complaint *complaint,
                                 int count, char *const *words) {
  const char *native = getenv("GAMEC_NATIVE");
  *arguments = (struct arguments){
      .overrides = allocated(calloc((size_t)count + 1, sizeof *arguments->overrides)),
      .most_moves = DEFAULT_MOVES};
  if (native && !strcmp(native, "always")) arguments->settings.native = GAMEC_NATIVE_ALWAYS;
  struct reader reader = {arguments, complaint, words + (count > 0), words + count, {NULL}, 0};
  if (read_words(&reader)) return GAMEC_ERROR;
  if (arguments->action == ACTION_REPL && read_operands(&reader)) return GAMEC_ERROR;
  if (arguments->action == ACTION_HELP || arguments->action == ACTION_VERSION) return GAMEC_OK;
  return check_usage(complaint, arguments);
}

void arguments_free(struct arguments *arguments) {
  free(arguments->overrides);
  strings_free(&arguments->names);
}
