#include "family/space.h"

#include "base/optimisation.h"
#include "family/symbolic/binding.h"
#include "family/symbolic/collection.h"
#include "value/compare.h"
#include "value/keys/key.h"

#include <assert.h>

/* A tuple of integers is as good as so many parameters. */
static size_t count_axes(const struct instance *instance, const struct type *type) {
  if (type->kind != TYPE_TUPLE) return type->kind == TYPE_INT;
  for (size_t i = 0; i < type->count; i++)
    if (type->parts[i]->kind != TYPE_INT) return 0;
  struct context *context = machine_runtime(instance->machine)->context;
  return optimisation_is_on(context, OPTIMISATION_TUPLES) ? type->count : 0;
}

const char *space_rule_out(const struct instance *instance, size_t fewest, size_t most) {
  const struct game_header *header = &instance->game->header;
  if (instance->game->loopy) return "it is loopy";
  if (may_stop_all(instance->game)) return "'stop all' can end the whole sum";
  if (!instance->varying_count) return "no move changes a parameter";
  size_t dimension = 0;
  bool has_others = false;
  for (size_t i = 0; i < header->parameter_count; i++) {
    if (instance->fixed[i]) continue;
    size_t count = count_axes(instance, header->parameter_types[i]);
    has_others |= !count || count > most;
    dimension += count && count <= most ? count : 1;
  }
  if (dimension > most)
    return most == 1 ? "more than one parameter changes in play"
                     : "more than three parameters change in play";
  if (dimension < fewest) return "only one parameter changes in play";
  return has_others ? "a parameter that changes in play is not an integer" : NULL;
}

void space_init(struct space *space, struct instance *instance, bool is_optimised) {
  assert(!space_rule_out(instance, 1, DIMENSION_LIMIT));
  *space = (struct space){.instance = instance,
                          .rules = is_optimised ? instance_rules(instance) : instance->game};
  for (size_t i = 0; i < instance->game->header.parameter_count; i++) {
    const struct type *type = instance->game->header.parameter_types[i];
    for (size_t field = 0; !instance->fixed[i] && field < count_axes(instance, type); field++)
      space->axes[space->dimension++] = (struct axis){
          .parameter = i, .field = type->kind == TYPE_TUPLE ? field : NO_SLOT, .sign = 1};
  }
}

void space_unpack(const struct space *space, uint64_t key, value integers[DIMENSION_LIMIT]) {
  struct key_codec *codec = space->instance->codec;
  if (key < KEY_INTERNED) {
    key_split_fields(key, codec->fields, codec->field_bits, codec->signs, integers);
    return;
  }
  value *mark = runtime_mark(codec->runtime);
  value varying[DIMENSION_LIMIT] = {0};
  key_unpack(codec, key, varying);
  for (size_t i = 0, at = 0; i < space->dimension; i++) {
    const struct axis *axis = &space->axes[i];
    at += i && axis->parameter != axis[-1].parameter;
    integers[i] = axis->field == NO_SLOT ? varying[at] : as_list(varying[at])->items[axis->field];
  }
  runtime_release(codec->runtime, mark);
}

static const struct type *axis_type(const struct space *space, const struct axis *axis) {
  const struct type *type = space->instance->game->header.parameter_types[axis->parameter];
  return axis->field == NO_SLOT ? type : type->parts[axis->field];
}

static struct form parameter_form(const struct space *space, size_t column) {
  const struct axis *axis = &space->axes[column];
  return form_combine(axis->sign, form_variable(column), 1, form_constant(axis->origin));
}

static struct scene *open_scene(struct prover *prover, const struct space *space) {
  const struct instance *instance = space->instance;
  const struct game_header *header = &instance->game->header;
  struct scene *scene = scene_new(prover, space->rules->slot_count);
  for (size_t i = 0; i < header->parameter_count; i++)
    if (instance->fixed[i])
      scene->slots[i] = symbol_of(header->parameter_types[i], instance->arguments[i]);
  struct symbol *integers = symbols_new(prover, space->dimension);
  for (size_t i = 0; i < space->dimension; i++) {
    const struct axis *axis = &space->axes[i];
    integers[i] = symbol_linear(parameter_form(space, i));
    scene->slots[axis->parameter] = axis->field == NO_SLOT
                                        ? integers[i]
                                        : (struct symbol){.kind = SYMBOL_SEQUENCE,
                                                          .count = axis->field + 1,
                                                          .items = integers + i - axis->field};
  }
  return scene;
}

struct point_classes {
  struct space *space;
  struct regions outside;
};

static bool classify_points(struct prover *prover, void *data) {
  struct point_classes *classes = data;
  struct space *space = classes->space;
  const struct expr *where = space->instance->game->where;
  bool inside = true;
  if (where && !interpret_truth(prover, where, open_scene(prover, space), &inside)) return false;
  if (!inside) return keep_region(prover, &classes->outside, &prover->region);
  for (size_t i = 0; i < space->dimension; i++) {
    struct interval *extent = &space->axes[i].extent;
    struct interval bounds = region_bounds(&prover->region, form_variable(i));
    *extent = (struct interval){wide_min(extent->least, bounds.least),
                                wide_max(extent->most, bounds.most)};
  }
  return true;
}

static void confine_to_extents(const struct space *space, struct region *region) {
  for (size_t i = 0; i < space->dimension; i++)
    region_confine(region, form_variable(i), space->axes[i].extent);
}

static void find_holes(struct space *space, const struct regions *outside) {
  space->has_holes = false;
  space->last_hole = -1;
  for (size_t i = 0; i < regions_count(outside); i++) {
    struct region region;
    regions_get(outside, i, &region);
    confine_to_extents(space, &region);
    if (region_is_empty(&region)) continue;
    space->has_holes = true;
    space->last_hole = wide_max(space->last_hole, region_bounds(&region, form_variable(0)).most);
  }
}

bool space_measure(struct space *space, struct effort effort, struct prover *prover) {
  const struct definition *game = space->instance->game;
  prover_init(prover, space->instance->machine, space->dimension, effort);
  prover->place = game->where ? game->where->span : game->span;
  for (size_t i = 0; i < space->dimension; i++) {
    space->axes[i].extent = (struct interval){WIDE_INFINITY, -WIDE_INFINITY};
    if (axis_type(space, &space->axes[i])->natural)
      region_require(&prover->region, parameter_form(space, i));
  }
  struct point_classes classes = {space, {.context = prover->context}};
  struct cleanup cleanup;
  cleanup_push(prover->context, &cleanup, regions_free, &classes.outside);
  bool followed = explore(prover, (struct action){classify_points, &classes});
  if (space->axes[0].extent.most < 0) followed = give_up(prover, NOWHERE, "no state is 0 or more");
  if (followed) find_holes(space, &classes.outside);
  cleanup_finish(prover->context);
  return followed;
}

void space_start_proof(const struct space *space, wide top, struct effort effort,
                       struct prover *prover) {
  prover_init(prover, space->instance->machine, space->dimension, effort);
  prover->place = space->instance->game->span;
  confine_to_extents(space, &prover->region);
  for (size_t i = 0; i < space->dimension; i++)
    region_confine(&prover->region, form_variable(i),
                   (struct interval){0, i ? WIDE_INFINITY : top});
}

static bool is_within(struct prover *prover, struct form form, struct interval interval) {
  return (interval.least <= -WIDE_INFINITY || decide(prover, form_plus(form, -interval.least))) &&
         (interval.most >= WIDE_INFINITY || !decide(prover, form_plus(form, -interval.most - 1)));
}

/* A position that comes from a constant may have other values for the fixed parameters. */
static bool is_own_state(struct prover *prover, const struct instance *instance,
                         const struct part *part) {
  if (part->game != instance->game) return false;
  const struct game_header *header = &instance->game->header;
  for (size_t i = 0; i < header->parameter_count; i++) {
    value argument;
    if (instance->fixed[i] && !(pin(prover, &part->arguments[i], NOWHERE, &argument) &&
                                (argument == instance->arguments[i] ||
                                 value_equal(prover->runtime, header->parameter_types[i], argument,
                                             instance->arguments[i]))))
      return false;
  }
  return true;
}

/* Each of the next two adds a part to the target, or clears `is_move`. */
static bool add_point(struct prover *prover, const struct space *space, const struct part *part,
                      struct target *target, bool *is_move) {
  struct span span = target->rule->target->span;
  if (!is_own_state(prover, space->instance, part))
    return give_up(prover, span, "it leads to another game");
  struct form *point = target->points[target->count++];
  for (size_t i = 0; i < space->dimension && *is_move; i++) {
    const struct axis *axis = &space->axes[i];
    struct symbol parameter = part->arguments[axis->parameter];
    if (axis->field != NO_SLOT) {
      struct symbol tuple;
      if (!as_sequence(prover, &parameter, span, &tuple)) return false;
      parameter = sequence_item(&tuple, &type_int, axis->field);
    }
    if (!symbol_is_linear(&parameter)) {
      value known;
      if (!pin(prover, &parameter, span, &known)) return false;
      parameter = symbol_number(known);
    }
    point[i] = form_scale(form_plus(parameter.form, -(wide)axis->origin), axis->sign);
    *is_move = is_within(prover, point[i], axis->extent);
    if (!*is_move || axis->extent.least >= 0 || decide(prover, point[i])) continue;
    if (!space->folds_negatives) return give_up(prover, span, "it leads below 0");
    point[i] = form_constant(0);
  }
  return true;
}

static bool add_nimber(struct prover *prover, const struct part *part, struct target *target,
                       bool *is_move) {
  value size;
  if (!pin(prover, part->arguments, target->rule->target->span, &size)) return false;
  /* Their XOR would do in normal play, but not in misère play. */
  if (size && target->nimber) return give_up(prover, target->rule->span, "it leaves two nim heaps");
  target->nimber ^= size;
  *is_move = size >= 0;
  return true;
}

bool follow_target(struct prover *prover, const struct space *space, const struct rule *rule,
                   const struct scene *scene, struct target_sink sink) {
  struct symbol position;
  struct parts parts = {0};
  if (!interpret(prover, rule->target, scene, &position) ||
      !take_apart(prover, &position, rule->target->span, &parts))
    return false;
  struct target target;
  target.rule = rule;
  target.count = 0;
  target.dimension = space->dimension;
  target.nimber = 0;
  bool is_move = true;
  for (size_t i = 0; i < parts.count && is_move; i++) {
    const struct part *part = &parts.items[i];
    if (part->game ? !add_point(prover, space, part, &target, &is_move)
                   : !add_nimber(prover, part, &target, &is_move))
      return false;
  }
  return !is_move || sink.take(prover, sink.data, &target);
}

/* The rules from `rule` down. */
struct descent {
  const struct space *space;
  struct target_sink sink;
  const struct rule *rule;
  const struct scene *scene;
};

static bool follow_binding(struct prover *prover, void *data) {
  const struct descent *descent = data;
  return follow_target(prover, descent->space, descent->rule, descent->scene, descent->sink);
}

static bool follow_move_rule(struct prover *prover, void *data) {
  const struct descent *descent = data;
  return each_binding(prover, descent->rule->clauses, descent->scene,
                      (struct action){follow_binding, data});
}

/* A `let` or `stop` may fork, and so must come before the moves of its own exploration. A move that
   cannot be followed does not hide those below it. */
static bool descend(struct prover *prover, void *data) {
  const struct descent *start = data;
  struct descent descent = *start;
  if (!descent.scene) descent.scene = open_scene(prover, descent.space);
  bool followed = true;
  for (; descent.rule; descent.rule = descent.rule->next) {
    const struct rule *rule = descent.rule;
    if (rule->kind == RULE_REDUCE) continue;
    prover->place = rule->span;
    if (rule->kind == RULE_MOVE) {
      followed &= explore(prover, (struct action){follow_move_rule, &descent});
      continue;
    }
    if (rule != start->rule) return explore(prover, (struct action){descend, &descent}) && followed;
    bool bound;
    if (!decide_binding(prover, rule->clauses, descent.scene, &bound)) return false;
    if (bound && rule->kind == RULE_STOP) break;
  }
  return followed;
}

bool follow_moves(struct prover *prover, const struct space *space, struct target_sink sink) {
  struct descent descent = {space, sink, space->rules->rules, NULL};
  return explore(prover, (struct action){descend, &descent});
}

static bool refuse_move(struct prover *prover, void *data, struct target *target) {
  (void)data;
  return give_up(prover, target->rule->span, "the heap has a move");
}

bool space_ends_at_zero(const struct space *space, wide least, struct effort effort) {
  wide lowest = space->axes[0].extent.least;
  if (lowest > least || (lowest < 0 && space->has_holes)) return false;
  struct prover prover;
  prover_init(&prover, space->instance->machine, 1, effort);
  region_confine(&prover.region, form_variable(0), (struct interval){least, 0});
  return follow_moves(&prover, space, (struct target_sink){refuse_move, NULL});
}

void space_fold_negatives(struct space *space, struct effort effort) {
  wide lowest = space->axes[0].extent.least;
  space->folds_negatives = lowest < 0 && space_ends_at_zero(space, lowest, effort);
}

void target_settle(const struct prover *prover, size_t first, struct target *target,
                   struct region *region) {
  region_copy(region, &prover->region);
  for (size_t column = prover->column_count; column-- > first;) {
    struct form solution;
    if (!region_solve(region, column, &solution)) continue;
    region_substitute(region, column, solution);
    for (size_t i = 0; i < target->count; i++)
      for (size_t j = 0; j < target->dimension; j++)
        target->points[i][j] = form_substitute(target->points[i][j], column, solution);
  }
}

struct drift {
  bool rises, falls;
  wide height;
};

static bool note_drift(struct prover *prover, void *data, struct target *target) {
  for (size_t i = 0; i < target->count; i++) {
    for (size_t j = 0; j < target->dimension; j++) {
      struct drift *drift = (struct drift *)data + j;
      struct form point = target->points[i][j];
      struct interval change =
          region_bounds(&prover->region, form_subtract(point, form_variable(j)));
      drift->rises |= change.most > 0;
      drift->falls |= change.least < 0;
      drift->height = wide_max(drift->height, region_bounds(&prover->region, point).most);
    }
  }
  return true;
}

/* What is seen here only suggests the coordinates, so it need not be every move. */
bool space_mirror(struct space *space, struct effort effort) {
  struct drift drifts[DIMENSION_LIMIT] = {{0}};
  struct prover prover;
  space_start_proof(space, WIDE_INFINITY, effort, &prover);
  follow_moves(&prover, space, (struct target_sink){note_drift, drifts});
  bool turned = false;
  for (size_t i = 0; i < space->dimension; i++) {
    struct axis *axis = &space->axes[i];
    wide origin = axis->origin + drifts[i].height;
    if (!drifts[i].rises || drifts[i].falls || !wide_fits(origin)) continue;
    axis->origin = (int64_t)origin;
    axis->sign = -1;
    turned = true;
  }
  return turned;
}
