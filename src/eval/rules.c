/* Running a game's rules in one state: for a solver, or for someone who wants to see the moves. */
#include "eval/batch.h"
#include "eval/moves.h"
#include "eval/unwind.h"
#include "value/keys/key.h"
#include "value/position.h"

/* Takes the bindings of each move rule in turn. */
struct mover {
  struct consumer consumer;
  const struct rule_code *rule;
  enum flow (*take_own)(struct consumer *consumer, struct frame *frame); /* see `own_parts` */
  enum flow (*take_any)(struct consumer *consumer, struct frame *frame);
};

/* False if the mover ended the run. */
static bool run_moves(const struct rule_list *rules, struct frame *frame, struct mover *mover) {
  for (const struct rule_code *rule = rules->first; rule; rule = rule->next) {
    enum rule_kind kind = rule->rule->kind;
    if (kind == RULE_LET) bind_first(rule->steps, frame);
    if (kind == RULE_STOP && bind_first(rule->steps, frame)) break;
    if (kind != RULE_MOVE) continue;
    mover->rule = rule;
    mover->consumer.take = rule->own_parts ? mover->take_own : mover->take_any;
    if (mover->consumer.take_turns)
      mover->consumer.batched = rule->batch ? batch_loop(rule->batch) : NULL;
    if (proceed(rule->steps, frame, &mover->consumer) == FLOW_DONE) return false;
  }
  return true;
}

static void check_loopiness(const struct frame *frame, const struct list *target) {
  struct context *context = frame->machine->context;
  const struct definition *game = frame->definition;
  if (game->loopy && target->length > 1)
    fail(context, NOWHERE,
         "a move of the loopy game '%s' leads to %lld components: one is the most",
         game->header.name, (long long)target->length);
  for (int64_t i = 0; i < target->length && !game->loopy; i++) {
    const struct definition *other = component_game(as_component(target->items[i]));
    if (other && other->loopy)
      fail(context, NOWHERE, "'%s' is not loopy, so it cannot lead to the loopy game '%s'",
           game->header.name, other->header.name);
  }
}

/* The first part that is outside the states, or NULL. All `nat` checks come before any `where`. */
static const struct component *find_stranger(const struct frame *frame, const struct list *target) {
  for (int64_t i = 0; i < target->length; i++)
    if (!component_is_natural(as_component(target->items[i])))
      return as_component(target->items[i]);
  for (int64_t i = 0; i < target->length; i++)
    if (!component_is_admitted(frame->machine, as_component(target->items[i])))
      return as_component(target->items[i]);
  check_loopiness(frame, target);
  return NULL;
}

static value evaluate_target(const struct rule_code *rule, struct frame *frame) {
  value target = evaluate(rule->target, frame);
  frame->site = rule->target->expr;
  return target;
}

static void push_option(struct machine *machine, const struct list *target,
                        struct options *options) {
  for (int64_t i = 0; i < target->length; i++)
    options_add_part(machine->context, options,
                     component_state(machine, as_component(target->items[i])));
  options_close(machine->context, options);
}

struct expansion {
  struct mover mover;
  struct instance *instance;
  struct options *options;
  size_t option_limit;
};

static enum flow count_option(const struct expansion *expansion, struct frame *frame) {
  if (expansion->options->ends.count <= expansion->option_limit) return FLOW_NEXT;
  frame->site = expansion->mover.rule->target->expr;
  fail_limit(frame->machine->context, NOWHERE,
             "this state is too large to search: it has more moves than the size limit of %d",
             MOVE_LIMIT);
}

static enum flow expand_any(struct consumer *consumer, struct frame *frame) {
  const struct expansion *expansion = (struct expansion *)consumer;
  const struct list *target = as_list(evaluate_target(expansion->mover.rule, frame));
  if (find_stranger(frame, target)) return FLOW_NEXT;
  push_option(frame->machine, target, expansion->options);
  return count_option(expansion, frame);
}

static bool admits_own(const struct instance *instance, const value *varying) {
  const struct game_code *code = instance->code;
  size_t count = code->fixed_count + code->varying_count;
  value *arguments = machine_words(instance->machine, count);
  for (size_t i = 0; i < count; i++)
    arguments[i] = code->fixed[i] ? instance->arguments[i] : *varying++;
  return game_admits(instance->machine, code, arguments);
}

static enum flow expand_own(struct consumer *consumer, struct frame *frame) {
  const struct expansion *expansion = (struct expansion *)consumer;
  const struct rule_code *rule = expansion->mover.rule;
  struct instance *instance = expansion->instance;
  const struct game_code *code = instance->code;
  size_t parts = rule->own_parts;
  size_t width = code->varying_count;
  value *varying = machine_words(frame->machine, parts * width);
  for (size_t i = 0; i < parts * width; i++) varying[i] = evaluate(rule->own_arguments[i], frame);
  for (size_t part = 0; part < parts; part++)
    if (!game_is_natural(code, varying + part * width)) return FLOW_NEXT;
  frame->site = rule->target->expr;
  for (size_t part = 0; part < parts && code->where_varies; part++)
    if (!admits_own(instance, varying + part * width)) return FLOW_NEXT;
  for (size_t part = 0; part < parts; part++) {
    struct state state = {&instance->ruleset, key_pack(instance->codec, varying + part * width)};
    options_add_part(frame->machine->context, expansion->options, state);
  }
  options_close(frame->machine->context, expansion->options);
  return count_option(expansion, frame);
}

/* Near the limit the turns go one at a time, so that the error has its bindings. */
static bool expand_turns(struct consumer *consumer, struct frame *frame, struct turns turns) {
  const struct expansion *expansion = (struct expansion *)consumer;
  return expansion->options->ends.count + turns.count <= expansion->option_limit &&
         batch_expand(expansion->mover.rule->batch, frame, turns, expansion->instance,
                      expansion->options);
}

/* A question about one state, and the rules that answer it. */
struct run {
  struct instance *instance;
  uint64_t key;
  struct options *options;
  bool (*answer)(const struct run *run, struct frame *frame);
  const struct rule_list *rules;
  bool result;
};

static void run_in_state(void *data) {
  struct run *run = data;
  struct machine *machine = run->instance->machine;
  struct guard guard;
  struct frame frame;
  guard_enter(&guard, machine);
  value *slots = machine_words(machine, run->rules->definition->slot_count);
  instance_unpack(run->instance, run->key, slots);
  frame_open(&frame, machine, run->instance->game, slots);
  run->result = run->answer(run, &frame);
  frame_close(&frame);
  guard_leave_clean(&guard);
}

/* If the optimised rules fail, the source rules say whether and how the state does. */
static bool run_optimised(struct run run) {
  struct instance *instance = run.instance;
  struct machine *machine = instance->machine;
  size_t option_count = run.options->ends.count;
  run.rules = instance_optimised(instance);
  uint64_t steps = machine->steps;
  if (run.rules == instance->code->source ||
      context_try(machine->context, run_in_state, &run) != STATUS_OK) {
    options_truncate(run.options, option_count);
    run.rules = instance->code->source;
    run_in_state(&run);
  }
  instance->heat += machine->steps - steps + 1;
  return run.result;
}

static bool expand(const struct run *run, struct frame *frame) {
  struct expansion expansion = {{.consumer = {.take_turns = expand_turns, .takes_all = true},
                                 .take_own = expand_own,
                                 .take_any = expand_any},
                                run->instance,
                                run->options,
                                run->options->ends.count + MOVE_LIMIT};
  return run_moves(run->rules, frame, &expansion.mover);
}

void instance_expand(struct ruleset *ruleset, uint64_t key, struct options *options) {
  run_optimised((struct run){as_instance(ruleset), key, options, .answer = expand});
}

static bool stops_all(const struct run *run, struct frame *frame) {
  for (const struct rule_code *rule = run->rules->first; rule != run->rules->last_stop_all->next;
       rule = rule->next)
    if (rule->rule->kind != RULE_REDUCE && bind_first(rule->steps, frame) &&
        rule->rule->kind == RULE_STOP)
      return rule->rule->stops_all;
  return false;
}

bool instance_is_over(struct ruleset *ruleset, uint64_t key) {
  struct instance *instance = as_instance(ruleset);
  struct run run = {instance, key, .answer = stops_all, .rules = instance->code->source};
  if (run.rules->last_stop_all) run_in_state(&run);
  return run.result;
}

static void check_symmetry(const struct frame *frame, const struct list *target) {
  const struct definition *game =
      target->length == 1 ? component_game(as_component(target->items[0])) : NULL;
  if (!game || !game->loopy)
    fail(frame->machine->context, NOWHERE,
         "'reduce' in a loopy game is a symmetry, and must give one loopy state");
}

/* Pushes the target of the first reduction that has a binding. False if none has. */
static bool reduce(const struct run *run, struct frame *frame) {
  for (const struct rule_code *rule = run->rules->first; rule != run->rules->last_reduce->next;
       rule = rule->next) {
    if (!bind_first(rule->steps, frame) || rule->rule->kind != RULE_REDUCE) continue;
    const struct list *target = as_list(evaluate_target(rule, frame));
    if (frame->definition->loopy) check_symmetry(frame, target);
    const struct component *stranger = find_stranger(frame, target);
    if (stranger) fail_not_a_state(frame->machine, stranger);
    push_option(frame->machine, target, run->options);
    return true;
  }
  return false;
}

static bool drop_if_only(struct options *options, struct state state) {
  size_t last = options->ends.count - 1;
  size_t start = options_start(options, last);
  if (options->parts.count != start + 1) return false;
  struct state part = options->parts.items[start];
  if (part.ruleset != state.ruleset || part.key != state.key) return false;
  options_truncate(options, last);
  return true;
}

bool instance_reduce(struct ruleset *ruleset, uint64_t key, struct options *options) {
  return run_optimised((struct run){as_instance(ruleset), key, options, .answer = reduce}) &&
         !drop_if_only(options, (struct state){ruleset, key});
}

struct tour {
  struct mover mover;
  const struct move_visitor *visitor;
};

static enum flow show_move(struct consumer *consumer, struct frame *frame) {
  const struct tour *tour = (struct tour *)consumer;
  const struct move_visitor *visitor = tour->visitor;
  const struct rule_code *rule = tour->mover.rule;
  struct move move = {rule->rule, evaluate_target(rule, frame), frame->slots};
  bool (*see)(void *, const struct move *) =
      find_stranger(frame, as_list(move.target)) ? visitor->dropped : visitor->visit;
  /* What the visitor meets is no fault of this rule, so the frame steps aside. */
  frame_close(frame);
  bool goes_on = !see || see(visitor->data, &move);
  frame->machine->frame = frame;
  return goes_on ? FLOW_NEXT : FLOW_DONE;
}

static bool advance_tour(struct consumer *consumer, const struct clause *clause,
                         struct frame *frame, value last) {
  const struct tour *tour = (struct tour *)consumer;
  const struct move_visitor *visitor = tour->visitor;
  frame->site = clause->expr;
  return visitor->advance(visitor->data, tour->mover.rule->rule, clause, frame->slots, last);
}

static bool visit_heap(struct machine *machine, int64_t size, const struct move_visitor *visitor) {
  value *mark = runtime_mark(machine->runtime);
  bool goes_on = true;
  if (visitor->takes_all && size > COLLECTION_LIMIT) fail_collection_size(machine->runtime);
  while (goes_on && size-- > 0) {
    machine_step(machine);
    struct move move = {.target = position_nimber(machine->runtime, size)};
    goes_on = visitor->visit(visitor->data, &move);
    runtime_release(machine->runtime, mark);
  }
  return goes_on;
}

bool machine_visit_moves(struct machine *machine, const struct component *component,
                         const struct move_visitor *visitor) {
  const struct definition *game = component_game(component);
  if (!game) return visit_heap(machine, component->arguments[0], visitor);
  struct tour tour = {{.take_own = show_move, .take_any = show_move}, visitor};
  tour.mover.consumer.takes_all = visitor->takes_all;
  if (visitor->advance) tour.mover.consumer.advance = advance_tour;
  struct guard guard;
  struct frame frame;
  guard_enter(&guard, machine);
  value *slots = machine_words(machine, game->slot_count);
  for (size_t i = 0; i < game->header.parameter_count; i++) slots[i] = component->arguments[i];
  frame_open(&frame, machine, game, slots);
  bool finished = run_moves(game_code_of(machine, game)->source, &frame, &tour.mover);
  frame_close(&frame);
  guard_leave_clean(&guard);
  return finished;
}

bool move_label(struct machine *machine, const struct move *move, value *label) {
  if (!move->rule || !move->rule->label) return false;
  *label = machine_evaluate(machine, move->rule->label, move->slots);
  return true;
}
