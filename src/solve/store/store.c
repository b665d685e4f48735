#include "solve/store/store.h"

#include <assert.h>

struct table *store_table(struct context *context, struct ruleset *ruleset, enum fact_kind kind) {
  assert(kind < FACT_POSSIBLE_NIMBERS);
  struct table *table = store_find_table(ruleset, kind);
  if (table) return table;
  table = ruleset->other_facts[kind] = memory_allocate(context, 1, sizeof *table);
  table->fields = ruleset->values.fields;
  table->field_bits = ruleset->values.field_bits;
  return table;
}

void store_put(struct context *context, struct state state, struct fact fact) {
  assert(state.ruleset && fact.word <= INT64_MAX);
  if (fact.kind != FACT_POSSIBLE_NIMBERS) {
    table_put(context, store_table(context, state.ruleset, fact.kind), state.key,
              fact.word + ENTRY_NIMBER);
    return;
  }
  assert(fact.word && fact.word <= ANY_NIMBER);
  struct cell_map *map = &state.ruleset->possible;
  nimber_set *cell = cell_map_find(map, CELLS_OF_32_BITS, state.key);
  if (!cell) cell = cell_map_add(context, map, CELLS_OF_32_BITS, state.key);
  *cell = (nimber_set)fact.word;
}

/* Whether the fact fits what the other of the two searches for nimbers knows. */
static bool searches_agree(struct state state, struct fact fact) {
  uint64_t nimber;
  if (fact.kind == FACT_NIMBER)
    return store_possible_nimbers(state.ruleset, state.key) & nimber_bit((int64_t)fact.word);
  return fact.kind != FACT_POSSIBLE_NIMBERS || !store_find(state, FACT_NIMBER, &nimber) ||
         (fact.word & nimber_bit((int64_t)nimber));
}

/* Sets meet. Two true profiles can differ in how much they prove, so the first stays. */
bool store_merge(struct context *context, struct state state, struct fact fact) {
  assert(state.ruleset);
  bool is_set = fact.kind == FACT_POSSIBLE_NIMBERS || fact.kind == FACT_POSSIBLE_ENDINGS;
  if (fact.kind >= FACT_KIND_COUNT || fact.word > (is_set ? ANY_NIMBER : INT64_MAX)) return false;
  uint64_t known;
  if (store_find(state, fact.kind, &known)) {
    if (!is_set) return fact.word == known || fact.kind == FACT_PROFILE;
    fact.word &= known;
  }
  if ((is_set && !fact.word) || !searches_agree(state, fact)) return false;
  store_put(context, state, fact);
  state.ruleset->has_merged_nimbers |= fact.kind == FACT_NIMBER;
  return true;
}

struct visit {
  struct ruleset *ruleset;
  enum fact_kind kind;
  fact_visitor *visit;
  void *data;
};

static void show_entry(void *data, uint64_t key, uint64_t entry) {
  const struct visit *visit = data;
  visit->visit(visit->data, (struct state){visit->ruleset, key},
               (struct fact){visit->kind, entry - ENTRY_NIMBER});
}

static bool show_set(void *data, uint64_t key, uint32_t set) {
  show_entry(data, key, (uint64_t)set + ENTRY_NIMBER);
  return true;
}

void store_visit(struct context *context, struct ruleset *ruleset, enum fact_kind kind,
                 fact_visitor *visit, void *data) {
  struct visit whole = {ruleset, kind, visit, data};
  if (kind == FACT_POSSIBLE_NIMBERS)
    cell_map_offer(context, &ruleset->possible, CELLS_OF_32_BITS, show_set, &whole);
  else if (store_find_table(ruleset, kind))
    table_visit(context, store_find_table(ruleset, kind), show_entry, &whole);
}

void store_free(struct context *context, struct ruleset *ruleset) {
  table_free(context, &ruleset->values);
  cell_map_free(context, &ruleset->possible);
  for (size_t kind = 0; kind < OTHER_FACT_KINDS; kind++) {
    if (ruleset->other_facts[kind]) table_free(context, ruleset->other_facts[kind]);
    memory_free(context, ruleset->other_facts[kind]);
    ruleset->other_facts[kind] = NULL;
  }
}
