/* Asks a context for its timeout, and for reports of progress, when they are due. A timer starts as
   `{.context = context}`, and has no thread until it has something to wait for. */
#ifndef GAMEC_QUERY_TIMER_H
#define GAMEC_QUERY_TIMER_H

#include "base/context.h"

struct timer {
  struct context *context;
  struct alarm *alarm;
  double deadline;
  bool reports_progress;
};

/* Replaces the deadline with one so many seconds away, and withdraws one that has passed. Zero is
   none. It fails only for want of a thread, and so not with no deadline and no progress. */
void timer_restart(struct timer *timer, double seconds);

void timer_stop(struct timer *timer);
void timer_free(struct timer *timer);

#endif
