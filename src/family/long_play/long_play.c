#include "family/long_play/long_play.h"

#include "family/symbolic/estimate_expression.h"

enum {
  MOST_PARTS = 8,
  MOST_DETOURS = 3, /* moves through other games, before play is back in its own */
  LEADING_TURNS = 64,
  EVALUATOR_STEPS = 1 << 16
};

struct proof {
  struct estimator estimator; /* first */
  const struct trajectory *trajectory;
  struct rough here[COORDINATE_LIMIT];
};

static bool holds(enum truth truth) { return truth == TRUTH_YES; }

static bool is_within(struct estimator *estimator, struct rough number, struct interval range) {
  return holds(rough_at_most(estimator, rough_constant(range.least), number)) &&
         holds(rough_at_most(estimator, number, rough_constant(range.most)));
}

static bool is_natural(struct estimator *estimator, const struct type *type,
                       const struct estimate *argument) {
  if (!type_holds_natural(type)) return true;
  if (type_is_scalar(type))
    return holds(rough_at_most(estimator, rough_constant(0), argument->number));
  int64_t index = 0;
  for (const struct stretch *stretch = estimate_stretches(estimator, type, argument); stretch->next;
       stretch = stretch->next)
    if (!is_natural(estimator, type_item(type, index++), &stretch->item)) return false;
  return true;
}

static enum truth is_admitted(struct estimator *estimator, const struct definition *game,
                              struct sketch state) {
  return game->where ? estimate_truth(estimator, game->where, state) : TRUTH_YES;
}

static bool advances(struct proof *proof, struct sketch state) {
  struct estimator *estimator = &proof->estimator;
  struct rough there[COORDINATE_LIMIT], progress = rough_constant(0);
  if (!trajectory_measure(proof->trajectory, estimator, state.slots, there)) return false;
  for (size_t i = 0; i < proof->trajectory->count; i++) {
    const struct coordinate *coordinate = &proof->trajectory->coordinates[i];
    if (!coordinate->sign) {
      if (!is_within(estimator, there[i], coordinate->range)) return false;
      continue;
    }
    struct rough change =
        rough_add(rough_constant(0), coordinate->sign, rough_add(there[i], -1, proof->here[i]));
    if (!is_within(estimator, change, (struct interval){0, coordinate->step}) ||
        !is_within(estimator,
                   rough_remainder(estimator, change, rough_constant(coordinate->stride)),
                   (struct interval){0, 0}))
      return false;
    progress = rough_add(progress, 1, change);
  }
  return holds(rough_truth(estimator, progress));
}

/* One binding of a move rule, and the states that it leaves. */
struct trial {
  struct proof *proof;
  const struct rule *rule;
  struct sketch sketch;
  unsigned detours;
  bool is_reply; /* to a move that is on trial: it need not be a move, but must not end the game */
  size_t count;
  const struct definition *games[MOST_PARTS];
  struct sketch states[MOST_PARTS];
};

static bool any_binding(void *data, struct interval times) {
  (void)data;
  (void)times;
  return true;
}

static bool may_be_over(struct estimator *estimator, const struct definition *game,
                        struct sketch state) {
  struct binding_visitor visitor = {any_binding, NULL, LEADING_TURNS};
  for (const struct rule *rule = game->rules; rule; rule = rule->next) {
    if (rule->kind == RULE_LET) estimate_let(estimator, rule, state);
    if (rule->stops_all && estimate_bindings(estimator, rule->clauses, state, &visitor))
      return true;
  }
  return false;
}

static bool add_parts(struct trial *trial, const struct expr *target);

static bool may_end_game(void *data, struct interval times) {
  (void)times;
  struct trial *reply = data;
  return !add_parts(reply, reply->rule->target);
}

/* Under `stop all`, the solvers see only moves after which no move ends the game. */
static bool is_calm(struct proof *proof, const struct definition *game, struct sketch state) {
  if (!may_stop_all(game)) return true;
  if (may_be_over(&proof->estimator, game, state)) return false;
  for (const struct rule *rule = game->rules; rule; rule = rule->next) {
    struct trial reply = {proof, rule, state, .is_reply = true};
    struct binding_visitor visitor = {may_end_game, &reply, LEADING_TURNS};
    if (rule->kind == RULE_MOVE &&
        estimate_bindings(&proof->estimator, rule->clauses, state, &visitor))
      return false;
  }
  return true;
}

static bool add_state(struct trial *trial, const struct expr *target) {
  struct estimator *estimator = &trial->proof->estimator;
  const struct definition *game = target->definition;
  if (trial->count == MOST_PARTS) return false;
  struct sketch state = sketch_new(estimator, game->slot_count);
  for (size_t i = 0; i < target->count; i++)
    state.slots[i] = estimate(estimator, target->operands[i], trial->sketch);
  if (trial->is_reply) return !may_be_over(estimator, game, state);
  for (size_t i = 0; i < target->count; i++)
    if (!is_natural(estimator, game->header.parameter_types[i], &state.slots[i])) return false;
  trial->games[trial->count] = game;
  trial->states[trial->count++] = state;
  return holds(is_admitted(estimator, game, state)) && is_calm(trial->proof, game, state);
}

/* False unless every part is sure to be a state. */
static bool add_parts(struct trial *trial, const struct expr *target) {
  struct estimator *estimator = &trial->proof->estimator;
  const struct expr *const *operands = target->operands;
  context_check_stack(estimator->prover.context);
  if (target->kind == EXPR_STATE) return add_state(trial, target);
  if (target->kind == EXPR_NIMBER) {
    struct estimate size = estimate(estimator, operands[0], trial->sketch);
    return trial->is_reply || is_natural(estimator, &type_nat, &size);
  }
  if (target->kind == EXPR_IF) {
    enum truth truth = estimate_truth(estimator, operands[0], trial->sketch);
    return truth != TRUTH_UNKNOWN && add_parts(trial, operands[holds(truth) ? 1 : 2]);
  }
  return is_primitive(target, PRIMITIVE_CONCATENATE) && add_parts(trial, operands[0]) &&
         add_parts(trial, operands[1]);
}

static bool has_advance(struct proof *proof, const struct definition *game, struct sketch state,
                        unsigned detours);

static bool try_move(void *data, struct interval times) {
  struct trial *trial = data;
  struct proof *proof = trial->proof;
  trial->count = 0;
  if (!times.least || !add_parts(trial, trial->rule->target)) return false;
  for (size_t i = 0; i < trial->count; i++) {
    bool is_whole_step = trial->games[i] == proof->trajectory->instance->game &&
                         trial->detours + 1 >= proof->trajectory->viewpoint.plies;
    if (is_whole_step
            ? advances(proof, trial->states[i])
            : trial->detours < MOST_DETOURS &&
                  has_advance(proof, trial->games[i], trial->states[i], trial->detours + 1))
      return true;
  }
  return false;
}

/* Every `stop` and `reduce` stands above the moves, and must be shown not to apply. */
static bool has_advance(struct proof *proof, const struct definition *game, struct sketch state,
                        unsigned detours) {
  struct estimator *estimator = &proof->estimator;
  for (const struct rule *rule = game->rules; rule; rule = rule->next) {
    bool moves = rule->kind == RULE_MOVE;
    struct trial trial = {proof, rule, state, detours, .count = 0};
    struct binding_visitor visitor = {moves ? try_move : any_binding, &trial, LEADING_TURNS};
    if (rule->kind == RULE_LET)
      estimate_let(estimator, rule, state);
    else if (estimate_bindings(estimator, rule->clauses, state, &visitor))
      return moves;
  }
  return false;
}

/* Forks the path where a long carry changes the leading digits, so that each side knows them. */
static void fork_at_carry(struct estimator *estimator, struct rough number) {
  struct interval range = rough_bounds(estimator, number);
  wide unit = 10;
  while (unit <= 10 * (range.most - range.least)) unit *= 10;
  rough_at_most(estimator, rough_constant(wide_floor_divide(range.most, unit) * unit), number);
}

static bool follow_state(struct prover *prover, void *data) {
  (void)prover;
  struct proof *proof = data;
  struct estimator *estimator = &proof->estimator;
  const struct definition *game = proof->trajectory->instance->game;
  struct sketch state = sketch_new(estimator, game->slot_count);
  estimator->wished_modulus = estimator->recursions = 0;
  for (size_t i = 0; i < proof->trajectory->count; i++)
    if (proof->trajectory->coordinates[i].sign) fork_at_carry(estimator, proof->here[i]);
  trajectory_arguments(proof->trajectory, estimator, proof->here, state.slots);
  return estimator->allowance > 0 &&
         (is_admitted(estimator, game, state) == TRUTH_NO || has_advance(proof, game, state, 0));
}

static bool prove_classes(struct proof *proof) {
  struct estimator *estimator = &proof->estimator;
  struct prover *prover = &estimator->prover;
  bool followed = explore(prover, (struct action){follow_state, proof});
  if (estimator->allowance <= 0 || prover->evaluation_failed) return false;
  if (followed) return true;
  size_t column = estimator->wished_column;
  wide modulus = estimator->wished_modulus;
  for (wide residue = 0; residue < modulus; residue++) {
    struct form member = form_plus(form_scale(form_variable(column), modulus), residue);
    struct proof class = *proof;
    region_substitute(&class.estimator.prover.region, column, member);
    for (size_t i = 0; i < proof->trajectory->count; i++) {
      class.here[i].form = form_substitute(proof->here[i].form, column, member);
      if (class.here[i].form.wild) return false;
    }
    followed = prove_classes(&class);
    estimator->allowance = class.estimator.allowance;
    if (!followed) break;
  }
  return followed;
}

bool long_play_prove(const struct trajectory *trajectory, wide moves, int64_t *allowance) {
  struct proof proof = {.estimator.allowance = *allowance, .trajectory = trajectory};
  struct prover *prover = &proof.estimator.prover;
  prover_init(prover, trajectory->instance->machine, 0,
              (struct effort){.paths = UINT64_MAX, .steps = EVALUATOR_STEPS});
  for (size_t i = 0; i < trajectory->count; i++) {
    const struct coordinate *coordinate = &trajectory->coordinates[i];
    proof.here[i] = rough_constant(coordinate->start);
    if (coordinate->range.least == coordinate->range.most) continue;
    if (prover->column_count == COLUMN_TARGET) return false;
    struct form column = form_variable(prover->column_count++);
    struct interval range = coordinate->range;
    if (coordinate->sign)
      range = (struct interval){0, moves * coordinate->step / coordinate->stride};
    region_confine(&prover->region, column, range);
    proof.here[i] =
        coordinate->sign
            ? rough_add(proof.here[i], coordinate->sign * coordinate->stride, rough_exactly(column))
            : rough_exactly(column);
  }
  bool proved = prove_classes(&proof);
  *allowance = proof.estimator.allowance;
  return proved;
}
