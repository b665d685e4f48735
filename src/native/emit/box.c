/* From a state's arguments to its cell in a dense array. */
#include "native/emit/fused.h"

enum { MOST_KEPT_BOXES = 4 }; /* each is read again at every REFRESH */

struct kept_box {
  const struct key_codec *codec; /* which stands for the instance */
  const char *table;
  struct box box;
  const struct kept_box *next;
};

bool has_box(const struct definition *game, const struct key_codec *codec) {
  return game_has_nimbers(game) && codec->fields && codec->fields <= TABLE_MOST_FIELDS;
}

struct box emit_box(struct emitter *emitter, const char *table, unsigned fields) {
  assert(fields > 0 && fields <= TABLE_MOST_FIELDS);
  struct box box = {fields, term_array(emitter, fields), emit_name(emitter, "cells"), NULL};
  for (unsigned i = 0; i < fields; i++) {
    box.extents[i] = term_define(emitter, "@->extents[$]", table, term_number(emitter, i));
    term_within(box.extents[i], 0, TABLE_WIDEST_SIDE);
  }
  emit(emitter, "uint16_t *@ = @->cells;", box.cells, table);
  return box;
}

struct box emit_linked_box(struct emitter *emitter, const char *link, unsigned fields) {
  return emit_box(emitter, arena_format(&emitter->arena, "(&%s.ruleset->values)", link), fields);
}

const char *array_name(struct emitter *emitter, const struct box *box, unsigned fastest) {
  return fastest == box->fields - 1 ? box->cells
                                    : arena_format(&emitter->arena, "mirror_%u", fastest);
}

struct term **emit_point(struct emitter *emitter, const struct box *box,
                         const struct definition *game, struct term **arguments,
                         const char *outside) {
  struct term **point = emit_fields(emitter, game, arguments);
  for (unsigned i = 0; i < box->fields; i++) {
    if (box->own && point[i] == box->own[i]) continue;
    require_at_most(emitter, term_number(emitter, 0), point[i], 0, outside);
    require_at_most(emitter, point[i], box->extents[i], 1, outside);
  }
  return point;
}

struct term *emit_place(struct emitter *emitter, const struct box *box, struct term **point,
                        unsigned fastest) {
  assert(fastest < box->fields);
  bool is_nonlinear = emitter->is_nonlinear;
  struct term *place = term_number(emitter, 0);
  for (unsigned i = 0; i < box->fields; i++)
    if (i != fastest) place = term_define(emitter, "$ * $ + $", place, box->extents[i], point[i]);
  place = term_define(emitter, "$ * $ + $", place, box->extents[fastest], point[fastest]);
  emitter->is_nonlinear = is_nonlinear;
  return place;
}

static struct term *emit_cell_in(struct emitter *emitter, const struct box *box,
                                 const struct definition *game, struct term **arguments) {
  const char *outside = emit_name(emitter, "outside");
  struct term *cell = term_define(emitter, "ENTRY_UNKNOWN");
  struct block block = block_open(emitter);
  struct term **point = emit_point(emitter, box, game, arguments, outside);
  emit(emitter, "$ = @[$];", cell, box->cells, emit_place(emitter, box, point, box->fields - 1));
  block_close(emitter, block);
  emit_label(emitter, outside);
  return cell;
}

struct term *emit_boxed_cell(struct emitter *emitter, const struct definition *game,
                             struct term **arguments, const char *link) {
  struct box box = emit_linked_box(emitter, link, codec_of(emitter, game, arguments)->fields);
  return emit_cell_in(emitter, &box, game, arguments);
}

static bool has_one_instance(struct emitter *emitter, const struct definition *game) {
  struct native_layout layout = emitter->host->layout(emitter->host, game, 0);
  for (size_t i = 0; i < game->header.parameter_count; i++)
    if (layout.fixed[i]) return false;
  return !layout.where_varies;
}

/* It is taken afresh after whatever may move the cells: see `emit_service_end`. */
static struct box emit_kept_box(struct emitter *emitter, const char *table, unsigned fields) {
  struct box box = {fields, term_array(emitter, fields), emit_name(emitter, "cells"), NULL};
  emit_to(emitter, &emitter->source, "static const struct table *@ = &no_table;", table);
  emit_to(emitter, &emitter->locals, "const uint16_t *@;", box.cells);
  emit_to(emitter, &emitter->refreshing, "@ = @->cells; \\", box.cells, table);
  for (unsigned i = 0; i < fields; i++) {
    box.extents[i] =
        term_within(term_named(emitter, emit_name(emitter, "side")), 0, TABLE_WIDEST_SIDE);
    emit_to(emitter, &emitter->locals, "value $;", box.extents[i]);
    emit_to(emitter, &emitter->refreshing, "$ = @->extents[$]; \\", box.extents[i], table,
            term_number(emitter, i));
  }
  return box;
}

/* NULL if the function has no room for another. */
static const struct kept_box *kept_box_for(struct emitter *emitter, const struct key_codec *codec) {
  unsigned count = 0;
  for (const struct kept_box *kept = emitter->kept_boxes; kept; kept = kept->next, count++)
    if (kept->codec == codec) return kept;
  if (count == MOST_KEPT_BOXES) return NULL;
  struct kept_box *kept = ARENA_NEW(&emitter->arena, struct kept_box);
  const char *table = emit_name(emitter, "table");
  *kept = (struct kept_box){codec, table, emit_kept_box(emitter, table, codec->fields),
                            emitter->kept_boxes};
  return emitter->kept_boxes = kept;
}

struct kept_cell emit_kept_cell(struct emitter *emitter, const struct definition *game,
                                struct term **arguments) {
  const struct kept_box *kept =
      has_one_instance(emitter, game) && emitter_uses(emitter, OPTIMISATION_KEEP_BOX)
          ? kept_box_for(emitter, codec_of(emitter, game, arguments))
          : NULL;
  if (!kept) return (struct kept_cell){term_define(emitter, "ENTRY_UNKNOWN"), NULL};
  return (struct kept_cell){emit_cell_in(emitter, &kept->box, game, arguments), kept->table};
}

void emit_keeping(struct emitter *emitter, struct kept_cell kept, const char *link) {
  if (kept.table) emit(emitter, "@ = &@.ruleset->values; REFRESH", kept.table, link);
}

/* A field that changes by long steps would gain nothing from a mirror. */
const char *emit_cell(struct emitter *emitter, const struct box *box, struct term **point,
                      unsigned changing, unsigned *mirrored) {
  unsigned last = box->fields - 1;
  unsigned fastest = __builtin_popcount(changing) == 1 ? (unsigned)__builtin_ctz(changing) : last;
  const char *cell = emit_name(emitter, "cell");
  if (!box->own || point[fastest]->has_long_stride || box->fields > MOST_MIRRORED_FIELDS)
    fastest = last;
  if (fastest != last && !emitter_uses(emitter, OPTIMISATION_TRANSPOSE)) fastest = last;
  if (fastest != last) *mirrored |= 1U << fastest;
  emit(emitter, "const uint16_t *@ = @ + $;", cell, array_name(emitter, box, fastest),
       emit_place(emitter, box, point, fastest));
  return cell;
}

void emit_strides(struct emitter *emitter, const struct box *box) {
  struct term **strides = term_array(emitter, box->fields);
  struct term *stride = term_number(emitter, 1);
  for (unsigned i = box->fields; i-- > 0;) {
    strides[i] = stride;
    stride = term_define(emitter, "$ * $", stride, box->extents[i]);
  }
  emit(emitter, "const value *strides = @;", term_list(emitter, strides, box->fields));
  emit(emitter, "const value *sides = @;", term_list(emitter, box->extents, box->fields));
}

struct term *emit_edited_place(struct emitter *emitter, struct term *place,
                               const struct edit *edits, const char *outside) {
  struct term *first = term_number(emitter, emitter->layout.sized_field);
  for (const struct edit *edit = edits; edit; edit = edit->next) {
    struct term *before = emit_item_field(emitter, edit->before);
    struct term *after = emit_item_field(emitter, edit->after);
    if (edit != edits || after->low < 0 || !known_at_most(emitter, after, before, 0))
      emit(emitter, "if (unlikely((uint64_t)$ >= sides[$ + $])) goto @;", after, first, edit->index,
           outside);
    place = term_define(emitter, "$ + ($ - $) * strides[$ + $]", place, after, before, first,
                        edit->index);
  }
  return place;
}
