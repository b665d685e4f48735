#include "native/runtime/support.h"

#include <setjmp.h>

void native_bail(const struct native_host *host) {
  if (host->escape) longjmp(*(jmp_buf *)host->escape, 1);
  fail(host->runtime->context, NOWHERE, "native code has left this to the evaluator");
}

void native_poll(const struct native_host *host, uint64_t turns, uint64_t most_turns) {
  struct context *context = host->runtime->context;
  if (!host->escape)
    context_poll(context);
  else if (atomic_load(&context->requests) & (REQUEST_INTERRUPT | REQUEST_TIMEOUT))
    native_bail(host);
  if (turns > most_turns || (host->deadline > 0 && clock_seconds() > host->deadline))
    native_bail(host);
}

unsigned native_solve_neighbour(const struct native_link *link, uint64_t key, struct line *line) {
  const uint16_t *cell = table_cell(&link->ruleset->values, key);
  unsigned hashed = cell ? ENTRY_UNKNOWN : cell_map_get(&link->ruleset->values.hashed, key);
  if (hashed != ENTRY_UNKNOWN) return hashed;
  if (!*link->fused || (line && line->is_for_neighbour)) return ENTRY_UNKNOWN;
  if (!cell) {
    if (line) line->outside = (struct state){link->ruleset, key};
    return ENTRY_UNKNOWN;
  }
  (*link->fused)(link->ruleset, link->arguments, key,
                 &(struct line){.key = key, .last = key, .is_for_neighbour = true});
  return *cell;
}

bool native_add_parts(struct native_host *host, const struct ruleset *from, value position,
                      struct options *options) {
  struct context *context = host->runtime->context;
  const struct list *parts = as_list(position);
  for (int64_t i = 0; i < parts->length; i++) {
    struct state part;
    option_suspend(context, options);
    bool found = host->find_state(host, as_component(parts->items[i]), &part);
    option_resume(options);
    if (!found) return false;
    if (part.ruleset && part.ruleset->loopy && !from->loopy) native_bail(host);
    options_add_part(context, options, part);
  }
  return true;
}
