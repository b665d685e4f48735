/* Runs a source with everything compiled at once, and holds that against the evaluator. */
#ifndef GAMEC_TESTS_NATIVE_FORCED_H
#define GAMEC_TESTS_NATIVE_FORCED_H

#include "support/run.h"

/* With --stats. */
struct run run_forced(const char *source);

/* The output, the status and the errors must be the evaluator's, the compiler must take all that it
   is given, and a source that succeeds must not be left to the evaluator. Gives the forced run. */
struct run expect_same_when_forced(const char *source);

/* The same two, with optimisations off. `names` is for --without, or NULL. */
struct run run_forced_without(const char *source, const char *names);
struct run expect_same_without(const char *source, const char *names);

#endif
