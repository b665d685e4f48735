#include "cli/progress.h"

#include <stdio.h>

static struct figure scaled(double amount, double step, const char *const units[5]) {
  struct figure figure;
  int unit = 0;
  for (; amount >= 1000 && unit < 4; unit++) amount /= step;
  int decimals = unit && amount < 100 ? 1 : 0;
  snprintf(figure.text, sizeof figure.text, amount < 1e4 ? "%.*f%s" : "%.*e%s", decimals, amount,
           units[unit]);
  return figure;
}

struct figure figure_of_bytes(size_t bytes) {
  return scaled((double)bytes, 1024, (const char *const[]){" B", " KB", " MB", " GB", " TB"});
}

static struct figure figure_of_count(double count) {
  return scaled(count, 1000, (const char *const[]){"", "k", "M", "G", "T"});
}

static struct figure figure_of_time(double seconds) {
  struct figure figure;
  const char *unit = seconds < 120 ? "s" : seconds < 7200 ? "min" : "h";
  double size = seconds < 120 ? 1 : seconds < 7200 ? 60 : 3600;
  snprintf(figure.text, sizeof figure.text, "%.0f %s", seconds / size, unit);
  return figure;
}

/* The rate is smoothed, and starts afresh when the work changes. */
static void update_rate(struct meter *meter, struct gamec_progress progress, double now) {
  bool same_work = progress.unit == meter->sample.unit && progress.done >= meter->sample.done;
  if (same_work && now > meter->sampled) {
    double latest = (double)(progress.done - meter->sample.done) / (now - meter->sampled);
    meter->rate = meter->rate > 0 ? 0.8 * meter->rate + 0.2 * latest : latest;
  } else {
    meter->rate = 0;
  }
  meter->sample = progress;
  meter->sampled = now;
}

void meter_read(struct meter *meter, struct gamec_progress progress, size_t memory, double now) {
  update_rate(meter, progress, now);
  bool bounded = progress.total > progress.done;
  char work[96] = "";
  char rate[64] = "";
  char left[64] = "";
  if (progress.unit)
    snprintf(work, sizeof work, "%s%s%s %s, ", figure_of_count((double)progress.done).text,
             bounded ? " of " : "", bounded ? figure_of_count((double)progress.total).text : "",
             progress.unit);
  if (progress.unit && meter->rate >= 1) {
    snprintf(rate, sizeof rate, "%s/s, ", figure_of_count(meter->rate).text);
    if (bounded)
      snprintf(left, sizeof left, ", about %s left",
               figure_of_time((double)(progress.total - progress.done) / meter->rate).text);
  }
  snprintf(meter->line, sizeof meter->line, "%s: %s%s%s%s",
           figure_of_time(now - meter->started).text, work, rate, figure_of_bytes(memory).text,
           left);
}
