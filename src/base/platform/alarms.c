/* Alarms, on POSIX: a sleeping thread, so that no signal is needed. */
#include "base/platform.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

/* A longer sleep might not fit a `time_t`. */
enum { LONGEST_SLEEP_SECONDS = 1 << 20 };

struct alarm {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  double (*ring)(void *data);
  void *data;
  double time;
  bool ending;
  struct thread thread;
};

static void *keep_time(void *data) {
  struct alarm *alarm = data;
  pthread_mutex_lock(&alarm->lock);
  while (!alarm->ending) {
    if (clock_seconds() >= alarm->time) alarm->time = alarm->ring(alarm->data);
    double whole, part = modf(fmin(alarm->time, clock_seconds() + LONGEST_SLEEP_SECONDS), &whole);
    pthread_cond_timedwait(&alarm->changed, &alarm->lock,
                           &(struct timespec){(time_t)whole, (long)(part * 1e9)});
  }
  pthread_mutex_unlock(&alarm->lock);
  return NULL;
}

struct alarm *alarm_new(double (*ring)(void *data), void *data) {
  struct alarm *alarm = malloc(sizeof *alarm);
  if (!alarm) return NULL;
  *alarm = (struct alarm){PTHREAD_MUTEX_INITIALIZER, .ring = ring, .data = data, .time = INFINITY};
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(&alarm->changed, &attributes);
  pthread_condattr_destroy(&attributes);
  if (!thread_start(&alarm->thread, keep_time, alarm)) return alarm;
  pthread_cond_destroy(&alarm->changed);
  free(alarm);
  return NULL;
}

void alarm_set(struct alarm *alarm, double time) {
  pthread_mutex_lock(&alarm->lock);
  if (time < alarm->time) pthread_cond_signal(&alarm->changed);
  alarm->time = time;
  pthread_mutex_unlock(&alarm->lock);
}

void alarm_free(struct alarm *alarm) {
  pthread_mutex_lock(&alarm->lock);
  alarm->ending = true;
  pthread_cond_signal(&alarm->changed);
  pthread_mutex_unlock(&alarm->lock);
  thread_join(alarm->thread);
  pthread_cond_destroy(&alarm->changed);
  pthread_mutex_destroy(&alarm->lock);
  free(alarm);
}
