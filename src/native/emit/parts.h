/* Positions as their parts. Where a position is written as a sum, each part goes straight to a
   sink, and no position is built. */
#ifndef GAMEC_NATIVE_EMIT_PARTS_H
#define GAMEC_NATIVE_EMIT_PARTS_H

#include "native/emit/emitter.h"

/* Whoever needs more fields puts this first in a larger struct. */
struct sink {
  struct consumer consumer;
  void (*state)(struct emitter *emitter, struct sink *sink, const struct definition *game,
                struct term **arguments);
  void (*heap)(struct emitter *emitter, struct sink *sink, struct term *size);
  /* Or NULL. Takes a position whose parts show only when the code runs. */
  void (*position)(struct emitter *emitter, struct sink *sink, struct term *position);
  /* Or NULL. Takes a state of the instance whose rules these are; see splices.c. */
  void (*own_key)(struct emitter *emitter, struct term *key);
  bool straight; /* it refuses parts that are under a branch or in a loop */
  bool refused;  /* it has met what it cannot take, and the code is of no use */
};

void emit_parts(struct emitter *emitter, struct sink *sink, const struct expr *position);

/* Jumps to `otherwise` unless the arguments are a state of the game. Gives the name of a
   `struct native_link` to its instance, or NULL if that is the one whose rules are being printed.
 */
const char *require_state(struct emitter *emitter, const struct definition *game,
                          struct term **arguments, const char *otherwise);

/* Whether the state is in the instance whose rules are being printed. */
bool is_own_state(struct emitter *emitter, const struct definition *game, struct term **arguments);

/* NULL if it depends on a length that is not known. A sink is given no such state. */
const struct key_codec *codec_of(struct emitter *emitter, const struct definition *game,
                                 struct term **arguments);

/* keys.c */

struct term *emit_key(struct emitter *emitter, const struct definition *game,
                      struct term **arguments);

/* What the linked instance's table says of the key, as a cell. */
struct term *emit_linked_cell(struct emitter *emitter, const struct key_codec *codec,
                              const char *link, struct term *key);

/* The fields of a key that has some, zigzagged where they are signed. */
struct term **emit_fields(struct emitter *emitter, const struct definition *game,
                          struct term **arguments);

/* The key that they make if each fits. All their bits are added to `all`. */
struct term *emit_joined_fields(struct emitter *emitter, const struct definition *game,
                                struct term **arguments, struct term *all);

/* For a state of the game whose rules these are: what makes its sized list from the present one,
   or NULL; the arguments without that; and an item of the list as a field. */
const struct edit *own_edits(const struct emitter *emitter, struct term **arguments);
struct term **unedited(struct emitter *emitter, struct term **arguments);
struct term *emit_item_field(struct emitter *emitter, struct term *item);

/* splices.c. The first opens a function in which the second may be used. That gives NULL, with
   nothing printed, unless the part is a state whose key can be cut from the present one. */
void emit_own_run(struct emitter *emitter, struct term *state);
struct term *emit_spliced_key(struct emitter *emitter, const struct expr *part, const char *unfit);

/* Enters the game. `varying` has a term for each parameter that is not fixed. */
void emit_game_entry(struct emitter *emitter, const struct definition *game, struct term **varying);

/* The `let`s and `reduce`s. The consumer must not come back if it has taken a target. */
void emit_reductions(struct emitter *emitter, struct consumer *consumer);

/* The `let`s, `stop`s and `move`s. The body's expression is set to each target in turn. */
void emit_moves(struct emitter *emitter, struct loop_body body);

bool game_reduces(const struct definition *game);

/* Each prints one function: "expand", "reduce" and "fused". */
void emit_expand(struct emitter *emitter, const struct definition *game);
void emit_reduce(struct emitter *emitter, const struct definition *game);

/* False if the game does not suit. Else it sets the emitter's `traits`. */
bool emit_fused(struct emitter *emitter, const struct definition *game);

#endif
