#include "query/choices.h"

#include "query/bindings.h"
#include "value/arithmetic.h"
#include "value/position.h"
#include "value/print.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A search by name looks at the first moves of each component, and then leaps to likely ones. */
enum { MOVES_WALKED = 200000, MOST_NUMBERS = 8, SHORT_RANGE = 32, GUESS_SLACK = 4 };

struct picker {
  struct engine *engine;
  struct arena *arena;
  value position;
  bool misere;
  size_t component; /* that is being visited */
  struct choices choices;
  uint64_t skipped;
};

static const struct component *current(const struct picker *picker) {
  return as_component(as_list(picker->position)->items[picker->component]);
}

static size_t component_count(const struct picker *picker) {
  return (size_t)as_list(picker->position)->length;
}

static bool visit_current(struct picker *picker, struct move_visitor visitor) {
  return machine_visit_moves(engine_machine(picker->engine), current(picker), &visitor);
}

static bool pick(void *data, const struct move *move) {
  struct picker *picker = data;
  struct runtime *runtime = engine_runtime(picker->engine);
  if (picker->skipped) {
    picker->skipped--;
    return true;
  }
  picker->choices.more = picker->choices.count == CHOICES_IN_PAGE;
  if (picker->choices.more) return false;
  picker->choices.items[picker->choices.count++] = (struct choice){
      spell_value(picker->arena, &type_position, position_of(runtime, current(picker))),
      show_move(picker->engine, picker->arena, picker->component, move),
      value_keep(runtime, &type_position, move->target)};
  return true;
}

struct choices choices_list(struct engine *engine, struct arena *arena, value position,
                            size_t component, uint64_t skipped) {
  struct picker picker = {engine, arena, position, .skipped = skipped};
  if (engine_is_over(engine, position)) return picker.choices;
  for (; picker.component < component_count(&picker) && !picker.choices.more; picker.component++)
    if (component == EVERY_COMPONENT || component == picker.component)
      visit_current(&picker, (struct move_visitor){.data = &picker, .visit = pick});
  return picker.choices;
}

struct finder {
  struct picker picker;
  const char *name;
  struct text line;
  uint64_t budget;
  size_t number_count;
  int64_t numbers[MOST_NUMBERS]; /* in the name */
};

static bool spelt_alike(const char *text, size_t length, const char *name) {
  for (const char *end = text + length;; text++, name++) {
    while (text < end && *text == ' ') text++;
    while (*name == ' ') name++;
    if (text == end || !*name) return text == end && !*name;
    if (tolower((unsigned char)*text) != tolower((unsigned char)*name)) return false;
  }
}

static bool is_named(struct finder *finder, const struct move *move) {
  struct text *line = &finder->line;
  value label;
  text_truncate(line, 0);
  if (move_label(engine_machine(finder->picker.engine), move, &label)) string_to_utf8(line, label);
  size_t label_end = line->length;
  text_append(line, ": ");
  size_t from = line->length;
  component_print(line, current(&finder->picker));
  text_append(line, " -> ");
  size_t to = line->length;
  value_print(line, &type_position, move->target);
  return spelt_alike(line->bytes, label_end, finder->name) ||
         spelt_alike(line->bytes, line->length, finder->name) ||
         spelt_alike(line->bytes + from, line->length - from, finder->name) ||
         spelt_alike(line->bytes + to, line->length - to, finder->name);
}

/* Two moves that read the same are one choice. */
static void drop_repeat(struct choices *choices) {
  const struct choice *last = &choices->items[choices->count - 1];
  for (const struct choice *other = choices->items; other < last; other++) {
    if (strcmp(other->from, last->from) != 0 || strcmp(other->move->to, last->move->to) != 0)
      continue;
    choices->count--;
    return;
  }
}

static bool pick_if_named(void *data, const struct move *move) {
  struct finder *finder = data;
  if (is_named(finder, move) && pick(&finder->picker, move)) drop_repeat(&finder->picker.choices);
  return !finder->picker.choices.more && --finder->budget;
}

static bool spend(void *data, const struct move *move) {
  (void)move;
  return --((struct finder *)data)->budget;
}

/* The search for the nearest likely value of a loop's variable. */
struct leap {
  int64_t from, step, last;
  uint64_t nearest; /* in steps; UINT64_MAX while there is none */
};

/* Sums may wrap around: a wrong guess only costs a look at one more move. */
static void guess_near(struct leap *leap, uint64_t centre) {
  for (int slack = -GUESS_SLACK; slack <= GUESS_SLACK; slack++) {
    int64_t guess = (int64_t)(centre + (uint64_t)slack);
    uint64_t steps;
    if (range_steps(guess, leap->last, leap->step, true, &steps) &&
        range_steps(leap->from, guess, leap->step, true, &steps) && steps < leap->nearest)
      leap->nearest = steps;
  }
}

/* A number in the name is likely the variable, or what is left of an argument without it. */
static void guess_from_name(const struct finder *finder, struct leap *leap) {
  const struct component *component = current(&finder->picker);
  for (size_t at = 0; at < finder->number_count; at++) {
    uint64_t number = (uint64_t)finder->numbers[at];
    guess_near(leap, number);
    for (size_t argument = 0; argument < component_argument_count(component); argument++) {
      if (component_argument_type(component, argument)->kind != TYPE_INT) continue;
      uint64_t size = (uint64_t)component->arguments[argument];
      guess_near(leap, size - number);
      for (size_t other = 0; other < at; other++)
        guess_near(leap, size - number - (uint64_t)finder->numbers[other]);
    }
  }
}

/* Every value that it lands on is one of the range's, so every move that is found is legal. A
   `while` might have ended the loop on the way, so such a loop is not leapt through. */
static bool leap_ahead(void *data, const struct rule *rule, const struct clause *clause,
                       value *slots, value last) {
  (void)rule;
  struct finder *finder = data;
  value step = machine_evaluate(engine_machine(finder->picker.engine), clause->step, slots);
  struct leap leap = {slots[clause->slot], step, last, UINT64_MAX};
  uint64_t steps = 0;
  if (step) range_steps(leap.from, last, step, true, &steps);
  if (steps < SHORT_RANGE || has_while(clause->next)) return true;
  guess_from_name(finder, &leap);
  if (leap.nearest == UINT64_MAX) return false;
  slots[clause->slot] = range_member(leap.from, step, leap.nearest);
  return true;
}

static void find_in_nim_heap(struct finder *finder) {
  int64_t size = finder->number_count ? finder->numbers[finder->number_count - 1] : INT64_MAX;
  if (size >= current(&finder->picker)->arguments[0]) return;
  value target = position_nimber(engine_runtime(finder->picker.engine), size);
  pick_if_named(finder, &(struct move){.target = target});
}

static void find_in_component(struct finder *finder) {
  struct move_visitor visitor = {finder, pick_if_named, .dropped = spend};
  finder->budget = MOVES_WALKED;
  if (!current(&finder->picker)->game) {
    find_in_nim_heap(finder);
  } else if (!visit_current(&finder->picker, visitor) && !finder->budget) {
    finder->budget = MOVES_WALKED;
    visitor.advance = leap_ahead;
    visit_current(&finder->picker, visitor);
  }
}

static void read_numbers(struct finder *finder) {
  for (const char *at = finder->name; *at && finder->number_count < MOST_NUMBERS;) {
    char *end = NULL;
    if (isdigit((unsigned char)*at))
      finder->numbers[finder->number_count++] = strtoll(at, &end, 10);
    at = end ? end : at + 1;
  }
}

struct choices choices_named(struct engine *engine, struct arena *arena, value position,
                             const char *name) {
  struct finder finder = {
      {engine, arena, position, .skipped = 0}, name, .line = {.context = arena->context}};
  struct picker *picker = &finder.picker;
  struct cleanup cleanup;
  cleanup_push(arena->context, &cleanup, text_free, &finder.line);
  read_numbers(&finder);
  for (; picker->component < component_count(picker) && !picker->choices.more; picker->component++)
    find_in_component(&finder);
  cleanup_finish(arena->context);
  return picker->choices;
}

static bool pick_first(void *data, size_t component, const struct move *move) {
  ((struct picker *)data)->component = component;
  pick(data, move);
  return false;
}

static bool pick_draw(void *data, size_t component, const struct move *move) {
  struct picker *picker = data;
  value after =
      position_replace(engine_runtime(picker->engine), picker->position, component, move->target);
  return engine_outcome(picker->engine, after, picker->misere) != OUTCOME_DRAW ||
         pick_first(picker, component, move);
}

struct choices choices_best(struct engine *engine, struct arena *arena, value position,
                            bool misere) {
  struct picker picker = {engine, arena, position, misere, .skipped = 0};
  enum outcome outcome = engine_outcome(engine, position, misere);
  if (outcome == OUTCOME_N)
    engine_visit_winning_moves(engine, position, misere, ORDER_OF_PROGRESS, pick_first, &picker);
  else
    engine_visit_moves(engine, position, outcome == OUTCOME_DRAW ? pick_draw : pick_first, &picker);
  return picker.choices;
}

value choice_apply(struct engine *engine, value position, const struct choice *choice) {
  struct runtime *runtime = engine_runtime(engine);
  return value_keep(runtime, &type_position,
                    position_replace(runtime, position, choice->move->component, choice->target));
}
