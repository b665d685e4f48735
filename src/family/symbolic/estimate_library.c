#include "family/symbolic/estimate_library.h"

#include "value/arithmetic.h"

enum { MOST_SORTED = 8 };

struct call {
  struct estimator *estimator;
  const struct expr *expr;
  const struct estimate *arguments;
};

static struct interval bounds_of(const struct call *call, size_t argument) {
  return rough_bounds(call->estimator, call->arguments[argument].number);
}

static const struct type *type_of(const struct call *call, size_t argument) {
  return call->expr->operands[argument]->type;
}

static const struct stretch *stretches_of(const struct call *call, size_t argument) {
  return estimate_stretches(call->estimator, type_of(call, argument), &call->arguments[argument]);
}

static struct estimate between(wide least, wide most) {
  return estimate_number(rough_between(least, most));
}

static wide root_of(wide number) {
  value root = 0;
  checked_isqrt((value)wide_max(number, 0), &root);
  return root;
}

static wide bits_of(wide number) { return bit_length((uint64_t)wide_max(number, 0)); }

/* A gcd with a constant depends only on the remainder. */
static struct estimate common_divisor(const struct call *call) {
  for (size_t i = 0; i < 2; i++) {
    struct rough known = call->arguments[i].number;
    if (!rough_is_constant(known) || known.form.constant < 1) continue;
    struct rough rest = rough_remainder(call->estimator, call->arguments[1 - i].number, known);
    if (!rough_is_constant(rest)) return between(1, known.form.constant);
    wide divisor = binary_gcd((uint64_t)known.form.constant, (uint64_t)rest.form.constant);
    return between(divisor, divisor);
  }
  return between(0, INT64_MAX);
}

/* Whether the number is known to be a multiple of the prime, and larger. */
static bool has_factor(const struct call *call, wide prime) {
  struct rough rest =
      rough_remainder(call->estimator, call->arguments[0].number, rough_constant(prime));
  return bounds_of(call, 0).least > prime && rough_is_constant(rest) && !rest.form.constant;
}

/* One element that is sure to come first, and then up to so many others. */
static struct estimate led_by(const struct call *call, struct estimate first,
                              struct estimate others, wide count) {
  struct collage collage = {.estimator = call->estimator};
  collage_add(&collage, first, ONCE);
  collage_add(&collage, others, (struct interval){0, count});
  return collage_finish(&collage);
}

static struct estimate digits_of(const struct call *call) {
  struct interval number = bounds_of(call, 0), base = bounds_of(call, 1);
  wide more = 0;
  for (wide rest = number.most; rest >= wide_max(base.least, 2); rest /= wide_max(base.least, 2))
    more++;
  return led_by(call, between(number.least > 0, base.most - 1), between(0, base.most - 1), more);
}

static struct estimate factors_of(const struct call *call) {
  struct interval number = bounds_of(call, 0);
  if (number.least < 2) return estimate_unknown(call->expr->type);
  struct estimate any = between(2, number.most);
  return led_by(call, has_factor(call, 2) ? between(2, 2) : any, any, bits_of(number.most));
}

static struct estimate concatenation(const struct call *call, size_t first) {
  struct collage collage = {.estimator = call->estimator};
  for (size_t i = 0; i < 2; i++)
    for (const struct stretch *stretch = stretches_of(call, i ^ first); stretch->next;
         stretch = stretch->next)
      collage_add(&collage, stretch->item, stretch->times);
  struct estimate both = collage_finish(&collage);
  both.number = rough_add(call->arguments[0].number, 1, call->arguments[1].number);
  return both;
}

/* So many elements, each of which is one of the argument's. */
static struct estimate drawn_from(const struct call *call, size_t argument, struct rough size) {
  struct collage collage = {.estimator = call->estimator};
  struct interval count = rough_bounds(call->estimator, size);
  collage_add(
      &collage,
      estimate_element(call->estimator, type_of(call, argument), &call->arguments[argument]),
      (struct interval){wide_max(count.least, 0), count.most});
  struct estimate drawn = collage_finish(&collage);
  drawn.number = size;
  return drawn;
}

static struct estimate slice_of(const struct call *call) {
  const struct estimate *arguments = call->arguments;
  struct rough end =
      rough_extreme(call->estimator, false, arguments[0].number, arguments[2].number);
  struct rough start = rough_extreme(call->estimator, false, arguments[1].number, end);
  return drawn_from(call, 0, rough_add(end, -1, start));
}

static struct estimate changed(const struct call *call, const struct estimate *change,
                               const struct estimate *old) {
  const struct type *element = type_element(call->expr->type);
  wide kind = change[1].number.form.constant;
  if (kind == CHANGE_SET) return change[2];
  if (element->kind != TYPE_INT) return estimate_unknown(element);
  return estimate_number(rough_add(old->number, kind == CHANGE_ADD ? 1 : -1, change[2].number));
}

static struct estimate update_of(const struct call *call) {
  const struct type *type = call->expr->type;
  struct estimate list = call->arguments[0];
  if (type->kind == TYPE_STRING) return estimate_number(list.number);
  for (size_t i = 1; i < call->expr->count; i += 3) {
    const struct estimate *change = &call->arguments[i];
    struct interval index = bounds_of(call, i), places = {0, -1};
    struct collage collage = {.estimator = call->estimator};
    for (const struct stretch *stretch = estimate_stretches(call->estimator, type, &list);
         stretch->next; stretch = stretch->next) {
      places.most += stretch->times.most;
      struct estimate item = stretch->item;
      if (places.least <= index.most && index.least <= places.most) {
        item = changed(call, change, &stretch->item);
        if (places.least < places.most || index.least < index.most)
          item = estimate_either(call->estimator, type->parts[0], &item, &stretch->item);
      }
      collage_add(&collage, item, stretch->times);
      places.least += stretch->times.least;
    }
    list = collage_finish(&collage);
    list.number = call->arguments[0].number;
  }
  return list;
}

/* A few numbers go through a sorting network. */
static struct estimate sorted_list(const struct call *call) {
  struct estimator *estimator = call->estimator;
  struct rough items[MOST_SORTED];
  size_t count = 0;
  for (const struct stretch *stretch = stretches_of(call, 0); stretch->next;
       stretch = stretch->next) {
    if (count == MOST_SORTED || !type_is_flat(call->expr->type) || stretch->times.least != 1 ||
        stretch->times.most != 1)
      return estimate_shuffled(estimator, type_of(call, 0), call->arguments, false);
    struct rough item = stretch->item.number;
    for (size_t i = 0; i < count; i++) {
      struct rough other = items[i];
      items[i] = rough_extreme(estimator, false, other, item);
      item = rough_extreme(estimator, true, other, item);
    }
    items[count++] = item;
  }
  struct collage collage = {.estimator = estimator};
  for (size_t i = 0; i < count; i++) collage_add(&collage, estimate_number(items[i]), ONCE);
  return collage_finish(&collage);
}

/* It is one of the elements, and goes at least as far as each that is sure to be there. */
static struct estimate extreme_of(const struct call *call, bool greatest) {
  struct estimate any = estimate_element(call->estimator, type_of(call, 0), call->arguments);
  if (!type_is_scalar(call->expr->type)) return any;
  struct rough top;
  const struct expr *list = call->expr->operands[0];
  if (greatest && is_primitive(list, PRIMITIVE_TO_LIST) && !call->arguments->has_word &&
      estimate_greatest(call->estimator, list->operands[0]->type, call->arguments, &top))
    return estimate_number(top);
  for (const struct stretch *stretch = stretches_of(call, 0); stretch->next;
       stretch = stretch->next)
    if (stretch->times.least)
      any.number = rough_extreme(call->estimator, greatest, any.number, stretch->item.number);
  return any;
}

/* Whether the argument is a set that is sure to lie below the number. */
static bool lies_below(const struct call *call, size_t argument, struct rough number) {
  struct rough top;
  return estimate_greatest(call->estimator, type_of(call, argument), &call->arguments[argument],
                           &top) &&
         rough_at_most(call->estimator, number, top) == TRUTH_NO;
}

/* Whether the item is in the second argument. */
static enum truth membership(const struct call *call, const struct estimate *item) {
  if (!type_is_scalar(type_element(type_of(call, 1)))) return TRUTH_UNKNOWN;
  if (lies_below(call, 1, item->number)) return TRUTH_NO;
  enum truth found = TRUTH_NO;
  for (const struct stretch *stretch = stretches_of(call, 1); stretch->next;
       stretch = stretch->next) {
    enum truth equal = rough_equal(call->estimator, item->number, stretch->item.number);
    if (equal == TRUTH_YES && stretch->times.least) return TRUTH_YES;
    if (equal != TRUTH_NO) found = TRUTH_UNKNOWN;
  }
  return found;
}

/* The elements of the first set, less those for which being in the second is `dropping`. */
static struct estimate sifted(const struct call *call, enum truth dropping) {
  struct collage collage = {.estimator = call->estimator};
  for (const struct stretch *stretch = stretches_of(call, 0); stretch->next;
       stretch = stretch->next) {
    enum truth member = membership(call, &stretch->item);
    wide least = member == TRUTH_UNKNOWN ? 0 : stretch->times.least;
    if (member != dropping)
      collage_add(&collage, stretch->item, (struct interval){least, stretch->times.most});
  }
  return collage_finish(&collage);
}

static struct estimate union_of(const struct call *call) {
  for (size_t low = 0; low < 2; low++) {
    struct estimate high =
        estimate_element(call->estimator, call->expr->type, &call->arguments[1 - low]);
    if (lies_below(call, low, high.number)) return concatenation(call, low);
  }
  struct estimate list = concatenation(call, 0);
  struct estimate set = estimate_shuffled(call->estimator, call->expr->type, &list, true);
  set.number = rough_add(call->arguments[0].number, 1, rough_between(0, bounds_of(call, 1).most));
  return set;
}

/* (x, first, bound, step, whether the bound is included) */
static enum truth in_range(const struct call *call) {
  const struct estimate *arguments = call->arguments;
  if (!is_literal(call->expr->operands[3], 1)) return TRUTH_UNKNOWN;
  struct rough last =
      rough_add(rough_add(arguments[2].number, 1, arguments[4].number), -1, rough_constant(1));
  enum truth above = rough_at_most(call->estimator, arguments[1].number, arguments[0].number);
  enum truth below = rough_at_most(call->estimator, arguments[0].number, last);
  return above == TRUTH_NO || below == TRUTH_YES ? above : below;
}

static struct estimate digit_from(char least) {
  return (struct estimate){rough_constant(1), .least_digit = least, .most_digit = '9'};
}

/* The code point of a string that is known to be one character; else any number. */
static struct rough code_of(const struct estimate *string) {
  if (string->least_digit) return rough_between(string->least_digit, string->most_digit);
  bool is_known = string->has_word && as_list(string->word)->length == 1;
  return is_known ? rough_constant(as_list(string->word)->items[0])
                  : estimate_unknown(&type_int).number;
}

/* What differs in size differs, and so do two characters. */
static bool may_be_equal(const struct call *call) {
  const struct estimate *left = call->arguments, *right = left + 1;
  return rough_equal(call->estimator, left->number, right->number) != TRUTH_NO &&
         (type_of(call, 0)->kind != TYPE_STRING ||
          rough_equal(call->estimator, code_of(left), code_of(right)) != TRUTH_NO);
}

/* A number prints as 1 to 20 characters. */
static struct estimate formatted(const struct call *call) {
  if (call->expr->count == 1 && type_of(call, 0)->kind == TYPE_INT && bounds_of(call, 0).least > 0)
    return led_by(call, digit_from('1'), digit_from('0'), 18);
  struct rough length = rough_constant(0);
  for (size_t i = 0; i < call->expr->count; i++) {
    const struct type *type = type_of(call, i);
    length = rough_add(length, 1,
                       type->kind == TYPE_STRING
                           ? call->arguments[i].number
                           : rough_between(1, type_is_scalar(type) ? 20 : INT64_MAX));
  }
  return estimate_number(length);
}

static struct estimate set_of_arguments(const struct call *call) {
  struct collage collage = {.estimator = call->estimator};
  for (size_t i = 0; i < call->expr->count; i++) collage_add(&collage, call->arguments[i], ONCE);
  struct estimate list = collage_finish(&collage);
  return estimate_shuffled(call->estimator, call->expr->type, &list, true);
}

static struct estimate of_number(const struct call *call) {
  struct estimator *estimator = call->estimator;
  struct rough number = call->arguments[0].number;
  struct interval bounds = bounds_of(call, 0);
  switch (call->expr->call.primitive) {
  case PRIMITIVE_ABS:
    return estimate_number(
        rough_extreme(estimator, true, number, rough_add(rough_constant(0), -1, number)));
  case PRIMITIVE_GCD: return common_divisor(call);
  case PRIMITIVE_ISQRT: return between(root_of(bounds.least), root_of(bounds.most));
  case PRIMITIVE_POPCOUNT: return between(bounds.least > 0, bits_of(bounds.most));
  case PRIMITIVE_BIT_LENGTH: return between(bits_of(bounds.least), bits_of(bounds.most));
  case PRIMITIVE_IS_PRIME: return between(0, !has_factor(call, 2));
  case PRIMITIVE_DIGITS: return digits_of(call);
  case PRIMITIVE_DIVISORS:
    return led_by(call, between(1, 1), between(2, wide_max(bounds.most, 2)), bounds.most - 1);
  case PRIMITIVE_FACTORS: return factors_of(call);
  default: return estimate_unknown(call->expr->type);
  }
}

struct estimate estimate_primitive(struct estimator *estimator, const struct expr *expr,
                                   const struct estimate *arguments) {
  const struct call call = {estimator, expr, arguments};
  switch (expr->call.primitive) {
  case PRIMITIVE_CONCATENATE: return concatenation(&call, 0);
  case PRIMITIVE_REPEAT:
    return drawn_from(&call, 1,
                      rough_multiply(estimator, arguments[0].number, arguments[1].number));
  case PRIMITIVE_SLICE: return slice_of(&call);
  case PRIMITIVE_UPDATE: return update_of(&call);
  case PRIMITIVE_SORTED: return sorted_list(&call);
  case PRIMITIVE_REVERSED: return estimate_shuffled(estimator, type_of(&call, 0), arguments, false);
  case PRIMITIVE_TO_SET: return estimate_shuffled(estimator, type_of(&call, 0), arguments, true);
  case PRIMITIVE_SET_OF: return set_of_arguments(&call);
  case PRIMITIVE_TO_LIST:
    return (struct estimate){arguments[0].number, .stretches = stretches_of(&call, 0)};
  case PRIMITIVE_CHECK_LENGTH: return arguments[0];
  case PRIMITIVE_SET_SIZE: return estimate_number(arguments[0].number);
  case PRIMITIVE_LAST:
  case PRIMITIVE_CHARACTER: return estimate_element(estimator, type_of(&call, 0), arguments);
  case PRIMITIVE_MINIMUM: return extreme_of(&call, false);
  case PRIMITIVE_MAXIMUM: return extreme_of(&call, true);
  case PRIMITIVE_CONTAINS:
  case PRIMITIVE_SET_CONTAINS: return estimate_number(rough_of_truth(membership(&call, arguments)));
  case PRIMITIVE_RANGE_CONTAINS: return estimate_number(rough_of_truth(in_range(&call)));
  case PRIMITIVE_DIFFERENCE: return sifted(&call, TRUTH_YES);
  case PRIMITIVE_INTERSECTION: return sifted(&call, TRUTH_NO);
  case PRIMITIVE_UNION: return union_of(&call);
  case PRIMITIVE_FORMAT: return formatted(&call);
  case PRIMITIVE_EQUAL: return between(0, may_be_equal(&call));
  case PRIMITIVE_PARSE_INT:
    if (!arguments->least_digit) return estimate_unknown(&type_int);
    return between(arguments->least_digit - '0', arguments->most_digit - '0');
  default: return expr->count ? of_number(&call) : estimate_unknown(expr->type);
  }
}
