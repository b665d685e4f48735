/* The moves of a position, and those that win. */
#include "engine/engine_state.h"

#include "engine/conventions/move_test.h"
#include "engine/methods/dispatch.h"
#include "value/position.h"

/* One visit to the components of a position, one after another. */
struct move_scan {
  struct engine *engine;
  const struct list *components;
  size_t at;
  position_move_visitor *visit;
  void *data;
  int64_t aim;            /* the nimber that a winning move leaves in this component */
  struct move_test *test; /* tells the winning moves where no nimber does */
  bool takes_all;
};

static const struct component *current(const struct move_scan *scan) {
  return as_component(scan->components->items[scan->at]);
}

static bool pass_on(void *data, const struct move *move) {
  struct move_scan *scan = data;
  return scan->visit(scan->data, scan->at, move);
}

/* For the moves to one nimber, or with NULL for all. */
static enum visit_result ask_methods(struct move_scan *scan, const int64_t *nimber,
                                     bool (*visit)(void *data, const struct move *move)) {
  struct state state = machine_state(scan->engine->machine, current(scan));
  if (!state.ruleset) return VISIT_DECLINED;
  return dispatch_moves(plan_of(as_instance(state.ruleset)), state.key,
                        &(struct move_request){current(scan), nimber, visit, scan});
}

static bool walk(struct move_scan *scan, bool (*visit)(void *data, const struct move *move)) {
  enum visit_result result = ask_methods(scan, NULL, visit);
  if (result != VISIT_DECLINED) return result == VISIT_FINISHED;
  struct move_visitor visitor = {.data = scan, .visit = visit, .takes_all = scan->takes_all};
  return machine_visit_moves(scan->engine->machine, current(scan), &visitor);
}

static void walk_components(struct move_scan scan) {
  struct sum sum = engine_sum(scan.engine, from_pointer(scan.components));
  size_t count = sum_is_over(sum) ? 0 : sum.count;
  while (scan.at < count && walk(&scan, pass_on)) scan.at++;
}

void engine_visit_moves(struct engine *engine, value position, position_move_visitor *visit,
                        void *data) {
  walk_components((struct move_scan){engine, as_list(position), .visit = visit, .data = data});
}

void engine_visit_all_moves(struct engine *engine, value position, position_move_visitor *visit,
                            void *data) {
  walk_components((struct move_scan){engine, as_list(position), .visit = visit, .data = data,
                                     .takes_all = true});
}

static bool pass_on_aimed(void *data, const struct move *move) {
  struct move_scan *scan = data;
  struct sum target = engine_sum(scan->engine, move->target);
  return sum_ending(target) != ENDING_CALM || !engine_sum_is(scan->engine, target, scan->aim) ||
         pass_on(scan, move);
}

static bool visit_aimed_in_heap(struct move_scan *scan) {
  if (scan->aim >= current(scan)->arguments[0]) return true;
  struct move move = {.target = position_nimber(scan->engine->runtime, scan->aim)};
  return pass_on(scan, &move);
}

static bool visit_aimed(struct move_scan *scan) {
  if (!current(scan)->game) return visit_aimed_in_heap(scan);
  enum visit_result result = ask_methods(scan, &scan->aim, pass_on);
  return result == VISIT_DECLINED ? walk(scan, pass_on_aimed) : result == VISIT_FINISHED;
}

/* No option has its state's own value, so a sum of value zero has no winning move. */
static void visit_restoring_zero(struct move_scan *scan, struct sum sum) {
  int64_t total = engine_sum_nimber(scan->engine, sum);
  engine_audit(scan->engine, sum, true);
  for (; total && scan->at < sum.count; scan->at++) {
    scan->aim = total ^ search_nimber(scan->engine->search, sum.parts[scan->at]);
    if (!visit_aimed(scan)) return;
  }
}

static bool pass_on_tested(void *data, const struct move *move) {
  struct move_scan *scan = data;
  struct sum target = engine_sum(scan->engine, move->target);
  return sum_ending(target) != ENDING_CALM || !move_test_wins(scan->test, scan->at, target) ||
         pass_on(scan, move);
}

static bool visit_tested(struct move_scan *scan) {
  switch (move_test_aim(scan->test, scan->at, &scan->aim)) {
  case AIM_NIMBER: return visit_aimed(scan);
  case AIM_UNKNOWN: return walk(scan, pass_on_tested);
  default: return true;
  }
}

/* False if the visitor ended the visit. */
static bool visit_all_tested(struct move_scan *scan) {
  size_t count = (size_t)scan->components->length;
  for (scan->at = 0; scan->at < count; scan->at++)
    if (!visit_tested(scan)) return false;
  return true;
}

/* A move lives only during its visit, so winning moves are put in order of progress by visiting
   them in up to three passes, each of which lets one class through. */
struct ranking {
  struct move_scan outer; /* with the caller's visitor */
  enum { PASS_LEAVING, PASS_BEST_STAYING, PASS_OTHER_STAYING } pass;
  struct loopy_rank best; /* of the moves that stay, if there are any */
};

static bool pass_on_ranked(void *data, size_t component, const struct move *move) {
  struct ranking *ranking = data;
  struct move_scan *outer = &ranking->outer;
  struct sum target = engine_sum(outer->engine, move->target);
  struct loopy_rank rank = move_test_rank(outer->test, component, target);
  if (rank.stays && (!ranking->best.stays || loopy_rank_compare(rank, ranking->best) < 0))
    ranking->best = rank;
  bool best = loopy_rank_compare(rank, ranking->best) == 0;
  bool due = !rank.stays ? ranking->pass == PASS_LEAVING
                         : ranking->pass == (best ? PASS_BEST_STAYING : PASS_OTHER_STAYING);
  return !due || outer->visit(outer->data, component, move);
}

static void visit_by_progress(struct move_scan scan) {
  struct ranking ranking = {.outer = scan, .pass = PASS_LEAVING};
  scan.visit = pass_on_ranked;
  scan.data = &ranking;
  while (visit_all_tested(&scan) && ranking.best.stays && ranking.pass != PASS_OTHER_STAYING)
    ranking.pass++;
}

static void visit_by_test(struct move_scan *scan, struct sum sum, bool misere,
                          enum move_order order) {
  struct context *context = scan->engine->context;
  struct conventions_scope scope;
  struct cleanup cleanup;
  scan->test = move_test_new(engine_open_conventions(scan->engine, &scope), sum, misere);
  cleanup_push(context, &cleanup, move_test_free, scan->test);
  if (order == ORDER_OF_PROGRESS && sum_is_loopy(sum))
    visit_by_progress(*scan);
  else
    visit_all_tested(scan);
  cleanup_finish(context);
  cleanup_finish(context);
}

static bool pass_on_ending(void *data, const struct move *move) {
  struct move_scan *scan = data;
  return !engine_is_over(scan->engine, move->target) || pass_on(scan, move);
}

static bool pass_on_winning(void *data, const struct move *move) {
  struct move_scan *scan = data;
  struct engine *engine = scan->engine;
  value after =
      position_replace(engine->runtime, from_pointer(scan->components), scan->at, move->target);
  return engine_outcome(engine, after, false) != OUTCOME_P || pass_on(scan, move);
}

static bool pass_on_winning_later(void *data, const struct move *move) {
  return engine_is_over(((struct move_scan *)data)->engine, move->target) ||
         pass_on_winning(data, move);
}

/* A move in a calm part leaves a loony one to the other player, and so does any move that does not
   end play where there are two. */
static void visit_loony_parts(struct move_scan *scan, struct sum sum, enum move_order order) {
  size_t count = 0;
  for (size_t i = 0; i < sum.count; i++) count += state_ending(sum.parts[i]) == ENDING_LOONY;
  for (scan->at = 0; scan->at < sum.count; scan->at++) {
    if (state_ending(sum.parts[scan->at]) != ENDING_LOONY) continue;
    if (count == 1 && order == ORDER_OF_RULES)
      walk(scan, pass_on_winning);
    else if (!walk(scan, pass_on_ending))
      return;
    else if (count == 1)
      walk(scan, pass_on_winning_later);
  }
}

void engine_visit_winning_moves(struct engine *engine, value position, bool misere,
                                enum move_order order, position_move_visitor *visit, void *data) {
  struct move_scan scan = {engine, as_list(position), .visit = visit, .data = data};
  struct sum sum = engine_sum(engine, position);
  enum ending ending = misere ? ENDING_CALM : sum_ending(sum);
  if (ending == ENDING_OVER) return;
  if (ending == ENDING_CALM && !misere) engine_audit(engine, sum, false);
  if (ending == ENDING_LOONY)
    visit_loony_parts(&scan, sum, order);
  else if (misere || sum_is_loopy(sum))
    visit_by_test(&scan, sum, misere, order);
  else
    visit_restoring_zero(&scan, sum);
}
