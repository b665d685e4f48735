/* The bytes of standard input, buffered here so that it is known what is still to come: that is
   how a paste is told from typing. A keyboard is empty when zeroed, and allocates nothing. */
#ifndef GAMEC_CLI_KEYBOARD_H
#define GAMEC_CLI_KEYBOARD_H

#include <stdbool.h>
#include <stddef.h>

enum { KEYBOARD_END = -1, KEYBOARD_STOPPED = -2 /* by a signal */ };

struct keyboard {
  size_t start, end;
  bool ended;
  void (*on_waking)(void *data); /* or NULL: called during a wait, and soon after any signal */
  void *data;
  unsigned char bytes[1 << 17];
};

/* Both wait for the next byte; the first leaves it in the buffer. */
int keyboard_await(struct keyboard *keyboard);
int keyboard_take(struct keyboard *keyboard);

/* Takes in what arrives without a pause, as far as there is room. */
void keyboard_gather(struct keyboard *keyboard);

/* Whether Ctrl-D was typed ahead. A terminal that was in its line mode then delivers a zero. */
bool keyboard_has_early_end(struct keyboard *keyboard);

/* The next byte if it is in the buffer, else KEYBOARD_END. */
static inline int keyboard_peek(const struct keyboard *keyboard) {
  return keyboard->start < keyboard->end ? keyboard->bytes[keyboard->start] : KEYBOARD_END;
}

#endif
