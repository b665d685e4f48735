/* Fused code reads the cells of other games, and has those games solve the ones that it lacks. */
#include "native/emit/fused.h"

static void emit_solving(struct emitter *emitter, const struct definition *game,
                         struct term **arguments, const char *link, struct term *cell) {
  emit(emitter, "if (unlikely(!($ & CELL_SOLVED)))", cell);
  struct block block = block_open(emitter);
  emit(emitter, "struct native_link copy = @; $ = native_solve_neighbour(&copy, $, line);", link,
       cell, emit_key(emitter, game, arguments));
  emit(emitter, "if (!($ & CELL_SOLVED)) goto " MISS "; REFRESH", cell);
  block_close(emitter, block);
}

struct term *emit_neighbouring_cell(struct emitter *emitter, const struct definition *game,
                                    struct term **arguments, const char *no_state) {
  struct kept_cell kept = emit_kept_cell(emitter, game, arguments);
  struct term *cell = kept.cell;
  if (kept.table) emit(emitter, "if (unlikely(!($ & CELL_SOLVED)))", cell);
  struct block block = block_open(emitter);
  const char *link = require_state(emitter, game, arguments, no_state);
  emit_keeping(emitter, kept, link);
  emit(emitter, "$ = $;", cell, emit_boxed_cell(emitter, game, arguments, link));
  emit_solving(emitter, game, arguments, link, cell);
  block_close(emitter, block);
  emit(emitter, "others = true;");
  return cell;
}
