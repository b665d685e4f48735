/* The `pattern` query: a proved period if the planner has one, else a conjecture, else what is
   known. */
#ifndef GAMEC_QUERY_PATTERN_H
#define GAMEC_QUERY_PATTERN_H

#include "pattern/conjecture.h"
#include "pattern/period.h"
#include "query/pattern_summary.h"
#include "query/workspace.h"

/* Without a proof every row is computed and kept. */
enum { PATTERN_ROW_LIMIT = 1 << 24 };

enum certainty { CERTAINTY_NONE, CERTAINTY_CONJECTURE, CERTAINTY_PROVED };

/* What the numbers in a table stand for. */
enum value_form { FORM_INTEGER, FORM_BOOLEAN, FORM_OUTCOME /* an index into OUTCOME_LETTERS */ };

#define OUTCOME_LETTERS "PND"

/* What is said of one expression. */
struct claim {
  enum certainty certainty;
  const char *subject; /* the expression, as it can be pasted */
  enum value_form form;
  const char *reason;
  struct periodicity periodicity;
  const struct cycle *cycle;           /* or NULL: the values, to be laid out by period */
  const struct exceptions *exceptions; /* with `cycle` */
  struct written_formula formula;      /* for an outcome, the C gives the letter's index */
  struct facts domain;     /* with the formula: where it is exact, if its value fits in 64 bits */
  const char *overflowing; /* or NULL: a formula that fits the rows, and has no such form */
  const char *assertion;   /* with the formula: a statement that tests it */
};

struct pattern {
  struct setting setting;
  size_t row_count; /* zero if there is a proof, which needs no rows */
  struct claim values;
  struct claim winners;          /* only where the values have no pattern */
  const struct summary *summary; /* likewise; NULL if there are no rows */
};

/* The result lives in the arena, and no longer than the workspace. */
struct pattern pattern_find(struct workspace *workspace, struct arena *arena,
                            const struct query *query);

#endif
