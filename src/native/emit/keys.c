/* From a state's arguments to its key. */
#include "native/emit/parts.h"

static struct term **select_varying(struct emitter *emitter, const struct definition *game,
                                    struct term **arguments) {
  const bool *fixed = emitter->host->layout(emitter->host, game, 0).fixed;
  struct term **varying = term_array(emitter, game->header.parameter_count);
  size_t count = 0;
  for (size_t i = 0; i < game->header.parameter_count; i++)
    if (!fixed[i]) varying[count++] = arguments[i];
  return varying;
}

/* Returns where the scalars end. */
static struct term **flatten(struct emitter *emitter, const struct type *type, struct term *term,
                             struct term **scalars) {
  if (type_is_scalar(type)) *scalars++ = term;
  if (type->kind == TYPE_SET)
    *scalars++ = term_define(emitter, "set_is_listed($) ? -1 : (value)set_bits($)", term, term);
  for (size_t i = 0; type->kind == TYPE_TUPLE && i < type->count; i++)
    scalars = flatten(emitter, type->parts[i], emit_field(emitter, term, i), scalars);
  return scalars;
}

static struct term *emit_zigzag(struct emitter *emitter, struct term *number) {
  struct term *field = available_find(emitter, OPERATION_ZIGZAG, number, number);
  if (field) return field;
  return available_add(emitter, OPERATION_ZIGZAG, number, number,
                       term_define(emitter, "zigzag($)", number));
}

struct term **emit_fields(struct emitter *emitter, const struct definition *game,
                          struct term **arguments) {
  const struct key_codec *codec = codec_of(emitter, game, arguments);
  struct term **varying = select_varying(emitter, game, arguments);
  struct term **fields = term_array(emitter, codec->fields);
  struct term **end = fields;
  for (size_t i = 0; i < codec->count; i++)
    end = flatten(emitter, codec->types[i], varying[i], end);
  for (unsigned i = 0; i < codec->fields; i++)
    if (codec->signs >> i & 1) fields[i] = emit_zigzag(emitter, fields[i]);
  return fields;
}

const struct edit *own_edits(const struct emitter *emitter, struct term **arguments) {
  size_t sized = emitter->layout.sized;
  bool is_edited = sized != NO_SLOT && arguments[sized]->original == emitter->parameters[sized];
  return is_edited ? arguments[sized]->edits : NULL;
}

struct term **unedited(struct emitter *emitter, struct term **arguments) {
  size_t count = emitter->game->header.parameter_count;
  struct term **copy = term_array(emitter, count);
  for (size_t i = 0; i < count; i++)
    copy[i] = i == emitter->layout.sized ? emitter->parameters[i] : arguments[i];
  return copy;
}

struct term *emit_item_field(struct emitter *emitter, struct term *item) {
  bool is_signed = emitter->layout.codec->signs >> emitter->layout.sized_field & 1;
  return is_signed ? emit_zigzag(emitter, item) : item;
}

struct term *emit_joined_fields(struct emitter *emitter, const struct definition *game,
                                struct term **arguments, struct term *all) {
  const struct key_codec *codec = codec_of(emitter, game, arguments);
  const struct edit *edit = game == emitter->game ? own_edits(emitter, arguments) : NULL;
  struct term **fields =
      emit_fields(emitter, game, edit ? unedited(emitter, arguments) : arguments);
  struct term *bits = term_number(emitter, codec->field_bits);
  struct term *key = term_define(emitter, "0");
  for (unsigned i = 0; i < codec->fields; i++)
    emit(emitter, "$ = (uint64_t)$ << $ | $; $ |= $;", key, key, bits, fields[i], all, fields[i]);
  for (; edit; edit = edit->next) {
    struct term *last = term_number(emitter, codec->fields - 1 - emitter->layout.sized_field);
    struct term *after = emit_item_field(emitter, edit->after);
    emit(emitter, "$ ^= (uint64_t)($ ^ $) << ($ - $) * $; $ |= $;", key, after,
         emit_item_field(emitter, edit->before), last, edit->index, bits, all, after);
  }
  return key;
}

/* These three set the key if they can, and give a C condition that holds where they cannot. */
static struct term *pack_fields(struct emitter *emitter, const struct definition *game,
                                struct term **arguments, struct term *key) {
  struct term *all = term_define(emitter, "0");
  emit(emitter, "$ = $;", key, emit_joined_fields(emitter, game, arguments, all));
  return term_define(emitter, "(uint64_t)$ >> $", all,
                     term_number(emitter, codec_of(emitter, game, arguments)->field_bits));
}

static struct term *pack_run(struct emitter *emitter, struct term *run, struct term *key) {
  struct term *list = term_define(emitter, "$", run);
  return term_define(emitter,
                     "!key_join_run(as_list($)->items, as_list($)->length, (uint64_t *)&$)", list,
                     list, key);
}

static struct term *pack_grid(struct emitter *emitter, struct term *grid, struct term *key) {
  emit(emitter, "if (!set_is_listed($)) $ = set_canonical($);", grid, key, grid);
  return term_define(emitter, "set_is_listed($)", grid);
}

struct term *emit_key(struct emitter *emitter, const struct definition *game,
                      struct term **arguments) {
  const struct key_codec *codec = codec_of(emitter, game, arguments);
  struct term **varying = select_varying(emitter, game, arguments);
  struct term *key = term_define(emitter, "0");
  struct term *unfit = NULL;
  if (codec->fields) unfit = pack_fields(emitter, game, arguments, key);
  if (codec->form == KEY_RUN) unfit = pack_run(emitter, *varying, key);
  if (codec->form == KEY_SET) unfit = pack_grid(emitter, *varying, key);
  if (unfit) emit(emitter, "if (unlikely($))", unfit);
  struct block block = block_open(emitter);
  emit(emitter, "$ = key_pack_general((void *)$, @);", key, term_address(emitter, codec),
       term_list(emitter, varying, codec->count));
  block_close(emitter, block);
  return key;
}

struct term *emit_linked_cell(struct emitter *emitter, const struct key_codec *codec,
                              const char *link, struct term *key) {
  unsigned fields = codec->fields <= TABLE_MOST_FIELDS ? codec->fields : 0;
  return term_define(emitter, "native_cell(@, $, $, $)", link, term_number(emitter, fields),
                     term_number(emitter, codec->field_bits), key);
}
