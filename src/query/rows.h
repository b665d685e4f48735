/* The rows of a `table` or `pattern` query as data, one at a time and in order. */
#ifndef GAMEC_QUERY_ROWS_H
#define GAMEC_QUERY_ROWS_H

#include "base/arena.h"
#include "engine/engine.h"

/* How a cell shows that the player to move loses. */
enum losing_sign { LOSING_NEVER, LOSING_ZERO, LOSING_LETTER_P };

struct column {
  const char *name;        /* the variable, or the expression as written, on one line */
  const struct type *type; /* of its cells: a position has become an int */
  enum losing_sign losing;
};

/* The `for` variables come first, then the expressions. */
struct heading {
  size_t variable_count, count;
  const struct column *columns;
};

struct cell {
  value value;
  bool infinite; /* a position with no nimber; `value` is then a string like "∞(0,2)" or "☽" */
  bool over;     /* such a position, in which `stop all` has ended play */
};

struct heading rows_heading(struct arena *arena, const struct query *query);

/* `cells` has one for each column, and is valid only during the call. False ends the visit. */
typedef bool row_visitor(void *data, const struct cell *cells);

void rows_visit(struct engine *engine, const struct query *query, row_visitor *visit, void *data);

bool cell_is_losing(const struct column *column, struct cell cell);

#endif
