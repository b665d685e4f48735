/* What the lexer, the grammar and their helpers share while one text is parsed. */
#ifndef GAMEC_SYNTAX_PARSER_STATE_H
#define GAMEC_SYNTAX_PARSER_STATE_H

#include "base/arena.h"
#include "base/text.h"
#include "syntax/ast.h"

enum { NESTING_LIMIT = 1000 };

struct token {
  int kind;
  bool starts_line;
  struct span span;
};

/* The statement or rule that is being read. */
struct statement_start {
  struct token keyword;
  size_t indentation, depth;
};

/* Text that is skipped after a mistake. */
struct gap {
  struct statement statement; /* that stands for it */
  struct gap *next;
};

struct parser {
  struct context *context;
  const struct source *source;
  struct arena *arena;
  struct arena scratch;

  void *scanner;
  struct span lexeme;
  bool at_line_start;
  size_t indentation; /* of the current line */

  struct text literal;    /* the part of a string that is being read */
  uint32_t literal_start; /* of that part */
  struct span quote;      /* that opened the string */
  char quote_class;
  bool interpolating;

  int unwritten[2]; /* tokens that come before the text; zero once given */
  struct token current, previous;
  /* These describe what came before the current token, which the grammar may yet refuse. */
  struct token brackets[NESTING_LIMIT];
  size_t depth;
  struct statement_start statement, top; /* the latest of all, and the latest outside any block */

  const struct gap *gap; /* the next in the text */

  /* If not zero, the text is cut at the first line end past this offset where it might be whole. */
  size_t cut_after;
  bool was_cut;
  bool quiet;   /* gives no warnings */
  bool ran_out; /* the mistake was that the text ended */
  /* Of a mistake: whether the lexer found it, and what the grammar would have taken instead. */
  bool is_scanning, wanted_statement, wanted_name;
  struct statement *statements;
  struct node *expression;
};

struct nodes {
  struct node *first, *last;
};

struct statements {
  struct statement *first, *last;
};

/* grammar/lexer.l */
void scanner_start(struct parser *parser);
/* Lets it go on after a mistake. */
void scanner_leave_string(struct parser *parser);

/* grammar/parser.y */
const char *token_spelling(int kind);

/* parse.c */
struct parser new_parser(struct context *context, const struct source *source);
void release_parser(void *data);
void parse(struct parser *parser, struct arena *arena, int start, int verb);

/* tokens.c: the lexer's actions */
void advance_lexeme(struct parser *parser, size_t characters);
void start_line(struct parser *parser, const char *blanks);
int keyword_kind(const char *word);
struct node *name_node(struct parser *parser);
struct node *integer_node(struct parser *parser, const char *digits);
void open_string(struct parser *parser, char quote_class);
void resume_string(struct parser *parser);
void extend_string(struct parser *parser);
bool closes_string(const struct parser *parser, char quote_class);
bool closes_interpolation(const struct parser *parser);
int end_string_part(struct parser *parser, bool last, struct node **node);

/* layout.c */
bool token_is_keyword(int kind);
bool token_starts_statement(int kind);
bool token_starts_clause(int kind);
bool token_ends_operand(int kind);

/* build.c: the grammar's actions */
struct nodes nodes_of(struct node *node);
struct nodes nodes_append(struct nodes nodes, struct node *node);
struct statements statements_append(struct statements statements, struct statement *statement);
struct node *link_nodes(struct node *node, struct node *rest);
struct node *new_node(struct parser *parser, enum node_kind kind, struct span span,
                      struct node *children);
struct node *new_operation(struct parser *parser, enum node_kind kind, enum operator_kind operation,
                           struct span span, struct node *children);
struct node *new_xor(struct parser *parser, struct span span, struct node *children);
struct node *new_group(struct parser *parser, struct span span, struct nodes items, bool comma);
struct statement *new_statement(struct parser *parser, struct statement statement);
struct statement *take_gap(struct parser *parser);
void *grow_parser_stack(struct parser *parser, const void *stack, size_t bytes, size_t capacity);

/* lexical_errors.c */
_Noreturn void reject_lexeme(struct parser *parser, const char *problem, const char *hint);
_Noreturn void reject_character(struct parser *parser);
_Noreturn void reject_unclosed_string(struct parser *parser);
_Noreturn void reject_leading_clause(struct parser *parser, bool could_continue);

/* syntax_errors.c */
/* `expected` says, for each kind of token, whether the grammar would have taken it. */
_Noreturn void reject_token(struct parser *parser, const bool *expected);

#endif
