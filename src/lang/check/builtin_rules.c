/* How each family of built-ins is typed and lowered. A rule whose result depends on the shape of
   an argument of unknown type gives that argument, which never has a value. */
#include "lang/check/builtins.h"

static const struct expr *argument_as(struct call *call, size_t number, const struct type *type) {
  return call->arguments[number] = coerce(call->checker, call->arguments[number], type, call->role);
}

/* Makes the argument a list, and gives its element type. */
static const struct type *elements_of(struct call *call, size_t number) {
  call->arguments[number] = as_elements(call->checker, call->arguments[number], call->role);
  return call->arguments[number]->type->parts[0];
}

static const struct type *list_of_type(struct call *call, const struct type *element) {
  return list_type(call->checker, element, call->span);
}

static enum type_kind first_kind(const struct call *call) { return call->arguments[0]->type->kind; }

static const struct expr *apply(struct call *call, enum primitive primitive,
                                const struct type *result) {
  return new_primitive(call->checker, primitive, result, call->span,
                       (struct operands){call->count, call->arguments});
}

static const struct expr *apply_own(struct call *call, const struct type *result) {
  return apply(call, (enum primitive)call->builtin->operation, result);
}

/* `check_all` leaves room for one more. */
static void add_argument(struct call *call, const struct expr *argument) {
  call->arguments[call->count++] = argument;
}

const struct expr *rule_fixed(struct call *call) {
  for (size_t i = 0; i < call->count; i++) {
    const struct type *type = call->builtin->parameters[i];
    if (type->kind == TYPE_LIST && call->arguments[i]->type->kind == TYPE_SET) elements_of(call, i);
    argument_as(call, i, type);
  }
  return apply_own(call, call->builtin->result);
}

const struct expr *rule_solver(struct call *call) {
  const struct expr *position = argument_as(call, 0, &type_position);
  const struct type *result = call->builtin->result;
  bool lists_moves = type_holds_position(result);
  struct expr *expr = new_expr(call->checker, EXPR_SOLVER, lists_moves ? &type_changes : result,
                               call->span, OPERANDS(position));
  expr->question = (enum question)call->builtin->operation;
  if (!lists_moves) return expr;
  return new_primitive(call->checker, PRIMITIVE_MAKE_MOVES, result, call->span, OPERANDS(expr));
}

const struct expr *unmade_moves(const struct expr *list) {
  return is_primitive(list, PRIMITIVE_MAKE_MOVES) ? list->operands[0] : list;
}

const struct expr *made_move(struct checker *checker, const struct expr *list,
                             const struct expr *element) {
  if (unmade_moves(list) == list) return element;
  return new_primitive(checker, PRIMITIVE_MAKE_MOVE, type_element(list->type), list->span,
                       OPERANDS(element));
}

const struct expr *rule_digits(struct call *call) {
  if (call->count == 1) add_argument(call, new_integer(call->checker, call->span, 10));
  return rule_fixed(call);
}

static bool is_list_comprehension(const struct expr *expr) {
  return expr->kind == EXPR_FOLD && expr->fold.kind == FOLD_LIST;
}

/* A comprehension is folded as it runs, with no list. But `any` and `all` may stop early only when
   it has no brackets of its own. */
static const struct expr *fold_argument(struct call *call, enum fold_kind kind,
                                        const struct type *element, const struct type *result) {
  struct checker *checker = call->checker;
  const struct expr *xs = as_collection(checker, call->arguments[0], call->role);
  if (!type_join(checker, type_element(xs->type), element))
    fail_type(checker, xs, call->role,
              arena_format(checker->arena, "a collection of %s", type_name(checker, element)),
              type_element(xs->type)->kind == TYPE_BOOL
                  ? "count(...) gives how many are true"
                  : conversion_advice(type_element(xs->type), element));
  bool stops_early = kind == FOLD_ANY || kind == FOLD_ALL;
  if (is_list_comprehension(xs) &&
      (!stops_early || call->node->first->next->kind == NODE_GENERATOR))
    return new_fold(checker, kind, result, call->span,
                    coerce(checker, xs->operands[0], element, call->role), xs->fold.clauses);
  struct clauses clauses = {0};
  const struct expr *operand =
      coerce(checker, add_loop(checker, &clauses, xs), element, call->role);
  return new_fold(checker, kind, result, call->span, operand, clauses.first);
}

const struct expr *rule_fold(struct call *call) {
  const struct builtin *builtin = call->builtin;
  return fold_argument(call, (enum fold_kind)builtin->operation, builtin->parameters[0],
                       builtin->result);
}

const struct expr *rule_sum(struct call *call) {
  const struct type *element =
      type_element(as_collection(call->checker, call->arguments[0], call->role)->type);
  if (element->kind == TYPE_POSITION) return fold_argument(call, FOLD_POSITION, element, element);
  bool guessing = call->checker->guessing || has_errors(recovery_of(call->checker));
  return fold_argument(call, FOLD_SUM, &type_int, guessing ? element : &type_int);
}

const struct expr *rule_len(struct call *call) {
  struct checker *checker = call->checker;
  const struct expr *xs = as_collection(checker, call->arguments[0], call->role);
  if (is_primitive(xs, PRIMITIVE_RANGE))
    return new_primitive(checker, PRIMITIVE_RANGE_LENGTH, &type_int, call->span, operands_of(xs));
  if (xs->type->kind == TYPE_SET) return apply(call, PRIMITIVE_SET_SIZE, &type_int);
  if (!is_list_comprehension(xs))
    return new_expr(checker, EXPR_LENGTH, &type_int, call->span, OPERANDS(unmade_moves(xs)));
  /* The elements are still evaluated, for the sake of their errors. */
  const struct expr *element = xs->operands[0], *one = new_integer(checker, call->span, 1);
  if (element->kind != EXPR_LOCAL && element->kind != EXPR_LITERAL)
    one = new_let(checker, checker->slot_count++, element, one);
  return new_fold(checker, FOLD_SUM, &type_int, call->span, one, xs->fold.clauses);
}

/* Halving keeps the tree shallow however many arguments there are. */
static const struct expr *extreme_scalar(struct call *call, const struct expr *const *items,
                                         size_t count) {
  if (count == 1) return items[0];
  size_t half = (count + 1) / 2;
  const struct expr *left = extreme_scalar(call, items, half),
                    *right = extreme_scalar(call, items + half, count - half);
  enum expr_kind kind = call->builtin->operation == PRIMITIVE_MINIMUM ? EXPR_MIN : EXPR_MAX;
  return new_expr(call->checker, kind, left->type, call->span, OPERANDS(left, right));
}

const struct expr *rule_extreme(struct call *call) {
  if (call->count > 1) {
    const struct type *type = unite(call->checker, call->arguments, call->count, call->role);
    if (type_is_scalar(type)) return extreme_scalar(call, call->arguments, call->count);
    call->arguments[0] = new_sequence(call->checker, list_of_type(call, type), call->span,
                                      (struct operands){call->count, call->arguments});
    call->count = 1;
  }
  const struct type *element = elements_of(call, 0);
  require_order(call->checker, element, call->span);
  return apply_own(call, element);
}

const struct expr *rule_mex(struct call *call) {
  if (elements_of(call, 0)->kind == TYPE_POSITION)
    fail_type(call->checker, call->arguments[0], call->role, "[int]",
              "take the values: mex(sg(q) for q in ...)");
  argument_as(call, 0, &type_integers);
  return apply(call, PRIMITIVE_MEX, &type_int);
}

static const struct expr *look_for(struct call *call, enum primitive in_list,
                                   enum primitive in_text) {
  if (first_kind(call) == TYPE_STRING) {
    argument_as(call, 1, &type_string);
    return apply(call, in_text, &type_int);
  }
  const struct type *element =
      widen(call->checker, elements_of(call, 0), call->arguments[1], call->role);
  argument_as(call, 0, list_of_type(call, element));
  argument_as(call, 1, element);
  return apply(call, in_list, &type_int);
}

const struct expr *rule_count(struct call *call) {
  return call->count == 1 ? rule_fold(call) : look_for(call, PRIMITIVE_COUNT, PRIMITIVE_COUNT_TEXT);
}

const struct expr *rule_find(struct call *call) {
  return look_for(call, PRIMITIVE_FIND, PRIMITIVE_FIND_TEXT);
}

const struct expr *rule_last(struct call *call) {
  return apply(call, PRIMITIVE_LAST, elements_of(call, 0));
}

const struct expr *rule_list(struct call *call) {
  elements_of(call, 0);
  struct expr *whole = arena_copy(call->checker->arena, call->arguments[0], 1, sizeof *whole);
  whole->span = call->span;
  return whole;
}

const struct expr *rule_set(struct call *call) {
  if (first_kind(call) == TYPE_SET) return call->arguments[0];
  const struct type *element = elements_of(call, 0),
                    *type = set_type(call->checker, element, call->span);
  const struct expr *xs = call->arguments[0];
  if (is_primitive(xs, PRIMITIVE_RANGE))
    return new_primitive(call->checker, PRIMITIVE_RANGE_SET, type, call->span, operands_of(xs));
  return is_list_comprehension(xs) ? fold_argument(call, FOLD_SET, element, type)
                                   : apply(call, PRIMITIVE_TO_SET, type);
}

const struct expr *rule_sorted(struct call *call) {
  if (first_kind(call) == TYPE_SET) return rule_list(call);
  require_order(call->checker, elements_of(call, 0), call->span);
  return apply(call, PRIMITIVE_SORTED, call->arguments[0]->type);
}

const struct expr *rule_reversed(struct call *call) {
  const struct expr *xs = call->arguments[0];
  if (is_unknown(xs)) return xs;
  if (first_kind(call) != TYPE_LIST && first_kind(call) != TYPE_STRING)
    fail_type(call->checker, xs, call->role, "a list or a string",
              first_kind(call) == TYPE_SET ? "write reversed(list(xs))" : "");
  return apply(call, PRIMITIVE_REVERSED, xs->type);
}

static const struct expr *pair_up(struct call *call, enum primitive primitive,
                                  const struct type *first, const struct type *second) {
  const struct type *pair =
      tuple_type(call->checker, (const struct type *[]){first, second}, 2, call->span);
  return apply(call, primitive, list_of_type(call, pair));
}

const struct expr *rule_enumerate(struct call *call) {
  return pair_up(call, PRIMITIVE_ENUMERATE, &type_int, elements_of(call, 0));
}

const struct expr *rule_zip(struct call *call) {
  const struct type *first = elements_of(call, 0);
  return pair_up(call, PRIMITIVE_ZIP, first, elements_of(call, 1));
}

/* Makes the argument a list of collections, and gives the type of a list of their elements. */
static const struct type *inner_elements(struct call *call) {
  if (elements_of(call, 0) == &type_unknown)
    argument_as(call, 0, list_of_type(call, list_of_type(call, &type_unknown)));
  const struct type *inner = call->arguments[0]->type->parts[0];
  if (inner->kind != TYPE_LIST && inner->kind != TYPE_SET && inner->kind != TYPE_STRING)
    fail_type(call->checker, call->arguments[0], call->role,
              "a collection of lists, sets or strings", "");
  return list_of_type(call, type_element(inner));
}

const struct expr *rule_flatten(struct call *call) {
  return apply(call, PRIMITIVE_FLATTEN, inner_elements(call));
}

const struct expr *rule_product(struct call *call) {
  return apply(call, PRIMITIVE_PRODUCT, list_of_type(call, inner_elements(call)));
}

const struct expr *rule_subsets(struct call *call) {
  if (call->count == 2) argument_as(call, 1, &type_int);
  if (is_unknown(call->arguments[0])) return call->arguments[0];
  if (first_kind(call) != TYPE_SET) elements_of(call, 0);
  return apply(call, PRIMITIVE_SUBSETS, list_of_type(call, call->arguments[0]->type));
}

const struct expr *rule_str(struct call *call) {
  return apply(call, PRIMITIVE_FORMAT, &type_string);
}

const struct expr *rule_int(struct call *call) {
  struct checker *checker = call->checker;
  const struct expr *x = call->arguments[0];
  if (first_kind(call) == TYPE_STRING) return apply(call, PRIMITIVE_PARSE_INT, &type_int);
  if (first_kind(call) == TYPE_INT) return argument_as(call, 0, &type_int);
  if (first_kind(call) != TYPE_BOOL)
    fail_type(checker, x, call->role, "a str or a bool",
              type_equal(x->type, &type_strings) ? "ints(lines) reads every number in them"
                                                 : conversion_advice(x->type, &type_int));
  return new_expr(
      checker, EXPR_IF, &type_int, call->span,
      OPERANDS(x, new_integer(checker, call->span, 1), new_integer(checker, call->span, 0)));
}

const struct expr *rule_join(struct call *call) {
  if (call->count == 1) add_argument(call, new_string(call->checker, call->span, ""));
  elements_of(call, 0);
  argument_as(call, 1, &type_string);
  return apply(call, PRIMITIVE_JOIN, &type_string);
}

const struct expr *rule_lines(struct call *call) {
  argument_as(call, 0, first_kind(call) == TYPE_LIST ? &type_strings : &type_string);
  if (call->builtin->operation == PRIMITIVE_INTS &&
      is_primitive(call->arguments[0], PRIMITIVE_INPUT))
    return new_primitive(call->checker, PRIMITIVE_INPUT_INTS, call->builtin->result, call->span,
                         (struct operands){0});
  return apply_own(call, call->builtin->result);
}

const struct expr *rule_grid(struct call *call) {
  if (call->count == 2) return rule_fixed(call);
  if (first_kind(call) != TYPE_LIST && !is_unknown(call->arguments[0]))
    fail_type(call->checker, call->arguments[0], call->role, "[str]",
              "write grid(rows, columns) or grid([\"..#\", \"...\"])");
  argument_as(call, 0, &type_strings);
  return apply(call, PRIMITIVE_GRID_FROM_ROWS, &type_grid);
}

const struct expr *rule_components(struct call *call) {
  if (call->count == 1) return rule_fixed(call);
  const struct type *vertices = set_type(call->checker, &type_int, call->span);
  argument_as(call, 0, vertices);
  argument_as(call, 1, &type_integer_lists);
  return apply(call, PRIMITIVE_GRAPH_COMPONENTS, list_of_type(call, vertices));
}
