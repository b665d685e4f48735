#include "report/pattern.h"

#include <inttypes.h>
#include <stdio.h>

const char *pattern_value_text(enum value_form form, int64_t number, char *buffer) {
  if (form == FORM_BOOLEAN) return number ? "true" : "false";
  if (form == FORM_OUTCOME)
    snprintf(buffer, VALUE_TEXT_SIZE, "%c", OUTCOME_LETTERS[number]);
  else
    snprintf(buffer, VALUE_TEXT_SIZE, "%" PRId64, number);
  return buffer;
}
