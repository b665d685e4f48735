/* Checks `reduce` on a sample of the states that play reaches, the smallest first.

   It takes 20 ms of processor time in all, or a twentieth of the run if that is more, and most
   runs give it less. No error in the rules is reported from here, only a false promise. */
#ifndef GAMEC_ENGINE_AUDIT_REDUCE_AUDIT_H
#define GAMEC_ENGINE_AUDIT_REDUCE_AUDIT_H

#include "eval/machine.h"
#include "solve/search.h"

struct reduce_audit;

/* With `search`, which checks every ordinary reduction itself, the audit is of loopy games alone,
   and has no bound. */
struct reduce_audit *reduce_audit_new(struct machine *machine, struct search *search);
void reduce_audit_free(struct reduce_audit *audit); /* it may be NULL */

/* Spends what time is due on the calm state, and on others of its game that were asked about. It is
   called before the state's question is answered, and again after. */
void reduce_audit_run(struct reduce_audit *audit, struct state state, bool answered);

/* For --stats. */
void reduce_audit_describe(const struct reduce_audit *audit, struct text *text);

#endif
