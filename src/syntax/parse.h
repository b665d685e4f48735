/* Text to syntax trees. A tree lives in the arena that it is parsed into, and points into its
   source. The first mistake fails, except in `parse_recovering`. */
#ifndef GAMEC_SYNTAX_PARSE_H
#define GAMEC_SYNTAX_PARSE_H

#include "base/error_list.h"
#include "syntax/ast.h"

/* The statements in order; NULL if there are none. */
struct statement *parse_file(struct arena *arena, const struct source *source);

/* The same, but each mistake is added to `errors`, and its statement or rule is STATEMENT_BROKEN.
 */
struct statement *parse_recovering(struct arena *arena, const struct source *source,
                                   struct error_list *errors);

/* A query whose verb is not in the text. */
struct statement *parse_query(struct arena *arena, const struct source *source,
                              enum statement_kind verb);

struct node *parse_expression(struct arena *arena, const struct source *source);

/* What a text starts with. */
enum opening {
  OPENING_NOTHING,
  OPENING_STATEMENT,
  OPENING_MISERE,
  OPENING_CONTINUATION, /* what only goes on with a statement */
  OPENING_OTHER
};

enum opening parse_opening(struct context *context, const struct source *source);

/* Whether the text, as statements or as a query with no verb, goes wrong only by ending. */
bool parse_is_unfinished(struct context *context, const struct source *source);

/* The first `known` bytes are unfinished. Gives a length before which every later line end leaves
   the text unfinished too. */
size_t parse_unfinished_length(struct context *context, const struct source *source, size_t known);

/* The reserved words, numbered from 0; NULL past the last. */
const char *reserved_word(size_t number);

#endif
