#include "family/symbolic/estimate.h"

#include "value/arithmetic.h"
#include "value/sets/set.h"

/* A known collection is taken apart up to this many elements, and a column into so many classes. */
enum { KNOWN_ELEMENTS = 64, MOST_CLASSES = 1 << 10 };

void *estimator_scratch(struct estimator *estimator, size_t bytes) {
  char *start = runtime_scratch(estimator->prover.runtime, 1, bytes + _Alignof(wide));
  return start + -(uintptr_t)start % _Alignof(wide);
}

static wide clamp(wide number) { return wide_max(wide_min(number, INT64_MAX), INT64_MIN); }

struct rough rough_between(wide least, wide most) {
  return (struct rough){form_constant(clamp(least)), {0, clamp(most) - clamp(least)}};
}

static struct rough any_number(void) { return rough_between(INT64_MIN, INT64_MAX); }

struct interval rough_bounds(const struct estimator *estimator, struct rough number) {
  struct interval form = region_bounds(&estimator->prover.region, number.form);
  if (form.least > form.most) return (struct interval){0, 0}; /* no state takes this path */
  return (struct interval){clamp(form.least + number.slack.least),
                           clamp(form.most + number.slack.most)};
}

static bool is_exact(struct rough number) { return !number.slack.least && !number.slack.most; }

bool rough_is_constant(struct rough number) {
  return is_exact(number) && form_is_constant(&number.form) && wide_fits(number.form.constant);
}

struct rough rough_add(struct rough left, wide factor, struct rough right) {
  struct form form = form_combine(1, left.form, factor, right.form);
  if (form.wild) return any_number();
  wide low = factor * right.slack.least, high = factor * right.slack.most;
  struct interval slack = {left.slack.least + wide_min(low, high),
                           left.slack.most + wide_max(low, high)};
  return slack.most - slack.least > UINT64_MAX ? any_number() : (struct rough){form, slack};
}

static bool is_small_factor(struct rough number) {
  return rough_is_constant(number) && wide_abs(number.form.constant) <= COEFFICIENT_LIMIT;
}

struct rough rough_multiply(const struct estimator *estimator, struct rough left,
                            struct rough right) {
  if (is_small_factor(left)) return rough_add(rough_constant(0), left.form.constant, right);
  if (is_small_factor(right)) return rough_add(rough_constant(0), right.form.constant, left);
  struct interval a = rough_bounds(estimator, left), b = rough_bounds(estimator, right);
  wide corners[] = {a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most};
  return rough_between(
      wide_min(wide_min(corners[0], corners[1]), wide_min(corners[2], corners[3])),
      wide_max(wide_max(corners[0], corners[1]), wide_max(corners[2], corners[3])));
}

/* Whether the divisor is a positive constant that divides each coefficient. If not, it wishes so.
 */
static bool divides_evenly(struct estimator *estimator, struct rough number, struct rough divisor) {
  wide modulus = divisor.form.constant;
  if (!is_exact(number) || !rough_is_constant(divisor) || modulus < 1) return false;
  for (size_t column = 0; column < COLUMN_COUNT; column++) {
    int32_t coefficient = number.form.coefficients[column];
    if (coefficient % modulus == 0) continue;
    wide classes = modulus / binary_gcd((uint64_t)modulus, magnitude(coefficient));
    if (!estimator->wished_modulus && classes <= MOST_CLASSES) {
      estimator->wished_column = column;
      estimator->wished_modulus = classes;
    }
    return false;
  }
  return true;
}

struct rough rough_quotient(struct estimator *estimator, struct rough left, struct rough right) {
  if (is_small_factor(right) && divides_evenly(estimator, left, right))
    return rough_exactly(form_divide(left.form, (int32_t)right.form.constant));
  struct interval a = rough_bounds(estimator, left), b = rough_bounds(estimator, right);
  if (b.least < 1) return any_number();
  return rough_between(wide_floor_divide(a.least, a.least < 0 ? b.least : b.most),
                       wide_floor_divide(a.most, a.most < 0 ? b.most : b.least));
}

struct rough rough_remainder(struct estimator *estimator, struct rough left, struct rough right) {
  wide modulus = right.form.constant, number = left.form.constant;
  if (divides_evenly(estimator, left, right))
    return rough_constant(number - modulus * wide_floor_divide(number, modulus));
  struct interval a = rough_bounds(estimator, left), b = rough_bounds(estimator, right);
  if (b.least < 1) return any_number();
  if (a.least >= 0 && a.most < b.least) return left;
  wide quotient = wide_floor_divide(a.least, b.least);
  if (b.least == b.most && quotient == wide_floor_divide(a.most, b.least))
    return rough_add(left, -1, rough_constant(quotient * b.least));
  return rough_between(0, b.most - 1);
}

/* Of a mask that is not negative. Bits above those in which the operands vary are known. */
static struct rough masked(struct estimator *estimator, struct rough number, struct rough mask) {
  struct interval a = rough_bounds(estimator, number), b = rough_bounds(estimator, mask);
  wide modulus = (wide)1 << bit_length((uint64_t)b.most);
  if (b.least == b.most && wide_fits(modulus)) {
    number = rough_remainder(estimator, number, rough_constant(modulus));
    if (b.most == modulus - 1) return number;
    a = rough_bounds(estimator, number);
  }
  if (a.least < 0) return rough_between(0, b.most);
  wide low = ((wide)1 << bit_length((uint64_t)((a.least ^ a.most) | (b.least ^ b.most)))) - 1;
  wide high = a.least & b.least & ~low;
  return rough_between(high, wide_min(high + low, wide_min(a.most, b.most)));
}

struct rough rough_bit_and(struct estimator *estimator, struct rough left, struct rough right) {
  struct interval a = rough_bounds(estimator, left), b = rough_bounds(estimator, right);
  if (a.least == a.most && b.least == b.most) return rough_constant(a.least & b.least);
  if (a.least == a.most) return rough_bit_and(estimator, right, left);
  if (b.most < 0)
    return rough_add(left, -1, masked(estimator, left, rough_add(rough_constant(-1), -1, right)));
  if (b.least >= 0) return masked(estimator, left, right);
  return a.least >= 0 ? masked(estimator, right, left) : any_number();
}

struct rough rough_either(const struct estimator *estimator, struct rough left,
                          struct rough right) {
  if (forms_parallel(&left.form, &right.form, 1)) {
    wide shift = right.form.constant - left.form.constant;
    return (struct rough){left.form,
                          {wide_min(left.slack.least, right.slack.least + shift),
                           wide_max(left.slack.most, right.slack.most + shift)}};
  }
  struct interval a = rough_bounds(estimator, left), b = rough_bounds(estimator, right);
  return rough_between(wide_min(a.least, b.least), wide_max(a.most, b.most));
}

enum truth rough_at_most(struct estimator *estimator, struct rough left, struct rough right) {
  struct form gap = form_subtract(right.form, left.form);
  struct interval slack = {right.slack.least - left.slack.most,
                           right.slack.most - left.slack.least};
  estimator->allowance--;
  if (decide(&estimator->prover, form_plus(gap, slack.least))) return TRUTH_YES;
  bool may_hold =
      slack.least < slack.most && decide(&estimator->prover, form_plus(gap, slack.most));
  return may_hold ? TRUTH_UNKNOWN : TRUTH_NO;
}

enum truth rough_equal(struct estimator *estimator, struct rough left, struct rough right) {
  enum truth below = rough_at_most(estimator, left, right);
  enum truth above = below == TRUTH_NO ? TRUTH_NO : rough_at_most(estimator, right, left);
  return above == TRUTH_YES ? below : above;
}

struct rough rough_extreme(struct estimator *estimator, bool greatest, struct rough left,
                           struct rough right) {
  enum truth ascends = rough_at_most(estimator, left, right);
  if (ascends != TRUTH_UNKNOWN) return (ascends == TRUTH_YES) == greatest ? right : left;
  struct interval a = rough_bounds(estimator, left), b = rough_bounds(estimator, right);
  return greatest ? rough_between(wide_max(a.least, b.least), wide_max(a.most, b.most))
                  : rough_between(wide_min(a.least, b.least), wide_min(a.most, b.most));
}

struct rough rough_of_truth(enum truth truth) {
  return rough_between(truth == TRUTH_YES, truth != TRUTH_NO);
}

enum truth rough_truth(struct estimator *estimator, struct rough number) {
  return rough_at_most(estimator, rough_constant(1), number);
}

struct estimate estimate_unknown(const struct type *type) {
  if (type->kind == TYPE_TUPLE) return estimate_number(rough_constant((wide)type->count));
  return estimate_number(rough_between(type->kind == TYPE_INT ? INT64_MIN : 0,
                                       type->kind == TYPE_BOOL ? 1 : INT64_MAX));
}

struct estimate estimate_known(const struct type *type, value word) {
  if (type_is_scalar(type)) return estimate_number(rough_constant(word));
  int64_t size = type->kind == TYPE_SET ? set_size(word) : as_list(word)->length;
  return (struct estimate){rough_constant(size), true, .word = word};
}

struct estimate estimate_either(const struct estimator *estimator, const struct type *type,
                                const struct estimate *left, const struct estimate *right) {
  if (!type_is_scalar(type) && left->has_word && right->has_word && left->word == right->word)
    return *left;
  return estimate_number(rough_either(estimator, left->number, right->number));
}

static struct stretch *end_of_stretches(struct estimator *estimator) {
  struct stretch *end = estimator_scratch(estimator, sizeof *end);
  *end = (struct stretch){0};
  estimator->allowance--;
  return end;
}

void collage_add(struct collage *collage, struct estimate item, struct interval times) {
  if (times.most < 1) return;
  if (!collage->first) collage->first = collage->last = end_of_stretches(collage->estimator);
  struct stretch *end = end_of_stretches(collage->estimator);
  *collage->last = (struct stretch){item, times, end};
  collage->last = end;
  collage->size.least += times.least;
  collage->size.most += times.most;
}

struct estimate collage_finish(struct collage *collage) {
  return (struct estimate){rough_between(collage->size.least, collage->size.most),
                           .stretches = collage->first ? collage->first
                                                       : end_of_stretches(collage->estimator)};
}

static struct estimate unknown_element(const struct type *type) {
  if (type->kind == TYPE_STRING) return estimate_number(rough_constant(1));
  return estimate_unknown(type->parts[0]);
}

static void add_known_elements(struct collage *collage, const struct type *type, value word) {
  const struct list *list = type->kind == TYPE_SET
                                ? set_elements(collage->estimator->prover.runtime, word)
                                : as_list(word);
  int64_t count =
      type->kind == TYPE_TUPLE || list->length < KNOWN_ELEMENTS ? list->length : KNOWN_ELEMENTS;
  for (int64_t i = 0; i < count; i++)
    collage_add(collage, estimate_known(type_item(type, i), list->items[i]), ONCE);
  wide rest = list->length - count;
  collage->estimator->allowance -= (int64_t)rest / KNOWN_ELEMENTS;
  if (!rest) return;
  struct interval range = {WIDE_INFINITY, -WIDE_INFINITY};
  for (int64_t i = count; i < list->length; i++)
    range = (struct interval){wide_min(range.least, list->items[i]),
                              wide_max(range.most, list->items[i])};
  collage_add(collage,
              type_is_flat(type) ? estimate_number(rough_between(range.least, range.most))
                                 : unknown_element(type),
              (struct interval){rest, rest});
}

const struct stretch *estimate_stretches(struct estimator *estimator, const struct type *type,
                                         const struct estimate *collection) {
  if (collection->stretches) return collection->stretches;
  struct collage collage = {.estimator = estimator};
  if (collection->has_word && type->kind != TYPE_STRING)
    add_known_elements(&collage, type, collection->word);
  else if (type->kind == TYPE_TUPLE)
    for (size_t i = 0; i < type->count; i++)
      collage_add(&collage, estimate_unknown(type->parts[i]), ONCE);
  else
    collage_add(&collage, unknown_element(type), rough_bounds(estimator, collection->number));
  return collage_finish(&collage).stretches;
}

struct estimate estimate_element(struct estimator *estimator, const struct type *type,
                                 const struct estimate *collection) {
  const struct stretch *stretch = estimate_stretches(estimator, type, collection);
  if (!stretch->next) return unknown_element(type);
  struct estimate any = stretch->item;
  for (stretch = stretch->next; stretch->next; stretch = stretch->next)
    any = estimate_either(estimator, type_element(type), &any, &stretch->item);
  return any;
}

struct estimate estimate_item(struct estimator *estimator, const struct type *type,
                              const struct estimate *collection, struct rough index,
                              const struct type *item) {
  wide place = rough_is_constant(index) ? index.form.constant : -1;
  for (const struct stretch *stretch = estimate_stretches(estimator, type, collection);
       stretch->next && place >= 0; stretch = stretch->next) {
    if (place < stretch->times.least) return stretch->item;
    place = stretch->times.least == stretch->times.most ? place - stretch->times.least : -1;
  }
  return type->kind == TYPE_TUPLE ? estimate_unknown(item)
                                  : estimate_element(estimator, type, collection);
}

bool estimate_greatest(struct estimator *estimator, const struct type *type,
                       const struct estimate *set, struct rough *greatest) {
  if (type->kind != TYPE_SET || type->parts[0]->kind != TYPE_INT) return false;
  if (set->has_word && set_size(set->word)) {
    const struct list *elements = set_elements(estimator->prover.runtime, set->word);
    *greatest = rough_constant(elements->items[elements->length - 1]);
    return true;
  }
  const struct stretch *last = estimate_stretches(estimator, type, set);
  while (last->next && last->next->next) last = last->next;
  *greatest = last->item.number;
  return last->times.least > 0;
}

/* The first that is sure to be there; but rules often pass over a 0, so one without it is better.
 */
static const struct stretch *sure_stretch(const struct estimator *estimator,
                                          const struct stretch *stretch) {
  while (stretch->next && !stretch->times.least) stretch = stretch->next;
  for (const struct stretch *other = stretch; other->next; other = other->next)
    if (other->times.least && rough_bounds(estimator, other->item.number).least) return other;
  return stretch;
}

/* One element that is sure to be there is kept apart from the rest. */
struct estimate estimate_shuffled(struct estimator *estimator, const struct type *type,
                                  const struct estimate *collection, bool as_set) {
  const struct stretch *sure =
      sure_stretch(estimator, estimate_stretches(estimator, type, collection));
  struct estimate any = estimate_element(estimator, type, collection);
  struct interval others = {0, rough_bounds(estimator, collection->number).most};
  struct interval beside = {0, others.most - (sure->next != NULL)};
  struct collage collage = {.estimator = estimator};
  collage_add(&collage, any, beside);
  if (sure->next) collage_add(&collage, sure->item, ONCE);
  if (sure->next) collage_add(&collage, any, beside);
  struct estimate shuffled = collage_finish(&collage);
  shuffled.number = as_set ? rough_between(sure->next != NULL, others.most) : collection->number;
  return shuffled;
}
