/* Values are immutable untagged words.

     int, bool            the word itself; a bool is 0 or 1
     list, tuple, str     a `struct list`; a string's items are its code points
     position             a `struct list` of `struct component`, with no *0 among them
     set                  see value/sets/set_word.h

   What a word points to is either temporary, on the runtime's stack, or permanent. Nothing
   permanent points to anything temporary. */
#ifndef GAMEC_VALUE_VALUE_H
#define GAMEC_VALUE_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t value;

struct list {
  int64_t length;
  value items[];
};

/* What a position needs to know of a game. */
struct game_header {
  const char *name;
  size_t parameter_count;
  const struct type *const *parameter_types;
};

/* It need not be a state: that is checked when it reaches a move or the solver. */
struct component {
  const struct game_header *game; /* NULL for the nim heap *arguments[0] */
  value arguments[];
};

static inline const struct list *as_list(value word) {
  return (const struct list *)(uintptr_t)word;
}

static inline const struct component *as_component(value word) {
  return (const struct component *)(uintptr_t)word;
}

static inline value from_pointer(const void *pointer) { return (value)(uintptr_t)pointer; }

#endif
