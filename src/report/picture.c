#include "report/picture.h"

#include "base/memory.h"
#include "config.h"

#include <dlfcn.h>
#include <stdlib.h>

/* For fonts, threads and the picture. Pango ends the process if it cannot have them. */
enum { PAINTER_BYTES = 64 << 20 };

const struct painter *painter_load(struct context *context) {
#ifdef HAVE_CAIRO
  void *module = dlopen(PAINTER_FILE, RTLD_NOW);
  const struct painter *painter = module ? dlsym(module, PAINTER_SYMBOL) : NULL;
  if (painter) return painter;
  fail(context, NOWHERE,
       "SVG and PNG need Pango, and " PAINTER_FILE
       " beside gamec or where 'make install' puts it: %s",
       dlerror());
#else
  fail(context, NOWHERE,
       "this gamec was built without cairo and Pango, which SVG and PNG need: install "
       "libpango1.0-dev and build again, or leave out -o to plot in the terminal");
#endif
}

struct painting {
  const struct painter *painter;
  const struct drawing *drawing;
  enum picture_format format;
  FILE *file;
  const char *failure;
};

static void paint(void *data) {
  struct painting *painting = data;
  painting->failure = painting->painter->paint(painting->drawing, painting->format, painting->file);
}

/* The picture is made in memory, as a failure to write must not unwind through cairo. */
void picture_write(const struct painter *painter, const struct drawing *drawing,
                   enum picture_format format, struct output *output) {
  struct context *context = output->context;
  void *room = pages_map(PAINTER_BYTES);
  if (!room || !pages_unmap(room, PAINTER_BYTES)) memory_fail_refused(context);
  char *bytes = NULL;
  size_t length = 0;
  FILE *file = open_memstream(&bytes, &length);
  if (!file) memory_fail_refused(context);
  struct painting painting = {painter, drawing, format, file, NULL};
  run_with_signals_blocked(paint, &painting); /* Pango starts threads */
  bool is_whole = !ferror(file);
  if (fclose(file)) is_whole = false;
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, free, bytes);
  if (!is_whole || !bytes) memory_fail_refused(context);
  if (painting.failure)
    fail(context, NOWHERE, "cannot draw %s: %s", output->name, painting.failure);
  context_poll(context);
  output_bytes(output, bytes, length);
  cleanup_finish(context);
}
