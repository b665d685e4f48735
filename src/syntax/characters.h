/* The lexer reads one byte for each character: ASCII as it is, a look-alike as its ASCII form,
   and anything else as its class. */
#ifndef GAMEC_SYNTAX_CHARACTERS_H
#define GAMEC_SYNTAX_CHARACTERS_H

#include <stddef.h>
#include <stdint.h>

/* grammar/lexer.l spells these as numbers. Wide quotes and braces have classes of their own since
   inside a string they are plain text. */
enum character_class {
  CLASS_LETTER = 0x80,
  CLASS_MARK = 0x81, /* may go on with a name, but not start one */
  CLASS_LEFT_QUOTE = 0x82,
  CLASS_RIGHT_QUOTE = 0x83,
  CLASS_WIDE_QUOTE = 0x84,
  CLASS_WIDE_LEFT_BRACE = 0x85,
  CLASS_WIDE_RIGHT_BRACE = 0x86,
  CLASS_LESS_EQUAL = 0x87,
  CLASS_GREATER_EQUAL = 0x88,
  CLASS_NOT_EQUAL = 0x89,
  CLASS_OTHER = 0x8a,
  CLASS_INVALID = 0x8b, /* a zero, or a byte that is not UTF-8 */
  CLASS_GAP = 0x8c      /* stands for text that is skipped after a mistake */
};

struct character {
  uint32_t code_point; /* of CLASS_INVALID, the byte */
  unsigned char length, folded;
};

/* `available` is at least 1. */
struct character character_at(const char *bytes, size_t available);

#endif
