#include "lang/catalogue.h"

#include "base/order.h"
#include "lang/scope.h"

#include <stdlib.h>
#include <string.h>

#define NO_PLACE SIZE_MAX

/* A place is an index into `entries`. An entry that is renewed keeps its place and its names. */
struct mention {
  size_t place;
  struct mention *next;
};

struct card {
  size_t place; /* of the name's definition */
  struct mention *mentions;
  size_t selection; /* the last that reached it */
  struct card *next_reached;
};

void catalogue_free(struct catalogue *catalogue) {
  struct context *context = catalogue->arena.context;
  VECTOR_FREE(context, catalogue->entries);
  VECTOR_FREE(context, catalogue->cards);
  interner_free(context, &catalogue->names);
  arena_free(&catalogue->arena);
}

static struct card *find_card(const struct catalogue *catalogue, const char *name) {
  size_t number = interner_find(&catalogue->names, name, strlen(name));
  return number == INTERNER_ABSENT ? NULL : &catalogue->cards.items[number];
}

/* Valid until the next is made. */
static struct card *make_card(struct catalogue *catalogue, const char *name) {
  struct context *context = catalogue->arena.context;
  VECTOR_RESERVE(context, catalogue->cards, catalogue->cards.count + 1);
  size_t number = interner_add(context, &catalogue->names, name, strlen(name));
  if (number == catalogue->cards.count)
    catalogue->cards.items[catalogue->cards.count++] = (struct card){.place = NO_PLACE};
  return &catalogue->cards.items[number];
}

struct entry *catalogue_find(const struct catalogue *catalogue, const char *name) {
  const struct card *card = find_card(catalogue, name);
  return card && card->place != NO_PLACE ? catalogue->entries.items[card->place] : NULL;
}

/* Each name may come with the whole of a pattern. */
static void empty_module(struct module *module, size_t names, struct arena *tables) {
  module->entries = arena_allocate(tables, 2 * names + 1, sizeof *module->entries);
  module->count = 0;
}

static void append_entry(struct module *module, struct entry *entry) {
  if (entry->whole && (!module->count || module->entries[module->count - 1]->whole != entry->whole))
    module->entries[module->count++] = entry->whole;
  module->entries[module->count++] = entry;
}

void catalogue_select_all(const struct catalogue *catalogue, struct module *module,
                          struct arena *tables) {
  empty_module(module, catalogue->entries.count, tables);
  for (size_t at = 0; at < catalogue->entries.count; at++)
    if (catalogue->entries.items[at]) append_entry(module, catalogue->entries.items[at]);
  module->catalogue = NULL;
  module_index(module, tables);
}

static void index_mentions(struct catalogue *catalogue, size_t place) {
  const struct entry *entry = catalogue->entries.items[place];
  if (!entry) return;
  for (const struct reference *reference = (entry->whole ? entry->whole : entry)->references;
       reference; reference = reference->next) {
    struct card *card = make_card(catalogue, reference->name->text);
    struct mention mention = {place, card->mentions};
    if (!card->mentions || card->mentions->place != place)
      card->mentions = arena_copy(&catalogue->arena, &mention, 1, sizeof mention);
  }
}

struct selection {
  struct catalogue *catalogue;
  struct card *first, **end; /* those reached, in turn */
  size_t count;
};

static void reach(struct selection *selection, const char *name) {
  struct card *card = find_card(selection->catalogue, name);
  if (!card || card->selection == selection->catalogue->selections) return;
  card->selection = selection->catalogue->selections;
  card->next_reached = NULL;
  *selection->end = card;
  selection->end = &card->next_reached;
  selection->count++;
}

static void reach_defined(void *selection, const struct node *name) {
  reach(selection, name->text);
}

/* Entries that have gone are taken off the card as they are met. */
static void reach_users(struct selection *selection, struct card *card) {
  for (struct mention **link = &card->mentions; *link;) {
    const struct entry *user = selection->catalogue->entries.items[(*link)->place];
    if (user) {
      reach(selection, entry_name(user));
      link = &(*link)->next;
    } else {
      *link = (*link)->next;
    }
  }
}

static int compare_places(const void *left, const void *right) {
  return THREE_WAY(*(const size_t *)left, *(const size_t *)right);
}

void catalogue_select(struct catalogue *catalogue, const struct statement *statements,
                      struct module *module, struct arena *tables) {
  /* Not sooner, since a file that is only run needs no index. */
  for (; catalogue->indexed < catalogue->entries.count; catalogue->indexed++)
    index_mentions(catalogue, catalogue->indexed);
  struct selection selection = {catalogue, .end = &selection.first};
  catalogue->selections++;
  for (const struct statement *statement = statements; statement; statement = statement->next) {
    if (statement->kind == STATEMENT_LET)
      pattern_visit_names(statement->name, reach_defined, &selection);
    else if (statement->kind == STATEMENT_DEF || statement->kind == STATEMENT_GAME)
      reach(&selection, statement->name->text);
  }
  for (struct card *card = selection.first; card; card = card->next_reached)
    reach_users(&selection, card);
  size_t *places = arena_allocate(tables, selection.count + 1, sizeof *places), count = 0;
  for (const struct card *card = selection.first; card; card = card->next_reached)
    if (card->place != NO_PLACE) places[count++] = card->place;
  qsort(places, count, sizeof *places, compare_places);
  empty_module(module, count, tables);
  for (size_t at = 0; at < count; at++) append_entry(module, catalogue->entries.items[places[at]]);
  module->catalogue = catalogue;
  module_index(module, tables);
}

void catalogue_update(struct catalogue *catalogue, const struct module *before,
                      const struct module *after) {
  for (size_t at = 0; at < after->named_count; at++)
    make_card(catalogue, entry_name(after->by_name[at]));
  VECTOR_RESERVE(catalogue->arena.context, catalogue->entries,
                 catalogue->entries.count + after->named_count);
  /* Nothing below can fail. */
  for (size_t at = 0; at < before->named_count; at++) {
    const struct entry *old = before->by_name[at];
    struct entry *heir = module_find(after, entry_name(old));
    struct card *card = find_card(catalogue, entry_name(old));
    bool stays = heir && heir->statement == old->statement;
    catalogue->entries.items[card->place] = stays ? heir : NULL;
    if (!stays) card->place = NO_PLACE;
  }
  for (size_t at = 0; at < after->count; at++) {
    struct entry *entry = after->entries[at];
    struct card *card = entry->anonymous ? NULL : find_card(catalogue, entry_name(entry));
    if (!card || card->place != NO_PLACE) continue;
    card->place = catalogue->entries.count;
    catalogue->entries.items[catalogue->entries.count++] = entry;
  }
}
