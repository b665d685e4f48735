/* Proves that a game of one varying number is a one-heap game, in the sense of solve/heap. */
#ifndef GAMEC_FAMILY_HEAP_HEAP_MODEL_H
#define GAMEC_FAMILY_HEAP_HEAP_MODEL_H

#include "family/space.h"
#include "solve/heap/heap.h"

/* No heap from here on is special. */
#define SPECIAL_HEAP_LIMIT ((wide)1 << 22)

/* The moves of every heap from `threshold` to `ceiling`. Empty when zeroed. */
struct heap_model {
  uint64_t threshold;
  wide ceiling;
  int64_t padding;                /* the model's heaps are this much larger than the space's */
  VECTOR(struct heap_take) takes; /* ascending and apart, for each least rest */
  uint64_t least_take;            /* HEAP_ENDLESS if there is none */
  VECTOR(struct heap_split) splits;
  VECTOR(uint64_t) nimbers;
};

/* A table is wasteful if play reaches under one heap in this many. */
enum { SPARSE_SHARE = 64 };

/* Whether every move takes so much that a search may do better than a table of all the heaps. */
static inline bool heap_model_takes_much(const struct heap_model *model) {
  return model->takes.count && !model->splits.count && model->least_take >= SPARSE_SHARE;
}

/* Every heap from `least` to `most` has a move that leaves a heap `stride` smaller. */
struct descent_chain {
  struct interval heaps;
  wide stride; /* 0 if no such thing is known */
};

/* What a proof learns, whether or not it holds. */
struct heap_findings {
  struct obstacle obstacle;
  bool wants_horizon, evaluation_failed;
  bool rises; /* some move makes the heap larger */
  struct descent_chain chain;
};

/* A proof for all heaps, or failing that for those below some very large one. */
bool heap_model_prove(const struct space *space, struct effort effort, struct heap_model *model,
                      struct heap_findings *findings);

/* A proof for the heaps up to the horizon, in which every move is a take with one least rest. */
bool heap_model_prove_growing(const struct space *space, wide horizon, struct effort effort,
                              struct heap_model *model, struct heap_findings *findings);

void heap_model_free(struct context *context, struct heap_model *model);

#endif
