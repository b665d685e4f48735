/* Making, reading and joining types. None has more than TYPE_SIZE_LIMIT parts in all, so walking
   one is cheap even when a chain of definitions doubles it at every step. */
#include "lang/check/checker.h"
#include "syntax/spelling.h"

#include <string.h>

const struct type type_unknown = {.kind = TYPE_INT};

static size_t type_size(const struct type *type) {
  size_t size = 1;
  for (size_t i = 0; i < type->count && size <= TYPE_SIZE_LIMIT; i++)
    size += type_size(type->parts[i]);
  return size;
}

static const struct type *compound_type(struct checker *checker, enum type_kind kind,
                                        const struct type *const *parts, size_t count,
                                        struct span span) {
  struct type *type = ARENA_NEW(checker->arena, struct type);
  *type = (struct type){.kind = kind,
                        .count = count,
                        .parts = arena_copy(checker->arena, parts, count, sizeof *parts)};
  if (type_size(type) > TYPE_SIZE_LIMIT)
    fail_limit(checker->context, span,
               "this type is past the limit of %d parts, nested or side by side", TYPE_SIZE_LIMIT);
  return type;
}

const struct type *list_type(struct checker *checker, const struct type *element,
                             struct span span) {
  return compound_type(checker, TYPE_LIST, &element, 1, span);
}

const struct type *set_type(struct checker *checker, const struct type *element, struct span span) {
  if (type_holds_position(element))
    fail_hinting(checker->context, span, "positions have no order: use a list",
                 "a set cannot hold a position");
  return compound_type(checker, TYPE_SET, &element, 1, span);
}

const struct type *tuple_type(struct checker *checker, const struct type *const *parts,
                              size_t count, struct span span) {
  return compound_type(checker, TYPE_TUPLE, parts, count, span);
}

static const struct type **new_parts(struct checker *checker, size_t count) {
  return arena_allocate(checker->arena, count, sizeof(const struct type *));
}

const struct type *without_naturals(struct checker *checker, const struct type *type) {
  if (!type_holds_natural(type)) return type;
  if (type->kind == TYPE_INT) return &type_int;
  const struct type **parts = new_parts(checker, type->count);
  for (size_t i = 0; i < type->count; i++) parts[i] = without_naturals(checker, type->parts[i]);
  return compound_type(checker, type->kind, parts, type->count, NOWHERE);
}

static const struct type *named_type(struct checker *checker, const struct node *name) {
  static const struct {
    const char *name;
    const struct type *type;
  } types[] = {{"int", &type_int},    {"nat", &type_nat},   {"bool", &type_bool},
               {"str", &type_string}, {"grid", &type_grid}, {"position", &type_position}};
  static const struct foreign_word foreign[] = {
      {"string String char text", "write 'str'"},
      {"integer Integer long i32 i64 number", "write 'int'"},
      {"unsigned uint natural u32 u64 usize size_t", "write 'nat'"},
      {"boolean Boolean", "write 'bool'"},
      {"list List vector array Vec", "a list of integers is [int]"},
      {"set Set frozenset", "a set of integers is {int}"},
      {"tuple Tuple pair cell", "a pair of integers is (int, int)"},
      {"float double real", "all numbers are integers"}};
  struct spelling spelling = {.word = name->text};
  for (size_t i = 0; i < COUNT_OF(types); i++) {
    if (strcmp(types[i].name, name->text) == 0) return types[i].type;
    spelling_consider(&spelling, types[i].name);
  }
  const char *hint = foreign_advice(foreign, COUNT_OF(foreign), name->text);
  if (!hint && spelling.best)
    hint = arena_format(checker->arena, "did you mean '%s'?", spelling.best);
  fail_hinting(checker->context, name->span,
               hint ? hint
                    : "the types are int, nat, bool, str, grid, position, [T], {T} and (T, U)",
               "unknown type '%s'", name->text);
}

const struct type *written_type(struct checker *checker, const struct node *node) {
  if (node->kind == NODE_NAME) return named_type(checker, node);
  const struct type **parts = new_parts(checker, node_count(node->first));
  size_t count = 0;
  for (const struct node *part = node->first; part; part = part->next)
    parts[count++] = written_type(checker, part);
  if (node->kind == NODE_SET) return set_type(checker, parts[0], node->span);
  return compound_type(checker, node->kind == NODE_LIST ? TYPE_LIST : TYPE_TUPLE, parts, count,
                       node->span);
}

const char *type_name(struct checker *checker, const struct type *type) {
  struct text text = {.context = checker->context};
  struct cleanup cleanup;
  cleanup_push(checker->context, &cleanup, text_free, &text);
  type_describe(&text, type);
  const char *name = arena_string(checker->arena, text_string(&text), text.length);
  cleanup_finish(checker->context);
  return name;
}

const struct type *type_join(struct checker *checker, const struct type *left,
                             const struct type *right) {
  if (left == right || right == &type_unknown) return left;
  if (left == &type_unknown) return right;
  if (left->kind != right->kind || left->count != right->count) return NULL;
  const struct type **parts = NULL;
  for (size_t i = 0; i < left->count; i++) {
    const struct type *part = type_join(checker, left->parts[i], right->parts[i]);
    if (!part) return NULL;
    if (part == left->parts[i]) continue;
    if (!parts) parts = arena_copy(checker->arena, left->parts, left->count, sizeof *parts);
    parts[i] = part;
  }
  return parts ? compound_type(checker, left->kind, parts, left->count, NOWHERE) : left;
}

const struct type *widen(struct checker *checker, const struct type *type, const struct expr *expr,
                         const char *role) {
  bool compound = type->count > 0;
  const struct type *joined = type_join(checker, type, expr->type);
  if (joined) return joined;
  const char *hint = conversion_advice(expr->type, type);
  fail_type(checker, expr, role, type_name(checker, type),
            compound ? declaration_advice(expr, hint) : hint);
}

const struct expr *coerce(struct checker *checker, const struct expr *expr, const struct type *type,
                          const char *role) {
  const struct type *joined = type_join(checker, expr->type, widen(checker, type, expr, role));
  if (joined == expr->type) return expr;
  struct expr *copy = arena_copy(checker->arena, expr, 1, sizeof *expr);
  copy->type = without_naturals(checker, joined);
  return copy;
}

void require_order(struct checker *checker, const struct type *type, struct span span) {
  if (type_holds_position(type))
    fail_hinting(checker->context, span, "compare their values, as in sg(p) < sg(q)",
                 "positions have no order");
}
