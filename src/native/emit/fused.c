/* Moves and mex in one function, over the dense table.

   Where a state may have many options, no look-up is tested. The cells are ANDed as they are read,
   and if one turns out not to have been solved, the function gives up at the end, having changed
   nothing. Where it has few, it may descend: it solves the unsolved option with the least key,
   which keeps to the order of memory, and starts the state again. */
#include "native/emit/fused.h"

#include <math.h>

struct cell_sink {
  struct sink sink;
  struct fusion *fusion;
};

static struct term *emit_cell_at_point(struct emitter *emitter, struct fusion *fusion,
                                       struct term **arguments) {
  const struct box *box = &fusion->box;
  struct term **point = emit_point(emitter, box, emitter->game, arguments, MISS);
  unsigned changed = 0;
  for (unsigned i = 0; emitter->turns >= FEW_OPTIONS && i < box->fields; i++)
    changed |= (unsigned)(point[i] != box->own[i]) << i;
  if (changed != 1)
    changed = 0; /* only the slowest field's steps are long enough to miss the cache */
  emit(emitter, "others |= $ != own;", emit_place(emitter, box, point, box->fields - 1));
  return term_define(emitter, "cell_read(@)",
                     emit_cell(emitter, box, point, changed, &fusion->mirrored));
}

static struct term *emit_edited_cell(struct emitter *emitter, const struct box *box,
                                     struct term **arguments) {
  struct term **point = emit_point(emitter, box, emitter->game, unedited(emitter, arguments), MISS);
  struct term *place = emit_edited_place(emitter, emit_place(emitter, box, point, box->fields - 1),
                                         own_edits(emitter, arguments), MISS);
  emit(emitter, "others |= $ != own;", place);
  return term_define(emitter, "cell_read(@ + $)", box->cells, place);
}

static struct term *emit_own_cell(struct emitter *emitter, struct fusion *fusion,
                                  struct term **arguments) {
  struct term *cell = own_edits(emitter, arguments)
                          ? emit_edited_cell(emitter, &fusion->box, arguments)
                          : emit_cell_at_point(emitter, fusion, arguments);
  emit(emitter, "if (FEW && unlikely(!($ & CELL_SOLVED)))", cell);
  struct block block = block_open(emitter);
  emit(emitter, "unsolved = $;",
       emit_joined_fields(emitter, emitter->game, arguments, term_define(emitter, "0")));
  block_close(emitter, block);
  return cell;
}

/* Another instance of this game is refused, as to solve it would overwrite the scratch. */
static void add_state(struct emitter *emitter, struct sink *sink, const struct definition *game,
                      struct term **arguments) {
  struct fusion *fusion = ((struct cell_sink *)sink)->fusion;
  sink->refused |= game == emitter->game ? !is_own_state(emitter, game, arguments)
                                         : !has_box(game, codec_of(emitter, game, arguments));
  if (sink->refused) return;
  const char *passed = emit_name(emitter, "passed");
  struct block block = block_open(emitter);
  emit(emitter, "if (!kept) goto @; kept = false;", passed);
  if (game == emitter->game)
    require_state(emitter, game, arguments, passed);
  else
    fusion->option_count = INFINITY;
  struct term *cell = game == emitter->game
                          ? emit_own_cell(emitter, fusion, arguments)
                          : emit_neighbouring_cell(emitter, game, arguments, passed);
  emit(emitter, "sum ^= $; all &= $; kept = true; parts++;", cell, cell);
  block_close(emitter, block);
  emit_label(emitter, passed);
}

static void add_heap(struct emitter *emitter, struct sink *sink, struct term *size) {
  ((struct cell_sink *)sink)->fusion->option_count = INFINITY;
  emit(emitter, "if ($ > CELL_NIMBER_MASK) goto " MISS ";", size);
  emit(emitter, "kept &= $ >= 0; sum ^= $; others |= $ != 0; heaps = true;", size, size, size);
}

static void emit_sum(struct emitter *emitter, struct fusion *fusion, const struct expr *target) {
  struct cell_sink sink = {{.state = add_state, .heap = add_heap}, fusion};
  emit(emitter, "bool kept = true, others = false, heaps = false;");
  emit(emitter, "uint64_t sum = 0, all = -1, parts = 0, unsolved = 0;");
  emit_parts(emitter, &sink.sink, target);
  fusion->refused |= sink.sink.refused;
}

static void take_move(struct emitter *emitter, struct consumer *consumer,
                      const struct expr *target) {
  struct fusion *fusion = (struct fusion *)consumer;
  emit_sum(emitter, fusion, target);
  fusion->option_count += emitter->turns;
  emit(emitter, "if (!kept) {}");
  emit(emitter, "else if (FEW && unlikely(!(all & CELL_SOLVED)))");
  emit(emitter, "lacking = unsolved < lacking ? unsolved : lacking;");
  emit(emitter, "else if (FEW) seen |= UINT64_C(1) << (sum & 63);");
  emit(emitter, "else if (parts == 1 && !heaps) marks->stamps[all] = stamp;");
  emit(emitter, "else solved &= all, marks->stamps[sum | CELL_SOLVED] = stamp;");
}

struct reduction_consumer {
  struct consumer consumer;
  struct fusion *fusion;
};

static void take_reduction(struct emitter *emitter, struct consumer *consumer,
                           const struct expr *target) {
  emit_sum(emitter, ((struct reduction_consumer *)consumer)->fusion, target);
  emit(emitter, "if (!kept) goto " BAIL ";");
  emit(emitter, "if (parts == 1 && !others) goto irreducible;");
  emit(emitter, "if (FEW && unlikely(!(all & CELL_SOLVED))) { lacking = unsolved; goto descend; }");
  emit(emitter, "solved = all; nimber = sum & CELL_NIMBER_MASK; goto store;");
}

/* The first field keeps the key's top bit, so an interned key is outside every box. */
static void emit_own_point(struct emitter *emitter, struct box *box, unsigned field_bits) {
  box->own = term_array(emitter, box->fields);
  for (unsigned i = 0; i < box->fields; i++) {
    unsigned shift = (box->fields - 1 - i) * field_bits;
    int64_t mask = i ? (INT64_C(1) << field_bits) - 1 : -1;
    struct term *own = term_define(emitter, "key >> $ & $", term_number(emitter, shift),
                                   term_number(emitter, mask));
    emit(emitter, "if ((uint64_t)$ >= $) return FUSED_MISS;", own, box->extents[i]);
    box->own[i] = term_within(own, 0, INT64_MAX);
    assume_at_most(emitter, own, box->extents[i], 1);
  }
}

/* Along the last field, states are taken by an inner loop, out of which the compiler can lift all
   that rests on the other fields. */
static void emit_row_entry(struct emitter *emitter, const struct box *box) {
  struct term *along = box->own[box->fields - 1];
  emit(emitter, "uint64_t row_end = 0;");
  emit(emitter, "if (unlikely(unit == 1 && !depth)) {");
  emit(emitter, "row_end = key + ($ - 1 - $);", box->extents[box->fields - 1], along);
  emit(emitter, "if (row_end > last) row_end = last; }");
  emit_label(emitter, "next_in_row");
  emit(emitter, "value own = $;", emit_place(emitter, box, box->own, box->fields - 1));
}

/* The value of the type that starts at field number `*next`. */
static struct term *emit_unpacked(struct emitter *emitter, const struct fusion *fusion,
                                  const struct type *type, unsigned *next) {
  if (type->kind == TYPE_TUPLE) {
    struct term **items = term_array(emitter, type->count);
    for (size_t i = 0; i < type->count; i++)
      items[i] = emit_unpacked(emitter, fusion, type->parts[i], next);
    return term_spread(emitter, items, type->count);
  }
  struct term *field = fusion->box.own[(*next)++];
  if (type->kind == TYPE_SET)
    return term_define(emitter, "set_from_bits(SET_TAG_INTEGERS, $)", field);
  if (type->kind == TYPE_BOOL) return term_within(field, 0, 1);
  if (type->natural) return field;
  struct term *number = term_define(emitter, "unzigzag($)", field);
  available_add(emitter, OPERATION_ZIGZAG, number, number, field);
  return term_within(number, -field->high, field->high);
}

static void emit_opening(struct emitter *emitter, struct box *box, unsigned fields) {
  emit(emitter, "struct table *table = &ruleset->values;");
  emit(emitter, "if (MIRRORED && unlikely(!mirrors_of(table)) &&");
  emit(emitter, "((line && line->scratch) || !mirrors_make(CONTEXT, table, MIRRORED)))");
  emit(emitter, "return FUSED_MISS;");
  /* A state may reduce to one outside the box, whose options were not counted. */
  emit(emitter, "if (FEW && cell_bits_of(table) % CELL_SOLVED >= 64) return FUSED_MISS;");
  *box = emit_box(emitter, "table", fields);
  if (emitter->layout.sized != NO_SLOT) emit_strides(emitter, box);
  for (unsigned i = 0; fields <= MOST_MIRRORED_FIELDS && i + 1 < fields; i++)
    emit(emitter, "uint16_t *@ = MIRRORED ? mirrors_of(table)->arrays[$] : NULL;",
         array_name(emitter, box, i), term_number(emitter, i));
  emit(emitter, "struct scratch *scratch = &own_scratch; size_t *count = &table->count;");
  emit(emitter, "if (line && line->scratch) scratch = line->scratch, count = &scratch->count, host "
                "= line->host;");
  emit(emitter, "struct marks *marks = &scratch->marks; value *entry_mark = STACK_TOP;");
  emit(emitter,
       "uint64_t last = line ? line->last : key, unit = line ? line->unit : 0, depth = 0;");
}

static void emit_state_entry(struct emitter *emitter, struct fusion *fusion,
                             const struct definition *game, const struct key_codec *codec) {
  emit_label(emitter, "next_state");
  emit_own_point(emitter, &fusion->box, codec->field_bits);
  emit_row_entry(emitter, &fusion->box);
  emit(emitter,
       "uint64_t solved = -1, seen = 0, lacking = -1; int64_t nimber = FUSED_NO_STATE; turns = 0;");
  emit(emitter, "unsigned cell_bits = FEW ? 0 : cell_bits_of(table);");
  emit(emitter, "unsigned old_cell = @[own];", fusion->box.cells);
  emit(emitter, "if (unlikely(old_cell > ENTRY_IN_PROGRESS)) { if (line && !depth) goto leave; }");
  struct term **varying = term_array(emitter, codec->count);
  unsigned next = 0;
  for (size_t i = 0; i < codec->count; i++)
    varying[i] = emit_unpacked(emitter, fusion, codec->types[i], &next);
  emit_game_entry(emitter, game, varying);
}

static void emit_solving(struct emitter *emitter, struct fusion *fusion) {
  struct block solving = block_open(emitter);
  if (emitter->layout.where_varies) require(emitter, emitter->game->where, true, "leave");
  struct block block = block_open(emitter);
  emit_reductions(emitter, &(&(struct reduction_consumer){{take_reduction}, fusion})->consumer);
  block_close(emitter, block);
  emit_label(emitter, "irreducible");
  emit(emitter, "uint16_t stamp = FEW ? 0 : marks_begin(marks);");
  emit(emitter, "if (!FEW) marks->vectors = VECTORS;");
  emit_moves(emitter, (struct loop_body){.consumer = &fusion->consumer,
                                         .unrolls = true,
                                         .shorten = emit_resumption,
                                         .replace = emit_runs});
  emit(emitter, "if (FEW && unlikely(lacking != UINT64_MAX)) goto descend;");
  emit(emitter, "if (!FEW && marks_hold_unsolved(marks)) goto " MISS ";");
  emit(emitter, "nimber = FEW ? __builtin_ctzll(~seen) & 63 : marks_mex(marks);");
  block_close(emitter, solving);
}

static void emit_storing(struct emitter *emitter, const struct fusion *fusion) {
  const struct box *box = &fusion->box;
  emit_label(emitter, "store");
  emit(emitter, "if (!(solved & CELL_SOLVED) || nimber > CELL_NIMBER_MASK) goto " MISS ";");
  emit(emitter, "if (!FEW && !table_bits_held(table, cell_bits)) goto " MISS ";");
  emit_resumption_record(emitter, fusion);
  emit(emitter, "*count += old_cell == ENTRY_UNKNOWN;");
  for (unsigned i = 0; i < box->fields; i++)
    if (fusion->mirrored >> i & 1 || i == box->fields - 1)
      emit(emitter, "table_publish(table, @ + $, CELL_SOLVED | nimber);",
           array_name(emitter, box, i), emit_place(emitter, box, box->own, i));
}

/* The next state is the one that waits, else the next of the line, or else the one that is lacking.
 */
static void emit_closing(struct emitter *emitter, const struct box *box, bool allocates) {
  const char *release = allocates ? "runtime_release(RUNTIME, entry_mark);" : "";
  emit(emitter, "leave: @", release);
  emit(emitter, "if (__builtin_expect(key < row_end, 1))");
  emit(emitter, "{ line->key = ++key; $++; goto next_in_row; }", box->own[box->fields - 1]);
  emit(emitter, "if (FEW && depth) { key = waiting[--depth];");
  emit(emitter, "native_game_of(host, ruleset)->descent.pause = depth; goto next_state; }");
  emit(emitter, "if (key == last) return nimber;");
  emit(emitter, "line->key = key += unit; goto next_state;");
  emit(emitter, "descend: @", release);
  emit(emitter, "if (!depth && line && (line->scratch || line->is_nested)) return FUSED_MISS;");
  emit(emitter, "if (!descent_may_deepen(&native_game_of(host, ruleset)->descent, depth))");
  emit(emitter, "return FUSED_MISS;");
  emit(emitter, "if (native_must_poll(CONTEXT, ++descents)) native_poll(host, 0, 0);");
  emit(emitter, "waiting[depth++] = key; key = lacking;");
  emit(emitter, "if (unlikely(depth == SLIDING_DEPTH))");
  emit(emitter,
       "native_slide(host, (struct native_link){ruleset, arguments, &itself}, waiting, key);");
  emit(emitter, "goto next_state;");
  emit(emitter, MISS ": @ return FUSED_MISS;", release);
}

static void emit_declarations(struct emitter *emitter, const struct fusion *fusion) {
  bool is_few = fusion->option_count < FEW_OPTIONS;
  bool vectors = !is_few && marks_have_vectors() && emitter_uses(emitter, OPTIMISATION_VECTORS);
  emit_to(emitter, &emitter->locals, "enum { FEW = $, VECTORS = $, MIRRORED = $ };",
          term_number(emitter, is_few), term_number(emitter, vectors),
          term_number(emitter, fusion->mirrored));
  emit_to(emitter, &emitter->locals,
          "static struct scratch own_scratch; static uint64_t waiting[DEEPEST_DESCENT], descents;");
  emit_to(emitter, &emitter->locals, "static native_fused *const itself = fused;");
}

bool emit_fused(struct emitter *emitter, const struct definition *game) {
  const struct key_codec *codec = emitter->layout.codec;
  if (!has_box(game, codec) || !emitter_uses(emitter, OPTIMISATION_FUSED_MEX)) return false;
  struct fusion fusion = {.consumer = {take_move}};
  size_t allocations = emitter->allocations;
  struct block block = block_open(emitter);
  emit_opening(emitter, &fusion.box, codec->fields);
  emit_state_entry(emitter, &fusion, game, codec);
  plan_resumption(emitter, &fusion);
  emit_solving(emitter, &fusion);
  emit_storing(emitter, &fusion);
  bool allocates = emitter->allocations != allocations;
  emit_closing(emitter, &fusion.box, allocates);
  block_close(emitter, block);
  if (fusion.refused) return false;
  emitter->traits = (struct fused_traits){
      fusion.mirrored, is_thread_safe(game, emitter->optimised->rules, emitter->layout)};
  emit_declarations(emitter, &fusion);
  emit_function(emitter,
                "int64_t fused(struct ruleset *ruleset, const value *arguments, uint64_t key, "
                "struct line *line)",
                emitter->host->move_limit);
  return true;
}
