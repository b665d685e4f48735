#include "cli/keyboard.h"

#include "cli/signals.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 20, WAKING_MILLISECONDS = 500 };

/* False if nothing came in that time. */
static bool receive(struct keyboard *keyboard, int milliseconds) {
  if (keyboard->start == keyboard->end) keyboard->start = keyboard->end = 0;
  size_t room = sizeof keyboard->bytes - keyboard->end;
  if (keyboard->ended || !room) return false;
  if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) <= 0)
    return false;
  ssize_t count = read(STDIN_FILENO, keyboard->bytes + keyboard->end, room);
  if (count > 0) keyboard->end += (size_t)count;
  keyboard->ended = !count || (count < 0 && errno != EINTR && errno != EAGAIN);
  return count > 0;
}

int keyboard_await(struct keyboard *keyboard) {
  while (keyboard->start == keyboard->end) {
    if (signals_interrupted()) return KEYBOARD_STOPPED;
    if (keyboard->ended) return KEYBOARD_END;
    if (keyboard->on_waking) keyboard->on_waking(keyboard->data);
    receive(keyboard, WAKING_MILLISECONDS);
  }
  return keyboard_peek(keyboard);
}

int keyboard_take(struct keyboard *keyboard) {
  int byte = keyboard_await(keyboard);
  keyboard->start += byte >= 0;
  return byte;
}

void keyboard_gather(struct keyboard *keyboard) {
  int wait = keyboard_peek(keyboard) < 0 ? PAUSE_MILLISECONDS : 0;
  while (receive(keyboard, wait)) wait = PAUSE_MILLISECONDS;
}

bool keyboard_has_early_end(struct keyboard *keyboard) {
  receive(keyboard, 0);
  if (keyboard_peek(keyboard)) return false;
  keyboard->start++;
  return true;
}
