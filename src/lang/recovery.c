#include "lang/recovery.h"

#include <string.h>

bool is_doubted(const struct recovery *recovery, const void *subject, unsigned doubt) {
  uintptr_t key[] = {(uintptr_t)subject, doubt};
  return has_errors(recovery) &&
         interner_find(&recovery->subjects, key, sizeof key) != INTERNER_ABSENT;
}

bool is_doubted_name(const struct recovery *recovery, const char *name) {
  return has_errors(recovery) &&
         interner_find(&recovery->names, name, strlen(name)) != INTERNER_ABSENT;
}

void cast_doubt(struct recovery *recovery, const void *subject, unsigned doubt) {
  uintptr_t key[] = {(uintptr_t)subject, doubt};
  if (recovery) interner_add(recovery->errors.arena->context, &recovery->subjects, key, sizeof key);
}

void cast_doubt_on_name(struct recovery *recovery, const char *name) {
  if (recovery) interner_add(recovery->errors.arena->context, &recovery->names, name, strlen(name));
}

bool attempt(struct recovery *recovery, void (*body)(void *data), void *data) {
  if (error_list_try(&recovery->errors, body, data)) return true;
  error_list_add(&recovery->errors);
  return false;
}

void recovery_free(void *data) {
  struct recovery *recovery = data;
  interner_free(recovery->errors.arena->context, &recovery->names);
  interner_free(recovery->errors.arena->context, &recovery->subjects);
}
