#include "report/caption.h"

#include "value/position.h"
#include "value/print.h"
#include "value/sets/set.h"

enum { LONGEST_CAPTION = 2000 };

struct caption {
  struct text *text;
  size_t end;                      /* it is cut once the text is longer than this */
  const struct board *next, *last; /* the boards that those still to be met are named after */
};

static bool has_room(const struct caption *caption) {
  return caption->text->length <= caption->end;
}

/* The cells of `grid` that `other` lacks, if there are any. */
static void write_difference(struct text *text, const char *operation, value grid, value other) {
  bool opened = false;
  value cell;
  for (struct set_cursor cursor = set_cursor(grid); set_next(&cursor, &cell);) {
    if (set_contains(text->context, &type_cell, other, cell)) continue;
    text_append(text, opened ? ", " : operation);
    value_print(text, &type_cell, cell);
    opened = true;
  }
  if (opened) text_append(text, "}");
}

/* False if no drawing helps to name it. */
static bool write_board(struct caption *caption, const struct type *type, value cells) {
  if (caption->next == caption->last) return false;
  const struct board *board = caption->next++;
  bool grids = type->kind == TYPE_SET && board->type->kind == TYPE_SET;
  if (!board->letter || (!grids && cells != board->cells)) return false;
  text_append_bytes(caption->text, &board->letter, 1);
  if (cells == board->cells) return true;
  write_difference(caption->text, " - {", board->cells, cells);
  write_difference(caption->text, " | {", cells, board->cells);
  return true;
}

static void write_value(struct caption *caption, const struct type *type, value word);

static void write_items(struct caption *caption, const struct type *type, value word) {
  const char *brackets = type->kind == TYPE_SET ? "{}" : type->kind == TYPE_LIST ? "[]" : "()";
  text_append_bytes(caption->text, brackets, 1);
  if (type->kind == TYPE_SET) {
    struct set_cursor cursor = set_cursor(word);
    for (bool first = true; set_next(&cursor, &word) && has_room(caption); first = false) {
      if (!first) text_append(caption->text, ", ");
      write_value(caption, type->parts[0], word);
    }
  } else {
    for (int64_t at = 0; at < as_list(word)->length && has_room(caption); at++) {
      if (at) text_append(caption->text, ", ");
      write_value(caption, type_item(type, at), as_list(word)->items[at]);
    }
  }
  text_append(caption->text, brackets + 1);
}

static void write_value(struct caption *caption, const struct type *type, value word) {
  bool is_board = type_is_board(type);
  if (!is_board && type_holds_board(type))
    write_items(caption, type, word);
  else if (!is_board || !write_board(caption, type, word))
    value_print_brief(caption->text, type, word, LONGEST_CAPTION);
}

static void write_position(struct text *text, value position, const struct board *boards,
                           size_t count) {
  struct caption caption = {text, text->length + LONGEST_CAPTION, boards, boards + count};
  const struct list *components = as_list(position);
  if (!components->length) value_print(text, &type_position, position);
  for (int64_t at = 0; at < components->length && has_room(&caption); at++) {
    const struct component *component = as_component(components->items[at]);
    if (at) text_append(text, " + ");
    if (!component->game) {
      component_print(text, component);
      continue;
    }
    text_format(text, "%s(", component->game->name);
    for (size_t argument = 0; argument < component_argument_count(component); argument++) {
      if (argument) text_append(text, ", ");
      write_value(&caption, component_argument_type(component, argument),
                  component->arguments[argument]);
    }
    text_append(text, ")");
  }
  text_abbreviate(text, caption.end);
}

void caption_position(struct text *text, value position, const struct boards *boards) {
  write_position(text, position, boards->items, boards->count);
}

/* The parts of a board that splits are written out. */
void caption_target(struct text *text, value target, const struct boards *boards,
                    size_t component) {
  size_t first = 0, count = 0;
  for (size_t at = 0; at < boards->count; at++) {
    first += boards->items[at].component < component;
    count += boards->items[at].component == component;
  }
  bool matched = boards_find(&(struct board_frame){0}, target).count == count;
  write_position(text, target, boards->items + first, matched ? count : 0);
}
