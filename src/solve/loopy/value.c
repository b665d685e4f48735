#include "solve/loopy/value.h"

#include "base/order.h"

#include <stdlib.h>

static int compare_exits(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left;
  int64_t b = *(const int64_t *)right;
  return THREE_WAY(a, b);
}

size_t sort_exits(int64_t *exits, size_t count) {
  if (count < 2) return count;
  qsort(exits, count, sizeof *exits, compare_exits);
  size_t kept = 1;
  for (size_t i = 1; i < count; i++)
    if (exits[i] != exits[kept - 1]) exits[kept++] = exits[i];
  return kept;
}

bool loopy_value_has_exit(struct loopy_value loopy, int64_t nimber) {
  return loopy.exit_count &&
         bsearch(&nimber, loopy.exits, loopy.exit_count, sizeof nimber, compare_exits);
}

void loopy_value_write(struct loopy_value loopy, struct text *text) {
  static const char *const signs[] = {
      [ENDING_CALM] = "∞", [ENDING_LOONY] = "☽", [ENDING_OVER] = "over"};
  text_append(text, loopy.finite ? "*" : signs[loopy.ending]);
  if (loopy.finite) text_append_integer(text, loopy.nimber);
  for (size_t i = 0; i < loopy.exit_count; i++) {
    text_append(text, i ? "," : "(");
    text_append_integer(text, loopy.exits[i]);
  }
  if (loopy.exit_count) text_append(text, ")");
}
