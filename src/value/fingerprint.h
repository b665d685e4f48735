/* The 128-bit xxHash of some bytes, which is taken to identify them. */
#ifndef GAMEC_VALUE_FINGERPRINT_H
#define GAMEC_VALUE_FINGERPRINT_H

#include "base/text.h"

/* The most significant byte is first, on every machine. */
struct fingerprint {
  unsigned char bytes[16];
};

struct fingerprint fingerprint_of_text(const struct text *text);
bool fingerprint_equal(struct fingerprint left, struct fingerprint right);

/* Appends its bytes, so that it may be part of another. */
void fingerprint_write(struct text *bytes, struct fingerprint fingerprint);

/* Appends 32 hexadecimal digits. */
void fingerprint_describe(struct text *text, struct fingerprint fingerprint);

#endif
