/* Which error a question reports.

   The pruned search meets states in an order of its own, and so may come upon another error than
   the plain engine does. A failed question is therefore replayed in rule order. It is also
   remembered: the facts found on the way would lead a second try elsewhere, and the evaluator
   makes one whenever native code has failed. */
#ifndef GAMEC_SOLVE_PRUNED_REPLAY_H
#define GAMEC_SOLVE_PRUNED_REPLAY_H

#include "solve/sum.h"

struct pruned;

struct question_asked {
  struct sum sum;
  int64_t target;
};

/* The latest question that met an error. There has been none while it is zeroed. */
struct failed_question {
  VECTOR(struct state) parts;
  int64_t target;
  struct diagnostic diagnostic;
  uint64_t replayed; /* options, since a question was last put; nested ones share a limit */
};

/* Fails as before if this is the question that failed. */
void replay_repeat_failure(struct pruned *pruned, struct question_asked question);

/* The question has just met the context's error. Fails with the first one in rule order, or with
   that one if no other is found soon. */
_Noreturn void replay_report(struct pruned *pruned, struct question_asked question);

#endif
