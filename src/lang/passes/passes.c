#include "lang/passes/rewriter.h"

enum { ROUND_LIMIT = 24 };

static void run_rounds(struct rewriter *rewriter) {
  static const struct pass *const passes[] = {
#define PASS(name) &(name),
#include "lang/passes/passes.def"
#undef PASS
  };
  size_t idle = 0;
  for (size_t turn = 0; idle < COUNT_OF(passes) && turn < ROUND_LIMIT * COUNT_OF(passes); turn++) {
    size_t before = rewriter->firings;
    run_pass(rewriter, passes[turn % COUNT_OF(passes)]);
    idle = rewriter->firings == before ? idle + 1 : 0;
  }
}

/* Moves the rules to the caller's arena, and numbers their slots afresh with no gaps. */
static const struct definition *finish(struct rewriter *rewriter) {
  if (rewriter->parameter_parts)
    insert_rule(
        rewriter, &rewriter->rules,
        (struct rule){RULE_LET, rewriter->game->span, .clauses = rewriter->parameter_parts});
  struct copier copier = copier_new(rewriter, rewriter->slots.count);
  copier.arena = rewriter->options.arena;
  rewriter->slots.count = rewriter->game->header.parameter_count;
  struct definition *result = arena_copy(copier.arena, rewriter->game, 1, sizeof *result);
  const struct rule **link = &result->rules;
  for (const struct rule *rule = rewriter->rules; rule; rule = rule->next) {
    struct rule *copy = arena_copy(copier.arena, rule, 1, sizeof *rule);
    copy->clauses = copy_clauses(&copier, rule->clauses, NULL);
    copy->target = copy_expr(&copier, rule->target);
    copy->label = NULL;
    *link = copy;
    link = &copy->next;
  }
  *link = NULL;
  /* `where` stays as it is, and runs in the same frame. */
  if (rewriter->slots.count > result->slot_count) result->slot_count = rewriter->slots.count;
  return result;
}

/* Were rules that ask the solver run again after a failure, so would those of each state that was
   waiting for the answer, twice as often at each level. */
static bool suits_passes(const struct definition *game) {
  size_t size = game->slot_count;
  for (const struct rule *rule = game->rules; rule; rule = rule->next) {
    size += 1 + size_of(rule->clauses, rule->target);
    if (size > RULES_SIZE_LIMIT || effects_of(rule->clauses, rule->target) & EFFECT_ASKS)
      return false;
  }
  return true;
}

static void rewriter_free(void *data) {
  struct rewriter *rewriter = data;
  VECTOR_FREE(rewriter->context, rewriter->slots);
  arena_free(&rewriter->arena);
}

const struct definition *optimise_game(const struct definition *game, struct pass_options options) {
  assert(game->kind == DEFINITION_GAME);
  if (!suits_passes(game)) return game;
  struct context *context = options.runtime->context;
  struct rewriter rewriter = {.context = context,
                              .arena = {.context = context},
                              .options = options,
                              .game = game,
                              .rules = game->rules};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, rewriter_free, &rewriter);
  while (rewriter.slots.count < game->slot_count) new_slot(&rewriter, NULL);
  analyse_rules(&rewriter);
  run_rounds(&rewriter);
  if (options.arguments) {
    run_pass(&rewriter, &specialise_pass);
    run_rounds(&rewriter);
  }
  const struct definition *result = rewriter.firings ? finish(&rewriter) : game;
  cleanup_finish(context);
  return result;
}
