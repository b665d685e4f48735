/* A collection that depends on the unknowns is not built. It stays a recipe, which a loop can go
   through; only a short one is ever listed. */
#include "family/symbolic/collection.h"

#include "family/symbolic/binding.h"
#include "family/symbolic/expression.h"
#include "family/symbolic/number.h"
#include "value/sets/set.h"

/* The most items in a comprehension that is listed, and in a list that it goes through. */
enum { LISTING_LIMIT = 16 };

static bool decide_equal(struct prover *prover, const struct type *type, const struct symbol *left,
                         const struct symbol *right, bool *equal) {
  struct symbol sides[2];
  if (type_is_scalar(type)) {
    if (!number_operate(prover, EXPR_EQUAL, NOWHERE, left, right, sides)) return false;
    *equal = symbol_is_true(sides);
    return true;
  }
  if (type->kind != TYPE_TUPLE && type->kind != TYPE_LIST)
    return give_up(prover, NOWHERE, "it compares values that are not numbers");
  if (!as_sequence(prover, left, NOWHERE, sides) || !as_sequence(prover, right, NOWHERE, sides + 1))
    return false;
  *equal = sequence_length(sides) == sequence_length(sides + 1);
  for (size_t i = 0; *equal && i < sequence_length(sides); i++) {
    const struct type *part = type->parts[type->kind == TYPE_TUPLE ? i : 0];
    struct symbol items[2] = {sequence_item(sides, part, i), sequence_item(sides + 1, part, i)};
    if (!decide_equal(prover, part, items, items + 1, equal)) return false;
  }
  return true;
}

struct membership {
  const struct symbol *element, *collection;
  const struct type *type;
};

static bool witness_if_equal(struct prover *prover, void *data, const struct symbol *candidate) {
  const struct membership *question = data;
  bool equal;
  if (!decide_equal(prover, type_element(question->type), question->element, candidate, &equal))
    return false;
  return !equal || witness(prover, NULL);
}

static bool search_member(struct prover *prover, void *data) {
  const struct membership *question = data;
  return each_element(prover, question->collection, question->type,
                      (struct taker){witness_if_equal, data});
}

bool decide_member(struct prover *prover, const struct symbol *element,
                   const struct symbol *collection, const struct type *type, bool *member) {
  if (collection->kind != SYMBOL_WORD || !type_is_scalar(type_element(type))) {
    struct membership question = {element, collection, type};
    return decide_exists(prover, (struct action){search_member, &question}, member);
  }
  value set = collection->word;
  if (type->kind == TYPE_LIST)
    set = set_of(prover->runtime, type_element(type), as_list(set)->items, as_list(set)->length);
  if (!symbol_is_known(element) && (uint64_t)set_size(set) > prover->effort.turns)
    return give_up(prover, NOWHERE, "it looks in too large a collection");
  *member = number_is_among(prover, element, set_elements(prover->runtime, set));
  return true;
}

/* The operands are the element, and then those of the range. */
static bool decide_in_range(struct prover *prover, const struct symbol *operands, bool *member) {
  const struct symbol *step = &operands[3];
  bool rises = step->form.constant > 0;
  struct symbol past_first;
  struct symbol before_bound;
  if (!number_operate(prover, EXPR_SUBTRACT, NOWHERE, operands + !rises, operands + rises,
                      &past_first) ||
      !number_operate(prover, EXPR_SUBTRACT, NOWHERE, operands + (rises ? 2 : 0),
                      operands + (rises ? 0 : 2), &before_bound))
    return false;
  *member = number_at_least(prover, &past_first, 0) &&
            number_at_least(prover, &before_bound, !symbol_is_true(&operands[4]));
  return true;
}

static bool test_unknown(struct prover *prover, const struct expr *expr,
                         const struct symbol *operands, struct symbol *result) {
  const struct type *type = expr->operands[1]->type;
  bool truth;
  bool followed;
  if (expr->call.primitive == PRIMITIVE_EQUAL)
    followed = decide_equal(prover, type, operands, operands + 1, &truth);
  else if (expr->call.primitive != PRIMITIVE_RANGE_CONTAINS)
    followed = decide_member(prover, operands, operands + 1, type, &truth);
  else if (symbol_is_known(&operands[3]) && wide_abs(operands[3].form.constant) == 1)
    followed = decide_in_range(prover, operands, &truth);
  else
    return pin_and_apply(prover, expr, operands, result);
  if (followed) *result = symbol_number(truth);
  return followed;
}

/* `count` or `find` of a number. Most numbers are not in the list, and all those have one answer.
 */
static bool look_up(struct prover *prover, const struct expr *expr, const struct symbol *operands,
                    struct symbol *result) {
  const struct type *type = expr->operands[0]->type;
  if (operands->kind != SYMBOL_WORD || !type_is_scalar(expr->operands[1]->type))
    return pin_and_apply(prover, expr, operands, result);
  bool member;
  if (!decide_member(prover, operands + 1, operands, type, &member)) return false;
  *result = symbol_number(expr->call.primitive == PRIMITIVE_FIND ? -1 : 0);
  if (!member) return true;
  size_t pinnable = prover->pinnable;
  prover->pinnable = COLUMN_TARGET;
  bool followed = pin_and_apply(prover, expr, operands, result);
  prover->pinnable = pinnable;
  return followed;
}

/* Folds the numbers from the left, with an operator. */
static bool combine(struct prover *prover, enum expr_kind kind, struct span span,
                    const struct symbol *sequence, struct symbol *result) {
  size_t length = sequence_length(sequence);
  if (!length && kind != EXPR_ADD) return give_up(prover, span, "this fails");
  *result = length ? sequence_item(sequence, &type_int, 0) : symbol_number(0);
  for (size_t i = 1; i < length; i++) {
    struct symbol item = sequence_item(sequence, &type_int, i);
    if (!number_operate(prover, kind, span, result, &item, result)) return false;
  }
  return true;
}

static bool find_extreme(struct prover *prover, const struct expr *expr, const struct symbol *list,
                         struct symbol *result) {
  if (!type_is_scalar(expr->type)) return pin_and_apply(prover, expr, list, result);
  enum expr_kind kind = expr->call.primitive == PRIMITIVE_MINIMUM ? EXPR_MIN : EXPR_MAX;
  struct symbol sequence;
  return as_sequence(prover, list, expr->span, &sequence) &&
         combine(prover, kind, expr->span, &sequence, result);
}

bool apply_to_unknown(struct prover *prover, const struct symbol *application,
                      struct symbol *result) {
  const struct expr *expr = application->expr;
  const struct symbol *operands = application->items;
  switch (expr->call.primitive) {
  case PRIMITIVE_ABS:
    *result = number_at_least(prover, operands, 0) ? *operands : number_negate(*operands);
    return true;
  case PRIMITIVE_ISQRT:
  case PRIMITIVE_BIT_LENGTH:
    if (operands->kind != SYMBOL_NUMBER) break;
    return number_curve(prover,
                        expr->call.primitive == PRIMITIVE_ISQRT ? SYMBOL_ROOT : SYMBOL_BIT_LENGTH,
                        expr->span, operands, result);
  case PRIMITIVE_EQUAL:
  case PRIMITIVE_CONTAINS:
  case PRIMITIVE_SET_CONTAINS:
  case PRIMITIVE_RANGE_CONTAINS: return test_unknown(prover, expr, operands, result);
  case PRIMITIVE_COUNT:
  case PRIMITIVE_FIND: return look_up(prover, expr, operands, result);
  case PRIMITIVE_MINIMUM:
  case PRIMITIVE_MAXIMUM: return find_extreme(prover, expr, operands, result);
  case PRIMITIVE_CHECK_LENGTH:
    if (!as_sequence(prover, operands, expr->span, result)) return false;
    return (wide)sequence_length(result) == operands[1].form.constant ||
           give_up(prover, expr->span, "this fails");
  case PRIMITIVE_FORMAT:
  case PRIMITIVE_PRIMES:
  case PRIMITIVE_DIVISORS:
  case PRIMITIVE_CONCATENATE:
  case PRIMITIVE_REVERSED:
  case PRIMITIVE_SORTED:
  case PRIMITIVE_TO_LIST:
  case PRIMITIVE_TO_SET:
  case PRIMITIVE_SET_OF:
  case PRIMITIVE_UNION:
  case PRIMITIVE_INTERSECTION:
  case PRIMITIVE_DIFFERENCE: *result = *application; return true;
  default: break;
  }
  return pin_and_apply(prover, expr, operands, result);
}

struct listing {
  const struct expr *fold;
  const struct scene *scene;
  struct symbol *items;
  size_t count;
};

static bool too_long(struct prover *prover, const struct listing *listing) {
  return give_up(prover, listing->fold->span, "the length of this depends on the state");
}

/* Goes through the bindings on this one path, so its loops must be over short lists. */
static bool list_bindings(struct prover *prover, struct listing *listing,
                          const struct clause *clause) {
  bool passed;
  if (!pass_clauses(prover, &clause, listing->scene, &passed)) return false;
  if (!passed) return true;
  if (!clause) {
    if (listing->count == LISTING_LIMIT) return too_long(prover, listing);
    return interpret(prover, listing->fold->operands[0], listing->scene,
                     &listing->items[listing->count++]);
  }
  if (clause->kind != CLAUSE_EACH || clause->expr->type->kind != TYPE_LIST || last_while(clause))
    return too_long(prover, listing);
  struct symbol list;
  struct symbol sequence;
  if (!interpret(prover, clause->expr, listing->scene, &list) ||
      !as_sequence(prover, &list, clause->span, &sequence))
    return false;
  if (sequence_length(&sequence) > LISTING_LIMIT) return too_long(prover, listing);
  for (size_t i = 0; i < sequence_length(&sequence); i++) {
    struct symbol *slots = listing->scene->slots;
    slots[clause->slot] = sequence_item(&sequence, type_element(clause->expr->type), i);
    if (clause->index_slot != NO_SLOT) slots[clause->index_slot] = symbol_number((wide)i);
    if (!list_bindings(prover, listing, clause->next)) return false;
  }
  return true;
}

static bool list_fold(struct prover *prover, const struct expr *fold, const struct scene *scene,
                      struct symbol *sequence) {
  struct listing listing = {fold, scene_copy(prover, scene), symbols_new(prover, LISTING_LIMIT), 0};
  if (!list_bindings(prover, &listing, fold->fold.clauses)) return false;
  *sequence = (struct symbol){
      .kind = SYMBOL_SEQUENCE, .expr = fold, .count = listing.count, .items = listing.items};
  return true;
}

bool as_sequence(struct prover *prover, const struct symbol *list, struct span span,
                 struct symbol *sequence) {
  if (list->kind == SYMBOL_COMPREHENSION)
    return list_fold(prover, list->expr, list->scene, sequence);
  if (list->kind == SYMBOL_SEQUENCE) {
    *sequence = *list;
    return true;
  }
  *sequence = (struct symbol){.kind = SYMBOL_WORD};
  return pin(prover, list, span, &sequence->word);
}

struct quantifier {
  const struct expr *fold;
  const struct scene *scene;
};

/* A witness makes `any` true, or `all` false. */
static bool witness_if_decisive(struct prover *prover, void *data) {
  const struct quantifier *quantifier = data;
  bool truth;
  if (!interpret_truth(prover, quantifier->fold->operands[0], quantifier->scene, &truth))
    return false;
  return truth != (quantifier->fold->fold.kind == FOLD_ANY) || witness(prover, NULL);
}

static bool search_decisive(struct prover *prover, void *data) {
  const struct quantifier *quantifier = data;
  return each_binding(prover, quantifier->fold->fold.clauses, quantifier->scene,
                      (struct action){witness_if_decisive, data});
}

bool interpret_fold(struct prover *prover, const struct expr *fold, const struct scene *scene,
                    struct symbol *result) {
  enum fold_kind kind = fold->fold.kind;
  if (kind == FOLD_XOR || is_closed(prover, fold, scene))
    return pin_and_evaluate(prover, fold, scene, result);
  if (kind == FOLD_LIST || kind == FOLD_SET) {
    const struct scene *captured = scene_copy(prover, scene);
    *result = (struct symbol){.kind = SYMBOL_COMPREHENSION, .expr = fold, .scene = captured};
    return true;
  }
  if (kind == FOLD_POSITION) return list_fold(prover, fold, scene, result);
  if (kind == FOLD_SUM) {
    struct symbol terms;
    return list_fold(prover, fold, scene, &terms) &&
           combine(prover, EXPR_ADD, fold->span, &terms, result);
  }
  bool decisive;
  struct quantifier quantifier = {fold, scene};
  if (!decide_exists(prover, (struct action){search_decisive, &quantifier}, &decisive))
    return false;
  *result = symbol_number(decisive == (kind == FOLD_ANY));
  return true;
}
