/* The moves of a one-heap game, as regions in which the spelling of the rules no longer shows.

   Column 0 is the heap, and the columns from COLUMN_TARGET are the parts that are left, in
   ascending order. If heap 0 has no move, an empty part is left out, unless it is the only one. */
#ifndef GAMEC_FAMILY_HEAP_HEAP_PIECES_H
#define GAMEC_FAMILY_HEAP_HEAP_PIECES_H

#include "family/space.h"

enum { HEAP_PART_LIMIT = 3 };

struct piece {
  struct span span;
  unsigned parts;
  value nimber; /* of the target, if it has no parts; else 0 */
  struct interval heaps, takes;
  bool is_covered; /* for the model to mark */
};

/* Piece number i has region number i. */
struct pieces {
  VECTOR(struct piece) list;
  struct regions regions;
  size_t limit;
  bool zero_is_terminal;
};

/* The heap less that many parts. */
struct form take_form(unsigned parts);

static inline struct form part_form(unsigned part) { return form_variable(COLUMN_TARGET + part); }

/* Collects the moves of the heaps up to `top`. If it fails, those that it has found are still
   moves. `pieces` starts zeroed but for its limit and context; the prover is started here. */
bool pieces_collect(struct pieces *pieces, const struct space *space, wide top, wide special_limit,
                    struct effort effort, struct prover *prover);

/* It takes a `struct pieces *`, and so serves as a cleanup. */
void pieces_free(void *pieces);

#endif
