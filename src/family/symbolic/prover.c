/* Paths are taken in depth-first order by replay: a trail lists the way taken at each fork, and the
   next path turns the other way at the last fork that has one left. */
#include "family/symbolic/prover.h"

#include "value/runtime.h"

enum { FORK_LIMIT = 256 };

struct trail {
  bool ways[FORK_LIMIT];
  size_t length, position;
};

struct survey {
  struct regions witnesses;
  size_t column_count;
};

static const char too_intricate[] = "its conditions are too intricate to follow";

void prover_init(struct prover *prover, struct machine *machine, size_t dimension,
                 struct effort effort) {
  struct runtime *runtime = machine_runtime(machine);
  *prover = (struct prover){.machine = machine,
                            .runtime = runtime,
                            .context = runtime->context,
                            .effort = effort,
                            .pinnable = dimension,
                            .column_count = dimension};
}

bool decide(struct prover *prover, struct form form) {
  struct interval bounds = region_bounds(&prover->region, form);
  if (bounds.least >= 0) return true;
  if (bounds.most < 0) return false;
  struct trail *trail = prover->trail;
  if (form.wild || trail->position == FORK_LIMIT) {
    prover->region.inexact = true;
    return false;
  }
  if (trail->position == trail->length) trail->ways[trail->length++] = true;
  bool holds = trail->ways[trail->position++];
  (holds ? region_require : region_forbid)(&prover->region, form);
  return holds;
}

static bool next_path(struct trail *trail) {
  while (trail->length && !trail->ways[trail->length - 1]) trail->length--;
  if (!trail->length) return false;
  trail->ways[trail->length - 1] = false;
  trail->position = 0;
  return true;
}

/* Whether a path that could not be followed is empty, or concerns only special states. */
static bool excuse(struct prover *prover) {
  if (prover->evaluation_failed) return false;
  if (region_is_empty(&prover->region)) return true;
  if (!prover->special_limit) return false;
  wide last = region_bounds(&prover->region, form_variable(0)).most;
  if (last >= prover->special_limit) return false;
  prover->special = wide_max(prover->special, last + 1);
  return true;
}

static bool follow_path(struct prover *prover, struct action action) {
  if (!prover->effort.paths) return give_up(prover, NOWHERE, "it has too many cases to go through");
  prover->effort.paths--;
  context_poll(prover->context);
  struct obstacle earlier = prover->obstacle;
  value *mark = runtime_mark(prover->runtime);
  bool followed = action.run(prover, action.data) &&
                  (!prover->region.inexact || give_up(prover, NOWHERE, too_intricate));
  runtime_release(prover->runtime, mark);
  if (!followed && !excuse(prover)) return false;
  prover->obstacle = earlier;
  return true;
}

bool explore(struct prover *prover, struct action action) {
  context_check_stack(prover->context);
  struct region start;
  region_copy(&start, &prover->region);
  struct trail *outer = prover->trail;
  struct trail trail;
  trail.length = trail.position = 0;
  prover->trail = &trail;
  bool followed;
  do {
    followed = follow_path(prover, action);
    region_copy(&prover->region, &start);
  } while (followed && next_path(&trail));
  prover->trail = outer;
  return followed;
}

bool decide_within(struct prover *prover, const struct regions *regions) {
  for (size_t i = 0; i < regions_count(regions); i++) {
    struct region region;
    regions_get(regions, i, &region);
    size_t met = 0;
    while (met < region.count && decide(prover, region.constraints[met])) met++;
    if (met == region.count) return true;
  }
  return false;
}

bool keep_region(struct prover *prover, struct regions *regions, const struct region *region) {
  if (region->inexact) return give_up(prover, NOWHERE, too_intricate);
  regions_push(regions, region);
  return true;
}

bool witness(struct prover *prover, void *unused) {
  (void)unused;
  struct survey *survey = prover->survey;
  struct region shadow;
  region_copy(&shadow, &prover->region);
  region_project(&shadow, columns_between(survey->column_count, prover->column_count));
  return keep_region(prover, &survey->witnesses, &shadow);
}

bool decide_exists(struct prover *prover, struct action search, bool *exists) {
  struct survey survey = {{.context = prover->context}, prover->column_count};
  struct survey *outer = prover->survey;
  struct cleanup cleanup;
  cleanup_push(prover->context, &cleanup, regions_free, &survey.witnesses);
  prover->survey = &survey;
  bool followed = explore(prover, search);
  prover->survey = outer;
  *exists = followed && decide_within(prover, &survey.witnesses);
  cleanup_finish(prover->context);
  return followed;
}

bool prover_attempt(struct prover *prover, struct span span, void (*body)(void *data), void *data) {
  if (machine_attempt(prover->machine, prover->effort.steps, body, data)) return true;
  /* A second try might get further, and a replay must not differ. So the proof ends here. */
  prover->evaluation_failed = true;
  prover->effort.paths = 0;
  return give_up(prover, span, "this fails, or takes too long to work out in advance");
}
