/* What the solvers have proved of each state: facts of a few kinds, each one word.

   A fact's word depends on the rules and the state alone, so it holds in any process that has the
   same rules; engine/exchange.h carries facts there. Each ruleset holds the tables of its own
   states. The general search and native code, whose inner loops read cells, work on the table of
   FACT_NIMBER directly. */
#ifndef GAMEC_SOLVE_STORE_STORE_H
#define GAMEC_SOLVE_STORE_STORE_H

#include "solve/ruleset.h"

enum fact_kind {
  FACT_POSSIBLE_ENDINGS, /* a bit for each `enum ending` that is not ruled out */
  FACT_PROFILE,          /* the two nimbers, and tameness: see solve/misere/tameness.c */
  FACT_MISERE_WINS,      /* these two of a wild state that has been asked about alone */
  FACT_MISERE_NIMBER,
  FACT_LOOPY_VALUE, /* of a state that has been asked about: see solve/loopy/labels.c */
  FACT_NIMBER,
  FACT_POSSIBLE_NIMBERS, /* a `nimber_set` */
  FACT_KIND_COUNT
};

_Static_assert((int)FACT_NIMBER == (int)OTHER_FACT_KINDS, "the rest have a place in `other_facts`");

struct fact {
  enum fact_kind kind;
  uint64_t word; /* below 2 ** 63 */
};

/* Bit n stands for the nimber n, and the top bit for all from there up. Never empty. */
typedef uint32_t nimber_set;

enum { LARGE_NIMBER = 31 };

#define ANY_NIMBER UINT32_MAX

static inline nimber_set nimber_bit(int64_t nimber) {
  return (nimber_set)1 << ((uint64_t)nimber < LARGE_NIMBER ? nimber : LARGE_NIMBER);
}

static inline int64_t least_nimber(nimber_set set) { return __builtin_ctz(set); }

static inline bool is_one_nimber(nimber_set set) {
  return !(set & (set - 1)) && set != nimber_bit(LARGE_NIMBER);
}

/* The ruleset's table of a kind other than FACT_POSSIBLE_NIMBERS; NULL if it has none yet. An entry
   is a fact's word plus ENTRY_NIMBER, or a search's ENTRY_IN_PROGRESS, which is no fact. */
static inline struct table *store_find_table(struct ruleset *ruleset, enum fact_kind kind) {
  return kind == FACT_NIMBER ? &ruleset->values : ruleset->other_facts[kind];
}

struct table *store_table(struct context *context, struct ruleset *ruleset, enum fact_kind kind);

/* False if the state has no fact of the kind. A nim heap never has one. */
__attribute__((always_inline)) static inline bool store_find(struct state state,
                                                             enum fact_kind kind, uint64_t *word) {
  if (!state.ruleset) return false;
  if (kind == FACT_POSSIBLE_NIMBERS)
    return (*word = cell_map_get_as(&state.ruleset->possible, CELLS_OF_32_BITS, state.key));
  const struct table *table = store_find_table(state.ruleset, kind);
  uint64_t entry = table ? table_get(table, state.key) : ENTRY_UNKNOWN;
  *word = entry - ENTRY_NIMBER;
  return entry >= ENTRY_NIMBER;
}

static inline nimber_set store_possible_nimbers(const struct ruleset *ruleset, uint64_t key) {
  nimber_set possible = cell_map_get_as(&ruleset->possible, CELLS_OF_32_BITS, key);
  return possible ? possible : ANY_NIMBER;
}

/* Replaces the state's fact of that kind. */
void store_put(struct context *context, struct state state, struct fact fact);

/* Adds a fact that was proved elsewhere to what is known. False, with nothing changed, if it is
   malformed or contradicts that. No search may be under way. */
bool store_merge(struct context *context, struct state state, struct fact fact);

typedef void fact_visitor(void *data, struct state state, struct fact fact);

/* Shows every fact of the kind. `visit` must add none of that kind to this ruleset. */
void store_visit(struct context *context, struct ruleset *ruleset, enum fact_kind kind,
                 fact_visitor *visit, void *data);

void store_free(struct context *context, struct ruleset *ruleset);

#endif
