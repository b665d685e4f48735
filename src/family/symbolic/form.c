/* Factors are at most 2^20 and constants at most 2^80, so no product overflows 128 bits. */
#include "family/symbolic/form.h"

#include "value/arithmetic.h"

#define CONSTANT_LIMIT ((wide)1 << 80)

static bool can_scale(const struct form *form, wide factor) {
  return !form->wild && wide_abs(factor) <= COEFFICIENT_LIMIT &&
         wide_abs(form->constant) <= CONSTANT_LIMIT;
}

struct form form_combine(wide left_factor, struct form left, wide right_factor, struct form right) {
  const struct form wild = {.wild = true};
  if (!can_scale(&left, left_factor) || !can_scale(&right, right_factor)) return wild;
  struct form sum = form_constant(left_factor * left.constant + right_factor * right.constant);
  for (size_t column = 0; column < COLUMN_COUNT; column++) {
    int64_t coefficient = (int64_t)left_factor * left.coefficients[column] +
                          (int64_t)right_factor * right.coefficients[column];
    if (magnitude(coefficient) > COEFFICIENT_LIMIT) return wild;
    sum.coefficients[column] = (int32_t)coefficient;
  }
  return wide_abs(sum.constant) <= CONSTANT_LIMIT ? sum : wild;
}

struct form form_substitute(struct form form, size_t column, struct form replacement) {
  int32_t coefficient = form.coefficients[column];
  if (!coefficient) return form;
  form.coefficients[column] = 0;
  return form_combine(1, form, coefficient, replacement);
}

unsigned form_columns(const struct form *form) {
  unsigned columns = 0;
  for (size_t column = 0; column < COLUMN_COUNT; column++)
    columns |= (unsigned)(form->coefficients[column] != 0) << column;
  return columns;
}

int32_t form_content(const struct form *form) {
  uint64_t content = 0;
  for (size_t column = 0; column < COLUMN_COUNT && content != 1; column++)
    content = binary_gcd(content, magnitude(form->coefficients[column]));
  return (int32_t)content;
}

struct form form_divide(struct form form, int32_t divisor) {
  if (divisor == 1) return form;
  for (size_t column = 0; column < COLUMN_COUNT; column++) form.coefficients[column] /= divisor;
  form.constant = wide_floor_divide(form.constant, divisor);
  return form;
}

bool forms_parallel(const struct form *left, const struct form *right, int sign) {
  for (size_t column = 0; column < COLUMN_COUNT; column++)
    if (left->coefficients[column] != sign * right->coefficients[column]) return false;
  return true;
}
