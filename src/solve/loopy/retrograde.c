#include "solve/loopy/retrograde.h"

static void expand(void *data, struct state state, struct options *options) {
  struct retrograde *retrograde = data;
  retrograde->game.expand(retrograde->game.data, state, options);
}

static bool solve_leaf(void *data, uint32_t vertex, struct state state) {
  struct retrograde *retrograde = data;
  VECTOR_RESERVE(retrograde->graph.context, retrograde->remoteness, (size_t)vertex + 1);
  int64_t *remoteness = &retrograde->remoteness.items[vertex];
  *remoteness = REMOTENESS_OF_DRAW;
  return retrograde->game.find(retrograde->game.data, state, remoteness);
}

static int64_t *remoteness_of(struct retrograde *retrograde, uint32_t member) {
  return &retrograde->remoteness.items[retrograde->graph.scc.vertices[member]];
}

static void decide(struct retrograde *retrograde, uint32_t member, int64_t remoteness) {
  *remoteness_of(retrograde, member) = remoteness;
  retrograde->open.items[member] = 0;
  retrograde->queue.items[retrograde->queue.count++] = member;
}

/* Tells a member the remoteness of one option. It hears of its options in ascending order. */
static void tell(struct retrograde *retrograde, uint32_t member, int64_t remoteness) {
  uint32_t *open = &retrograde->open.items[member];
  if (*open && (remoteness % 2 == 0 || --*open == 0)) decide(retrograde, member, remoteness + 1);
}

static void prepare(struct retrograde *retrograde, const struct scc *scc) {
  struct context *context = retrograde->graph.context;
  VECTOR_RESERVE(context, retrograde->open, scc->size);
  VECTOR_RESERVE(context, retrograde->queue, scc->size);
  retrograde->queue.count = retrograde->departures.count = 0;
  for (uint32_t member = 0; member < scc->size; member++) {
    context_poll(context);
    struct neighbours exits = neighbours_of(&scc->exits, member);
    retrograde->open.items[member] = exits.count + neighbours_of(&scc->successors, member).count;
    if (!retrograde->open.items[member]) decide(retrograde, member, 0);
    for (uint32_t i = 0; i < exits.count; i++) {
      struct departure departure = {retrograde->remoteness.items[exits.items[i]], member};
      if (departure.number != REMOTENESS_OF_DRAW)
        VECTOR_PUSH(context, retrograde->departures, departure);
    }
  }
  sort_departures(context, retrograde->departures.items, retrograde->departures.count);
}

/* Merges two ascending streams of news: from earlier SCCs, and from decided members. */
static void solve_scc(void *data, const struct scc *scc) {
  struct retrograde *retrograde = data;
  prepare(retrograde, scc);
  const struct departure *departures = retrograde->departures.items;
  size_t departed = 0;
  size_t told = 0;
  while (told < retrograde->queue.count || departed < retrograde->departures.count) {
    context_poll(retrograde->graph.context);
    int64_t next = INT64_MAX;
    if (told < retrograde->queue.count)
      next = *remoteness_of(retrograde, retrograde->queue.items[told]);
    if (departed < retrograde->departures.count && departures[departed].number < next) {
      tell(retrograde, departures[departed].member, departures[departed].number);
      departed++;
      continue;
    }
    struct neighbours from = neighbours_of(&scc->predecessors, retrograde->queue.items[told++]);
    for (uint32_t i = 0; i < from.count; i++) tell(retrograde, from.items[i], next);
  }
}

void retrograde_init(struct retrograde *retrograde, struct context *context,
                     struct retrograde_game game) {
  static const struct graph_solver solver = {expand, solve_leaf, solve_scc};
  *retrograde = (struct retrograde){.game = game};
  graph_init(&retrograde->graph, context, &solver, retrograde);
}

void retrograde_free(struct retrograde *retrograde) {
  struct context *context = retrograde->graph.context;
  graph_free(&retrograde->graph);
  VECTOR_FREE(context, retrograde->remoteness);
  VECTOR_FREE(context, retrograde->open);
  VECTOR_FREE(context, retrograde->queue);
  VECTOR_FREE(context, retrograde->departures);
}

int64_t retrograde_remoteness(struct retrograde *retrograde, struct state state) {
  uint32_t vertex = graph_solve(&retrograde->graph, state);
  return retrograde->remoteness.items[vertex];
}
