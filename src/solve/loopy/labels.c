/* An SCC is labelled level by level: all its zeros, then its ones, and so on. At level k a member
   is covered once it has an option of value k. A candidate, which has options of all lower values,
   gets k when each option is lower or covered. It watches the first option that is neither, and
   looks on only when that one is covered, so a level costs no more than the moves that it touches.

   Members get k in breadth-first order, and the round is their counter: a move up from k can always
   be answered by a move back to k that leaves the SCC or lowers the counter. */
#include "solve/loopy/labels.h"

#include "solve/loopy/graph.h"

#define NO_MEMBER UINT32_MAX
#define NO_LEVEL UINT32_MAX

enum { STORED_EXITS = 62 };

struct label {
  bool finite;
  uint32_t scc; /* named by one of its vertices */
  union {
    struct {
      int64_t nimber;
      uint32_t counter;
    };
    struct {
      size_t first_exit;
      uint32_t exit_count;
    };
  };
};

struct member {
  uint32_t level, counter; /* its finite value, or NO_LEVEL */
  uint32_t covered_at;     /* the last level at which it was covered */
  uint32_t watched_at,
      watcher; /* the last level at which it was watched, and by which member first */
  uint32_t passed, next_watcher; /* how many options it has passed, and who else watches the next */
};

struct labels {
  struct context *context;
  struct search *search;
  struct graph graph;
  VECTOR(struct label) of_vertex;
  VECTOR(int64_t) exits; /* of the infinite vertices, end to end */
  int64_t stored_exits[STORED_EXITS];

  const struct scc *scc; /* the one being labelled, which the fields below describe */
  uint32_t level;
  VECTOR(struct member) members;
  VECTOR(uint32_t) candidates, queue;
  VECTOR(struct departure) departures; /* to finite values */
};

static struct loopy_value value_of(const struct labels *labels, uint32_t vertex) {
  const struct label *label = &labels->of_vertex.items[vertex];
  if (label->finite) return (struct loopy_value){.finite = true, .nimber = label->nimber};
  if (!label->exit_count) return (struct loopy_value){0};
  return (struct loopy_value){.exits = labels->exits.items + label->first_exit,
                              .exit_count = label->exit_count};
}

static bool solve_leaf(void *data, uint32_t vertex, struct state state) {
  struct labels *labels = data;
  VECTOR_RESERVE(labels->context, labels->of_vertex, (size_t)vertex + 1);
  if (state_is_loopy(state)) return false;
  int64_t nimber = search_nimber(labels->search, state);
  labels->of_vertex.items[vertex] = (struct label){true, vertex, .nimber = nimber};
  return true;
}

static void prepare(struct labels *labels, const struct scc *scc) {
  labels->scc = scc;
  VECTOR_RESERVE(labels->context, labels->members, scc->size);
  VECTOR_RESERVE(labels->context, labels->candidates, scc->size);
  VECTOR_RESERVE(labels->context, labels->queue, scc->size);
  labels->candidates.count = scc->size;
  labels->departures.count = 0;
  for (uint32_t member = 0; member < scc->size; member++) {
    context_poll(labels->context);
    labels->members.items[member] =
        (struct member){.level = NO_LEVEL, .covered_at = NO_LEVEL, .watched_at = NO_LEVEL};
    labels->candidates.items[member] = member;
    struct neighbours exits = neighbours_of(&scc->exits, member);
    for (uint32_t i = 0; i < exits.count; i++) {
      const struct label *label = &labels->of_vertex.items[exits.items[i]];
      if (label->finite)
        VECTOR_PUSH(labels->context, labels->departures,
                    ((struct departure){label->nimber, member}));
    }
  }
  sort_departures(labels->context, labels->departures.items, labels->departures.count);
}

/* A finite exit above the level has a move to it by its very value; an infinite one may not. */
static bool exits_can_be_answered(const struct labels *labels, uint32_t member) {
  struct neighbours exits = neighbours_of(&labels->scc->exits, member);
  for (uint32_t i = 0; i < exits.count; i++) {
    struct loopy_value option = value_of(labels, exits.items[i]);
    if (!option.finite && !loopy_value_has_exit(option, labels->level)) return false;
  }
  return true;
}

static void watch(struct labels *labels, uint32_t member, struct member *option) {
  bool watched = option->watched_at == labels->level;
  labels->members.items[member].next_watcher = watched ? option->watcher : NO_MEMBER;
  option->watched_at = labels->level;
  option->watcher = member;
}

/* Moves a candidate on to the next option that holds it up, or else gives it the level. */
static void advance(struct labels *labels, uint32_t member, uint32_t counter) {
  struct member *candidate = &labels->members.items[member];
  if (candidate->covered_at == labels->level) return;
  struct neighbours options = neighbours_of(&labels->scc->successors, member);
  for (; candidate->passed < options.count; candidate->passed++) {
    struct member *option = &labels->members.items[options.items[candidate->passed]];
    if (option->level < labels->level || option->covered_at == labels->level) continue;
    watch(labels, member, option);
    return;
  }
  if (!exits_can_be_answered(labels, member)) return;
  candidate->level = labels->level;
  candidate->counter = counter;
  labels->queue.items[labels->queue.count++] = member;
}

static void cover(struct labels *labels, uint32_t member, uint32_t counter) {
  struct member *covered = &labels->members.items[member];
  if (covered->covered_at == labels->level) return;
  covered->covered_at = labels->level;
  uint32_t watcher = covered->watched_at == labels->level ? covered->watcher : NO_MEMBER;
  while (watcher != NO_MEMBER) {
    uint32_t next = labels->members.items[watcher].next_watcher;
    advance(labels, watcher, counter);
    watcher = next;
  }
}

/* Members are met in no order, and a large SCC would wait for each one. */
static void prefetch_neighbours(const struct labels *labels, const struct adjacency *adjacency,
                                const uint32_t *line, size_t count) {
  enum { NEAR = 8, FAR = 16, MOST_NEIGHBOURS = 4 };
  if (count > FAR) __builtin_prefetch(&adjacency->starts.items[line[FAR]]);
  if (count <= NEAR) return;
  struct neighbours soon = neighbours_of(adjacency, line[NEAR]);
  for (uint32_t i = 0; i < soon.count && i < MOST_NEIGHBOURS; i++)
    __builtin_prefetch(&labels->members.items[soon.items[i]]);
}

static void label_level(struct labels *labels) {
  const struct scc *scc = labels->scc;
  labels->queue.count = 0;
  for (size_t i = 0; i < labels->candidates.count; i++) {
    context_poll(labels->context);
    prefetch_neighbours(labels, &scc->successors, labels->candidates.items + i,
                        labels->candidates.count - i);
    labels->members.items[labels->candidates.items[i]].passed = 0;
    advance(labels, labels->candidates.items[i], 0);
  }
  for (size_t done = 0; done < labels->queue.count; done++) {
    context_poll(labels->context);
    prefetch_neighbours(labels, &scc->predecessors, labels->queue.items + done,
                        labels->queue.count - done);
    uint32_t member = labels->queue.items[done];
    struct neighbours from = neighbours_of(&scc->predecessors, member);
    for (uint32_t i = 0; i < from.count; i++)
      cover(labels, from.items[i], labels->members.items[member].counter + 1);
  }
}

/* A candidate that is neither labelled nor covered is infinite. */
static void keep_covered_candidates(struct labels *labels) {
  size_t kept = 0;
  for (size_t i = 0; i < labels->candidates.count; i++) {
    context_poll(labels->context);
    uint32_t member = labels->candidates.items[i];
    if (labels->members.items[member].covered_at == labels->level)
      labels->candidates.items[kept++] = member;
  }
  labels->candidates.count = kept;
}

static void record_exits(struct labels *labels, uint32_t member, struct label *label) {
  size_t first = labels->exits.count;
  struct neighbours inner = neighbours_of(&labels->scc->successors, member);
  struct neighbours outer = neighbours_of(&labels->scc->exits, member);
  for (uint32_t i = 0; i < inner.count; i++) {
    uint32_t level = labels->members.items[inner.items[i]].level;
    if (level != NO_LEVEL) VECTOR_PUSH(labels->context, labels->exits, level);
  }
  for (uint32_t i = 0; i < outer.count; i++) {
    const struct label *option = &labels->of_vertex.items[outer.items[i]];
    if (option->finite) VECTOR_PUSH(labels->context, labels->exits, option->nimber);
  }
  size_t count = labels->exits.count - first;
  if (count) count = sort_exits(labels->exits.items + first, count);
  labels->exits.count = first + count;
  label->first_exit = first;
  label->exit_count = (uint32_t)count;
}

static void record(struct labels *labels, uint32_t member) {
  const struct member *found = &labels->members.items[member];
  struct label *label = &labels->of_vertex.items[labels->scc->vertices[member]];
  *label = (struct label){found->level != NO_LEVEL, labels->scc->vertices[0],
                          .nimber = found->level, .counter = found->counter};
  if (!label->finite) record_exits(labels, member, label);
}

static void solve_scc(void *data, const struct scc *scc) {
  struct labels *labels = data;
  prepare(labels, scc);
  const struct departure *departures = labels->departures.items;
  size_t next = 0;
  for (labels->level = 0; labels->candidates.count; labels->level++) {
    for (; next < labels->departures.count && departures[next].number == labels->level; next++) {
      context_poll(labels->context);
      cover(labels, departures[next].member, 0);
    }
    label_level(labels);
    keep_covered_candidates(labels);
  }
  for (uint32_t member = 0; member < scc->size; member++) {
    context_poll(labels->context);
    record(labels, member);
  }
}

struct labels *labels_new(struct context *context, struct search *search, bool reduces) {
  static const struct graph_solver solver = {NULL, solve_leaf, solve_scc};
  struct labels *labels = memory_allocate(context, 1, sizeof *labels);
  labels->context = context;
  labels->search = search;
  graph_init(&labels->graph, context, &solver, labels);
  labels->graph.reduces = reduces;
  return labels;
}

void labels_free(struct labels *labels) {
  if (!labels) return;
  graph_free(&labels->graph);
  VECTOR_FREE(labels->context, labels->of_vertex);
  VECTOR_FREE(labels->context, labels->exits);
  VECTOR_FREE(labels->context, labels->members);
  VECTOR_FREE(labels->context, labels->candidates);
  VECTOR_FREE(labels->context, labels->queue);
  VECTOR_FREE(labels->context, labels->departures);
  memory_free(labels->context, labels);
}

/* As a fact, a finite value is twice its nimber. An infinite one is odd, with a bit above that for
   each exit; one with a larger exit is not stored. */
static void store_value(struct labels *labels, struct state state, struct loopy_value found) {
  uint64_t word = found.finite ? (uint64_t)found.nimber << 1 : 1;
  for (size_t i = 0; i < found.exit_count; i++) {
    if (found.exits[i] >= STORED_EXITS) return;
    word |= UINT64_C(2) << found.exits[i];
  }
  if (word <= INT64_MAX) store_put(labels->context, state, (struct fact){FACT_LOOPY_VALUE, word});
}

static struct loopy_value stored_value(struct labels *labels, uint64_t word) {
  if (word % 2 == 0) return (struct loopy_value){.finite = true, .nimber = (int64_t)(word >> 1)};
  size_t count = 0;
  for (word >>= 1; word; word &= word - 1) labels->stored_exits[count++] = __builtin_ctzll(word);
  return (struct loopy_value){.exits = labels->stored_exits, .exit_count = count};
}

struct loopy_value labels_value(struct labels *labels, struct state state) {
  if (!state_is_loopy(state))
    return (struct loopy_value){.finite = true, .nimber = search_nimber(labels->search, state)};
  uint64_t word;
  if (store_find(state, FACT_LOOPY_VALUE, &word)) return stored_value(labels, word);
  struct loopy_value found = value_of(labels, graph_solve(&labels->graph, state));
  store_value(labels, state, found);
  return found;
}

/* Play leaves SCCs only finitely often. While it stays, each round lowers the sum of the values,
   or keeps that and lowers the sum of the counters. An infinite part holds all the winning moves,
   so any origin serves for it. */
struct loopy_rank labels_rank(struct labels *labels, struct state from, struct state to) {
  if (!state_is_loopy(to)) return (struct loopy_rank){0};
  uint32_t from_vertex = graph_solve(&labels->graph, from);
  uint32_t to_vertex = graph_solve(&labels->graph, to);
  const struct label *before = &labels->of_vertex.items[from_vertex];
  const struct label *after = &labels->of_vertex.items[to_vertex];
  if (before->scc != after->scc) return (struct loopy_rank){0};
  if (!before->finite) return (struct loopy_rank){true, after->nimber, after->counter};
  return (struct loopy_rank){true, after->nimber - before->nimber,
                             (int64_t)after->counter - before->counter};
}

uint64_t labels_state_count(const struct labels *labels) { return labels->graph.states.count; }
