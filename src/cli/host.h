/* How much of the machine this process may use: what there is, within its cgroup's limits.
   `root` is put before the paths of /proc and /sys, and is "" outside tests. */
#ifndef GAMEC_CLI_HOST_H
#define GAMEC_CLI_HOST_H

#include <stddef.h>

size_t host_memory(const char *root);
unsigned host_cores(const char *root);

/* The memory limit of a run. `asked` is that of --max-memory, or 0. */
size_t host_budget(size_t asked);

#endif
