/* The line that shows how a long computation is getting on. */
#ifndef GAMEC_CLI_PROGRESS_H
#define GAMEC_CLI_PROGRESS_H

#include "api/gamec.h"

/* A few characters, such as "1.25M" or "300 MB". */
struct figure {
  char text[32];
};

struct figure figure_of_bytes(size_t bytes);

/* Remembers enough to tell the rate. It starts as `{.started = now}`. */
struct meter {
  double started, sampled;
  struct gamec_progress sample;
  double rate; /* in units a second; 0 while unknown */
  char line[320];
};

/* Takes a reading at the time `now`, and describes it in `meter->line`. */
void meter_read(struct meter *meter, struct gamec_progress progress, size_t memory, double now);

#endif
