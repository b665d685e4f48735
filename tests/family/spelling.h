/* Writes random games, each called g, in the many ways in which people spell their rules. */
#ifndef GAMEC_TESTS_FAMILY_SPELLING_H
#define GAMEC_TESTS_FAMILY_SPELLING_H

#include "base/context.h"
#include "support/random.h"

struct script {
  char text[8192];
  size_t length;
};

void script_add(struct script *script, const char *format, ...) PRINTF_LIKE(2, 3);

/* No heap from here on is a hole, or has a rule of its own. */
enum { LAST_FLAW = 48 };

enum heap_family { TAKES, GROWING_TAKES, SPLITS, TRIPLES, NEAR_MISSES };

/* Writes g(n). A flawed game has a late guard, a hole or a special heap. */
void spell_heap_game(struct script *script, struct random *random, enum heap_family family,
                     bool flawed);

/* Writes g(a, b), or g(a, b, c). A flawed game lacks a few moves or states, or has one more. */
void spell_ray_game(struct script *script, struct random *random, int dimension, bool flawed);

#endif
