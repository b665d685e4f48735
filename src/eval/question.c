/* Calls of the solver from expressions. */
#include "eval/game.h"

/* The planner's attempts stay out of the solver, which may be in the middle of a search. */
static const struct machine_hooks *solver_for(const struct node *node, struct frame *frame) {
  frame->site = node->expr;
  if (frame->machine->step_limit) machine_give_up(frame->machine);
  return &frame->machine->hooks;
}

static value run_question(const struct node *node, struct frame *frame) {
  struct runtime *runtime = frame->machine->runtime;
  value *mark = runtime_mark(runtime);
  value position = evaluate(node->operands[0], frame);
  const struct machine_hooks *solver = solver_for(node, frame);
  value answer = solver->ask(solver->data, node->expr->question, position);
  if (type_is_scalar(node->expr->type)) runtime_release(runtime, mark);
  return answer;
}

/* `sg(game(...))` and `wins(game(...))` fill whole tables, so they build no position. */
static value run_state_question(const struct node *node, struct frame *frame) {
  const struct node *operand = node->operands[0];
  value *arguments = machine_words(frame->machine, operand->count);
  evaluate_operands(operand, frame, arguments);
  const struct machine_hooks *solver = solver_for(node, frame);
  struct state state = game_state(frame->machine, node->game, arguments);
  runtime_release(frame->machine->runtime, arguments);
  if (node->expr->question == QUESTION_WINS) return solver->wins(solver->data, state);
  return solver->nimber(solver->data, state);
}

void compile_question(struct machine *machine, struct node *node) {
  enum question question = node->expr->question;
  const struct expr *operand = node->expr->operands[0];
  node->run = run_question;
  if (question != QUESTION_SG && question != QUESTION_WINS) return;
  if (operand->kind != EXPR_STATE || !game_has_nimbers(operand->definition)) return;
  node->run = run_state_question;
  node->game = game_code_of(machine, operand->definition);
}
