/* The query's expression is g(n + shift) XOR a constant, or whether that is not 0; a tame heap
   wins in misère play just when g XOR 1 is not 0. The solver
   proves a period of g, a multiple of which is one of the expression. The least period divides any
   other, so it is found by dividing out primes; the least preperiod by going back from the proved
   one. */
#include "family/heap/period.h"

#include "family/heap/heap_method.h"
#include "family/heap/heap_special.h"
#include "family/symbolic/number.h"
#include "value/arithmetic.h"
#include "value/builtins/numbers.h"
#include "value/position.h"

enum {
  /* Heaps that the search covers beyond twice the range, where a heap costs little, or much. */
  TAKES_MARGIN = 1 << 16,
  SPLITS_MARGIN = 1 << 11,
  /* The longest period that is gone through, to see how a constant part changes it. */
  SCAN_LIMIT = 1 << 26
};

struct sequence {
  struct heap_plan *plan;
  int64_t shift;
  uint64_t constant;
  bool is_outcome;
};

/* The query, as it is read. */
struct reading {
  struct planner *planner;
  const struct query *query;
  const struct expr *position;
  struct proved_period *proof;
  struct sequence sequence;
  size_t paths;
  bool is_misere;
  const struct component *heap; /* the part that moves, at the start of the range */
  size_t moving_parameter;
  const struct component *constants[PART_LIMIT];
  size_t constant_count;
};

static bool read_range(struct prover *prover, const struct clause *clause,
                       const struct scene *scene, struct proved_period *proof) {
  const struct expr *ends[] = {clause->expr, clause->bound, clause->step};
  value words[COUNT_OF(ends)];
  for (size_t i = 0; i < COUNT_OF(ends); i++) {
    struct symbol end;
    if (!interpret(prover, ends[i], scene, &end) || !pin(prover, &end, NOWHERE, &words[i]))
      return false;
  }
  if (words[2] != 1 || words[0] > (wide)words[1] - !clause->inclusive) return false;
  proof->first = words[0];
  proof->last = words[1] - !clause->inclusive;
  return true;
}

/* A permanent copy of the part, at the start of the range if it is the one that moves. */
static bool read_part(struct prover *prover, struct reading *reading, const struct part *part) {
  struct runtime *runtime = prover->runtime;
  struct component *component = component_new(runtime, part->game ? &part->game->header : NULL);
  size_t moving = 0;
  for (size_t i = 0; i < component_argument_count(component); i++) {
    struct symbol argument = part->arguments[i];
    if (symbol_is_linear(&argument) && argument.form.coefficients[0] == 1) {
      if (!wide_fits(argument.form.constant)) return false;
      reading->sequence.shift = (int64_t)argument.form.constant;
      reading->moving_parameter = i;
      argument = symbol_number(argument.form.constant + reading->proof->first);
      moving++;
    }
    if (!pin(prover, &argument, NOWHERE, &component->arguments[i])) return false;
  }
  if (moving > 1 || (moving && reading->heap) || (part->game && !game_has_nimbers(part->game)))
    return false;
  value kept = value_keep(runtime, &type_position, position_of(runtime, component));
  *(moving ? &reading->heap : &reading->constants[reading->constant_count++]) =
      as_component(as_list(kept)->items[0]);
  return true;
}

static bool read_query(struct prover *prover, void *data) {
  struct reading *reading = data;
  const struct clause *clause = reading->query->clauses;
  struct scene *scene = scene_new(prover, reading->query->slot_count);
  if (reading->paths++ || !read_range(prover, clause, scene, reading->proof)) return false;
  region_require(&prover->region, form_plus(form_variable(0), -(wide)reading->proof->first));
  scene->slots[clause->slot] = symbol_linear(form_variable(0));
  for (clause = clause->next; clause; clause = clause->next)
    if (clause->kind != CLAUSE_BIND ||
        !interpret(prover, clause->expr, scene, &scene->slots[clause->slot]))
      return false;
  struct symbol position;
  struct parts parts = {0};
  if (!interpret(prover, reading->position, scene, &position) ||
      !take_apart(prover, &position, NOWHERE, &parts))
    return false;
  for (size_t i = 0; i < parts.count; i++)
    if (!read_part(prover, reading, &parts.items[i])) return false;
  return reading->heap && reading->heap->game;
}

static bool find_position(struct reading *reading) {
  const struct query *query = reading->query;
  if (query->count != 1 || !query->clauses || query->clauses->kind != CLAUSE_RANGE) return false;
  const struct expr *expr = query->exprs[0];
  reading->position = expr;
  if (expr->kind != EXPR_SOLVER) return expr->type->kind == TYPE_POSITION;
  reading->position = expr->operands[0];
  reading->sequence.is_outcome = expr->question != QUESTION_SG;
  reading->is_misere = expr->question == QUESTION_MISERE_WINS;
  return reading->is_misere || expr->question == QUESTION_SG || expr->question == QUESTION_WINS ||
         expr->question == QUESTION_OUTCOME;
}

/* The plan, if it covers every heap from the first of the range on, and all of them are states. */
static struct heap_plan *find_plan(const struct reading *reading, wide first) {
  struct machine *machine = reading->planner->machine;
  if (first < 0 || !machine_is_state(machine, reading->heap)) return NULL;
  struct heap_plan *heap =
      method_on(as_instance(machine_state(machine, reading->heap).ruleset), &heap_method);
  if (!heap || heap->standing != HEAP_PROVED || heap->model.ceiling < WIDE_INFINITY ||
      heap->space.axes[0].sign < 0 || heap->space.axes[0].parameter != reading->moving_parameter ||
      !heap_plan_reach(heap, (wide)heap->model.threshold + heap->model.padding) ||
      !heap_may_prove_period(heap->solver))
    return NULL;
  for (wide hole = first; hole <= heap->space.last_hole; hole++)
    if (!heap_plan_is_state(heap, (uint64_t)hole)) return NULL;
  return heap;
}

static uint64_t value_at(const struct sequence *sequence, uint64_t heap) {
  uint64_t nimber = heap_value(sequence->plan->solver, heap) ^ sequence->constant;
  return sequence->is_outcome ? nimber != 0 : nimber;
}

int64_t proved_period_value(const struct proved_period *proof, int64_t n) {
  return (int64_t)value_at(proof->sequence, (uint64_t)n + (uint64_t)proof->sequence->shift);
}

static bool repeats_at(const struct sequence *sequence, const struct heap_period *period,
                       uint64_t heap) {
  context_poll(sequence->plan->planner->context);
  return value_at(sequence, heap + period->period) == value_at(sequence, heap) + period->saltus;
}

/* Outcomes repeat if every loss does, since one period holds as many losses as the next. */
static bool is_period(const struct sequence *sequence, const struct heap_period *shorter,
                      uint64_t known) {
  uint64_t first = shorter->preperiod;
  for (uint64_t end = first + known; end > first;) {
    uint64_t heap = end - 1;
    if (sequence->is_outcome &&
        !heap_find_value(sequence->plan->solver, heap, first, sequence->constant, &heap))
      break;
    if (!repeats_at(sequence, shorter, heap)) return false;
    end = heap;
  }
  return true;
}

static void shorten(const struct sequence *sequence, struct heap_period *period) {
  int64_t primes[MOST_FACTORS];
  size_t count = prime_factors((int64_t)period->period, primes);
  for (size_t i = 0; i < count; i++) {
    uint64_t prime = (uint64_t)primes[i];
    struct heap_period shorter = {period->theorem, period->preperiod, period->period / prime,
                                  period->saltus / prime};
    if (period->saltus % prime == 0 && is_period(sequence, &shorter, period->period))
      *period = shorter;
  }
}

/* Turns a period of g into one of the sequence. False if it is too long to work with. */
static bool adapt(const struct sequence *sequence, struct heap_period *period) {
  if (period->saltus && sequence->is_outcome) {
    /* Values pass the constant for good, and from the last loss on every heap is won. */
    wide past =
        period->preperiod + (wide)period->period * (sequence->constant / period->saltus + 1);
    uint64_t loss;
    if (past > INT64_MAX) return false;
    bool is_ever_lost =
        heap_find_value(sequence->plan->solver, (uint64_t)past, 0, sequence->constant, &loss);
    *period = (struct heap_period){period->theorem, is_ever_lost ? loss + 1 : 0, 1, 0};
    return true;
  }
  bool changes = sequence->is_outcome || (period->saltus && sequence->constant);
  /* Adding a multiple of a power of two above the constant commutes with XOR. */
  while (period->saltus && (period->saltus & -period->saltus) <= sequence->constant) {
    if (period->period > SCAN_LIMIT) return false;
    period->period *= 2;
    period->saltus *= 2;
  }
  if ((wide)period->preperiod + 2 * (wide)period->period > INT64_MAX) return false;
  if (changes) shorten(sequence, period);
  return true;
}

static void note_formula(const struct sequence *sequence, struct proved_period *proof) {
  const struct heap_model *model = &sequence->plan->model;
  const struct heap_take *take = model->takes.items;
  if (sequence->constant || model->takes.count != 1 || model->splits.count ||
      model->nimbers.count || model->threshold > take->least_rest ||
      (wide)take->least + take->most != proof->period)
    return;
  wide offset = (wide)sequence->shift - take->least_rest;
  proof->block = (int64_t)take->least;
  proof->offset = (int64_t)(offset - wide_floor_divide(offset, proof->period) * proof->period);
}

static uint64_t last_to_search(const struct heap_model *model, wide last) {
  if (last >= HEAP_PERIOD_LIMIT) return (uint64_t)wide_min(last, INT64_MAX);
  wide margin = model->splits.count ? SPLITS_MARGIN : TAKES_MARGIN;
  return (uint64_t)wide_min(2 * (last + model->threshold) + margin, HEAP_PERIOD_LIMIT - 1);
}

static bool add_constants(struct reading *reading) {
  struct planner *planner = reading->planner;
  if (reading->is_misere) {
    reading->sequence.constant = 1;
    return !reading->constant_count && heap_prove_tame(reading->sequence.plan->solver);
  }
  for (size_t i = 0; i < reading->constant_count; i++) {
    if (!machine_is_state(planner->machine, reading->constants[i])) return false;
    struct state state = machine_state(planner->machine, reading->constants[i]);
    reading->sequence.constant ^= (uint64_t)search_nimber(planner->search, state);
  }
  return true;
}

enum period_result planner_prove_period(struct planner *planner, const struct query *query,
                                        struct proved_period *proof) {
  *proof = (struct proved_period){0};
  struct reading reading = {.planner = planner, .query = query, .proof = proof};
  struct sequence *sequence = &reading.sequence;
  struct prover prover;
  prover_init(&prover, planner->machine, 1, planner->effort);
  if (!find_position(&reading) || !explore(&prover, (struct action){read_query, &reading}))
    return PERIOD_NO_THEOREM;
  sequence->plan = find_plan(&reading, (wide)proof->first + sequence->shift);
  if (!sequence->plan || !add_constants(&reading) ||
      checked_add(sequence->shift, sequence->plan->model.padding, &sequence->shift))
    return PERIOD_NO_THEOREM;
  wide first = (wide)proof->first + sequence->shift;

  uint64_t last = last_to_search(&sequence->plan->model, (wide)proof->last + sequence->shift);
  const struct heap_period *proved = heap_prove_period(sequence->plan->solver, last);
  sequence->plan->algorithm = heap_algorithm(sequence->plan->solver);
  if (!proved) return PERIOD_NOT_FOUND;
  struct heap_period period = *proved;
  if (!adapt(sequence, &period)) return PERIOD_NOT_FOUND;
  uint64_t start = (uint64_t)wide_max(period.preperiod, first);
  while (start > first && repeats_at(sequence, &period, start - 1)) start--;
  if (!wide_fits((wide)start - sequence->shift)) return PERIOD_NOT_FOUND;

  proof->preperiod = (int64_t)((wide)start - sequence->shift);
  proof->period = (int64_t)period.period;
  proof->saltus = (int64_t)period.saltus;
  proof->theorem = period.theorem;
  proof->sequence = arena_copy(&planner->arena, sequence, 1, sizeof *sequence);
  note_formula(sequence, proof);
  return PERIOD_PROVED;
}
