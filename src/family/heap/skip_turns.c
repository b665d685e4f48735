/* Winning moves in a heap whose moves are too many to list.

   The evaluator runs the rules, so order and labels are the user's. Before each turn of a long loop
   the rest of its clauses are followed with the turn as an unknown, which makes every part of the
   target linear in it, and the solver finds the first turn that can give a wanted nimber. Stopping
   at a turn that gives none does no harm, as every move is checked. */
#include "family/heap/skip_turns.h"

#include "family/heap/heap_special.h"
#include "family/symbolic/binding.h"
#include "value/runtime.h"

enum { SHORT_LOOP = 16 };

struct turn_scan {
  struct heap_plan *plan;
  const struct move_request *request;
  const struct clause *unfollowed; /* a loop that has to be walked */

  /* The loop in hand. Column 0 counts its turns from here. */
  const struct rule *rule;
  const struct clause *clause;
  const value *slots;
  value last, step;
  const struct scene *scene;
  wide next_turn; /* the first that may give a wanted move */
};

/* The parts of a target, along one column. */
struct line {
  uint64_t fixed; /* the nimber of those that do not move */
  size_t moving;
  struct form parts[2];
};

static bool trace_line(const struct turn_scan *scan, const struct target *target, size_t column,
                       struct line *line) {
  *line = (struct line){.fixed = (uint64_t)target->nimber};
  for (size_t i = 0; i < target->count; i++) {
    const struct form *part = target->points[i];
    if (part->coefficients[column]) {
      if (line->moving < 2) line->parts[line->moving] = *part;
      line->moving++;
    } else if (heap_plan_is_state(scan->plan, (uint64_t)part->constant)) {
      line->fixed ^= heap_value(scan->plan->solver, (uint64_t)part->constant);
    } else {
      return false;
    }
  }
  return true;
}

/* Moves `span.most` down to just before the first place that has the nimber, if there is one. */
static void search_line(struct heap_solver *solver, const struct line *line, size_t column,
                        uint64_t nimber, struct interval *span) {
  const struct form *part = line->parts;
  int32_t slope = part->coefficients[column];
  bool is_split = line->moving == 2 && part[1].coefficients[column] == -slope;
  if (!line->moving && nimber) return;
  wide first = span->least;
  if ((line->moving == 1 || is_split) && (slope == 1 || slope == -1)) {
    uint64_t from = (uint64_t)(part->constant + slope * span->least);
    uint64_t to = (uint64_t)(part->constant + slope * span->most);
    uint64_t total = (uint64_t)(part[0].constant + part[1].constant);
    uint64_t heap;
    if (is_split ? !heap_find_split(solver, total, from, to, nimber, &heap)
                 : !heap_find_value(solver, from, to, nimber, &heap))
      return;
    first = slope * (heap - part->constant);
  }
  span->most = first - 1;
}

/* The first place in the span that may have a wanted nimber; past the span if none does. */
static wide first_on_line(const struct turn_scan *scan, const struct target *target, size_t column,
                          struct interval span) {
  struct line line;
  if (span.least <= span.most && trace_line(scan, target, column, &line))
    search_line(scan->plan->solver, &line, column, (uint64_t)*scan->request->nimber ^ line.fixed,
                &span);
  return span.most + 1;
}

/* A target that also moves with one inner loop, as in a split into three. */
struct plane {
  const struct region *region;
  const struct target *target;
  size_t inner;
};

/* The plane's line at one turn: its target, and its span in the inner column. */
static struct interval cut_plane(const struct plane *plane, wide turn, struct target *target) {
  struct region region;
  *target = *plane->target;
  region_copy(&region, plane->region);
  region_substitute(&region, 0, form_constant(turn));
  for (size_t i = 0; i < target->count; i++)
    target->points[i][0] = form_substitute(target->points[i][0], 0, form_constant(turn));
  return region_bounds(&region, form_variable(plane->inner));
}

/* A saltus is a power of two here, so the values' bits up to its own repeat every two periods.
   Whether some place in the span has those bits of a wanted nimber. */
static bool has_wanted_low_bits(const struct turn_scan *scan, const struct heap_period *period,
                                const struct target *target, size_t column, struct interval span) {
  wide window = (wide)period->preperiod + 2 * (wide)period->period;
  for (wide place = span.least; place <= span.most; place++) {
    if (place == span.least + window) place = wide_max(place, span.most - window);
    uint64_t nimber = (uint64_t)target->nimber;
    for (size_t i = 0; i < target->count; i++) {
      const struct form *part = target->points[i];
      nimber ^= heap_value(scan->plan->solver,
                           (uint64_t)(part->constant + part->coefficients[column] * place));
    }
    if ((nimber ^ (uint64_t)*scan->request->nimber) % (2 * period->saltus) == 0) return true;
  }
  return false;
}

/* The plane's edges, and the lines on which a part is 0. */
static const struct form *border(const struct plane *plane, size_t number) {
  size_t edges = plane->region->count;
  return number < edges ? &plane->region->constraints[number]
                        : plane->target->points[number - edges];
}

/* The first turn past `after` at which two borders cross. It is `after` if one is too steep for
   the argument of `first_in_plane`. */
static wide next_crossing(const struct plane *plane, wide after) {
  size_t count = plane->region->count + plane->target->count;
  wide next = WIDE_INFINITY;
  for (size_t i = 0; i < count; i++) {
    const struct form *one = border(plane, i);
    if (wide_abs(one->coefficients[0]) > 3 || wide_abs(one->coefficients[plane->inner]) > 3)
      return after;
    for (size_t j = 0; j < i; j++) {
      const struct form *other = border(plane, j);
      struct form crossing = form_combine(other->coefficients[plane->inner], *one,
                                          -one->coefficients[plane->inner], *other);
      wide turn = crossing.coefficients[0] ? -crossing.constant / crossing.coefficients[0] : after;
      if (turn > after && turn < next) next = turn;
    }
  }
  return next;
}

/* Far from any crossing, the bands along the borders in which a part is below the preperiod lie
   more than a period apart. Slopes have denominators of 3 at most, so what a turn can reach then
   repeats every 6 periods, and a stretch with no wanted move goes on to near the next crossing.
   With a saltus this holds of the low bits alone, and of twice the period. */
static wide first_in_plane(const struct turn_scan *scan, const struct plane *plane,
                           struct interval turns) {
  struct heap_solver *solver = scan->plan->solver;
  const struct heap_period *period = heap_prove_period(solver, 0);
  if (!period || period->saltus & (period->saltus - 1)) return turns.least;
  wide margin = (period->saltus ? 64 : 32) * ((wide)period->preperiod + period->period);
  wide start = turns.least;
  for (wide turn = start; turn <= turns.most; turn++) {
    context_poll(scan->plan->planner->context);
    struct target target;
    struct interval span = cut_plane(plane, turn, &target);
    if (span.least <= span.most) {
      if (first_on_line(scan, &target, plane->inner, span) <= span.most) return turn;
      if (period->saltus && has_wanted_low_bits(scan, period, &target, plane->inner, span))
        start = turn;
    }
    if (turn - start < 2 * margin) continue;
    start = turn = wide_max(turn, next_crossing(plane, start) - margin);
  }
  return turns.most + 1;
}

static bool note_first_turn(struct prover *prover, void *data, struct target *target) {
  struct turn_scan *scan = data;
  struct region region;
  target_settle(prover, 1, target, &region);
  struct form variable = form_variable(0);
  if (scan->step == 1 || scan->step == -1)
    variable =
        form_combine(scan->step, variable, 1, form_constant(scan->slots[scan->clause->slot]));
  region_substitute(&region, 0, variable);
  unsigned inner = 0;
  for (size_t i = 0; i < target->count; i++) {
    target->points[i][0] = form_substitute(target->points[i][0], 0, variable);
    inner |= form_columns(target->points[i]) & ~1U;
  }
  region_project(&region, ~(inner | 1));
  struct interval turns = region_bounds(&region, form_variable(0));
  turns.most = wide_min(turns.most, scan->next_turn - 1);
  if (region.empty || turns.least > turns.most) return true;
  wide first = turns.least;
  bool is_aimed = scan->request->nimber && !region.inexact;
  if (is_aimed && !inner) first = first_on_line(scan, target, 0, turns);
  if (is_aimed && __builtin_popcount(inner) == 1)
    first =
        first_in_plane(scan, &(struct plane){&region, target, (size_t)__builtin_ctz(inner)}, turns);
  if (first <= turns.most) scan->next_turn = wide_max(first, 0);
  return true;
}

static bool follow_binding(struct prover *prover, void *data) {
  struct turn_scan *scan = data;
  return follow_target(prover, &scan->plan->space, scan->rule, scan->scene,
                       (struct target_sink){note_first_turn, scan});
}

static bool follow_loop(struct prover *prover, void *data) {
  struct turn_scan *scan = data;
  const struct clause *clause = scan->clause;
  struct scene *scene = scene_new(prover, scan->plan->space.instance->game->slot_count);
  for (size_t i = 0; i < scene->count; i++)
    scene->slots[i] = (struct symbol){.kind = SYMBOL_WORD, .word = scan->slots[i]};
  scan->scene = scene;
  struct symbol step;
  if (!interpret(prover, clause->step, scene, &step) || !pin(prover, &step, NOWHERE, &scan->step))
    return false;
  struct range range = {symbol_number(scan->slots[clause->slot]), symbol_number(scan->last),
                        scan->step, true};
  return each_binding_in_range(prover, clause, &range, scene,
                               (struct action){follow_binding, scan});
}

static bool advance(void *data, const struct rule *rule, const struct clause *clause, value *slots,
                    value last) {
  struct turn_scan *scan = data;
  if (clause == scan->unfollowed || wide_abs((wide)last - slots[clause->slot]) < SHORT_LOOP)
    return true;
  scan->rule = rule;
  scan->clause = clause;
  scan->slots = slots;
  scan->last = last;
  scan->next_turn = WIDE_INFINITY;
  const struct planner *planner = scan->plan->planner;
  struct prover prover;
  prover_init(&prover, planner->machine, 0, planner->effort);
  prover.pinnable = COLUMN_TARGET;
  if (!explore(&prover, (struct action){follow_loop, scan})) {
    scan->unfollowed = clause;
    return true;
  }
  if (scan->next_turn == WIDE_INFINITY) return false;
  slots[clause->slot] = (value)(slots[clause->slot] + scan->next_turn * scan->step);
  return true;
}

static bool visit_if_wanted(void *data, const struct move *move) {
  const struct turn_scan *scan = data;
  const struct move_request *request = scan->request;
  const struct planner *planner = scan->plan->planner;
  const struct list *parts = as_list(move->target);
  int64_t nimber = 0;
  for (int64_t i = 0; request->nimber && i < parts->length; i++)
    nimber ^= search_nimber(planner->search,
                            machine_state(planner->machine, as_component(parts->items[i])));
  return (request->nimber && *request->nimber != nimber) || request->visit(request->data, move);
}

static enum visit_result visit_skipping(struct heap_plan *plan,
                                        const struct move_request *request) {
  struct turn_scan scan = {.plan = plan, .request = request};
  struct move_visitor visitor = {.data = &scan, .visit = visit_if_wanted, .advance = advance};
  return machine_visit_moves(plan->planner->machine, request->component, &visitor) ? VISIT_FINISHED
                                                                                   : VISIT_STOPPED;
}

enum visit_result skip_turns_visit_moves(void *self, uint64_t key,
                                         const struct move_request *request) {
  struct heap_plan *plan = self;
  wide heap = heap_plan_heap_of(plan, key);
  bool may_skip = request->nimber ? plan->standing == HEAP_PROVED && heap_plan_reach(plan, heap)
                                  : heap_plan_has_idle_turns(plan, heap);
  if (!may_skip || !optimisation_fires(plan->planner->context, OPTIMISATION_SKIP_TURNS))
    return VISIT_DECLINED;
  if (request->nimber) heap_value(plan->solver, (uint64_t)heap);
  return visit_skipping(plan, request);
}

struct collector {
  const struct planner *planner;
  struct options *options;
};

static bool collect_option(void *data, const struct move *move) {
  const struct collector *collector = data;
  const struct planner *planner = collector->planner;
  const struct list *parts = as_list(move->target);
  for (int64_t i = 0; i < parts->length; i++)
    options_add_part(planner->context, collector->options,
                     machine_state(planner->machine, as_component(parts->items[i])));
  options_close(planner->context, collector->options);
  return true;
}

bool skip_turns_expand(void *self, uint64_t key, struct options *options) {
  struct heap_plan *plan = self;
  if (!plan->has_long_loops) return false;
  struct planner *planner = plan->planner;
  wide heap = heap_plan_heap_of(plan, key);
  if (!heap_plan_has_idle_turns(plan, heap) ||
      !optimisation_fires(planner->context, OPTIMISATION_SKIP_TURNS))
    return false;
  value *mark = runtime_mark(planner->runtime);
  visit_skipping(plan,
                 &(struct move_request){heap_component(plan, (uint64_t)heap), NULL, collect_option,
                                        &(struct collector){planner, options}});
  runtime_release(planner->runtime, mark);
  return true;
}
