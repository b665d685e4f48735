/* Values as bytes that mean the same in every process. Under one type, two values give the same
   bytes exactly when they are equal, where the order of a position's components counts. Nothing
   depends on an address, on byte order, on how a set is held, or on what has been met before.

     number     seven bits to a byte from the lowest, the top bit set in all but the last
     int        the number of its `zigzag`
     bool       the number 0 or 1
     string     its length, then each code point, as numbers
     tuple      its items
     list, set  its length as a number, then its items; a set's ascend
     position   its length, then for each component a number for its game, and its arguments

   A key of value/keys/key.h converts to and from this form by way of its values. */
#ifndef GAMEC_VALUE_KEYS_PORTABLE_H
#define GAMEC_VALUE_KEYS_PORTABLE_H

#include "value/runtime.h"

/* The games that positions may hold, in an order on which both sides agree. They are numbered from
   1, and 0 is a nim heap. */
struct game_list {
  const struct game_header *const *items;
  size_t count;
};

/* The bytes that are still to be read. */
struct portable_bytes {
  const char *start;
  size_t length;
};

static inline struct portable_bytes portable_bytes_of(const struct text *text) {
  return (struct portable_bytes){text_string(text), text->length};
}

void portable_write_number(struct text *bytes, uint64_t number);
void portable_write(struct text *bytes, struct game_list games, const struct type *type,
                    value word);

/* These take from the front, and are false for bytes that no writer gives. The value may be
   temporary. */
bool portable_read_number(struct portable_bytes *bytes, uint64_t *number);
bool portable_read(struct runtime *runtime, struct portable_bytes *bytes, struct game_list games,
                   const struct type *type, value *word);

#endif
