/* Prints the IR as C. The source names objects by their addresses, so it serves this process alone,
   and only while the host and the program live. */
#ifndef GAMEC_NATIVE_EMIT_TRANSLATE_H
#define GAMEC_NATIVE_EMIT_TRANSLATE_H

#include "lang/ir.h"
#include "native/runtime/support.h"

/* A game, a function, or else a fold. */
struct subject {
  const struct definition *definition;
  const struct expr *fold;
  size_t length;                      /* of a game's sized list */
  const value *arguments;             /* or NULL: the code need only serve these fixed arguments */
  const struct definition *optimised; /* a game after the passes */
  bool is_fused; /* the game's fused function is wanted, and not its other two */
};

/* Appends what every file opens with. */
void translate_prelude(const struct native_host *host, struct text *source);

/* Appends the rest, which exports NATIVE_ENTRIES. It fails with a limit if that is too large.
   False, with nothing appended, for a game that cannot be fused. */
bool translate(struct native_host *host, struct subject subject, struct text *source);

#endif
