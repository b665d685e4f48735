#include "report/saving.h"

#include <errno.h>
#include <string.h>

static void end_saving(void *replacement) { replacement_close(replacement); }

static _Noreturn void fail_saving(struct context *context, const char *path) {
  fail(context, NOWHERE, "cannot write to %s: %s", path, strerror(errno));
}

void save_file(struct context *context, const char *path,
               void (*write)(void *data, struct output *output), void *data) {
  struct replacement replacement;
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, end_saving, &replacement);
  for (; !replacement_open(&replacement, path); context_poll(context))
    if (errno != EAGAIN) fail_saving(context, path);
  struct output output;
  output_to_file(&output, context, replacement.descriptor, path);
  write(data, &output);
  output_flush(&output);
  if (!replacement_commit(&replacement)) fail_saving(context, path);
  cleanup_finish(context);
}
