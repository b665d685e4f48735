#include "solve/misere/forms.h"

#include "base/order.h"
#include "base/sort.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>

static void describe_form(struct ruleset *ruleset, uint64_t key, struct text *text) {
  (void)ruleset;
  text_format(text, "reduced form %" PRIu64, key);
}

static void expand_form(struct ruleset *ruleset, uint64_t key, struct options *options) {
  struct forms *forms = (struct forms *)((char *)ruleset - offsetof(struct forms, as_states));
  form_expand(forms, (form)key, options);
}

void forms_init(struct forms *forms, struct context *context) {
  *forms = (struct forms){context, .as_states = {.expand = expand_form, .describe = describe_form}};
}

void forms_free(struct forms *forms) {
  interner_free(forms->context, &forms->shapes);
  VECTOR_FREE(forms->context, forms->facts);
  VECTOR_FREE(forms->context, forms->draft);
}

static form intern(struct forms *forms, struct form_list shape, struct form_facts facts) {
  if (forms->facts.count >= NO_FORM)
    fail_limit(forms->context, NOWHERE, "misère play needs more than %u forms", NO_FORM);
  VECTOR_RESERVE(forms->context, forms->facts, forms->facts.count + 1);
  size_t number =
      interner_add(forms->context, &forms->shapes, shape.items, shape.count * sizeof(form));
  if (number == forms->facts.count) forms->facts.items[forms->facts.count++] = facts;
  return (form)number;
}

static form intern_heap(struct forms *forms, int64_t size) {
  form shape[] = {FORM_HEAP, (form)size, (form)(size >> 32)};
  form fresh = (form)forms->facts.count;
  struct form_facts facts = {heap_profile(size), (uint64_t)size, fresh, fresh, .kind = FORM_HEAP};
  return intern(forms, (struct form_list){shape, COUNT_OF(shape)}, facts);
}

static void add_small_heaps(struct forms *forms) {
  while (forms->facts.count < SMALL_HEAPS) intern_heap(forms, (int64_t)forms->facts.count);
}

form forms_heap(struct forms *forms, int64_t size) {
  add_small_heaps(forms);
  return size < SMALL_HEAPS ? (form)size : intern_heap(forms, size);
}

static uint64_t add_heights(uint64_t a, uint64_t b) {
  return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

form forms_tree(struct forms *forms, struct form_list shape, struct profile profile) {
  uint64_t tallest = 0;
  form canonical = (form)forms->facts.count;
  for (size_t i = 1; i < shape.count; i++) {
    uint64_t height = form_facts(forms, shape.items[i])->height;
    if (height > tallest) tallest = height;
    if (!form_is_canonical(forms, shape.items[i])) canonical = NO_FORM;
  }
  struct form_facts facts = {profile, add_heights(tallest, 1), canonical, NO_FORM,
                             .kind = FORM_TREE};
  return intern(forms, shape, facts);
}

struct form_list form_members(const struct forms *forms, form game) {
  size_t length;
  const form *shape = interner_get(&forms->shapes, game, &length);
  return (struct form_list){shape + 1, length / sizeof *shape - 1};
}

size_t form_atom_count(const struct forms *forms, form game) {
  return form_facts(forms, game)->kind == FORM_SUM ? form_members(forms, game).count : 1;
}

form form_atom(const struct forms *forms, form game, size_t index) {
  return form_facts(forms, game)->kind == FORM_SUM ? form_members(forms, game).items[index] : game;
}

size_t atom_option_count(const struct forms *forms, form atom) {
  const struct form_facts *facts = form_facts(forms, atom);
  if (facts->kind == FORM_TREE) return form_members(forms, atom).count;
  if (facts->profile.normal > WILD_HEAP_LIMIT)
    fail_limit(forms->context, NOWHERE,
               "this misère sum has a wild part and must be searched, but another part equals "
               "*%" PRId64 "; the search takes heaps up to %d",
               facts->profile.normal, WILD_HEAP_LIMIT);
  return (size_t)facts->profile.normal;
}

form atom_option(struct forms *forms, form atom, size_t index) {
  if (form_facts(forms, atom)->kind == FORM_HEAP) return forms_heap(forms, (int64_t)index);
  return form_members(forms, atom).items[index];
}

void draft_start(struct forms *forms) {
  add_small_heaps(forms);
  forms->draft.count = 0;
  VECTOR_PUSH(forms->context, forms->draft, FORM_SUM);
}

void draft_add(struct forms *forms, form game) {
  struct form_list atoms = {&game, 1};
  if (form_facts(forms, game)->kind == FORM_SUM) atoms = form_members(forms, game);
  for (size_t i = 0; i < atoms.count; i++)
    VECTOR_PUSH(forms->context, forms->draft, atoms.items[i]);
}

/* Makes every heap even, drops the empty ones, and gives what is left over to the least. */
static void gather_odd_counters(struct forms *forms) {
  form *atoms = forms->draft.items;
  size_t kept = 1;
  size_t least_at = 0;
  int64_t least = 0;
  bool odd = false;
  for (size_t i = 1; i < forms->draft.count; i++) {
    form atom = atoms[i];
    if (form_facts(forms, atom)->kind == FORM_HEAP) {
      int64_t size = form_facts(forms, atom)->profile.normal;
      odd ^= size & 1;
      size &= ~INT64_C(1);
      if (!size) continue;
      if (!least || size < least) least = size, least_at = kept;
      atom = forms_heap(forms, size);
    }
    atoms[kept++] = atom;
  }
  if (odd) atoms[least ? least_at : kept++] = forms_heap(forms, least + 1);
  forms->draft.count = kept;
}

static int compare_forms(const void *left, const void *right) {
  form a = *(const form *)left;
  form b = *(const form *)right;
  return THREE_WAY(a, b);
}

enum { MOST_TO_INSERT = 32 };

/* Drafts are short and nearly in order, as a rule. */
static void sort_keeping_repeats(form *items, size_t count) {
  if (count > MOST_TO_INSERT) {
    qsort(items, count, sizeof *items, compare_forms);
    return;
  }
  for (size_t i = 1; i < count; i++) {
    form item = items[i];
    size_t at = i;
    for (; at > 0 && items[at - 1] > item; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

void draft_close(struct forms *forms) {
  enum { STEPS_PER_DRAFT = 64, STEPS_PER_ATOM = 12 };
  forms->work += STEPS_PER_DRAFT + STEPS_PER_ATOM * forms->draft.count;
  gather_odd_counters(forms);
  form *atoms = forms->draft.items + 1;
  size_t count = forms->draft.count - 1;
  if (count > MOST_TO_INSERT)
    sort_polling(forms->context, atoms, count, sizeof *atoms, compare_forms);
  else
    sort_keeping_repeats(atoms, count);
}

void draft_move(struct forms *forms, form game, size_t index, form option) {
  draft_start(forms);
  draft_add(forms, game);
  forms->draft.items[index + 1] = FORM_ZERO;
  draft_add(forms, option);
  draft_close(forms);
}

struct form_facts draft_facts(const struct forms *forms) {
  struct profile_sum total = {0};
  uint64_t height = 0;
  for (size_t i = 1; i < forms->draft.count; i++) {
    const struct form_facts *atom = form_facts(forms, forms->draft.items[i]);
    profile_sum_count(&total, atom->profile, 1);
    height = add_heights(height, atom->height);
  }
  return (struct form_facts){profile_sum_total(&total), height, NO_FORM, NO_FORM, .kind = FORM_SUM};
}

form draft_find(const struct forms *forms) {
  size_t atom_count = forms->draft.count - 1;
  if (atom_count < 2) return atom_count ? forms->draft.items[1] : FORM_ZERO;
  size_t number =
      interner_find(&forms->shapes, forms->draft.items, forms->draft.count * sizeof(form));
  return number == INTERNER_ABSENT ? NO_FORM : (form)number;
}

form draft_keep(struct forms *forms) {
  form found = draft_find(forms);
  if (found != NO_FORM) return found;
  return intern(forms, (struct form_list){forms->draft.items, forms->draft.count},
                draft_facts(forms));
}

/* The atom's index, which is 0 if no atom is a heap. */
static size_t find_largest_heap(const struct forms *forms, form game, int64_t *size) {
  size_t found = 0;
  *size = 0;
  for (size_t index = 0; index < form_atom_count(forms, game); index++) {
    const struct form_facts *atom = form_facts(forms, form_atom(forms, game, index));
    if (atom->kind != FORM_HEAP || atom->profile.normal <= *size) continue;
    *size = atom->profile.normal;
    found = index;
  }
  return found;
}

int64_t form_largest_heap(const struct forms *forms, form game) {
  int64_t size;
  find_largest_heap(forms, game, &size);
  return size;
}

form form_without_largest_heap(struct forms *forms, form game) {
  int64_t size;
  size_t index = find_largest_heap(forms, game, &size);
  if (!size) return game;
  draft_move(forms, game, index, FORM_ZERO);
  return draft_keep(forms);
}

void form_expand(struct forms *forms, form game, struct options *options) {
  for (size_t index = 0; index < form_atom_count(forms, game); index++) {
    if (form_atom_repeats(forms, game, index)) continue;
    form atom = form_atom(forms, game, index);
    size_t count = atom_option_count(forms, atom);
    for (size_t i = 0; i < count; i++) {
      context_poll(forms->context);
      draft_move(forms, game, index, atom_option(forms, atom, i));
      options_add_part(forms->context, options, form_state(forms, draft_keep(forms)));
      options_close(forms->context, options);
    }
  }
}

size_t sort_forms(form *items, size_t count) {
  sort_keeping_repeats(items, count);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (!kept || items[i] != items[kept - 1]) items[kept++] = items[i];
  return kept;
}

bool form_list_has(struct form_list sorted, form game) {
  return sorted.count && bsearch(&game, sorted.items, sorted.count, sizeof game, compare_forms);
}
