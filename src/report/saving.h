/* Writing a file whole or not at all. */
#ifndef GAMEC_REPORT_SAVING_H
#define GAMEC_REPORT_SAVING_H

#include "report/output.h"

/* What `write` puts out replaces the file at `path` in one step. If anything fails, the old file
   is as it was and no other is left behind. A device, a pipe or the standard output is written in
   place. */
void save_file(struct context *context, const char *path,
               void (*write)(void *data, struct output *output), void *data);

#endif
