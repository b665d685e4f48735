#include "native/forced.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct run run_forced_without(const char *source, const char *names) {
  assert_int_equal(setenv("GAMEC_NATIVE", "always", 1), 0);
  struct run run =
      run_source(source, WORDS("--stats", "--threads", "2", names ? "--without" : NULL, names));
  assert_int_equal(unsetenv("GAMEC_NATIVE"), 0);
  return run;
}

struct run run_forced(const char *source) {
  return run_forced_without(source, NULL);
}

/* A false reduction is looked for in a sample of states, which may differ between the two runs. */
static const char *fault_of(const struct run *forced, const struct run *evaluated) {
  const char *refuted = "'reduce' is wrong";
  if (strstr(forced->errors, refuted) || strstr(evaluated->errors, refuted)) return NULL;
  if (forced->status != evaluated->status) return "the status differs";
  if (strcmp(forced->output, evaluated->output) != 0) return "the output differs";
  if (!strstr(forced->errors, evaluated->errors)) return "the errors differ";
  if (strstr(forced->errors, "no native code, as the")) return "the C was refused";
  if (!forced->status && strstr(forced->errors, "left some work")) return "it bailed out";
  return NULL;
}

struct run expect_same_when_forced(const char *source) {
  return expect_same_without(source, NULL);
}

struct run expect_same_without(const char *source, const char *names) {
  struct run evaluated = run_source(source, WORDS("--no-native"));
  struct run forced = run_forced_without(source, names);
  const char *fault = fault_of(&forced, &evaluated);
  if (fault) {
    fprintf(stderr, "%s\n--- the evaluator:\n%s%s--- native code:\n%s%s", source, evaluated.output,
            evaluated.errors, forced.output, forced.errors);
    fail_msg("under native code, %s (switched off: %s)", fault, names ? names : "none");
  }
  run_free(&evaluated);
  return forced;
}
