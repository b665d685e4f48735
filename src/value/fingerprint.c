#include "value/fingerprint.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct fingerprint fingerprint_of_text(const struct text *text) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(text_string(text), text->length));
  struct fingerprint fingerprint;
  memcpy(fingerprint.bytes, canonical.digest, sizeof fingerprint.bytes);
  return fingerprint;
}

bool fingerprint_equal(struct fingerprint left, struct fingerprint right) {
  return !memcmp(left.bytes, right.bytes, sizeof left.bytes);
}

void fingerprint_write(struct text *bytes, struct fingerprint fingerprint) {
  text_append_bytes(bytes, (const char *)fingerprint.bytes, sizeof fingerprint.bytes);
}

void fingerprint_describe(struct text *text, struct fingerprint fingerprint) {
  for (size_t i = 0; i < sizeof fingerprint.bytes; i++)
    text_format(text, "%02x", fingerprint.bytes[i]);
}
