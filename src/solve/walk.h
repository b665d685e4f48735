/* Gives each state a word that depends on the words of its options' parts: a memoised depth-first
   walk, on a stack of its own. A state that can return to itself is an error. */
#ifndef GAMEC_SOLVE_WALK_H
#define GAMEC_SOLVE_WALK_H

#include "solve/frames.h"
#include "solve/store/state_map.h"
#include "solve/sum.h"

struct walk_method {
  /* Or NULL. A leaf is not expanded and gets no word. */
  bool (*is_leaf)(void *data, struct state state);
  /* Or NULL, for the state's own rules. */
  void (*expand)(void *data, struct state state, struct options *options);
  /* The word of the state whose options are those from `first` on. Their parts are all done. */
  uint64_t (*combine)(void *data, const struct options *options, size_t first);
};

/* An `is_leaf` that holds for nim heaps. */
bool walk_stops_at_heaps(void *data, struct state state);

struct walk {
  struct context *context;
  const struct walk_method *method;
  void *data;
  struct state_map entries;
  struct frame_stack stack;
};

void walk_init(struct walk *walk, struct context *context, const struct walk_method *method,
               void *data);
void walk_free(struct walk *walk);

/* Gives a word to the state and to all that it can reach. Each option that it sees is taken from
   `*allowance`, unless that is NULL, and it is false if the allowance runs out. Then, as after a
   failure, only finished states have words. */
bool walk_within(struct walk *walk, struct state state, uint64_t *allowance);

/* During `combine`: the state that is to get the word. */
struct state walk_current(const struct walk *walk);

static inline bool walk_has_word(const struct walk *walk, struct state state) {
  return state_map_get(&walk->entries, state) >= ENTRY_NIMBER;
}

/* The state must have a word. */
static inline uint64_t walk_get(const struct walk *walk, struct state state) {
  assert(walk_has_word(walk, state));
  return state_map_get(&walk->entries, state) - ENTRY_NIMBER;
}

/* The state must not be a leaf. */
static inline uint64_t walk_word(struct walk *walk, struct state state) {
  uint64_t entry = state_map_get(&walk->entries, state);
  if (entry >= ENTRY_NIMBER) return entry - ENTRY_NIMBER;
  walk_within(walk, state, NULL);
  return walk_get(walk, state);
}

#endif
