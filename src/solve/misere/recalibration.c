#include "solve/misere/recalibration.h"

#include <assert.h>
#include <string.h>

#define NO_MEMBER UINT32_MAX

enum { MOST_READINGS = 1024, PRODUCT_STEPS = 4 };

/* An element of the old monoid, and a reading of the counters. */
struct pair {
  element old, reading;
};

struct member {
  struct pair pair;
  bool lost;
  element class, next_class;
};

void recalibration_free(struct recalibration *recalibration) {
  struct context *context = recalibration->context;
  VECTOR_FREE(context, recalibration->readings);
  VECTOR_FREE(context, recalibration->widened);
  VECTOR_FREE(context, recalibration->images);
  VECTOR_FREE(context, recalibration->earliest);
  VECTOR_FREE(context, recalibration->members);
  VECTOR_FREE(context, recalibration->numbers);
  VECTOR_FREE(context, recalibration->generators);
  VECTOR_FREE(context, recalibration->other_sum.counts);
}

static struct pair times(const struct recalibration *recalibration, struct pair a, struct pair b) {
  return (struct pair){
      monoid_row(recalibration->old, a.old)[b.old],
      recalibration->readings.items[a.reading * recalibration->reading_count + b.reading]};
}

static uint32_t *number_of(const struct recalibration *recalibration, struct pair pair) {
  return &recalibration->numbers.items[pair.reading * recalibration->old->order + pair.old];
}

static struct member *member_of(const struct recalibration *recalibration, struct pair pair) {
  return &recalibration->members.items[*number_of(recalibration, pair)];
}

static bool pay(struct recalibration *recalibration, uint64_t products) {
  return spend(recalibration->context, recalibration->allowance, PRODUCT_STEPS * products);
}

static void clear_counters(struct recalibration *recalibration) {
  recalibration->readings.count = recalibration->images.count = 0;
  recalibration->reading_count = 1;
  VECTOR_PUSH(recalibration->context, recalibration->readings, 0);
  for (size_t atom = 0; atom < recalibration->old->images.count; atom++)
    VECTOR_PUSH(recalibration->context, recalibration->images,
                ((struct pair){recalibration->old->images.items[atom], 0}));
}

/* The counter is exact below `exact`, and from there on keeps only the parity. */
static bool add_counter(struct recalibration *recalibration, size_t atom, size_t exact) {
  size_t before = recalibration->reading_count;
  size_t after = before * (exact + 2);
  if (after > MOST_READINGS || !pay(recalibration, after * after)) return false;
  VECTOR_RESERVE(recalibration->context, recalibration->widened, after * after);
  VECTOR_RESERVE(recalibration->context, recalibration->readings, after * after);
  for (size_t a = 0; a < after; a++) {
    for (size_t b = 0; b < after; b++) {
      size_t count = a / before + b / before;
      if (count > exact) count = exact + (count - exact) % 2;
      size_t others = recalibration->readings.items[a % before * before + b % before];
      recalibration->widened.items[a * after + b] = (element)(count * before + others);
    }
  }
  memcpy(recalibration->readings.items, recalibration->widened.items,
         after * after * sizeof(element));
  recalibration->reading_count = after;
  recalibration->images.items[atom].reading = (element)before;
  return true;
}

static void add_member(struct recalibration *recalibration, struct pair pair,
                       struct growth growth) {
  *number_of(recalibration, pair) = (uint32_t)recalibration->members.count;
  VECTOR_PUSH(recalibration->context, recalibration->members, (struct member){.pair = pair});
  VECTOR_PUSH(recalibration->context, recalibration->earliest, growth);
}

/* Lists the pairs in the order of their earliest sums. */
static bool list_members(struct recalibration *recalibration) {
  size_t pair_count = recalibration->old->order * recalibration->reading_count;
  VECTOR_RESERVE(recalibration->context, recalibration->numbers, pair_count);
  memset(recalibration->numbers.items, 0xff, pair_count * sizeof *recalibration->numbers.items);
  recalibration->members.count = recalibration->earliest.count = recalibration->generators.count =
      0;
  add_member(recalibration, (struct pair){IDENTITY, 0}, (struct growth){0});
  for (uint32_t atom = 0; atom < recalibration->images.count; atom++) {
    struct pair image = recalibration->images.items[atom];
    if (*number_of(recalibration, image) != NO_MEMBER) continue;
    VECTOR_PUSH(recalibration->context, recalibration->generators, atom);
    for (uint32_t from = 0; from < recalibration->members.count; from++) {
      struct pair pair = times(recalibration, image, recalibration->members.items[from].pair);
      if (*number_of(recalibration, pair) == NO_MEMBER)
        add_member(recalibration, pair, (struct growth){from, atom});
    }
    if (!pay(recalibration, recalibration->members.count)) return false;
  }
  return pay(recalibration, recalibration->images.count + pair_count / 16);
}

/* The least counter that tells `count` copies of the atom from fewer, and loses nothing that the
   powers of its element show already. */
static size_t exact_range(const struct monoid *old, size_t atom, size_t count) {
  const element *row = monoid_row(old, old->images.items[atom]);
  size_t settled = 0;
  for (element power = IDENTITY; row[row[power]] != power && settled < count + 2; settled++)
    power = row[power];
  return settled < count ? count - 1 : settled;
}

/* An earlier sum has fewer of some atom than the fault has, and a counter then parts the two. */
static bool isolate(struct recalibration *recalibration, const struct multiset *fault) {
  const uint32_t *counts = fault->counts.items;
  while (list_members(recalibration)) {
    struct pair pair = {IDENTITY, 0};
    for (size_t atom = 0; atom < fault->counts.count; atom++)
      for (size_t i = 0; i < counts[atom]; i++)
        pair = times(recalibration, pair, recalibration->images.items[atom]);
    multiset_take(recalibration->context, &recalibration->other_sum, fault->counts.count,
                  recalibration->earliest.items, *number_of(recalibration, pair));
    size_t end = fault->counts.count;
    while (end && recalibration->other_sum.counts.items[end - 1] >= counts[end - 1]) end--;
    if (!end) return true;
    if (!add_counter(recalibration, end - 1,
                     exact_range(recalibration->old, end - 1, counts[end - 1])))
      break;
  }
  return false;
}

static bool has_winning_move(struct recalibration *recalibration, size_t atom, struct pair rest) {
  const struct atom_list *atom_list = recalibration->atom_list;
  size_t first = atom_list_first_option(atom_list, atom);
  size_t end = atom_list->atom_ends.items[atom];
  pay(recalibration, 2 * (end - first));
  for (size_t option = first; option < end; option++) {
    struct pair pair = rest;
    for (size_t i = atom_list_first_part(atom_list, option);
         i < atom_list->option_ends.items[option]; i++)
      pair = times(recalibration, recalibration->images.items[atom_list->parts.items[i]], pair);
    if (member_of(recalibration, pair)->lost) return true;
  }
  return false;
}

/* Every option is an earlier sum, whose element has been marked. */
static bool mark_members(struct recalibration *recalibration) {
  for (size_t number = 1; number < recalibration->members.count && *recalibration->allowance;
       number++) {
    struct pair passed = {IDENTITY, 0};
    bool won = false;
    for (size_t sum = number; sum && !won; sum = recalibration->earliest.items[sum].from) {
      struct growth growth = recalibration->earliest.items[sum];
      won = has_winning_move(
          recalibration, growth.atom,
          times(recalibration, passed, recalibration->members.items[growth.from].pair));
      passed = times(recalibration, passed, recalibration->images.items[growth.atom]);
    }
    recalibration->members.items[number].lost = !won;
  }
  return *recalibration->allowance > 0;
}

/* Parts the members whose products with `factor` are in different classes. Classes are numbered in
   order of appearance. The result is how many there are, or 0 for too many. */
static size_t split_classes(struct recalibration *recalibration, struct pair factor) {
  enum { NO_CLASS = MOST_ELEMENTS };
  element latest[MOST_ELEMENTS]; /* piece of each old class */
  struct {
    element previous, product;
  } pieces[MOST_ELEMENTS];
  size_t count = 0;
  for (size_t i = 0; i < MOST_ELEMENTS; i++) latest[i] = NO_CLASS;
  for (size_t i = 0; i < recalibration->members.count; i++) {
    struct member *member = &recalibration->members.items[i];
    element product = member_of(recalibration, times(recalibration, factor, member->pair))->class;
    element piece = latest[member->class];
    while (piece != NO_CLASS && pieces[piece].product != product) piece = pieces[piece].previous;
    if (piece == NO_CLASS) {
      if (count == MOST_ELEMENTS) return 0;
      piece = (element)count++;
      pieces[piece].previous = latest[member->class];
      pieces[piece].product = product;
      latest[member->class] = piece;
    }
    member->next_class = piece;
  }
  for (size_t i = 0; i < recalibration->members.count; i++)
    recalibration->members.items[i].class = recalibration->members.items[i].next_class;
  return count;
}

/* Moore's algorithm. The result is the number of classes, or 0 on giving up. */
static size_t find_classes(struct recalibration *recalibration) {
  for (size_t i = 0; i < recalibration->members.count; i++)
    recalibration->members.items[i].class = recalibration->members.items[i].lost;
  size_t count = split_classes(recalibration, (struct pair){IDENTITY, 0});
  size_t generator_count = recalibration->generators.count;
  for (size_t turn = 0, idle = 0; count && idle < generator_count; turn++) {
    if (!pay(recalibration, 2 * recalibration->members.count + 32)) return 0;
    size_t atom = recalibration->generators.items[turn % generator_count];
    size_t after = split_classes(recalibration, recalibration->images.items[atom]);
    idle = after == count ? idle + 1 : 0;
    count = after;
  }
  return count;
}

static void merge_classes(struct recalibration *recalibration, size_t order,
                          struct monoid *corrected) {
  struct pair firsts[MOST_ELEMENTS] = {0};
  monoid_resize(recalibration->context, corrected, order, recalibration->images.count);
  for (size_t i = 0, class = 0; class < order; i++) {
    const struct member *member = &recalibration->members.items[i];
    if (member->class != class) continue;
    struct growth growth = recalibration->earliest.items[i];
    growth.from = recalibration->members.items[growth.from].class;
    corrected->earliest.items[class] = growth;
    corrected->lost.items[class] = member->lost;
    firsts[class ++] = member->pair;
  }
  for (size_t a = 0; a < order; a++)
    for (size_t b = 0; b < order; b++)
      corrected->products.items[a * order + b] =
          member_of(recalibration, times(recalibration, firsts[a], firsts[b]))->class;
  for (size_t atom = 0; atom < recalibration->images.count; atom++)
    corrected->images.items[atom] =
        member_of(recalibration, recalibration->images.items[atom])->class;
}

bool recalibrate(struct recalibration *recalibration, const struct atom_list *atom_list,
                 const struct monoid *old, const struct multiset *fault, struct monoid *corrected,
                 uint64_t *allowance) {
  recalibration->atom_list = atom_list;
  assert(corrected != old && fault->counts.count == old->images.count);
  recalibration->old = old;
  recalibration->allowance = allowance;
  clear_counters(recalibration);
  size_t order = isolate(recalibration, fault) && mark_members(recalibration)
                     ? find_classes(recalibration)
                     : 0;
  if (!order || !pay(recalibration, order * order / 2)) return false;
  merge_classes(recalibration, order, corrected);
  return true;
}
