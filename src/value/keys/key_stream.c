/* Equal values give equal streams, and a reader that knows the types knows where a stream ends.
   So zeros can follow it freely. */
#include "value/keys/key_stream.h"

#include "value/keys/key_word.h"
#include "value/position.h"
#include "value/sets/rows.h"

#include <assert.h>

enum { TAG_BITS = 4, SET_LENGTH_BITS = 6, SIDE_BITS = 6 };

/* A wide set goes as its rows if its box is this small, or this well filled; else as its gaps. */
enum { SMALL_AREA = 128, AREA_FOR_AN_ELEMENT = 8 };

static uint64_t number_letter(struct context *context, struct alphabet *alphabet, value letter) {
  uint64_t number = letter < ASCII_COUNT ? 0 : map_get(&alphabet->others, (uint64_t)letter);
  if (number) return number;
  VECTOR_PUSH(context, alphabet->letters, letter);
  if (letter < ASCII_COUNT)
    alphabet->ascii[letter] = (uint32_t)alphabet->letters.count;
  else
    map_put(context, &alphabet->others, (uint64_t)letter, alphabet->letters.count);
  return alphabet->letters.count;
}

void alphabet_encode(struct context *context, struct alphabet *alphabet, const struct list *string,
                     value *numbers) {
  for (int64_t i = 0; i < string->length; i++) {
    value letter = string->items[i];
    uint64_t number = letter < ASCII_COUNT ? alphabet->ascii[letter] : 0;
    numbers[i] = (value)(number ? number : number_letter(context, alphabet, letter)) - 1;
  }
}

void alphabet_decode(const struct alphabet *alphabet, struct list *string) {
  for (int64_t i = 0; i < string->length; i++)
    string->items[i] = alphabet->letters.items[string->items[i]];
}

struct writer {
  struct runtime *runtime;
  struct key_store *store;
  uint64_t word; /* not yet in the store */
  unsigned used; /* below 64 */
};

struct reader {
  struct runtime *runtime;
  const struct key_store *store;
  const uint64_t *words;
  size_t at;
};

static void flush(struct writer *writer) {
  VECTOR_PUSH(writer->runtime->context, writer->store->words, writer->word);
}

/* `bits` has none past the first `count`, which is at most 64. */
static inline void write_bits(struct writer *writer, uint64_t bits, unsigned count) {
  assert(count == 64 || (count < 64 && bits >> count == 0));
  writer->word |= bits << writer->used;
  if (writer->used + count >= 64) {
    flush(writer);
    writer->word = bits >> 1 >> (63 - writer->used);
  }
  writer->used = (writer->used + count) % 64;
}

static inline uint64_t read_bits(struct reader *reader, unsigned count) {
  if (!count) return 0;
  const uint64_t *word = reader->words + reader->at / 64;
  unsigned used = reader->at % 64;
  uint64_t bits = word[0] >> used;
  if (used + count > 64) bits |= word[1] << 1 << (63 - used);
  reader->at += count;
  return bits & UINT64_MAX >> (64 - count);
}

/* Elias's delta code, made to take 0: the number's length plus one in the gamma code, and then
   its bits below the highest. */
static void write_large_number(struct writer *writer, uint64_t number) {
  unsigned length = bit_length(number);
  unsigned zeros = bit_length((length + 1) >> 1);
  write_bits(writer, (((length + 1) & low_bits(zeros)) << 1 | 1) << zeros, 2 * zeros + 1);
  write_bits(writer, number & low_bits(length - 1), length - 1);
}

/* The same code, worked out for the numbers that most states are made of. */
static inline void write_number(struct writer *writer, uint64_t number) {
  static const struct {
    uint8_t bits, count;
  } codes[] = {{1, 1},  {2, 3},  {6, 4},  {14, 4},  {4, 7},   {36, 7},  {68, 7},  {100, 7},
               {12, 8}, {44, 8}, {76, 8}, {108, 8}, {140, 8}, {172, 8}, {204, 8}, {236, 8}};
  if (number < COUNT_OF(codes))
    write_bits(writer, codes[number].bits, codes[number].count);
  else
    write_large_number(writer, number);
}

static inline uint64_t read_number(struct reader *reader) {
  unsigned zeros = 0;
  while (!read_bits(reader, 1)) zeros++;
  unsigned length = (unsigned)(read_bits(reader, zeros) | UINT64_C(1) << zeros) - 1;
  return length ? read_bits(reader, length - 1) | UINT64_C(1) << (length - 1) : 0;
}

/* Scalars of one width, zigzagged only if one is negative. */
static void write_run(struct writer *writer, const value *items, int64_t length) {
  uint64_t all = 0;
  for (int64_t i = 0; i < length; i++) all |= (uint64_t)items[i];
  uint64_t signs = all >> 63;
  if (signs) all = 0;
  for (int64_t i = 0; signs && i < length; i++) all |= zigzag(items[i]);
  unsigned width = bit_length(all);
  write_number(writer, (uint64_t)length);
  write_bits(writer, signs, 1);
  write_number(writer, width);
  if (signs || length * width >= 64) {
    for (int64_t i = 0; i < length; i++) write_bits(writer, zigzag(items[i]) >> !signs, width);
    return;
  }
  uint64_t joined = 0;
  for (int64_t i = length; i-- > 0;) joined = joined << width | (uint64_t)items[i];
  write_bits(writer, joined, (unsigned)length * width);
}

static struct list *read_list_head(struct reader *reader) {
  return list_new(reader->runtime, (int64_t)read_number(reader));
}

static struct list *read_run(struct reader *reader) {
  struct list *list = read_list_head(reader);
  unsigned no_signs = !read_bits(reader, 1);
  unsigned width = (unsigned)read_number(reader);
  for (int64_t i = 0; i < list->length; i++)
    list->items[i] = unzigzag(read_bits(reader, width) << no_signs);
  return list;
}

static void write_string(struct writer *writer, const struct list *string) {
  struct runtime *runtime = writer->runtime;
  value *numbers = stack_take(&runtime->stack, (size_t)string->length);
  alphabet_encode(runtime->context, &writer->store->alphabet, string, numbers);
  write_run(writer, numbers, string->length);
  runtime_release(runtime, numbers);
}

static value read_string(struct reader *reader) {
  struct list *string = read_run(reader);
  alphabet_decode(&reader->store->alphabet, string);
  return from_pointer(string);
}

/* The elements of a listed set of integers or cells go as their gaps: a bit or two each where they
   are dense. Gaps wrap round, and so reach any integer. */
static void write_gap(struct writer *writer, value *last, value next) {
  write_number(writer, (uint64_t)next - (uint64_t)*last);
  *last = next;
}

static value read_gap(struct reader *reader, value *last) {
  return *last = (value)((uint64_t)*last + read_number(reader));
}

static value after(value number) { return (value)((uint64_t)number + 1); }

static void write_gaps(struct writer *writer, bool cells, value set) {
  value row = 0;
  value least = 0;
  value item;
  write_number(writer, (uint64_t)set_size(set));
  for (struct set_cursor cursor = set_cursor(set); set_next(&cursor, &item); least = after(least)) {
    if (cells && cell_row(item) != row) least = 0;
    if (cells) write_gap(writer, &row, cell_row(item));
    write_gap(writer, &least, cells ? cell_column(item) : item);
  }
}

static value read_gaps(struct reader *reader, bool cells) {
  struct list *list = read_list_head(reader);
  value row = 0;
  value least = 0;
  for (int64_t i = 0; i < list->length; i++, least = after(least)) {
    value old_row = row;
    if (cells && read_gap(reader, &row) != old_row) least = 0;
    read_gap(reader, &least);
    list->items[i] = cells ? pair_of(reader->runtime, row, least) : least;
  }
  return set_of_ascending(reader->runtime, cells ? &type_cell : &type_int, list);
}

/* Says whether the listed set goes as its rows, and writes them if so. */
static bool write_rows(struct writer *writer, value set) {
  struct rows rows = set_is_wide(set) ? wide_rows(set) : (struct rows){0};
  unsigned width = bit_length(rows_columns(rows));
  unsigned area = rows.count * width;
  bool dense = area && (area <= SMALL_AREA || area <= AREA_FOR_AN_ELEMENT * set_size(set));
  write_bits(writer, dense ? UINT64_C(1) : UINT64_C(0), 1);
  if (!dense) return false;
  write_bits(writer, rows.count - 1, SIDE_BITS);
  write_bits(writer, width - 1, SIDE_BITS);
  for (unsigned row = 0; row < rows.count; row++) write_bits(writer, rows.bits[row], width);
  return true;
}

static value read_rows(struct reader *reader, enum wide_kind kind) {
  unsigned count = (unsigned)read_bits(reader, SIDE_BITS) + 1;
  unsigned width = (unsigned)read_bits(reader, SIDE_BITS) + 1;
  uint64_t *bits = rows_start(reader->runtime, count);
  for (unsigned row = 0; row < count; row++) bits[row] = read_bits(reader, width);
  return rows_finish(reader->runtime, kind, bits);
}

static void write_value(struct writer *writer, const struct type *type, value word);
static value read_value(struct reader *reader, const struct type *type);

static void write_items(struct writer *writer, const struct type *type, const struct list *list) {
  if (type->kind != TYPE_TUPLE) write_number(writer, (uint64_t)list->length);
  for (int64_t i = 0; i < list->length; i++) {
    context_poll(writer->runtime->context);
    write_value(writer, type_item(type, i), list->items[i]);
  }
}

static value read_items(struct reader *reader, const struct type *type) {
  struct list *list = type->kind == TYPE_TUPLE ? list_new(reader->runtime, (int64_t)type->count)
                                               : read_list_head(reader);
  for (int64_t i = 0; i < list->length; i++) {
    context_poll(reader->runtime->context);
    list->items[i] = read_value(reader, type_item(type, i));
  }
  return from_pointer(list);
}

static void write_set(struct writer *writer, const struct type *type, value set) {
  bool cells = type_is_cell(type->parts[0]);
  write_bits(writer, set_is_listed(set), 1);
  if (!set_is_listed(set)) {
    set = set_canonical(set);
    unsigned length = bit_length(set_bits(set));
    if (cells) write_bits(writer, set_tag(set), TAG_BITS);
    write_bits(writer, length, SET_LENGTH_BITS);
    write_bits(writer, set_bits(set), length);
  } else if (cells || type->parts[0]->kind == TYPE_INT) {
    if (!write_rows(writer, set)) write_gaps(writer, cells, set);
  } else {
    write_items(writer, type, as_list(set));
  }
}

static value read_set(struct reader *reader, const struct type *type) {
  bool cells = type_is_cell(type->parts[0]);
  if (!read_bits(reader, 1)) {
    unsigned tag = cells ? (unsigned)read_bits(reader, TAG_BITS) : SET_TAG_INTEGERS;
    return set_from_bits(tag, read_bits(reader, (unsigned)read_bits(reader, SET_LENGTH_BITS)));
  }
  if (!cells && type->parts[0]->kind != TYPE_INT) return read_items(reader, type);
  return read_bits(reader, 1) ? read_rows(reader, wide_kind_of(type->parts[0]))
                              : read_gaps(reader, cells);
}

/* Games are numbered from 1 as they are met, and a nim heap is 0. */
static uint64_t number_game(struct writer *writer, const struct game_header *game) {
  struct key_store *store = writer->store;
  for (size_t i = 0; i < store->games.count; i++)
    if (store->games.items[i] == game) return i + 1;
  if (game) VECTOR_PUSH(writer->runtime->context, store->games, game);
  return game ? store->games.count : 0;
}

static void write_position(struct writer *writer, const struct list *position) {
  write_number(writer, (uint64_t)position->length);
  for (int64_t i = 0; i < position->length; i++) {
    const struct component *component = as_component(position->items[i]);
    write_number(writer, number_game(writer, component->game));
    for (size_t j = 0; j < component_argument_count(component); j++)
      write_value(writer, component_argument_type(component, j), component->arguments[j]);
  }
}

static value read_position(struct reader *reader) {
  struct list *position = read_list_head(reader);
  for (int64_t i = 0; i < position->length; i++) {
    uint64_t game = read_number(reader);
    struct component *component =
        component_new(reader->runtime, game ? reader->store->games.items[game - 1] : NULL);
    for (size_t j = 0; j < component_argument_count(component); j++)
      component->arguments[j] = read_value(reader, component_argument_type(component, j));
    position->items[i] = from_pointer(component);
  }
  return from_pointer(position);
}

static bool is_run(const struct type *type) {
  return type->kind == TYPE_LIST && type_is_scalar(type->parts[0]);
}

static void write_value(struct writer *writer, const struct type *type, value word) {
  switch (type->kind) {
  case TYPE_INT: write_number(writer, type->natural ? (uint64_t)word : zigzag(word)); break;
  case TYPE_BOOL: write_bits(writer, (uint64_t)word, 1); break;
  case TYPE_STRING: write_string(writer, as_list(word)); break;
  case TYPE_SET: write_set(writer, type, word); break;
  case TYPE_POSITION: write_position(writer, as_list(word)); break;
  default:
    if (is_run(type))
      write_run(writer, as_list(word)->items, as_list(word)->length);
    else
      write_items(writer, type, as_list(word));
  }
}

static value read_value(struct reader *reader, const struct type *type) {
  switch (type->kind) {
  case TYPE_INT: return type->natural ? (value)read_number(reader) : unzigzag(read_number(reader));
  case TYPE_BOOL: return (value)read_bits(reader, 1);
  case TYPE_STRING: return read_string(reader);
  case TYPE_SET: return read_set(reader, type);
  case TYPE_POSITION: return read_position(reader);
  default: return is_run(type) ? from_pointer(read_run(reader)) : read_items(reader, type);
  }
}

size_t stream_write(struct runtime *runtime, struct key_store *store,
                    const struct type *const *types, size_t count, const value *values) {
  struct writer writer = {runtime, store, 0, 0};
  store->words.count = 0;
  for (size_t i = 0; i < count; i++) write_value(&writer, types[i], values[i]);
  size_t bits = 64 * store->words.count + writer.used;
  flush(&writer);
  return bits;
}

void stream_read(struct runtime *runtime, const struct key_store *store, const uint64_t *words,
                 const struct type *const *types, size_t count, value *values) {
  struct reader reader = {runtime, store, words, 0};
  for (size_t i = 0; i < count; i++) values[i] = read_value(&reader, types[i]);
}
