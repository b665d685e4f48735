#include "cli/flags.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void refuse_value(const struct flag_use *use, const char *wanted) {
  complain(use->complaint, "", "%s takes %s, not '%s'", use->flag->name, wanted, use->text);
}

/* The choices are in the order of their enum. */
static int read_choice(const struct flag_use *use) {
  const char *choice = use->flag->argument;
  for (int index = 0;; index++) {
    size_t length = strcspn(choice, "|");
    if (length == strlen(use->text) && !strncmp(choice, use->text, length)) return index;
    if (!choice[length]) break;
    choice += length + 1;
  }
  refuse_value(use, use->flag->argument);
  return 0;
}

static size_t read_count(const struct flag_use *use, size_t least, size_t most,
                         const char *wanted) {
  char *rest;
  errno = 0;
  unsigned long long count = strtoull(use->text, &rest, 10);
  if (!isdigit((unsigned char)use->text[0]) || *rest || errno || count < least || count > most)
    refuse_value(use, wanted);
  return (size_t)count;
}

/* Zero unless the text starts with a positive decimal number. */
static double read_amount(const char *text, const char **rest) {
  char *end;
  double amount = strtod(text, &end);
  *rest = end;
  bool decimal = strspn(text, "0123456789.eE+-") >= (size_t)(end - text);
  return decimal && amount > 0 && isfinite(amount) ? amount : 0;
}

static void set_once(const struct flag_use *use, const char **setting) {
  if (*setting) complain(use->complaint, "", "%s can be given only once", use->flag->name);
  *setting = use->text;
}

static void set_text(const struct flag_use *use) { set_once(use, &use->arguments->text); }
static void set_input(const struct flag_use *use) { set_once(use, &use->arguments->input_path); }
static void set_output(const struct flag_use *use) { set_once(use, &use->arguments->output_path); }
static void set_json(const struct flag_use *use) { use->arguments->json = true; }
static void set_stats(const struct flag_use *use) { use->arguments->stats = true; }
static void set_quiet(const struct flag_use *use) { use->arguments->quiet = true; }
static void set_help(const struct flag_use *use) { use->arguments->action = ACTION_HELP; }
static void set_version(const struct flag_use *use) { use->arguments->action = ACTION_VERSION; }
static void set_check(const struct flag_use *use) { use->arguments->settings.check_reduce = true; }
static void set_native(const struct flag_use *use) {
  use->arguments->settings.native = GAMEC_NATIVE_NEVER;
}

static void set_show_c(const struct flag_use *use) {
  use->arguments->stats = use->arguments->settings.shows_c = true;
}

static void set_engine(const struct flag_use *use) {
  use->arguments->settings.plain = read_choice(use) == 1;
}

static void set_format(const struct flag_use *use) {
  use->arguments->format = (enum gamec_format)read_choice(use);
}

static void set_colour(const struct flag_use *use) {
  use->arguments->colour = (enum colour_mode)read_choice(use);
}

static void add_override(const struct flag_use *use) {
  const char *name = use->text + strspn(use->text, " ");
  const char *equals = strchr(name, '=');
  if (!equals || equals == name || !equals[1]) {
    refuse_value(use, "NAME=EXPR, as in -D N=100");
    return;
  }
  size_t length = (size_t)(equals - name);
  while (name[length - 1] == ' ') length--;
  use->arguments->overrides[use->arguments->override_count++] =
      (struct gamec_override){strings_add(&use->arguments->names, name, length), equals + 1};
}

/* Zero if none has that name. */
static uint64_t optimisation_bit(const char *name, size_t length) {
  const char *known;
  for (size_t index = 0; (known = gamec_optimisation(index)); index++)
    if (strlen(known) == length && !strncmp(known, name, length)) return UINT64_C(1) << index;
  return 0;
}

static void add_without(const struct flag_use *use) {
  for (const char *name = use->text;; name++) {
    size_t length = strcspn(name, ",");
    uint64_t bit = optimisation_bit(name, length);
    use->arguments->settings.without |= bit;
    if (!bit)
      refuse_value(use, "names of optimisations, as --stats shows them, with commas between");
    name += length;
    if (!*name) return;
  }
}

static void set_moves(const struct flag_use *use) {
  use->arguments->most_moves =
      strcmp(use->text, "all") ? read_count(use, 0, SIZE_MAX, "a whole number or 'all'") : SIZE_MAX;
}

static void set_threads(const struct flag_use *use) {
  char wanted[32];
  snprintf(wanted, sizeof wanted, "a number from 1 to %d", THREAD_LIMIT);
  use->arguments->settings.threads = (unsigned)read_count(use, 1, THREAD_LIMIT, wanted);
}

static void set_timeout(const struct flag_use *use) {
  const char *rest;
  use->arguments->timeout = read_amount(use->text, &rest);
  if (use->arguments->timeout <= 0 || (*rest && strcmp(rest, "s") != 0))
    refuse_value(use, "a number of seconds above 0");
}

static void set_memory(const struct flag_use *use) {
  static const char prefixes[] = "KMGT";
  const char *rest;
  double bytes = read_amount(use->text, &rest);
  const char *prefix = *rest ? strchr(prefixes, toupper((unsigned char)*rest)) : NULL;
  if (prefix) {
    bytes = ldexp(bytes, 10 * (int)(prefix - prefixes + 1));
    rest += strcasecmp(rest + 1, "iB") ? 1 : 2;
  }
  if (bytes < 1 || (*rest && strcasecmp(rest, "B") != 0))
    refuse_value(use, "a size such as 500M or 2G");
  use->arguments->settings.memory_limit = (size_t)fmin(bytes, (double)(SIZE_MAX / 4));
}

const struct flag flags[] = {
    {"-e", "TEXT", "run only \"VERB TEXT\"", set_text},
    {"-D", "NAME=EXPR", "replace a top-level let of FILE", add_override},
    {"-o", "FILE", "where plot or graph writes", set_output},
    {"--input", "FILE", "where input() reads", set_input},
    {"--json", NULL, "one JSON object a line for each result", set_json},
    {"--format", "text|csv|markdown|bfile|c", "how tables print", set_format},
    {"--moves", "N|all", "winning moves to list (10)", set_moves},
    {"--engine", "auto|plain", "plain is mex by the definition", set_engine},
    {"--check-reduce", NULL, "check each reduce against the mex", set_check},
    {"--no-native", NULL, "never call a C compiler", set_native},
    {"--without", "NAME,...", "switch these optimisations off", add_without},
    {"--threads", "N", "threads to use (every core)", set_threads},
    {"--timeout", "SECONDS", "stop after this long", set_timeout},
    {"--max-memory", "SIZE", "as in 500M (half the machine's)", set_memory},
    {"--stats", NULL, "show methods, states, time and memory", set_stats},
    {"--show-c", NULL, "--stats, with the generated C", set_show_c},
    {"--color", "auto|always|never", "auto honours NO_COLOR", set_colour},
    {"--quiet", NULL, "no progress, warnings or greeting", set_quiet},
    {"--help", NULL, "show this", set_help},
    {"--version", NULL, "show the version", set_version},
    {0}};
