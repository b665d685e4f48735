/* Linear forms in a few integer variables, with arithmetic that never wraps: a result that would
   be too large is marked wild, and so is all that is made from it. */
#ifndef GAMEC_FAMILY_SYMBOLIC_FORM_H
#define GAMEC_FAMILY_SYMBOLIC_FORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

__extension__ typedef __int128 wide;

/* Above the constant of every form that is not wild. */
#define WIDE_INFINITY ((wide)1 << 100)

/* The state's coordinates come first, then the variables of the open loops. A family describes a
   move's target in the columns from COLUMN_TARGET. */
enum { COLUMN_TARGET = 7, COLUMN_SCRATCH = 10, COLUMN_COUNT };

enum { COEFFICIENT_LIMIT = 1 << 20 };

struct form {
  int32_t coefficients[COLUMN_COUNT];
  bool wild;
  wide constant;
};

static inline struct form form_constant(wide constant) {
  return (struct form){.constant = constant};
}

static inline struct form form_variable(size_t column) {
  struct form form = {0};
  form.coefficients[column] = 1;
  return form;
}

/* left_factor * left + right_factor * right */
struct form form_combine(wide left_factor, struct form left, wide right_factor, struct form right);

static inline struct form form_add(struct form left, struct form right) {
  return form_combine(1, left, 1, right);
}

static inline struct form form_subtract(struct form left, struct form right) {
  return form_combine(1, left, -1, right);
}

static inline struct form form_scale(struct form form, wide factor) {
  return form_combine(factor, form, 0, form_constant(0));
}

static inline struct form form_plus(struct form form, wide constant) {
  return form_add(form, form_constant(constant));
}

struct form form_substitute(struct form form, size_t column, struct form replacement);

/* Bit i says that column i has a coefficient. */
unsigned form_columns(const struct form *form);

static inline bool form_is_constant(const struct form *form) {
  return !form->wild && !form_columns(form);
}

/* The greatest common divisor of the coefficients; 0 for a constant. */
int32_t form_content(const struct form *form);

/* Divides the coefficients exactly, and rounds the constant down. */
struct form form_divide(struct form form, int32_t divisor);

/* Whether the coefficients of `left` are `sign` times those of `right`. */
bool forms_parallel(const struct form *left, const struct form *right, int sign);

/* The divisor is positive. */
static inline wide wide_floor_divide(wide dividend, wide divisor) {
  return divisor == 1 ? dividend : dividend / divisor - (dividend % divisor < 0);
}

static inline wide wide_min(wide left, wide right) { return left < right ? left : right; }
static inline wide wide_max(wide left, wide right) { return left > right ? left : right; }
static inline wide wide_abs(wide number) { return number < 0 ? -number : number; }
static inline bool wide_fits(wide number) { return INT64_MIN <= number && number <= INT64_MAX; }

#endif
