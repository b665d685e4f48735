/* What the printers of a game's fused function share. */
#ifndef GAMEC_NATIVE_EMIT_FUSED_H
#define GAMEC_NATIVE_EMIT_FUSED_H

#include "native/emit/parts.h"

#define MISS "miss" /* the label where fused code gives up on a state */

/* A state with fewer options than this has a nimber below it, so one word holds the marks. */
enum { FEW_OPTIONS = 64 };

/* A table's dense array. */
struct box {
  unsigned fields;
  struct term **extents;
  const char *cells;
  struct term **own; /* the fields of the state being solved; NULL in another game's box */
};

struct fusion {
  struct consumer consumer; /* of moves */
  struct box box;
  unsigned mirrored;
  double
      option_count; /* at most; infinite where a nim heap or another game may bring in any nimber */
  const struct clause *resumed; /* or NULL; see resume.c */
  bool refused;
};

/* box.c */

/* Whether the game's states can have cells in a box. */
bool has_box(const struct definition *game, const struct key_codec *codec);

/* The box of the table that this C expression points to. */
struct box emit_box(struct emitter *emitter, const char *table, unsigned fields);
struct box emit_linked_box(struct emitter *emitter, const char *link, unsigned fields);

/* The fields of one of the game's states. Jumps to `outside` unless it is in the box. */
struct term **emit_point(struct emitter *emitter, const struct box *box,
                         const struct definition *game, struct term **arguments,
                         const char *outside);

/* The point's place in the array whose fastest field is `fastest`, and that array's name. */
struct term *emit_place(struct emitter *emitter, const struct box *box, struct term **point,
                        unsigned fastest);
const char *array_name(struct emitter *emitter, const struct box *box, unsigned fastest);

/* The name of a pointer to the point's cell. Bit i of `changing` says that field i changes along
   the loop. If only one does, the cell may be in a mirror that has that field fastest, which is
   then added to `mirrored`. */
const char *emit_cell(struct emitter *emitter, const struct box *box, struct term **point,
                      unsigned changing, unsigned *mirrored);

/* The contents of a state's cell in a linked instance's box; ENTRY_UNKNOWN if it has none. */
struct term *emit_boxed_cell(struct emitter *emitter, const struct definition *game,
                             struct term **arguments, const char *link);

/* The same with no link, for a game that has one instance, whose box is then kept in variables. A
   solved cell needs no other check, as only a state has one. The box is empty until `emit_keeping`
   has run. */
struct kept_cell {
  struct term *cell;
  const char *table; /* NULL if the box cannot be kept */
};

struct kept_cell emit_kept_cell(struct emitter *emitter, const struct definition *game,
                                struct term **arguments);
void emit_keeping(struct emitter *emitter, struct kept_cell kept, const char *link);

/* The place of a state whose sized list is edited, from that of the state where it is not. The
   strides must have been printed. */
void emit_strides(struct emitter *emitter, const struct box *box);
struct term *emit_edited_place(struct emitter *emitter, struct term *place,
                               const struct edit *edits, const char *outside);

/* thread_safety.c */

bool is_thread_safe(const struct definition *game, const struct rule *rules,
                    struct native_layout layout);

/* neighbours.c */

/* The solved cell of another game's state. It jumps to `no_state` or MISS if there is none. */
struct term *emit_neighbouring_cell(struct emitter *emitter, const struct definition *game,
                                    struct term **arguments, const char *no_state);

/* runs.c, resume.c */

/* A `loop_body.replace`, for a body whose consumer is a fusion. */
bool emit_runs(struct emitter *emitter, struct loop_body *body, const struct loop_range *range,
               const char *done);

/* In the order of their code: after entering the game; as a `loop_body.shorten`; once it is solved.
 */
void plan_resumption(struct emitter *emitter, struct fusion *fusion);
void emit_resumption(struct emitter *emitter, struct loop_body *body, struct loop_range *range,
                     const char *done);
void emit_resumption_record(struct emitter *emitter, const struct fusion *fusion);

#endif
