/* Where results go, and in what form. */
#ifndef GAMEC_REPORT_REPORT_H
#define GAMEC_REPORT_REPORT_H

#include "base/text.h"
#include "report/output.h"

enum table_format { FORMAT_TEXT, FORMAT_CSV, FORMAT_MARKDOWN, FORMAT_BFILE, FORMAT_C };

struct report {
  struct context *context;
  struct output *output;
  bool json;
  enum table_format format; /* when not `json` */
  size_t *table_count;      /* so far, in this output */
  struct text scratch;      /* free for any writer's use; the report's owner frees it */
};

#endif
