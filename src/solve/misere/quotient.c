#include "solve/misere/quotient.h"

#include "base/optimisation.h"

#include <assert.h>

/* The quotient may take one step for every SHARE that go into drafts. */
enum { SHARE = 3, FIRST_THRESHOLD = 100000, STEPS_PER_OPTION = 8 };

void quotient_init(struct quotient *quotient, struct forms *forms) {
  *quotient = (struct quotient){.forms = forms,
                                .verifier.context = forms->context,
                                .unsettled = true,
                                .threshold = FIRST_THRESHOLD,
                                .second_verifier.context = forms->context,
                                .recalibration.context = forms->context};
}

void quotient_free(struct quotient *quotient) {
  struct context *context = quotient->forms->context;
  monoid_free(context, &quotient->proved);
  monoid_free(context, &quotient->guesses[0]);
  monoid_free(context, &quotient->guesses[1]);
  verifier_free(&quotient->verifier);
  verifier_free(&quotient->second_verifier);
  recalibration_free(&quotient->recalibration);
  VECTOR_FREE(context, quotient->atom_list.atom_ends);
  VECTOR_FREE(context, quotient->atom_list.option_ends);
  VECTOR_FREE(context, quotient->atom_list.parts);
  VECTOR_FREE(context, quotient->atoms);
  VECTOR_FREE(context, quotient->fault.counts);
  VECTOR_FREE(context, quotient->reached);
  VECTOR_FREE(context, quotient->is_reached);
  VECTOR_FREE(context, quotient->terms);
}

static bool is_covered(const struct quotient *quotient, form atom) {
  return atom == FORM_ZERO || form_facts(quotient->forms, atom)->place;
}

/* False if one of the atoms is not covered. */
static bool find_product(const struct quotient *quotient, struct form_list atoms,
                         element *product) {
  if (quotient->unsettled) return false;
  *product = IDENTITY;
  for (size_t i = atoms.count; i-- > 0;) {
    if (atoms.items[i] == FORM_ZERO) continue;
    uint32_t place = form_facts(quotient->forms, atoms.items[i])->place;
    if (!place) return false;
    *product = monoid_row(&quotient->proved, quotient->proved.images.items[place - 1])[*product];
  }
  return true;
}

static bool find_element(const struct quotient *quotient, form game, element *product) {
  bool is_sum = form_facts(quotient->forms, game)->kind == FORM_SUM;
  return find_product(quotient,
                      is_sum ? form_members(quotient->forms, game) : (struct form_list){&game, 1},
                      product);
}

static enum verdict verdict_on(const struct quotient *quotient, element product) {
  assert(!quotient->unsettled && product < quotient->proved.order);
  if (!optimisation_fires(quotient->forms->context, OPTIMISATION_MISERE_QUOTIENT))
    return VERDICT_NONE;
  return quotient->proved.lost.items[product] ? VERDICT_LOST : VERDICT_WON;
}

enum verdict quotient_look_up(const struct quotient *quotient, struct form_list atoms) {
  element product;
  return find_product(quotient, atoms, &product) ? verdict_on(quotient, product) : VERDICT_NONE;
}

/* With no atom there is one sum, which is not lost. */
static void start_afresh(struct quotient *quotient) {
  struct monoid *proved = &quotient->proved;
  while (quotient->atoms.count)
    form_facts(quotient->forms, quotient->atoms.items[--quotient->atoms.count])->place = 0;
  quotient->hopeless = NO_FORM;
  monoid_resize(quotient->forms->context, proved, 1, 0);
  proved->products.items[0] = IDENTITY;
  proved->lost.items[0] = false;
  proved->earliest.items[0] = (struct growth){0};
  verify_all(&quotient->verifier, &quotient->atom_list, proved, &quotient->fault,
             &quotient->credit);
}

static void reach(struct quotient *quotient, form atom, bool covered_too) {
  if (atom == FORM_ZERO || quotient->is_reached.items[atom]) return;
  if (!covered_too && is_covered(quotient, atom)) return;
  VECTOR_PUSH(quotient->forms->context, quotient->reached, atom);
  quotient->is_reached.items[atom] = true;
}

/* Adds all that the atoms from `first` on can reach, and puts each after those of its options.
   False at a large heap: only the small ones and the trees are numbered in such an order. */
static bool reach_further(struct quotient *quotient, size_t first, bool covered_too) {
  struct forms *forms = quotient->forms;
  for (size_t done = first; done < quotient->reached.count; done++) {
    form atom = quotient->reached.items[done];
    if (form_largest_heap(forms, atom) >= SMALL_HEAPS) return false;
    size_t count = atom_option_count(forms, atom);
    if (!spend(forms->context, &quotient->credit, STEPS_PER_OPTION * count)) return false;
    for (size_t i = 0; i < count; i++) {
      form option = atom_option(forms, atom, i);
      for (size_t index = 0; index < form_atom_count(forms, option); index++)
        reach(quotient, form_atom(forms, option, index), covered_too);
    }
  }
  if (first < quotient->reached.count)
    sort_forms(quotient->reached.items + first, quotient->reached.count - first);
  return true;
}

/* Heaps that no tree reaches come last. They often make a quotient infinite, and that of the trees
   is of use to a search even then. */
static bool list_atoms(struct quotient *quotient, form game, form heap, bool covered_too) {
  struct forms *forms = quotient->forms;
  while (quotient->reached.count)
    quotient->is_reached.items[quotient->reached.items[--quotient->reached.count]] = false;
  while (quotient->is_reached.count <= game || quotient->is_reached.count < SMALL_HEAPS)
    VECTOR_PUSH(forms->context, quotient->is_reached, false);
  for (size_t index = 0; index < form_atom_count(forms, game); index++) {
    form atom = form_atom(forms, game, index);
    if (atom >= SMALL_HEAPS)
      reach(quotient, atom, covered_too);
    else if (atom > heap)
      heap = atom;
  }
  if (!reach_further(quotient, 0, covered_too)) return false;
  size_t first = quotient->reached.count;
  reach(quotient, heap, covered_too);
  return reach_further(quotient, first, covered_too);
}

/* Puts the atom after the proved ones, in place of any that was tried there. */
static void append_atom(struct quotient *quotient, form atom) {
  struct forms *forms = quotient->forms;
  struct atom_list *atom_list = &quotient->atom_list;
  atom_list->atom_ends.count = quotient->atoms.count;
  atom_list->option_ends.count = atom_list_first_option(atom_list, atom_list->atom_ends.count);
  atom_list->parts.count = atom_list_first_part(atom_list, atom_list->option_ends.count);
  for (size_t i = 0; i < atom_option_count(forms, atom); i++) {
    form option = atom_option(forms, atom, i);
    for (size_t index = 0; option != FORM_ZERO && index < form_atom_count(forms, option); index++)
      VECTOR_PUSH(forms->context, atom_list->parts,
                  form_facts(forms, form_atom(forms, option, index))->place - 1);
    VECTOR_PUSH(forms->context, atom_list->option_ends, (uint32_t)atom_list->parts.count);
  }
  VECTOR_PUSH(forms->context, atom_list->atom_ends, (uint32_t)atom_list->option_ends.count);
}

static void adopt(struct quotient *quotient, struct monoid *guess) {
  struct monoid monoid = quotient->proved;
  struct verifier verifier = quotient->verifier;
  quotient->proved = *guess;
  quotient->verifier = quotient->second_verifier;
  *guess = monoid;
  quotient->second_verifier = verifier;
}

/* No element will do for the new atom, so guesses are verified and recalibrated in turn. */
static bool enlarge(struct quotient *quotient, element image) {
  struct monoid *guesses = quotient->guesses;
  monoid_copy(quotient->forms->context, &guesses[0], &quotient->proved);
  VECTOR_PUSH(quotient->forms->context, guesses[0].images, image);
  for (size_t turn = 0;; turn ^= 1) {
    enum finding finding = verify_all(&quotient->second_verifier, &quotient->atom_list,
                                      &guesses[turn], &quotient->fault, &quotient->credit);
    if (finding == FOUND_NOTHING) adopt(quotient, &guesses[turn]);
    if (finding != FOUND_FAULT) return finding == FOUND_NOTHING;
    if (!recalibrate(&quotient->recalibration, &quotient->atom_list, &guesses[turn],
                     &quotient->fault, &guesses[turn ^ 1], &quotient->credit))
      return false;
  }
}

static bool take_in(struct quotient *quotient, form atom) {
  struct context *context = quotient->forms->context;
  if (atom == quotient->hopeless) return false;
  append_atom(quotient, atom);
  element image;
  enum finding finding = verify_next(&quotient->verifier, &quotient->atom_list, &quotient->proved,
                                     &image, &quotient->credit);
  if (finding == FOUND_NOTHING) {
    VECTOR_PUSH(context, quotient->proved.images, image);
  } else if (finding == FOUND_TOO_COSTLY || !enlarge(quotient, image)) {
    if (quotient->credit) quotient->hopeless = atom;
    return false;
  }
  VECTOR_PUSH(context, quotient->atoms, atom);
  form_facts(quotient->forms, atom)->place = (uint32_t)quotient->atoms.count;
  return true;
}

static bool take_in_all(struct quotient *quotient, form game, form heap) {
  if (!list_atoms(quotient, game, heap, false)) return false;
  for (size_t i = 0; i < quotient->reached.count; i++)
    if (!take_in(quotient, quotient->reached.items[i])) return false;
  return true;
}

/* Atoms of earlier questions may be all that makes the quotient large. */
static bool has_unrelated_atoms(struct quotient *quotient, form game, form heap) {
  if (!list_atoms(quotient, game, heap, true)) return false;
  size_t covered = 0;
  for (size_t i = 0; i < quotient->reached.count; i++)
    covered += is_covered(quotient, quotient->reached.items[i]);
  return covered < quotient->atoms.count;
}

/* Takes in the atoms of a game and a small heap, and is true if it now has them all. A try that
   fails doubles the threshold, so that few steps are taken twice. */
static bool cover(struct quotient *quotient, form game, form heap) {
  quotient->credit += quotient->forms->work / SHARE - quotient->earned;
  quotient->earned = quotient->forms->work / SHARE;
  if (quotient->credit < quotient->threshold) return false;
  bool afresh = quotient->unsettled;
  uint64_t credit = quotient->credit;
  quotient->unsettled = true;
  if (afresh ||
      (quotient->threshold > FIRST_THRESHOLD && has_unrelated_atoms(quotient, game, heap)))
    start_afresh(quotient);
  bool covered = take_in_all(quotient, game, heap);
  quotient->threshold = covered ? FIRST_THRESHOLD : 2 * credit;
  quotient->unsettled = false;
  return covered;
}

enum verdict quotient_decide(struct quotient *quotient, form game) {
  if (!optimisation_is_on(quotient->forms->context, OPTIMISATION_MISERE_QUOTIENT))
    return VERDICT_NONE;
  element product;
  while (!find_element(quotient, game, &product))
    if (!cover(quotient, game, FORM_ZERO)) return VERDICT_NONE;
  return verdict_on(quotient, product);
}

/* Of a covered game. The result is FORM_ZERO, or else a heap that must be covered first. Powers of
 *2 have come round after as many as there are elements. */
static form list_terms(struct quotient *quotient, form game, element product) {
  struct context *context = quotient->forms->context;
  element two;
  if (!find_element(quotient, 2, &two)) return 2;
  quotient->terms.count = 0;
  VECTOR_PUSH(context, quotient->terms, form_facts(quotient->forms, game)->profile.normal);
  while (quotient->terms.count < quotient->proved.order + 3) {
    const element *row = monoid_row(&quotient->proved, product);
    form heap = FORM_ZERO;
    for (element other = IDENTITY; !quotient->proved.lost.items[row[other]];)
      if (++heap == SMALL_HEAPS || !find_element(quotient, heap, &other)) return heap;
    VECTOR_PUSH(context, quotient->terms, heap);
    product = row[two];
  }
  return FORM_ZERO;
}

bool quotient_find_genus(struct quotient *quotient, form game) {
  form heap = 2;
  do {
    element product;
    if (find_element(quotient, game, &product)) heap = list_terms(quotient, game, product);
  } while (heap && heap < SMALL_HEAPS && cover(quotient, game, heap));
  return heap == FORM_ZERO;
}
