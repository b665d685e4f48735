/* The moves of a position, and those that win. */
#include "engine/engine_state.h"

#include "engine/methods/dispatch.h"
#include "value/position.h"

/* One visit to the components of a position, one after another. */
struct round {
  struct engine *engine;
  const struct list *components;
  size_t at;
  position_move_visitor *visit;
  void *data;
  int64_t aim;             /* the nimber that a winning move leaves in this component */
  struct referee *referee; /* judges the moves where no nimber does */
  bool takes_all;
};

static const struct component *current(const struct round *round) {
  return as_component(round->components->items[round->at]);
}

static bool pass_on(void *data, const struct move *move) {
  struct round *round = data;
  return round->visit(round->data, round->at, move);
}

/* For the moves to one nimber, or with NULL for all. */
static enum visit_result ask_methods(struct round *round, const int64_t *nimber,
                                     bool (*visit)(void *data, const struct move *move)) {
  struct state state = machine_state(round->engine->machine, current(round));
  if (!state.ruleset) return VISIT_DECLINED;
  return dispatch_moves(plan_of(as_instance(state.ruleset)), state.key,
                        &(struct move_request){current(round), nimber, visit, round});
}

static bool walk(struct round *round, bool (*visit)(void *data, const struct move *move)) {
  enum visit_result result = ask_methods(round, NULL, visit);
  if (result != VISIT_DECLINED) return result == VISIT_FINISHED;
  struct move_visitor visitor = {.data = round, .visit = visit, .takes_all = round->takes_all};
  return machine_visit_moves(round->engine->machine, current(round), &visitor);
}

static void walk_components(struct round round) {
  struct sum sum = engine_sum(round.engine, from_pointer(round.components));
  size_t count = sum_is_over(sum) ? 0 : sum.count;
  while (round.at < count && walk(&round, pass_on)) round.at++;
}

void engine_visit_moves(struct engine *engine, value position, position_move_visitor *visit,
                        void *data) {
  walk_components((struct round){engine, as_list(position), .visit = visit, .data = data});
}

void engine_visit_all_moves(struct engine *engine, value position, position_move_visitor *visit,
                            void *data) {
  walk_components(
      (struct round){engine, as_list(position), .visit = visit, .data = data, .takes_all = true});
}

static bool pass_on_aimed(void *data, const struct move *move) {
  struct round *round = data;
  struct sum target = engine_sum(round->engine, move->target);
  return sum_ending(target) != ENDING_CALM || !engine_sum_is(round->engine, target, round->aim) ||
         pass_on(round, move);
}

static bool visit_aimed_in_heap(struct round *round) {
  if (round->aim >= current(round)->arguments[0]) return true;
  struct move move = {.target = position_nimber(round->engine->runtime, round->aim)};
  return pass_on(round, &move);
}

static bool visit_aimed(struct round *round) {
  if (!current(round)->game) return visit_aimed_in_heap(round);
  enum visit_result result = ask_methods(round, &round->aim, pass_on);
  return result == VISIT_DECLINED ? walk(round, pass_on_aimed) : result == VISIT_FINISHED;
}

/* No option has its state's own value, so a sum of value zero has no winning move. */
static void visit_restoring_zero(struct round *round, struct sum sum) {
  int64_t total = engine_sum_nimber(round->engine, sum);
  engine_audit(round->engine, sum, true);
  for (; total && round->at < sum.count; round->at++) {
    round->aim = total ^ search_nimber(round->engine->search, sum.parts[round->at]);
    if (!visit_aimed(round)) return;
  }
}

static bool pass_on_approved(void *data, const struct move *move) {
  struct round *round = data;
  struct sum target = engine_sum(round->engine, move->target);
  return sum_ending(target) != ENDING_CALM || !referee_wins(round->referee, round->at, target) ||
         pass_on(round, move);
}

static bool visit_approved(struct round *round) {
  switch (referee_aim(round->referee, round->at, &round->aim)) {
  case AIM_NIMBER: return visit_aimed(round);
  case AIM_UNKNOWN: return walk(round, pass_on_approved);
  default: return true;
  }
}

/* False if the visitor ended the visit. */
static bool visit_all_approved(struct round *round) {
  size_t count = (size_t)round->components->length;
  for (round->at = 0; round->at < count; round->at++)
    if (!visit_approved(round)) return false;
  return true;
}

/* A move lives only during its visit, so winning moves are put in order of progress by visiting
   them in up to three passes, each of which lets one class through. */
struct ranking {
  struct round outer; /* with the caller's visitor */
  enum { PASS_LEAVING, PASS_BEST_STAYING, PASS_OTHER_STAYING } pass;
  struct loopy_rank best; /* of the moves that stay, if there are any */
};

static bool pass_on_ranked(void *data, size_t component, const struct move *move) {
  struct ranking *ranking = data;
  struct round *outer = &ranking->outer;
  struct sum target = engine_sum(outer->engine, move->target);
  struct loopy_rank rank = referee_rank(outer->referee, component, target);
  if (rank.stays && (!ranking->best.stays || loopy_rank_compare(rank, ranking->best) < 0))
    ranking->best = rank;
  bool best = loopy_rank_compare(rank, ranking->best) == 0;
  bool due = !rank.stays ? ranking->pass == PASS_LEAVING
                         : ranking->pass == (best ? PASS_BEST_STAYING : PASS_OTHER_STAYING);
  return !due || outer->visit(outer->data, component, move);
}

static void visit_by_progress(struct round round) {
  struct ranking ranking = {.outer = round, .pass = PASS_LEAVING};
  round.visit = pass_on_ranked;
  round.data = &ranking;
  while (visit_all_approved(&round) && ranking.best.stays && ranking.pass != PASS_OTHER_STAYING)
    ranking.pass++;
}

static void visit_refereed(struct round *round, struct sum sum, bool misere,
                           enum move_order order) {
  struct context *context = round->engine->context;
  struct loan loan;
  struct cleanup cleanup;
  round->referee = referee_new(engine_borrow_conventions(round->engine, &loan), sum, misere);
  cleanup_push(context, &cleanup, referee_free, round->referee);
  if (order == ORDER_OF_PROGRESS && sum_is_loopy(sum))
    visit_by_progress(*round);
  else
    visit_all_approved(round);
  cleanup_finish(context);
  cleanup_finish(context);
}

static bool pass_on_ending(void *data, const struct move *move) {
  struct round *round = data;
  return !engine_is_over(round->engine, move->target) || pass_on(round, move);
}

static bool pass_on_winning(void *data, const struct move *move) {
  struct round *round = data;
  struct engine *engine = round->engine;
  value after =
      position_replace(engine->runtime, from_pointer(round->components), round->at, move->target);
  return engine_outcome(engine, after, false) != OUTCOME_P || pass_on(round, move);
}

static bool pass_on_winning_later(void *data, const struct move *move) {
  return engine_is_over(((struct round *)data)->engine, move->target) ||
         pass_on_winning(data, move);
}

/* A move in a calm part leaves a loony one to the other player, and so does any move that does not
   end play where there are two. */
static void visit_loony_parts(struct round *round, struct sum sum, enum move_order order) {
  size_t count = 0;
  for (size_t i = 0; i < sum.count; i++) count += state_ending(sum.parts[i]) == ENDING_LOONY;
  for (round->at = 0; round->at < sum.count; round->at++) {
    if (state_ending(sum.parts[round->at]) != ENDING_LOONY) continue;
    if (count == 1 && order == ORDER_OF_RULES)
      walk(round, pass_on_winning);
    else if (!walk(round, pass_on_ending))
      return;
    else if (count == 1)
      walk(round, pass_on_winning_later);
  }
}

void engine_visit_winning_moves(struct engine *engine, value position, bool misere,
                                enum move_order order, position_move_visitor *visit, void *data) {
  struct round round = {engine, as_list(position), .visit = visit, .data = data};
  struct sum sum = engine_sum(engine, position);
  enum ending ending = misere ? ENDING_CALM : sum_ending(sum);
  if (ending == ENDING_OVER) return;
  if (ending == ENDING_CALM && !misere) engine_audit(engine, sum, false);
  if (ending == ENDING_LOONY)
    visit_loony_parts(&round, sum, order);
  else if (misere || sum_is_loopy(sum))
    visit_refereed(&round, sum, misere, order);
  else
    visit_restoring_zero(&round, sum);
}
