/* Memoisation. An expression is pure, so the words that it reads decide its value. Each place that
   is memoised has a table of its own, with those words as the key.

     move to g(n - k) for k in 1..n if sum(digits(k)) > 9     the sum, by k
     move to g({d for d in s if k % d != 0}) for k in s       a mask of the d that pass, by k

   Threads that share a fill only read the tables, so they need no lock. */
#include "lang/reads.h"
#include "lang/walk.h"
#include "native/emit/emitter.h"

enum { MOST_LARGE_TABLES = 8, LARGE_TABLE = 1 << 18, SMALL_TABLE = 1 << 10, LONGEST_KEY = 5 };

/* Declares the table, and points `memo.entry` at the key's place in it. */
static struct memo emit_lookup(struct emitter *emitter, struct term *const *words, size_t count,
                               unsigned result_words) {
  bool is_large = count == 1 && result_words == 1 && emitter->large_memos++ < MOST_LARGE_TABLES;
  struct term *size = term_number(emitter, is_large ? LARGE_TABLE : count ? SMALL_TABLE : 2);
  struct term *zero = term_number(emitter, 0);
  const char *table = emit_name(emitter, "memo");
  struct memo memo = {.entry = emit_name(emitter, "entry"),
                      .key = term_list(emitter, count ? words : &zero, count + !count),
                      .count = term_number(emitter, (int64_t)(count + !count)),
                      .result = term_declare(emitter)};
  emit_to(emitter, &emitter->source, "static value @[$][$];", table, size,
          term_number(emitter, memo.count->low + result_words));
  emit_to(emitter, &emitter->source,
          "__attribute__((constructor)) static void start_@(void) { @[0][0] = 1; }", table, table);
  emit(emitter, "value *@ = @[memo_place(@, $, $)];", memo.entry, table, memo.key, memo.count,
       size);
  return memo;
}

struct memo memo_open(struct emitter *emitter, struct term *const *words, size_t count) {
  if (!emitter_uses(emitter, OPTIMISATION_MEMOISE)) return (struct memo){0};
  struct memo memo = emit_lookup(emitter, words, count, 1);
  emit(emitter, "if (memo_holds(@, @, $)) $ = @[$]; else", memo.entry, memo.key, memo.count,
       memo.result, memo.entry, memo.count);
  memo.miss = cold_block_open(emitter);
  return memo;
}

struct term *memo_close(struct emitter *emitter, struct memo memo, struct term *computed) {
  if (!memo.entry) return computed;
  emit(emitter, "$ = $;", memo.result, computed);
  emit(emitter, "if (!host->escape) memo_claim(@, @, $), @[$] = $;", memo.entry, memo.key,
       memo.count, memo.entry, memo.count, memo.result);
  emit(emitter, "native_poll_if_asked(host);");
  term_within(memo.result, computed->low, computed->high);
  cold_block_close(emitter, memo.miss);
  return memo.result;
}

/* The words that an expression reads. */
struct reading {
  struct emitter *emitter;
  size_t limit, count;
  struct term *words[LONGEST_KEY];
};

/* A fixed argument is permanent, so its address stands for it. */
static bool is_fixed(const struct emitter *emitter, const struct term *term) {
  for (size_t i = 0; emitter->game && i < emitter->game->header.parameter_count; i++)
    if (emitter->parameters[i] == term) return emitter->layout.fixed[i];
  return false;
}

/* False if the value is no word, or one too many. */
static bool add_words(struct reading *reading, const struct type *type, struct term *term) {
  if (term->closed) return true;
  if (type->kind == TYPE_TUPLE) {
    for (size_t i = 0; i < type->count; i++)
      if (!add_words(reading, type->parts[i], emit_field(reading->emitter, term, i))) return false;
    return true;
  }
  for (size_t i = 0; i < reading->count; i++)
    if (reading->words[i] == term) return true;
  if (reading->count == reading->limit) return false;
  reading->words[reading->count++] = term;
  return type_is_scalar(type) || is_fixed(reading->emitter, term);
}

static bool add_variable(void *data, const struct expr *local) {
  struct reading *reading = data;
  return add_words(reading, local->type, emit_local(reading->emitter, local->slot));
}

static void note_collection(void *found, const struct expr *expr) {
  *(bool *)found |= expr->kind == EXPR_PRIMITIVE && !type_is_scalar(expr->type);
}

static bool is_costly(const struct expr *expr) {
  bool builds = false;
  walk_expr(expr, note_collection, &builds);
  return builds || (effects_of(NULL, expr) & EFFECT_LOOPS);
}

/* The places where an expression reads two variables as their sum or difference. */
struct combination {
  const struct expr *first;
  size_t reads;
};

static void note_combination(void *data, const struct expr *expr) {
  struct combination *found = data;
  if (expr->kind != EXPR_ADD && expr->kind != EXPR_SUBTRACT) return;
  const struct expr *first = found->first ? found->first : expr;
  for (size_t i = 0; i < 2; i++)
    if (expr->operands[i]->kind != EXPR_LOCAL ||
        expr->operands[i]->slot != first->operands[i]->slot)
      return;
  if (expr->kind == first->kind) *found = (struct combination){first, found->reads + 2};
}

static bool count_read(void *count, const struct expr *local) {
  (void)local;
  return ++*(size_t *)count;
}

/* `n - k`, if that is all that the expression reads, as in `sum(digits(n - k))`; else NULL. */
static const struct expr *sole_combination(const struct expr *expr) {
  struct combination found = {0};
  size_t reads = 0;
  walk_expr(expr, note_combination, &found);
  each_read(NULL, expr, count_read, &reads);
  bool is_sole = found.first && found.reads == reads &&
                 reads_slot(expr, found.first->operands[0]->slot) &&
                 reads_slot(expr, found.first->operands[1]->slot);
  return is_sole ? found.first : NULL;
}

/* The outermost such expression is met first, so the arithmetic round a loop is saved too. What
 * reads two words seldom meets the same pair again. */
struct term *emit_memoised(struct emitter *emitter, const struct expr *expr) {
  struct reading reading = {.emitter = emitter, .limit = 1};
  if (!emitter->game || emitter->is_memoising || !type_is_scalar(expr->type) || !is_costly(expr))
    return NULL;
  const struct expr *combination = sole_combination(expr);
  if (combination ? !add_words(&reading, combination->type, emit_expr(emitter, combination))
                  : !each_read(NULL, expr, add_variable, &reading))
    return NULL;
  struct memo memo = memo_open(emitter, reading.words, reading.count);
  emitter->is_memoising = true;
  struct term *computed = emit_expr(emitter, expr);
  emitter->is_memoising = false;
  return memo_close(emitter, memo, computed);
}

static bool tests_each_member_alone(const struct expr *fold) {
  const struct clause *loop = fold->fold.clauses;
  return fold->fold.kind == FOLD_SET && loop && loop->kind == CLAUSE_EACH &&
         loop->index_slot == NO_SLOT && type_equal(loop->expr->type, fold->type) &&
         !clauses_loop(loop->next) && !has_while(loop);
}

/* A copy of the comprehension that goes through a set which has been evaluated. */
static const struct expr *over_term(struct emitter *emitter, const struct expr *fold,
                                    struct term *set) {
  struct expr *copy = arena_copy(&emitter->arena, fold, 1, sizeof *fold);
  struct clause *loop = arena_copy(&emitter->arena, fold->fold.clauses, 1, sizeof *loop);
  struct expr *variable = ARENA_NEW(&emitter->arena, struct expr);
  *variable =
      (struct expr){.kind = EXPR_LOCAL, .type = fold->type, .slot = UINT32_MAX - ++emitter->serial};
  emit_bind(emitter, variable->slot, set);
  loop->expr = variable;
  copy->fold.clauses = loop;
  return copy;
}

/* A filter's result is two masks: the members that have been tested, and those that passed. The
   set's tag says what their bits stand for, and so is in the key. */
struct filter filter_open(struct emitter *emitter, const struct expr *fold) {
  if (!tests_each_member_alone(fold)) return (struct filter){.fold = fold};
  struct reading reading = {.emitter = emitter, .limit = LONGEST_KEY - 1};
  struct clause any_member = *fold->fold.clauses;
  any_member.expr = NULL;
  if (!each_read(&any_member, fold->operands[0], add_variable, &reading) ||
      !emitter_uses(emitter, OPTIMISATION_MEMOISE))
    return (struct filter){.fold = fold};
  struct term *set = emit_expr(emitter, fold->fold.clauses->expr);
  reading.words[reading.count++] = term_define(emitter, "set_tag($)", set);
  struct memo memo = emit_lookup(emitter, reading.words, reading.count, 2);
  struct filter filter = {over_term(emitter, fold, set), memo, set, emit_name(emitter, "is_filter"),
                          emit_name(emitter, "found")};
  emit(emitter, "if (@ && !set_is_listed($) && memo_holds(@, @, $)) {", filter.is_filter, set,
       memo.entry, memo.key, memo.count);
  emit(emitter, "$ = set_from_bits(set_tag($), $ & @[$ + 1]);", memo.result, set, set, memo.entry,
       memo.count);
  emit(emitter, "if (!unlikely(set_bits($) & ~@[$])) goto @; }", set, memo.entry, memo.count,
       filter.found);
  filter.memo.miss.block = block_open(emitter);
  return filter;
}

struct term *filter_close(struct emitter *emitter, struct filter filter, struct term *computed,
                          bool is_filter) {
  struct memo memo = filter.memo;
  if (!memo.entry) return computed;
  emit_to(emitter, &emitter->locals, "enum { @ = $ };", filter.is_filter,
          term_number(emitter, is_filter));
  emit(emitter, "$ = $;", memo.result, computed);
  emit(emitter, "if (@ && !set_is_listed($) && !host->escape) {", filter.is_filter, filter.set);
  emit(emitter, "value *masks = @ + $;", memo.entry, memo.count);
  emit(emitter, "if (!memo_holds(@, @, $)) masks[0] = masks[1] = 0;", memo.entry, memo.key,
       memo.count);
  emit(emitter, "memo_claim(@, @, $);", memo.entry, memo.key, memo.count);
  emit(emitter, "masks[0] |= set_bits($); masks[1] |= set_bits($); }", filter.set, memo.result);
  block_close(emitter, memo.miss.block);
  emit_label(emitter, filter.found);
  return memo.result;
}
