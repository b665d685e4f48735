/* A fingerprint changes with all that can change a value, and with nothing else. */
#include "support/random.h"
#include "support/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS = 32, SOURCE_SIZE = 4096, MOST_CHOICES = 64 };

/* Each `a~b` is a choice that matters to the game g, and each @a~b@ one that does not. */
static const char TEMPLATE[] =
    "@~# Take from a heap.\n~let UNUSED = input()\n~game first(n) { move to g(n, {1}, \"\") }\n@"
    "let LIMIT = `3~4~-3`\n"
    "let TAKES = `[1, 2]~[2, 1]~[1, 2, 2]~[k for k in 1..LIMIT]~[k for k in 1..<LIMIT]`\n"
    "let WORD = `\"ab\"~\"ba\"~\"aé\"~\"\"`@~   # a word@\n"
    "let KNOWN = `sg(h(5))~misere_sg(h(5))~remoteness(h(5))~sg(h(6))`\n"
    "@def half(n) = n / 2~def half(m) = (m / 2)~def half(n) { return n / 2 }@\n"
    "def depth(n: `nat~int`) -> int = if n `<~<=` 2 then `0~1` else 1 + depth(half(n))\n"
    "def hint(n) = @n~n + 1~len([n])@\n"
    "def pick(a, b) = `a~b~min(a, b)~max(a, b)~gcd(a, b)~lcm(a, b)~(a, b)[0] % 2~(a, b)[1] % 2`\n"
    "game h(n) { move @~\"{hint(n)}\" @to `h(n - 1)~h(n - 2)~h(n - 1) + *1~*0 if n > 0` }\n"
    "game g(n, seen: {int}, s: str)` where n < 99~ where n < 98~` {@~\n\n~ # the rules@\n"
    "  `~stop if n == 1~stop all if n == 1~stop if n == 2`\n"
    "  move @~\"take\" ~\"take {k}\" ~\"{[j * hint(k) for j in 0..k]}\" @"
    "to g(n - k, seen `|~^~&~-` {k}, s)@ ~\n    ~  @for k in TAKES `if~while` k <= n\n"
    "  move to g(`i~j`, {0}, WORD) for i in 0..<n `~by 2 `for j in 0..<n "
    "if `sum~xor`(x for x in seen) `==~!=~>` pick(depth(i), KNOWN) + LIMIT + j\n"
    "}\n"
    "@~print 1\n~assert sg(h(2)) >= 0\n~def later(n) = g(n, {2}, \"x\")\n@"
    "print wins(g(@0, {1}, \"\"~2, {0}, \"é\"~3, {1}, \"b\"@))\n";

struct variant {
  char source[SOURCE_SIZE];
  char meaning[MOST_CHOICES]; /* a letter for each choice that matters */
  char fingerprint[DIGITS + 1];
};

/* It is empty if there is none. The result is the run's output. */
static char *find_fingerprint(struct run run, const char *heading, char *fingerprint) {
  const char *line = strstr(run.errors, heading);
  snprintf(fingerprint, DIGITS + 1, "%s", line ? line + strlen(heading) : "");
  if (run.status || strspn(fingerprint, "0123456789abcdef") != DIGITS) *fingerprint = 0;
  char *output = strdup(run.output);
  run_free(&run);
  return output;
}

static char *run_variant(struct variant *variant) {
  return find_fingerprint(run_source(variant->source, WORDS("--stats", "--no-native")),
                          "fingerprint of g: ", variant->fingerprint);
}

/* The choices that matter are drawn from `seed`, but number `changed` is the next of its kind. */
static void make_variant(struct variant *variant, uint64_t seed, int changed, struct random *rest) {
  struct random random = {seed};
  *variant = (struct variant){0};
  char *out = variant->source;
  int matters = 0;
  for (const char *at = TEMPLATE; *at; at++) {
    if (*at != '`' && *at != '@') {
      *out++ = *at;
      continue;
    }
    const char *end = strchr(at + 1, *at);
    int count = 1;
    for (const char *each = at; each < end; each++) count += *each == '~';
    int choice = random_between(*at == '`' ? &random : rest, 0, count - 1);
    if (*at == '`') {
      choice = (choice + (matters == changed)) % count;
      variant->meaning[matters++] = (char)('a' + choice);
    }
    while (++at < end)
      if (*at == '~')
        choice--;
      else if (!choice)
        *out++ = *at;
  }
  free(run_variant(variant));
  if (!*variant->fingerprint) fail_msg("no fingerprint for:\n%s", variant->source);
}

static void it_follows_the_choices_that_matter(void **state) {
  (void)state;
  static struct variant base, other;
  struct random random = {1};
  for (uint64_t seed = 0; seed < 12; seed++) {
    make_variant(&base, seed, -1, &random);
    for (int changed = -6; changed < (int)strlen(base.meaning); changed++) {
      make_variant(&other, seed, changed, &random);
      if (!strcmp(base.fingerprint, other.fingerprint) != (changed < 0))
        fail_msg("change %d:\n%s\nbeside:\n%s", changed, base.source, other.source);
    }
  }
}

/* One character of the definitions is changed to another of its kind. */
static void a_slip_that_changes_a_value_changes_it(void **state) {
  (void)state;
  static const char *const kinds[] = {"0123456789", "+-*%^|&", "<>", "abnk"};
  static struct variant base = {
      .source = "let S = [1, 3, 4 + 2]\n"
                "def f(a, b) = if a > b then (a ^ b) % 5 else max(a, b + 1) / 2\n"
                "game h(n) { move to h(n - k) for k in S if k < 5 }\n"
                "game g(a, b) where a + b < 30 {\n"
                "  let n = a * 2 + b\n"
                "  stop if n % 11 == 7\n"
                "  move to g(a - k, b) + h(k & 3) for k in 1..f(a, b)\n"
                "  move to g(a, b - k) for k in S while k < n - 2 if (k | a) % 3 > 0\n"
                "}\n"
                "print sg(g(x, y)) for x in 0..6 for y in 0..6\n"};
  static struct variant other;
  char *values = run_variant(&base);
  struct random random = {2};
  int end = (int)(strstr(base.source, "print") - base.source);
  for (int changes = 0; changes < 150;) {
    other = base;
    char *letter = &other.source[random_between(&random, 0, end - 1)];
    const char *kind = RANDOM_PICK(&random, kinds);
    if (!strchr(kind, *letter)) continue;
    *letter = kind[random_word(&random) % strlen(kind)];
    char *found = find_fingerprint(
        run_source(other.source, WORDS("--stats", "--no-native", "--max-memory", "4M")),
        "fingerprint of g: ", other.fingerprint);
    if (*other.fingerprint && strcmp(found, values) != 0) {
      assert_string_not_equal(other.fingerprint, base.fingerprint);
      changes++;
    }
    free(found);
  }
  free(values);
}

#define RULES "fingerprint of g: "
#define INSTANCE "with its fixed arguments "

static bool agree(const char *heading, struct run left, struct run right) {
  char first[DIGITS + 1], second[DIGITS + 1];
  free(find_fingerprint(left, heading, first));
  free(find_fingerprint(right, heading, second));
  assert_true(*first && *second);
  return !strcmp(first, second);
}

#define RUN(source, ...) run_source(source, WORDS("--stats", __VA_ARGS__))

static void it_covers_overrides_and_fixed_arguments(void **state) {
  (void)state;
  const char *source = "let K = 2\nlet N = 5\nlet S = {1}\n"
                       "game g(n, s: {int}) { move to g(n - k * K, s) for k in s }\n"
                       "print sg(g(N, S))\n";
  assert_true(agree(RULES, RUN(source, "-D", "K=2"), RUN(source, "--engine", "plain")));
  assert_false(agree(RULES, RUN(source, "-D", "K=2"), RUN(source, "-D", "K=3")));
  assert_true(agree(RULES, RUN(source, "-D", "N=9"), RUN(source, "-D", "S={2}")));
  assert_true(agree(INSTANCE, RUN(source, "-D", "N=9"), RUN(source, "-D", "S={1..1}")));
  assert_false(agree(INSTANCE, RUN(source, "-D", "N=9"), RUN(source, "-D", "S={2}")));
  assert_false(agree(INSTANCE, RUN(source, "-D", "N=9"), RUN(source, "-D", "K=3")));
}

#define READS(question, label)                                                                     \
  RUN("game h(n) { move \"" label "\" to h(n - 1) }\nlet K = len(" question ")\n"                  \
      "game g(n) { move to g(n - K) }\nprint sg(g(5))\n",                                          \
      "--no-native")

static void labels_count_where_they_can_be_read(void **state) {
  (void)state;
  assert_false(agree(RULES, READS("moves(h(1))[0][1]", "a"), READS("moves(h(1))[0][1]", "ab")));
  assert_true(agree(RULES, READS("options(h(1))", "a"), READS("options(h(1))", "ab")));
}

static struct run with_input(const char *path, const char *input, const char *query) {
  return run_command(input, WORDS("print", path, "-e", query, "--stats", "--engine", "plain"));
}

static void input_counts_where_it_is_read(void **state) {
  (void)state;
  char path[] = "fingerprint_XXXXXX";
  FILE *file = fdopen(mkstemp(path), "w");
  fputs("game g(n) { move to g(n - k) if n > 0 for k in ints(input()) }\n"
        "game h(n) { move to h(n - 1) }\n",
        file);
  fclose(file);
  const char *both = "sg(g(5)), sg(h(5))";
  assert_true(agree(RULES, with_input(path, "1 2", both), with_input(path, "1 2", "sg(g(1))")));
  assert_false(agree(RULES, with_input(path, "1 2", both), with_input(path, "1 3", both)));
  assert_true(
      agree("fingerprint of h: ", with_input(path, "1 2", both), with_input(path, "3", both)));
  struct run run = with_input(path, "\xff", "sg(g(0))");
  assert_int_equal(run.status, 0);
  expect_mention(run.errors, RULES "none, as input() has not been read");
  run_free(&run);
  remove(path);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_follows_the_choices_that_matter),
                                     cmocka_unit_test(a_slip_that_changes_a_value_changes_it),
                                     cmocka_unit_test(it_covers_overrides_and_fixed_arguments),
                                     cmocka_unit_test(labels_count_where_they_can_be_read),
                                     cmocka_unit_test(input_counts_where_it_is_read)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
