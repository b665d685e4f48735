/* Tarjan's strongly connected components over the references between entries. The search's stacks
   are links in the entries, so a chain of definitions may be of any length. */
#include "lang/module.h"

#include <assert.h>

struct ordering {
  bool through_games;
  void (*visit)(void *data, struct entry *group);
  void *data;
  size_t reached;
  struct entry *open; /* the latest, linked by `next_in_group` */
};

static bool takes_part(const struct ordering *ordering, const struct entry *entry) {
  return entry && !entry->checked &&
         (ordering->through_games || entry->definition.kind != DEFINITION_GAME);
}

static struct entry *reach(struct ordering *ordering, struct entry *entry, struct entry *caller) {
  size_t number = ++ordering->reached;
  entry->visit = (struct visit){number, number, true, entry->references, caller};
  entry->next_in_group = ordering->open;
  ordering->open = entry;
  return entry;
}

static void lower(struct entry *entry, size_t low) {
  if (low < entry->visit.low) entry->visit.low = low;
}

/* The members of a finished group share the number of its root as their `low`. */
static void close_group(struct ordering *ordering, struct entry *root) {
  assert(root->visit.open && root->visit.low == root->visit.number);
  struct entry *group = ordering->open;
  ordering->open = root->next_in_group;
  root->next_in_group = NULL;
  for (struct entry *member = group; member; member = member->next_in_group) {
    member->visit.open = false;
    member->visit.low = root->visit.number;
  }
  ordering->visit(ordering->data, group);
}

/* Follows one reference or backs up, and gives the entry to go on from. */
static struct entry *step(struct ordering *ordering, struct entry *entry) {
  const struct reference *reference = entry->visit.unfollowed;
  if (!reference) {
    if (entry->visit.low == entry->visit.number)
      close_group(ordering, entry);
    else
      lower(entry->visit.caller, entry->visit.low);
    return entry->visit.caller;
  }
  entry->visit.unfollowed = reference->next;
  struct entry *target = reference->target;
  if (!takes_part(ordering, target)) return entry;
  if (!target->visit.number) return reach(ordering, target, entry);
  if (target->visit.open) lower(entry, target->visit.number);
  return entry;
}

void visit_groups(const struct module *module, bool through_games,
                  void (*visit)(void *data, struct entry *group), void *data) {
  struct ordering ordering = {through_games, visit, data, 0, NULL};
  for (size_t i = 0; i < module->count; i++) module->entries[i]->visit = (struct visit){0};
  for (size_t i = 0; i < module->count; i++) {
    struct entry *entry = module->entries[i];
    if (!takes_part(&ordering, entry) || entry->visit.number) continue;
    for (entry = reach(&ordering, entry, NULL); entry;) entry = step(&ordering, entry);
  }
}

bool reference_is_in_group(const struct reference *reference, const struct entry *group) {
  const struct entry *target = reference->target;
  return target && !target->checked && target->visit.low == group->visit.low;
}
