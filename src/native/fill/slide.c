/* A descent visits each state twice: on the way down, and once its option is solved. Where it keeps
   taking the same step, the states further along that line are solved from the far end, in one
   visit each. Play may not reach them, so their errors are dropped. */
#include "native/fill/fill.h"

enum { LONGEST_SLIDE = 1 << 13, WORTHWHILE_SLIDE = 16 };

struct slide {
  struct native_link link;
  struct line line;
};

static void solve_line(void *data) {
  struct slide *slide = data;
  (*slide->link.fused)(slide->link.ruleset, slide->link.arguments, slide->line.key, &slide->line);
}

static bool is_unknown(const struct table *table, uint64_t key) {
  const uint16_t *cell = table_cell(table, key);
  return cell && *cell == ENTRY_UNKNOWN;
}

/* On the guess that no unknown cell lies beyond a known one. */
static uint64_t far_end(const struct table *table, uint64_t key, uint64_t step) {
  uint64_t leap = 1;
  for (; leap < LONGEST_SLIDE && is_unknown(table, key + leap * step); leap *= 2)
    key += leap * step;
  while (leap /= 2)
    if (is_unknown(table, key + leap * step)) key += leap * step;
  return key;
}

void native_slide(struct native_host *host, struct native_link link, const uint64_t *waiting,
                  uint64_t lacking) {
  struct descent *descent = &native_game_of(host, link.ruleset)->descent;
  uint64_t step = lacking - waiting[SLIDING_DEPTH - 1];
  for (unsigned depth = 1; depth < SLIDING_DEPTH; depth++)
    if (waiting[depth] - waiting[depth - 1] != step) return;
  if (++descent->chances_to_slide < descent->next_slide ||
      !optimisation_fires(host->runtime->context, OPTIMISATION_SLIDE))
    return;
  size_t count = link.ruleset->values.count;
  struct slide slide = {link,
                        {.key = far_end(&link.ruleset->values, lacking, step),
                         .last = lacking,
                         .unit = -step,
                         .is_nested = true}};
  bool has_paid = host->attempt(host, SPECULATIVE_STEPS, solve_line, &slide) &&
                  link.ruleset->values.count >= count + WORTHWHILE_SLIDE;
  descent->next_slide = has_paid ? 0 : 2 * descent->chances_to_slide;
  if (has_paid) descent->chances_to_slide = 0;
}
