/* The table of a `pattern` query, as plain numbers. */
#ifndef GAMEC_QUERY_PATTERN_ROWS_H
#define GAMEC_QUERY_PATTERN_ROWS_H

#include "family/heap/period.h"
#include "query/pattern.h"

struct pattern_rows {
  struct row *items; /* in the query's order */
  size_t count;
  bool boolean;      /* as are outcomes with no draw among them */
  bool shows_losing; /* the player to move loses where the value is 0 */
  bool infinite;     /* some position has no nimber, and the rows are not all there */
};

/* Fails unless a formula could be written for the query. */
enum value_form pattern_check_query(struct context *context, const struct query *query);

/* Too many rows are a limit, before any is computed; `unproved` says why they were needed. */
struct pattern_rows pattern_rows_compute(struct engine *engine, struct arena *arena,
                                         const struct query *query, enum period_result unproved);

#endif
