/* Carries the facts of solve/store/store.h from one process to another.

   A state is named by its instance and its key, both in portable form. Neither depends on what a
   process has met before, and the receiver need not fix the same parameters as the sender.

   Facts rest on `reduce`, unless their sender ignored or checked it. So they are not for an engine
   that is to check it. No question may be open during any of these calls. */
#ifndef GAMEC_ENGINE_EXCHANGE_H
#define GAMEC_ENGINE_EXCHANGE_H

#include "eval/machine.h"
#include "solve/store/store.h"
#include "value/fingerprint.h"
#include "value/keys/portable.h"

struct portable_fact {
  struct fingerprint rules;    /* see lang/rules_fingerprint.h */
  struct portable_bytes fixed; /* for each parameter: the number 0, or 1 and its fixed argument */
  struct fingerprint instance; /* of those two */
  struct portable_bytes key;   /* the other arguments */
  struct fact fact;
};

struct exchange;

/* The machine outlives the result. */
struct exchange *exchange_new(struct machine *machine);
void exchange_free(void *data); /* it takes a `struct exchange *`, and so serves as a cleanup */

/* Shows every fact, instance by instance; its bytes are valid during the visit. This takes the
   input if a game with a fact calls input(). */
void exchange_list(struct exchange *exchange,
                   void (*visit)(void *data, const struct portable_fact *fact), void *data);

/* From now on facts are taken in for the game, and for those that it reaches. This takes the input
   if any of them calls input(). */
void exchange_accept(struct exchange *exchange, const struct definition *game);

enum intake {
  INTAKE_MERGED,
  INTAKE_FOREIGN, /* no game that is accepted has those rules */
  INTAKE_REFUSED  /* it is malformed, is of no state, or contradicts what is known */
};

/* It runs the game's `where`, and may fail as that does. */
enum intake exchange_take(struct exchange *exchange, const struct portable_fact *fact);

/* For --stats: a line with the fingerprint of each game that has an instance. It evaluates nothing,
   and takes no input. */
void exchange_describe(struct machine *machine, struct text *text);

#endif
