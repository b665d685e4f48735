/* What generated code is written against. This header, with all that it includes, is embedded in
   the program and opens every generated file, so both sides agree on every layout.

   Generated code never explains a failure. It bails out, by failing the context, and whoever
   called it has the evaluator do the same work again. */
#ifndef GAMEC_NATIVE_RUNTIME_SUPPORT_H
#define GAMEC_NATIVE_RUNTIME_SUPPORT_H

#include "native/runtime/desk.h"
#include "native/runtime/memo_table.h"
#include "native/runtime/run_word.h"
#include "value/arithmetic.h"
#include "value/compare.h"
#include "value/keys/key.h"
#include "value/position.h"
#include "value/sets/set.h"

struct definition;

/* In these two, `arguments` holds the instance's fixed parameters in their places. */
typedef void native_expand(struct ruleset *ruleset, const value *arguments, uint64_t key,
                           struct options *options);
typedef bool native_reduce(struct ruleset *ruleset, const value *arguments, uint64_t key,
                           struct options *options);

/* A generated file exports one of these, as NATIVE_ENTRIES. What it does not have is NULL. */
struct native_entries {
  native_expand *expand;
  native_reduce *reduce;
  native_fused *fused;
  struct fused_traits traits;
  value (*evaluate)(const value *slots); /* a function or a fold, in the evaluator's frame */
};

#define NATIVE_ENTRIES "gamec_entries"

/* The instance that one place in the code last named. */
struct native_link {
  struct ruleset *ruleset;
  const value *arguments;
  native_fused *const *fused; /* which is NULL until the game has such code */
};

/* How a game's states become keys. */
struct native_layout {
  const bool *fixed;    /* for each parameter */
  size_t sized;         /* or NO_SLOT: a list that keeps its length, on which the codec depends */
  unsigned sized_field; /* the first of its fields, if the codec has some */
  struct key_codec *codec;
  bool where_varies; /* else it holds in all of an instance, as that is made only for a state */
};

/* What generated code keeps of one instance. */
struct native_game {
  /* Asks the methods that go before native code; NULL if there are none. */
  bool (*find_nimber)(void *self, uint64_t key, int64_t *nimber);
  void *self;
  bool wins_by_nimber[2]; /* the host's answers, which never turn false again */
  struct settling settling;
};

/* What generated code and its generator need from the layers above. */
struct native_host {
  struct runtime *runtime;
  size_t move_limit;
  VECTOR(struct native_game *) games; /* by ruleset number */
  double deadline; /* by `clock_seconds`, for work that nobody has asked for; else 0 */
  void *escape;    /* in a thread's copy of the host, the `jmp_buf` by which it bails out */

  struct native_layout (*layout)(struct native_host *host, const struct definition *game,
                                 size_t length);
  bool (*is_known)(struct native_host *host, const struct definition *constant);
  /* Also evaluates a constant. */
  value (*call)(struct native_host *host, const struct definition *definition,
                const value *arguments);
  value (*ask)(struct native_host *host, int question, value position);
  /* False if the component is not a state. */
  bool (*find_state)(struct native_host *host, const struct component *component,
                     struct state *state);
  /* The same for a component that is not a nim heap. */
  bool (*link)(struct native_host *host, const struct component *component,
               struct native_link *link);
  /* Whether `wins` of a state, alone or as one of several, is found from the state's nimber. */
  bool (*wins_by_nimber)(struct native_host *host, struct ruleset *ruleset, bool among_several);
  /* Runs work that nobody has asked for. False if it fails, or takes the evaluator more steps. */
  bool (*attempt)(struct native_host *host, uint64_t steps, void (*body)(void *data), void *data);
};

static inline struct native_game *native_game_of(const struct native_host *host,
                                                 const struct ruleset *ruleset) {
  return host->games.items[ruleset->number];
}

static inline bool native_wins_by_nimber(struct native_host *host, struct ruleset *ruleset,
                                         bool among_several) {
  bool *known = &native_game_of(host, ruleset)->wins_by_nimber[among_several];
  return *known || (*known = host->wins_by_nimber(host, ruleset, among_several));
}

typedef value native_primitive(struct runtime *runtime, const void *signature,
                               const value *arguments);

_Noreturn void native_bail(const struct native_host *host);

/* Also bails out past the deadline, or past `most_turns`. */
void native_poll(const struct native_host *host, uint64_t turns, uint64_t most_turns);

/* Adds the position's parts to the open option. False if one is not a state. */
bool native_add_parts(struct native_host *host, const struct ruleset *from, value position,
                      struct options *options);

/* The host may search, with the same stack of options. A search leaves closed options alone, so
   the open one is closed while the host runs. */
static inline void option_suspend(struct context *context, struct options *options) {
  options_close(context, options);
}

static inline void option_resume(struct options *options) { options->ends.count--; }

enum {
  TURNS_PER_POLL = 1 << 10, /* of a loop that holds other loops or calls */
  TURNS_PER_CHUNK = 1 << 16 /* of any other */
};

static inline bool native_must_poll(const struct context *context, uint64_t turns) {
  return unlikely(turns % TURNS_PER_POLL == 0 ||
                  atomic_load_explicit(&context->requests, memory_order_relaxed));
}

static inline void native_heed(const struct native_host *host) {
  if (native_must_poll(host->runtime->context, 1)) native_poll(host, 0, 0);
}

static inline value native_chunk_end(value at, value last) {
  return (uint64_t)last - (uint64_t)at > TURNS_PER_CHUNK ? at + TURNS_PER_CHUNK : last;
}

static inline unsigned native_cell(struct native_link link, unsigned fields, unsigned field_bits,
                                   uint64_t key) {
  const struct table *table = &link.ruleset->values;
  const uint16_t *boxed = table_cell_as(table, fields, field_bits, key);
  return __builtin_expect(!!boxed, !!fields) ? *boxed : cell_map_get(&table->hashed, key);
}

/* A nimber that needs no search; else a negative number. */
static inline int64_t native_find(const struct native_host *host, struct native_link link,
                                  unsigned cell, uint64_t key, bool by_shortcut) {
  if (__builtin_expect(cell & CELL_SOLVED, CELL_SOLVED)) return cell & CELL_NIMBER_MASK;
  struct ruleset *ruleset = link.ruleset;
  const struct native_game *game = native_game_of(host, ruleset);
  int64_t nimber;
  if (cell != ENTRY_UNKNOWN) return FUSED_MISS;
  native_heed(host);
  if (by_shortcut && game->find_nimber && game->find_nimber(game->self, key, &nimber))
    return nimber;
  if (!*link.fused || ruleset->values.count >= game->settling.next_notice) return FUSED_MISS;
  return (*link.fused)(ruleset, link.arguments, key, NULL);
}

/* For fused code on this line, or on none: solves another game's state with that game's fused
   code, which may not do the same in its turn. Gives the state's cell as it then is. */
unsigned native_solve_neighbour(const struct native_link *link, uint64_t key, struct line *line);

/* For fused code that has SLIDING_DEPTH states waiting, the last for `lacking`; see slide.c. */
enum { SLIDING_DEPTH = 4 };

void native_slide(struct native_host *host, struct native_link link, const uint64_t *waiting,
                  uint64_t lacking);

/* A search for the longest straight stretch of a range, from its turn number `from`; see runs.c. */
struct survey {
  uint64_t from, last;
  uint64_t straight, bent,
      trial;     /* lengths: known to be so, known not to be, and the next to try */
  uint64_t pace; /* how many turns to take one by one after it */
};

static inline void survey_begin(struct survey *survey) {
  survey->straight = 0;
  survey->trial = survey->pace < survey->last ? survey->last - survey->from + 1 : 0;
  survey->bent = survey->trial + 1;
}

static inline void survey_narrow(struct survey *survey) {
  uint64_t doubt = survey->bent - survey->straight;
  survey->trial = doubt > MARK_BLOCK / 2 ? survey->straight + doubt / 2 : 0;
}

/* The last turn to take one by one. Where nothing is straight, the surveys grow further apart. */
static inline uint64_t survey_advance(struct survey *survey) {
  survey->from += survey->straight;
  if (survey->straight)
    survey->pace = MARK_BLOCK / 2;
  else if (survey->pace < survey->last)
    survey->pace *= 2;
  return survey->last - survey->from > survey->pace ? survey->from + survey->pace : survey->last;
}

/* Closes the open option, unless it is just the state itself. */
static inline bool native_close_reduction(struct context *context, struct options *options,
                                          size_t first_part, const struct ruleset *ruleset,
                                          uint64_t key) {
  if (options->parts.count == first_part + 1 &&
      options->parts.items[first_part].ruleset == ruleset &&
      options->parts.items[first_part].key == key) {
    options->parts.count = first_part;
    return false;
  }
  options_close(context, options);
  return true;
}

/* In a game's rules a negative size is no error: the heap is just not a state. */
static inline value native_heap(struct runtime *runtime, int64_t size) {
  if (size >= 0) return position_nimber(runtime, size);
  struct component *component = component_new(runtime, NULL);
  component->arguments[0] = size;
  return position_of(runtime, component);
}

static inline struct list *scalars_copy(struct runtime *runtime, const struct list *list) {
  struct list *copy = stack_list(&runtime->stack, list->length);
  for (int64_t i = 0; i < list->length; i++) copy->items[i] = list->items[i];
  return copy;
}

/* By insertion, as a move mostly leaves a sorted list nearly so. */
enum { LONGEST_INSERTION_SORTED = 32 };

static inline struct list *scalars_sorted(struct runtime *runtime, const struct list *list) {
  int64_t length = list->length;
  struct list *sorted = stack_list(&runtime->stack, length);
  for (int64_t i = 0; i < length; i++) {
    value item = list->items[i];
    int64_t at = i;
    for (; at > 0 && item < sorted->items[at - 1]; at--) sorted->items[at] = sorted->items[at - 1];
    sorted->items[at] = item;
  }
  return sorted;
}

static inline bool scalars_contain(const struct list *list, value item) {
  for (int64_t i = 0; i < list->length; i++)
    if (list->items[i] == item) return true;
  return false;
}

static inline bool scalars_are_natural(const struct list *list) {
  value all = 0;
  for (int64_t i = 0; i < list->length; i++) all |= list->items[i];
  return all >= 0;
}

/* Fills the array from its end, and gives the place of the first digit. */
enum { MOST_DIGITS = 63 };

static inline value native_digits(value *digits, uint64_t number, uint64_t base) {
  value first = MOST_DIGITS;
  do digits[--first] = (value)(number % base);
  while (number /= base);
  return first;
}

/* The grid must not be listed. */
static inline value grid_word_without(value grid, int64_t row, int64_t column) {
  if (!set_word_has_cell(grid, row, column)) return grid;
  unsigned tag = set_tag(grid);
  return set_from_bits(tag, set_bits(grid) ^ UINT64_C(1) << (row * tag_stride(tag) + column));
}

#endif
