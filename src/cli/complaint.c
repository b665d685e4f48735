#include "cli/complaint.h"

#include <stdarg.h>
#include <stdio.h>

enum gamec_status complain(struct complaint *complaint, const char *hint, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(complaint->message, sizeof complaint->message, format, arguments);
  va_end(arguments);
  snprintf(complaint->hint, sizeof complaint->hint, "%s", hint);
  complaint->notes = NULL;
  return GAMEC_ERROR;
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate) {
  size_t distance = gamec_spelling_distance(suggestion->word, candidate);
  if (distance >= (*suggestion->nearest ? suggestion->distance : SIZE_MAX)) return;
  snprintf(suggestion->nearest, sizeof suggestion->nearest, "%s", candidate);
  suggestion->distance = distance;
}

enum gamec_status complain_of_unknown(struct complaint *complaint, const char *kind,
                                      const char *prefix, const struct suggestion *suggestion,
                                      const char *hint) {
  complain(complaint, hint, "unknown %s '%s%s'", kind, prefix, suggestion->word);
  if (*suggestion->nearest)
    snprintf(complaint->hint, sizeof complaint->hint, "did you mean '%s%s'?", prefix,
             suggestion->nearest);
  return GAMEC_ERROR;
}
