#include "syntax/characters.h"

#include "base/context.h"

#include <assert.h>
#include <unictype.h>
#include <unistr.h>

enum { WIDE_FIRST = 0xff01, WIDE_LAST = 0xff5e, WIDE_OFFSET = WIDE_FIRST - '!' };

static const struct {
  uint32_t code_point;
  unsigned char folded;
} look_alikes[] = {{U'−', '-'},
                   {U'×', '*'},
                   {U'【', '['},
                   {U'】', ']'},
                   {U'、', ','},
                   {U'。', '.'},
                   {0xfeff, ' '}, /* a byte-order mark, where two files were joined */
                   {U'≤', CLASS_LESS_EQUAL},
                   {U'≥', CLASS_GREATER_EQUAL},
                   {U'≠', CLASS_NOT_EQUAL},
                   {U'“', CLASS_LEFT_QUOTE},
                   {U'”', CLASS_RIGHT_QUOTE},
                   {U'＂', CLASS_WIDE_QUOTE},
                   {U'｛', CLASS_WIDE_LEFT_BRACE},
                   {U'｝', CLASS_WIDE_RIGHT_BRACE},
                   {U'＼', CLASS_OTHER}};

static unsigned char fold(uint32_t code_point) {
  if (uc_is_property_xid_start(code_point)) return CLASS_LETTER;
  for (size_t i = 0; i < COUNT_OF(look_alikes); i++)
    if (look_alikes[i].code_point == code_point) return look_alikes[i].folded;
  if (code_point >= WIDE_FIRST && code_point <= WIDE_LAST)
    return (unsigned char)(code_point - WIDE_OFFSET);
  if (uc_is_property_white_space(code_point)) return ' ';
  return uc_is_property_xid_continue(code_point) ? CLASS_MARK : CLASS_OTHER;
}

struct character character_at(const char *bytes, size_t available) {
  assert(available > 0);
  unsigned char first = (unsigned char)bytes[0];
  if (first > 0 && first < 0x80) return (struct character){first, 1, first};
  ucs4_t code_point;
  int length = u8_mbtoucr(&code_point, (const uint8_t *)bytes, available);
  if (length < 2) return (struct character){first, 1, CLASS_INVALID};
  return (struct character){code_point, (unsigned char)length, fold(code_point)};
}
