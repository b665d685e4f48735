/* Every option of a sum is looked up before any is searched, and only those that are searched enter
   the table. Options of normal nimber 0 go first, since most misère losses are normal ones too. */
#include "solve/misere/outcome_search.h"

#include "base/optimisation.h"
#include "base/order.h"

#include <assert.h>
#include <stdlib.h>

struct outcome_frame {
  form game;
  size_t first_move; /* those from here on are still to be searched, the last one next */
};

struct outcome_move {
  uint32_t atom; /* its index in the sum */
  form option;
  bool balanced;
  uint64_t height;
};

void outcome_search_init(struct outcome_search *search, struct forms *forms,
                         struct quotient *quotient) {
  *search = (struct outcome_search){.forms = forms, .quotient = quotient};
  lines_init(&search->lines, forms);
}

void outcome_search_free(struct outcome_search *search) {
  lines_free(&search->lines);
  VECTOR_FREE(search->forms->context, search->frames);
  VECTOR_FREE(search->forms->context, search->moves);
}

/* A game's misère nimber is at most its height plus one. A larger heap beside it can be cut down
   to that nimber, which wins. */
static bool draft_has_winning_heap(const struct forms *forms, uint64_t height) {
  for (size_t i = 1; i < forms->draft.count && height < UINT64_MAX; i++) {
    const struct form_facts *atom = form_facts(forms, forms->draft.items[i]);
    if (atom->kind == FORM_HEAP && atom->height > height - atom->height + 1) return true;
  }
  return false;
}

/* The draft's facts, with a verdict if one can be had without a search. */
static struct form_facts look_up_draft(const struct outcome_search *search) {
  const struct forms *forms = search->forms;
  struct form_facts facts = draft_facts(forms);
  struct form_list atoms = {forms->draft.items + 1, forms->draft.count - 1};
  if (facts.profile.misere != MISERE_UNKNOWN) {
    facts.verdict = facts.profile.misere ? VERDICT_WON : VERDICT_LOST;
  } else if (draft_has_winning_heap(forms, facts.height)) {
    facts.verdict = VERDICT_WON;
  } else {
    facts.verdict = quotient_look_up(search->quotient, atoms);
    form game = facts.verdict == VERDICT_NONE ? draft_find(forms) : NO_FORM;
    if (game != NO_FORM) facts.verdict = form_facts(forms, game)->verdict;
  }
  return facts;
}

static int compare_moves(const void *left, const void *right) {
  const struct outcome_move *a = left;
  const struct outcome_move *b = right;
  if (a->balanced != b->balanced) return a->balanced ? 1 : -1;
  return THREE_WAY(b->height, a->height);
}

/* Pushes the moves in one atom that need a search. True as soon as one is known to win. */
static bool push_moves(struct outcome_search *search, form game, size_t index) {
  struct forms *forms = search->forms;
  form atom = form_atom(forms, game, index);
  size_t count = atom_option_count(forms, atom);
  for (size_t i = 0; i < count; i++) {
    context_poll(forms->context);
    form option = atom_option(forms, atom, i);
    draft_move(forms, game, index, option);
    struct form_facts after = look_up_draft(search);
    if (after.verdict == VERDICT_LOST) return true;
    struct outcome_move move = {(uint32_t)index, option, after.profile.normal == 0, after.height};
    if (after.verdict == VERDICT_NONE) VECTOR_PUSH(forms->context, search->moves, move);
  }
  return false;
}

static void leave(struct outcome_search *search, bool won) {
  struct outcome_frame frame = search->frames.items[--search->frames.count];
  form_facts(search->forms, frame.game)->verdict = won ? VERDICT_WON : VERDICT_LOST;
  search->moves.count = frame.first_move;
  search->sum_count++;
}

/* The game has a move, as one with none is tame. */
static void enter(struct outcome_search *search, form game) {
  struct forms *forms = search->forms;
  assert(game != FORM_ZERO);
  size_t first = search->moves.count;
  VECTOR_PUSH(forms->context, search->frames, ((struct outcome_frame){game, first}));
  int64_t heap = form_largest_heap(forms, game);
  int64_t nimber;
  if (heap >= LARGE_HEAP &&
      lines_find_nimber(&search->lines, form_without_largest_heap(forms, game), &nimber)) {
    leave(search, nimber != heap);
    return;
  }
  for (size_t index = 0; index < form_atom_count(forms, game); index++) {
    if (form_atom_repeats(forms, game, index) || !push_moves(search, game, index)) continue;
    leave(search, true);
    return;
  }
  size_t count = search->moves.count - first;
  if (count > 1 && optimisation_fires(forms->context, OPTIMISATION_MOVE_ORDER))
    qsort(search->moves.items + first, count, sizeof *search->moves.items, compare_moves);
}

static void step(struct outcome_search *search) {
  struct outcome_frame frame = search->frames.items[search->frames.count - 1];
  if (search->moves.count == frame.first_move) {
    leave(search, false);
    return;
  }
  struct outcome_move move = search->moves.items[search->moves.count - 1];
  draft_move(search->forms, frame.game, move.atom, move.option);
  form after = draft_keep(search->forms);
  switch (form_facts(search->forms, after)->verdict) {
  case VERDICT_NONE: enter(search, after); break;
  case VERDICT_LOST: leave(search, true); break;
  case VERDICT_WON: search->moves.count--; break;
  }
}

static bool wins_with_heap(struct outcome_search *search, form game, int64_t size) {
  struct forms *forms = search->forms;
  draft_start(forms);
  draft_add(forms, game);
  draft_add(forms, forms_heap(forms, size));
  draft_close(forms);
  struct form_facts facts = look_up_draft(search);
  if (facts.verdict != VERDICT_NONE) return facts.verdict == VERDICT_WON;
  form root = draft_keep(forms);
  search->frames.count = search->moves.count = 0;
  enter(search, root);
  while (search->frames.count) {
    context_poll(forms->context);
    enum verdict verdict = quotient_decide(search->quotient, root);
    if (verdict != VERDICT_NONE) return verdict == VERDICT_WON;
    step(search);
  }
  return form_facts(forms, root)->verdict == VERDICT_WON;
}

bool outcome_search_wins(struct outcome_search *search, form game) {
  return wins_with_heap(search, game, 0);
}

int64_t outcome_search_nimber(struct outcome_search *search, form game) {
  struct profile profile = form_facts(search->forms, game)->profile;
  if (profile.misere != MISERE_UNKNOWN) return profile.misere;
  int64_t size = 0;
  if (lines_find_nimber(&search->lines, game, &size)) return size;
  if (!wins_with_heap(search, game, profile.normal)) return profile.normal;
  while (wins_with_heap(search, game, size)) size++;
  return size;
}
