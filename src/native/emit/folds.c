/* Comprehensions, and the built-ins that combine one as it runs. */
#include "native/emit/emitter.h"

struct fold {
  struct consumer consumer;
  const struct expr *expr;
  struct term *total;
  const char *helper; /* a label, a builder or a list */
  bool natural;       /* every element is */
  bool filters;       /* every element is the member of a set that the first clause gave */
};

static void emit_elements(struct emitter *emitter, struct fold *fold) {
  emit_each(emitter, fold->expr->fold.clauses, fold->expr->operands[0], &fold->consumer);
}

static void take_scalar(struct emitter *emitter, struct consumer *consumer,
                        const struct expr *expr) {
  struct fold *fold = (struct fold *)consumer;
  enum fold_kind kind = fold->expr->fold.kind;
  if (kind == FOLD_ANY || kind == FOLD_ALL) {
    require(emitter, expr, kind == FOLD_ALL, fold->helper);
    return;
  }
  struct term *element = emit_expr(emitter, expr);
  fold->natural = element->low >= 0;
  if (kind == FOLD_XOR)
    emit(emitter, "$ ^= $;", fold->total, element);
  else
    emit(emitter, "$ = $;", fold->total, emit_checked(emitter, "add", fold->total, element));
}

/* For `any` and `all`, the total starts as what a witness would make it. */
static struct term *emit_scalar_fold(struct emitter *emitter, const struct expr *expr) {
  enum fold_kind kind = expr->fold.kind;
  struct fold fold = {
      .consumer = {take_scalar}, .expr = expr, .helper = emit_name(emitter, "witness")};
  fold.total = term_define(emitter, "$", term_number(emitter, kind == FOLD_ANY));
  emit_elements(emitter, &fold);
  if (kind == FOLD_ANY || kind == FOLD_ALL) emit(emitter, "$ = !$;", fold.total, fold.total);
  emit_label(emitter, fold.helper);
  return fold.natural ? term_within(fold.total, 0, INT64_MAX) : fold.total;
}

static void prepare_list(struct emitter *emitter, struct loop_body *body, struct term *turns) {
  emit(emitter, "@ = list_new(RUNTIME, $);", ((struct fold *)body->consumer)->helper, turns);
  emitter->allocations++;
}

static void take_in_place(struct emitter *emitter, struct consumer *consumer,
                          const struct expr *expr) {
  struct fold *fold = (struct fold *)consumer;
  struct term *item = emit_expr(emitter, expr);
  emit(emitter, "@->items[$++] = $;", fold->helper, fold->total, item);
}

/* Scalars from one loop, of which a filter cannot leave far fewer than there is room for. */
static bool fits_in_place(const struct expr *fold) {
  const struct clause *first = fold->fold.clauses;
  if (!type_is_scalar(fold->operands[0]->type) || !first || clauses_loop(first->next)) return false;
  if (first->kind != CLAUSE_RANGE) return first->kind == CLAUSE_EACH;
  return clauses_only_bind(first->next);
}

static struct term *emit_list_in_place(struct emitter *emitter, const struct expr *expr) {
  struct fold fold = {
      .consumer = {take_in_place}, .expr = expr, .helper = emit_name(emitter, "list")};
  struct loop_body body = {
      .consumer = &fold.consumer, .expr = expr->operands[0], .prepare = prepare_list};
  fold.total = term_define(emitter, "0");
  emit(emitter, "struct list *@ = NULL;", fold.helper);
  emit_clauses(emitter, expr->fold.clauses, &body);
  emit(emitter, "if (!@) @ = list_new(RUNTIME, 0);", fold.helper, fold.helper);
  emit(emitter, "@->length = $;", fold.helper, fold.total);
  return term_define(emitter, "from_pointer(@)", fold.helper);
}

static void emit_push(struct emitter *emitter, const struct fold *fold, struct term *element) {
  const struct type *type = fold->expr->operands[0]->type;
  if (fold->expr->fold.kind == FOLD_POSITION)
    emit(emitter, "builder_push_position(RUNTIME, &@, $);", fold->helper, element);
  else if (type_is_scalar(type))
    emit(emitter, "builder_push_word(RUNTIME, $);", element);
  else
    emit(emitter, "builder_push(RUNTIME, &@, (void *)$, $);", fold->helper,
         term_address(emitter, type), element);
}

/* Filtering a set that is a word needs no builder: the total gets its tag and some of its bits. */
static void take_into_builder(struct emitter *emitter, struct consumer *consumer,
                              const struct expr *expr) {
  struct fold *fold = (struct fold *)consumer;
  struct term *element = emit_expr(emitter, expr);
  fold->filters = fold->expr->fold.kind == FOLD_SET && element->loop &&
                  element->loop == fold->expr->fold.clauses &&
                  emitter_uses(emitter, OPTIMISATION_SET_WORDS);
  if (fold->filters)
    emit(emitter, "if (!set_is_listed($)) $ |= ($ & ~SET_BITS_MASK) | $; else", element->set,
         fold->total, element->set, element->member_bit);
  emit_push(emitter, fold, element);
}

static struct term *emit_building(struct emitter *emitter, struct fold *fold) {
  enum fold_kind kind = fold->expr->fold.kind;
  struct term *type = term_address(emitter, fold->expr->operands[0]->type);
  fold->total = term_define(emitter, "SET_EMPTY");
  emit(emitter, "struct builder @ = builder_start(RUNTIME);", fold->helper);
  emit_elements(emitter, fold);
  emit(emitter, "runtime_release(RUNTIME, @.start.stack);", fold->helper);
  emitter->allocations++;
  if (kind == FOLD_POSITION)
    return term_define(emitter, "builder_finish_position(RUNTIME, &@)", fold->helper);
  return term_define(emitter, "$ ? $ : builder_finish_@(RUNTIME, &@, (void *)$)", fold->total,
                     fold->total, kind == FOLD_SET ? "set" : "list", fold->helper, type);
}

static struct term *emit_built(struct emitter *emitter, const struct expr *expr) {
  struct filter filter = filter_open(emitter, expr);
  struct fold fold = {.consumer = {take_into_builder},
                      .expr = filter.fold,
                      .helper = emit_name(emitter, "builder")};
  struct term *built = emit_building(emitter, &fold);
  return filter_close(emitter, filter, built, fold.filters);
}

struct term *emit_fold(struct emitter *emitter, const struct expr *fold) {
  if (type_is_scalar(fold->type)) return emit_scalar_fold(emitter, fold);
  if (fold->fold.kind != FOLD_LIST || !fits_in_place(fold)) return emit_built(emitter, fold);
  struct term *spread = emit_spread_map(emitter, fold);
  return spread ? spread : emit_list_in_place(emitter, fold);
}
