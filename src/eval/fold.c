/* Comprehensions, and the built-ins that combine one as it runs. */
#include "eval/code.h"

#include "value/arithmetic.h"

struct fold {
  struct consumer consumer;
  const struct node *node, *element;
  value total;
  struct builder builder;
};

static enum flow take_item(struct consumer *consumer, struct frame *frame) {
  struct fold *fold = (struct fold *)consumer;
  const struct type *type = fold->element->expr->type;
  value item = evaluate(fold->element, frame);
  frame->site = fold->node->expr;
  builder_push(frame->machine->runtime, &fold->builder, type, item);
  return FLOW_NEXT;
}

static enum flow take_position(struct consumer *consumer, struct frame *frame) {
  struct fold *fold = (struct fold *)consumer;
  value position = evaluate(fold->element, frame);
  frame->site = fold->node->expr;
  builder_push_position(frame->machine->runtime, &fold->builder, position);
  return FLOW_NEXT;
}

static enum flow take_term(struct consumer *consumer, struct frame *frame) {
  struct fold *fold = (struct fold *)consumer;
  value term = evaluate(fold->element, frame);
  value total = fold->total;
  if (!checked_add(total, term, &fold->total)) return FLOW_NEXT;
  frame->site = fold->node->expr;
  fail(frame->machine->context, NOWHERE,
       "integer overflow, past 63 bits and a sign, in a sum: %lld + %lld", (long long)total,
       (long long)term);
}

static enum flow take_bits(struct consumer *consumer, struct frame *frame) {
  struct fold *fold = (struct fold *)consumer;
  fold->total ^= evaluate(fold->element, frame);
  return FLOW_NEXT;
}

/* A witness is what settles the fold: a true element for `any`, and a false one for `all`. */
static enum flow take_witness(struct consumer *consumer, struct frame *frame) {
  struct fold *fold = (struct fold *)consumer;
  fold->total = evaluate(fold->element, frame) == (fold->node->expr->fold.kind == FOLD_ANY);
  return fold->total ? FLOW_DONE : FLOW_NEXT;
}

static value finish(const struct fold *fold, struct runtime *runtime) {
  const struct type *element = fold->element->expr->type;
  switch (fold->node->expr->fold.kind) {
  case FOLD_LIST: return builder_finish_list(runtime, &fold->builder, element);
  case FOLD_SET: return builder_finish_set(runtime, &fold->builder, element);
  case FOLD_POSITION: return builder_finish_position(runtime, &fold->builder);
  case FOLD_ALL: return !fold->total;
  default: return fold->total;
  }
}

/* A game's rules are hot or cold as a whole, so the folds in them run no race. */
static bool run_race(struct fold *fold, struct frame *frame, value *result) {
  struct race race = {.spot = &fold->node->fold->spot};
  struct race *outer = frame->race;
  bool in_game = frame->definition && frame->definition->kind == DEFINITION_GAME;
  frame->race = in_game ? NULL : &race;
  if (in_game || !race_offer(frame)) proceed(fold->node->fold->steps, frame, &fold->consumer);
  frame->race = outer;
  *result = race.result;
  return race.lost;
}

static value run_fold(const struct node *node, struct frame *frame) {
  static enum flow (*const takers[])(struct consumer *, struct frame *) = {
      [FOLD_LIST] = take_item,  [FOLD_SET] = take_item, [FOLD_POSITION] = take_position,
      [FOLD_SUM] = take_term,   [FOLD_XOR] = take_bits, [FOLD_ANY] = take_witness,
      [FOLD_ALL] = take_witness};
  struct runtime *runtime = frame->machine->runtime;
  struct fold fold = {
      {.take = takers[node->expr->fold.kind]}, node, node->operands[0], 0, builder_start(runtime)};
  value result;
  bool overtaken = run_race(&fold, frame, &result);
  if (!overtaken || type_is_scalar(node->expr->type))
    runtime_release(runtime, fold.builder.start.stack);
  frame->site = node->expr;
  if (!overtaken) return finish(&fold, runtime);
  builder_abandon(runtime, &fold.builder);
  return result;
}

void compile_fold(struct machine *machine, struct node *node) {
  node->run = run_fold;
  node->fold = ARENA_NEW(&machine->arena, struct fold_code);
  node->fold->steps = compile_clauses(machine, node->expr->fold.clauses);
  node->fold->spot.fold = node->expr;
}
