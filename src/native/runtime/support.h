/* What generated code is written against. This header, with all that it includes, is embedded in
   the program and opens every generated file, so both sides agree on every layout.

   Generated code never explains a failure. It bails out, by failing the context, and whoever
   called it has the evaluator do the same work again. */
#ifndef GAMEC_NATIVE_RUNTIME_SUPPORT_H
#define GAMEC_NATIVE_RUNTIME_SUPPORT_H

#include "native/runtime/bisection.h"
#include "native/runtime/fused_call.h"
#include "native/runtime/intrinsics.h"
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
  size_t next_notice;     /* from this count of values on, each state goes through the engine */
  struct descent descent;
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

static inline void native_poll_if_asked(const struct native_host *host) {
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
  native_poll_if_asked(host);
  if (by_shortcut && game->find_nimber && game->find_nimber(game->self, key, &nimber))
    return nimber;
  if (!*link.fused || ruleset->values.count >= game->next_notice) return FUSED_MISS;
  return (*link.fused)(ruleset, link.arguments, key, NULL);
}

/* For fused code on this line, or on none: solves another game's state with that game's fused
   code, which may not do the same in its turn. Gives the state's cell as it then is. */
unsigned native_solve_neighbour(const struct native_link *link, uint64_t key, struct line *line);

/* For fused code that has SLIDING_DEPTH states waiting, the last for `lacking`; see slide.c. */
enum { SLIDING_DEPTH = 4 };

void native_slide(struct native_host *host, struct native_link link, const uint64_t *waiting,
                  uint64_t lacking);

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

#endif
