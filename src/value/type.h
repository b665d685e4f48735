/* Static types. Values carry no tag, so whatever looks inside one is handed its type. */
#ifndef GAMEC_VALUE_TYPE_H
#define GAMEC_VALUE_TYPE_H

#include "base/text.h"

enum type_kind { TYPE_INT, TYPE_BOOL, TYPE_STRING, TYPE_LIST, TYPE_SET, TYPE_TUPLE, TYPE_POSITION };

struct type {
  enum type_kind kind;
  bool natural; /* `nat`: only in declared parameters and results, where it is checked */
  size_t count; /* of parts: 1 for a list or set, whose part is its element */
  const struct type *const *parts;
};

extern const struct type type_int, type_nat, type_bool, type_string, type_position;
extern const struct type type_cell, type_grid, type_positions;
extern const struct type type_move; /* (component index, label, position after) */

/* Moves that have not been made, as tuples of these. They share the whole position, so a list of
   them stays small however many components that has. No program sees one. */
extern const struct type type_changes;
enum { MOVE_COMPONENT, MOVE_LABEL, MOVE_TARGET, MOVE_WHOLE, MOVE_FIELDS };

/* Whether a value of the type is whole in its word. */
static inline bool type_is_scalar(const struct type *type) { return type->kind <= TYPE_BOOL; }

/* Whether none of a value's items points to another value. */
static inline bool type_is_flat(const struct type *type) {
  for (size_t i = 0; i < type->count; i++)
    if (!type_is_scalar(type->parts[i])) return false;
  return type->kind != TYPE_POSITION;
}

/* What `for` gives: of a list, a set or a string. */
static inline const struct type *type_element(const struct type *type) {
  return type->kind == TYPE_STRING ? type : type->parts[0];
}

/* The type of item number `index` in the `struct list` of a list, tuple, set or string. */
static inline const struct type *type_item(const struct type *type, int64_t index) {
  if (type->kind == TYPE_STRING) return &type_int;
  return type->parts[type->kind == TYPE_TUPLE ? index : 0];
}

static inline bool type_is_cell(const struct type *type) {
  return type->kind == TYPE_TUPLE && type->count == 2 && type->parts[0]->kind == TYPE_INT &&
         type->parts[1]->kind == TYPE_INT;
}

/* `nat` counts as `int`. */
bool type_equal(const struct type *left, const struct type *right);
bool type_holds_natural(const struct type *type);
bool type_holds_position(const struct type *type);

/* As it is written in a file. */
void type_describe(struct text *text, const struct type *type);

#endif
