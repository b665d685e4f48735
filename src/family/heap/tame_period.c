#include "family/heap/tame_period.h"

#include "family/heap/heap_method.h"
#include "family/heap/heap_plan.h"
#include "value/keys/key.h"

#include <inttypes.h>

/* Smaller heaps are simply searched, and a scan gives up at MOST_SCANNED moves. */
enum { LEAST_HEAP = 1 << 16, MOST_SCANNED = 1 << 26 };

/* No search can keep this many states. */
#define HOPELESS_STATES ((wide)1 << 32)

/* Brent's search for a cycle: the window at `next` is compared with the one at `anchor`. */
struct heap_scan {
  const struct heap_plan *plan;
  uint64_t start, anchor, next;
  uint64_t period; /* from `anchor` on, or 0 until it is found */
  bool wild;
};

struct large_heap {
  struct heap_plan *plan;
  uint64_t size;
  uint64_t window;  /* the largest take */
  uint64_t regular; /* every heap from here on is a state, and may be left by any take */
};

static bool find_large_heap(struct state state, struct large_heap *heap) {
  struct heap_plan *plan = method_on(as_instance(state.ruleset), &heap_method);
  if (!plan || plan->standing != HEAP_PROVED) return false;
  const struct heap_model *model = &plan->model;
  wide size = heap_plan_heap_of(plan, state.key);
  if (size < LEAST_HEAP || model->splits.count || !heap_plan_reach(plan, size)) return false;
  *heap = (struct large_heap){plan, (uint64_t)size, 1, model->threshold + (uint64_t)model->padding};
  for (size_t i = 0; i < model->takes.count; i++) {
    struct heap_take take = model->takes.items[i];
    if (take.most > heap->window) heap->window = take.most;
    if (take.least_rest > heap->regular) heap->regular = take.least_rest;
  }
  return heap->window < LEAST_HEAP;
}

static struct profile profile_at(struct tame_heaps *heaps, const struct heap_plan *plan,
                                 uint64_t size) {
  struct instance *instance = plan->space.instance;
  value parameter = axis_parameter(plan->space.axes, size);
  return tameness_of_state(
      &heaps->tameness, (struct state){&instance->ruleset, key_pack(instance->codec, &parameter)});
}

static struct heap_scan *scan_of(struct tame_heaps *heaps, const struct large_heap *heap) {
  for (size_t i = heaps->scans.count; i-- > 0;)
    if (heaps->scans.items[i].plan == heap->plan) return &heaps->scans.items[i];
  struct heap_scan scan = {heap->plan, heap->regular, heap->regular, .next = heap->regular + 1};
  VECTOR_PUSH(heaps->context, heaps->scans, scan);
  return &heaps->scans.items[heaps->scans.count - 1];
}

/* A profile says whether the heap is tame, so a period of tame ones holds no wild one. */
static void scan_step(struct tame_heaps *heaps, struct heap_scan *scan, uint64_t window) {
  uint64_t matched = 0;
  for (; matched < window; matched++) {
    struct profile earlier = profile_at(heaps, scan->plan, scan->anchor + matched);
    struct profile later = profile_at(heaps, scan->plan, scan->next + matched);
    if (!earlier.tame || !later.tame) scan->wild = true;
    if (earlier.normal != later.normal || earlier.misere != later.misere) break;
  }
  if (matched == window)
    scan->period = scan->next - scan->anchor;
  else if (scan->next++ - scan->start > 2 * (scan->anchor - scan->start))
    scan->anchor = scan->next - 1;
}

static bool find_profile(struct heap_oracle *oracle, struct state state, struct profile *profile) {
  struct tame_heaps *heaps = (struct tame_heaps *)oracle;
  struct large_heap heap;
  if (!optimisation_is_on(heaps->context, OPTIMISATION_TAME_HEAPS) ||
      !find_large_heap(state, &heap))
    return false;
  struct heap_scan *scan = scan_of(heaps, &heap);
  uint64_t end = scan->start + MOST_SCANNED / heap.window;
  while (!scan->period && !scan->wild && scan->next < end && scan->next + heap.window < heap.size) {
    context_poll(heaps->context);
    scan_step(heaps, scan, heap.window);
  }
  if (!scan->period || scan->wild || heap.size < scan->anchor) return false;
  *profile =
      profile_at(heaps, scan->plan, scan->anchor + (heap.size - scan->anchor) % scan->period);
  return optimisation_fires(heaps->context, OPTIMISATION_TAME_HEAPS);
}

static void refuse_search(struct heap_oracle *oracle, struct state state) {
  struct context *context = ((struct tame_heaps *)oracle)->context;
  struct large_heap heap;
  if (!find_large_heap(state, &heap) || !heap.plan->model.takes.count) return;
  if (((wide)heap.size - heap.regular) / heap.window < HOPELESS_STATES) return;
  diagnostic_note(diagnose(context, STATUS_LIMIT, NOWHERE,
                           "heap %" PRIu64 " of '%s' is too large to search under misère play",
                           heap.size - (uint64_t)heap.plan->model.padding,
                           heap.plan->space.instance->game->header.name),
                  "its period serves only where it and every other part are proved tame");
  context_raise(context);
}

void tame_heaps_init(struct tame_heaps *heaps, struct context *context) {
  *heaps = (struct tame_heaps){{find_profile, refuse_search}, .context = context};
  tameness_init(&heaps->tameness, context, NULL);
}

void tame_heaps_free(struct tame_heaps *heaps) {
  tameness_free(&heaps->tameness);
  VECTOR_FREE(heaps->context, heaps->scans);
}
