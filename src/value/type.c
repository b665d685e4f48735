#include "value/type.h"

static const struct type *const cell_parts[] = {&type_int, &type_int};
static const struct type *const grid_parts[] = {&type_cell};
static const struct type *const positions_parts[] = {&type_position};
static const struct type *const move_parts[] = {&type_int, &type_string, &type_position};
static const struct type *const change_parts[] = {&type_int, &type_string, &type_position,
                                                  &type_position};
static const struct type type_change = {.kind = TYPE_TUPLE, .count = 4, .parts = change_parts};
static const struct type *const changes_parts[] = {&type_change};

const struct type type_int = {.kind = TYPE_INT};
const struct type type_nat = {.kind = TYPE_INT, .natural = true};
const struct type type_bool = {.kind = TYPE_BOOL};
const struct type type_string = {.kind = TYPE_STRING};
const struct type type_position = {.kind = TYPE_POSITION};
const struct type type_cell = {.kind = TYPE_TUPLE, .count = 2, .parts = cell_parts};
const struct type type_grid = {.kind = TYPE_SET, .count = 1, .parts = grid_parts};
const struct type type_positions = {.kind = TYPE_LIST, .count = 1, .parts = positions_parts};
const struct type type_move = {.kind = TYPE_TUPLE, .count = 3, .parts = move_parts};
const struct type type_changes = {.kind = TYPE_LIST, .count = 1, .parts = changes_parts};

bool type_equal(const struct type *left, const struct type *right) {
  if (left == right) return true;
  if (left->kind != right->kind || left->count != right->count) return false;
  for (size_t i = 0; i < left->count; i++)
    if (!type_equal(left->parts[i], right->parts[i])) return false;
  return true;
}

bool type_holds_natural(const struct type *type) {
  for (size_t i = 0; i < type->count; i++)
    if (type_holds_natural(type->parts[i])) return true;
  return type->natural;
}

bool type_holds_position(const struct type *type) {
  for (size_t i = 0; i < type->count; i++)
    if (type_holds_position(type->parts[i])) return true;
  return type->kind == TYPE_POSITION;
}

static void describe_parts(struct text *text, const struct type *type, const char *brackets) {
  text_append_bytes(text, brackets, 1);
  for (size_t i = 0; i < type->count; i++) {
    if (i) text_append(text, ", ");
    type_describe(text, type->parts[i]);
  }
  text_append(text, brackets + 1);
}

void type_describe(struct text *text, const struct type *type) {
  switch (type->kind) {
  case TYPE_INT: text_append(text, type->natural ? "nat" : "int"); break;
  case TYPE_BOOL: text_append(text, "bool"); break;
  case TYPE_STRING: text_append(text, "str"); break;
  case TYPE_POSITION: text_append(text, "position"); break;
  case TYPE_LIST: describe_parts(text, type, "[]"); break;
  case TYPE_TUPLE: describe_parts(text, type, "()"); break;
  case TYPE_SET:
    if (type_is_cell(type->parts[0]) && !type_holds_natural(type))
      text_append(text, "grid");
    else
      describe_parts(text, type, "{}");
  }
}
