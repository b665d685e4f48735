/* Going on after an error in an addition, without errors that only follow from it.

   An error casts doubt on whatever may have caused it: a name, the type of a local or of a
   definition, the number of a definition's parameters. What is in doubt has the unknown type from
   then on, which suits every use. So `let N = "5"` is one error, however often N is used.

   The IR that is built after an error is never run. */
#ifndef GAMEC_LANG_RECOVERY_H
#define GAMEC_LANG_RECOVERY_H

#include "base/error_list.h"
#include "base/interner.h"

struct recovery {
  struct error_list errors;
  struct interner names, subjects; /* that are in doubt */
  bool has_lost_names;             /* an import failed, or a definition's name could not be read */
};

/* What is in doubt about a subject. */
enum doubt {
  DOUBT_TYPE,       /* of a local, or of an entry's value or result */
  DOUBT_ARITY,      /* a call of the entry had another number of arguments */
  DOUBT_PARAMETERS, /* the entry used an unknown name, which it may have meant to take */
  DOUBT_LOOPY,      /* whether a game is */
  DOUBT_IMPORT,     /* the subject is a module that may have been meant to be imported */
  DOUBT_ARGUMENT    /* plus a `type_kind`: a parameter may have been meant to have that kind */
};

/* These three take NULL for a recovery with no errors. */

static inline bool has_errors(const struct recovery *recovery) {
  return recovery && recovery->errors.count;
}

bool is_doubted(const struct recovery *recovery, const void *subject, unsigned doubt);
bool is_doubted_name(const struct recovery *recovery, const char *name);

/* These two do nothing with NULL. */
void cast_doubt(struct recovery *recovery, const void *subject, unsigned doubt);
void cast_doubt_on_name(struct recovery *recovery, const char *name);

/* Runs `body`, and if it has an error, adds that and gives false. */
bool attempt(struct recovery *recovery, void (*body)(void *data), void *data);

/* It takes a `struct recovery *`, and so serves as a cleanup. */
void recovery_free(void *data);

#endif
