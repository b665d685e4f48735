#include "base/optimisation.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

const char *optimisation_name(enum optimisation which) {
  static const char *const names[] = {
#define OPTIMISATION(constant, name) name,
#include "base/optimisations.def"
#undef OPTIMISATION
  };
  return names[which];
}

bool optimisation_add_named(uint64_t *set, const char *name, size_t length) {
  for (enum optimisation which = 0; which < OPTIMISATION_COUNT; which++) {
    const char *known = optimisation_name(which);
    if (strlen(known) != length || strncmp(known, name, length) != 0) continue;
    *set |= UINT64_C(1) << which;
    return true;
  }
  return false;
}

void optimisation_describe_work(const struct context *context, struct text *text) {
  size_t start = text->length;
  for (enum optimisation which = 0; which < OPTIMISATION_COUNT; which++)
    if (context->firings[which])
      text_format(text, "%s%s %" PRIu64, text->length == start ? "optimisations: " : ", ",
                  optimisation_name(which), context->firings[which]);
  if (text->length > start) text_append(text, "\n");
}
