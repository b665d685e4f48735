/* How much of the machine the process may use, on Linux and its cgroups. */
#include "base/platform.h"

#include "base/context.h"
#include "base/order.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reads up to two numbers. What is missing, or is a word like "max", counts as 0. */
static void read_numbers(const char *folder, const char *name, double *first, double *second) {
  char line[3 * PATH_MAX];
  snprintf(line, sizeof line, "%s/%s", folder, name);
  FILE *file = fopen(line, "re");
  if (!file || !fgets(line, sizeof line, file)) line[0] = '\0';
  if (file) fclose(file);
  char *rest;
  *first = strtod(line, &rest);
  if (second) *second = strtod(rest, NULL);
}

struct limit_files {
  const char *controller; /* "" in version 2 of cgroups */
  const char *amount;     /* as in cpu.max, the period may follow it */
  const char *period;     /* or NULL */
};

static double read_limit(const char *folder, struct limit_files files) {
  double amount;
  double period;
  read_numbers(folder, files.amount, &amount, &period);
  if (files.period) read_numbers(folder, files.period, &period, NULL);
  if (amount <= 0) return INFINITY;
  return period > 0 ? amount / period : amount;
}

/* A group is bound by the limits of all the groups above it. */
static double least_limit(const char *root, const char *mount, const char *group,
                          struct limit_files files) {
  char folder[2 * PATH_MAX];
  snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, mount);
  size_t top = strlen(folder);
  snprintf(folder + top, sizeof folder - top, "%s", group);
  double least = INFINITY;
  for (char *end = strchr(folder, '\0'); end; end = strrchr(folder + top, '/')) {
    *end = '\0';
    least = fmin(least, read_limit(folder, files));
  }
  return least;
}

static bool is_listed(const char *name, const char *list) {
  for (;; list++) {
    size_t length = strcspn(list, ",");
    if (length == strlen(name) && !strncmp(list, name, length)) return true;
    list += length;
    if (!*list) return false;
  }
}

/* A line is like "4:cpu,cpuacct:/group". Such controllers are mounted under that list, or under
   each one's name. */
static double cgroup_limit(const char *root, struct limit_files files) {
  char line[PATH_MAX];
  snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
  FILE *file = fopen(line, "re");
  if (!file) return INFINITY;
  double least = INFINITY;
  while (fgets(line, sizeof line, file)) {
    char *rest = line;
    strsep(&rest, ":");
    const char *controllers = strsep(&rest, ":");
    const char *group = strsep(&rest, "\n");
    if (!group || !is_listed(files.controller, controllers)) continue;
    least = fmin(least, least_limit(root, files.controller, group, files));
    if (strchr(controllers, ',')) least = fmin(least, least_limit(root, controllers, group, files));
  }
  fclose(file);
  return least;
}

size_t host_memory(const char *root) {
  static const struct limit_files limits[] = {{"", "memory.max", NULL},
                                              {"", "memory.high", NULL},
                                              {"memory", "memory.limit_in_bytes", NULL}};
  double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  if (bytes <= 0 || bytes > (double)(SIZE_MAX / 2)) bytes = (double)(SIZE_MAX / 2);
  for (size_t i = 0; i < COUNT_OF(limits); i++) bytes = fmin(bytes, cgroup_limit(root, limits[i]));
  return (size_t)bytes;
}

/* Tables choose their form by what is left of the budget, so it must not promise past a cap. */
size_t host_budget(size_t asked) {
  return lesser(asked ? asked : host_memory("") / 2, cap_in_force().heap);
}

static long usable_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed)) return CPU_COUNT(&allowed);
#endif
  return sysconf(_SC_NPROCESSORS_ONLN);
}

unsigned host_cores(const char *root) {
  double quota = fmin(
      cgroup_limit(root, (struct limit_files){"", "cpu.max", NULL}),
      cgroup_limit(root, (struct limit_files){"cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"}));
  return (unsigned)fmax(1, fmin((double)usable_cores(), ceil(quota)));
}
