#include "query/timer.h"

#include <math.h>

#define FIRST_REPORT_SECONDS 1.0
#define REPORT_SECONDS 0.1

static double ring(void *data) {
  const struct timer *timer = data;
  double now = clock_seconds();
  bool late = now >= timer->deadline;
  atomic_fetch_or(&timer->context->requests, late ? REQUEST_TIMEOUT : REQUEST_PROGRESS);
  return late ? INFINITY : fmin(timer->deadline, now + REPORT_SECONDS);
}

void timer_stop(struct timer *timer) {
  if (timer->alarm) alarm_set(timer->alarm, INFINITY);
  atomic_fetch_and(&timer->context->requests, REQUEST_INTERRUPT);
}

void timer_restart(struct timer *timer, double seconds) {
  timer_stop(timer);
  if (!(seconds > 0) && !timer->reports_progress) return;
  if (!timer->alarm) timer->alarm = alarm_new(ring, timer);
  if (!timer->alarm) fail_limit(timer->context, NOWHERE, "the system has no thread for a clock");
  double now = clock_seconds();
  timer->deadline = seconds > 0 ? now + seconds : INFINITY;
  alarm_set(timer->alarm, timer->reports_progress
                              ? fmin(timer->deadline, now + FIRST_REPORT_SECONDS)
                              : timer->deadline);
  if (clock_seconds() >= timer->deadline) ring(timer); /* a job may be shorter than a wake-up */
}

void timer_free(struct timer *timer) {
  if (timer->alarm) alarm_free(timer->alarm);
  timer->alarm = NULL;
}
