#include "syntax/parse.h"

#include "parser.h"

struct parser new_parser(struct context *context, const struct source *source) {
  return (struct parser){.context = context,
                         .source = source,
                         .scratch = {.context = context},
                         .literal = {.context = context},
                         .lexeme = {.source = source},
                         .at_line_start = true};
}

void release_parser(void *data) {
  struct parser *parser = data;
  arena_free(&parser->scratch);
  text_free(&parser->literal);
}

static void run_parser(void *data) {
  struct parser *parser = data;
  scanner_start(parser);
  gamec_parse(parser);
}

void parse(struct parser *parser, struct arena *arena, int start, int verb) {
  parser->arena = arena;
  parser->unwritten[0] = start;
  parser->unwritten[1] = verb;
  struct cleanup cleanup;
  cleanup_push(parser->context, &cleanup, release_parser, parser);
  run_parser(parser);
  cleanup_finish(parser->context);
}

struct statement *parse_file(struct arena *arena, const struct source *source) {
  struct parser parser = new_parser(arena->context, source);
  parse(&parser, arena, TOKEN_START_FILE, 0);
  return parser.statements;
}

struct statement *parse_query(struct arena *arena, const struct source *source,
                              enum statement_kind verb) {
  static const int verbs[] = {[STATEMENT_SOLVE] = TOKEN_SOLVE,
                              [STATEMENT_TABLE] = TOKEN_TABLE,
                              [STATEMENT_PATTERN] = TOKEN_PATTERN,
                              [STATEMENT_PRINT] = TOKEN_PRINT,
                              [STATEMENT_ASSERT] = TOKEN_ASSERT};
  struct parser parser = new_parser(arena->context, source);
  parse(&parser, arena, TOKEN_START_QUERY, verbs[verb]);
  return parser.statements;
}

struct node *parse_expression(struct arena *arena, const struct source *source) {
  struct parser parser = new_parser(arena->context, source);
  parse(&parser, arena, TOKEN_START_EXPRESSION, 0);
  return parser.expression;
}

/* Runs `body` for what it leaves in the parser, and keeps no tree. False on a mistake. */
static bool parses(struct parser *parser, void (*body)(void *data)) {
  parser->arena = &parser->scratch;
  parser->quiet = true;
  enum status status = context_try(parser->context, body, parser);
  release_parser(parser);
  if (status != STATUS_OK && status != STATUS_ERROR) context_raise(parser->context);
  return status == STATUS_OK;
}

static void read_first_token(void *data) {
  struct parser *parser = data;
  GAMEC_STYPE value;
  struct span span;
  scanner_start(parser);
  next_token(&value, &span, parser);
}

static bool only_continues(int kind) {
  if (kind >= TOKEN_BARS && kind <= TOKEN_POWER) return kind != TOKEN_MINUS && kind != TOKEN_STAR;
  if (!token_is_keyword(kind)) return kind == TOKEN_ASSIGN || kind == TOKEN_ARROW;
  return kind != TOKEN_NOT && kind != TOKEN_TRUE && kind != TOKEN_FALSE && kind != TOKEN_IF;
}

enum opening parse_opening(struct context *context, const struct source *source) {
  struct parser parser = new_parser(context, source);
  if (!parses(&parser, read_first_token)) return OPENING_OTHER;
  int kind = parser.current.kind;
  if (kind == TOKEN_END) return OPENING_NOTHING;
  if (kind == TOKEN_MISERE) return OPENING_MISERE;
  if (token_starts_statement(kind)) return OPENING_STATEMENT;
  bool ambiguous = kind == TOKEN_IF || kind == TOKEN_MINUS || kind == TOKEN_STAR;
  if (only_continues(kind) || (ambiguous && parser.indentation > 0)) return OPENING_CONTINUATION;
  return OPENING_OTHER;
}

/* For statements, or else for a query with no verb. */
static struct parser new_entry_parser(struct context *context, const struct source *source) {
  enum opening opening = parse_opening(context, source);
  struct parser parser = new_parser(context, source);
  parser.unwritten[0] = opening == OPENING_STATEMENT ? TOKEN_START_FILE : TOKEN_START_QUERY;
  if (opening != OPENING_STATEMENT)
    parser.unwritten[1] = opening == OPENING_MISERE ? TOKEN_SOLVE : TOKEN_PRINT;
  return parser;
}

bool parse_is_unfinished(struct context *context, const struct source *source) {
  struct parser parser = new_entry_parser(context, source);
  return !parses(&parser, run_parser) && parser.ran_out;
}

size_t parse_unfinished_length(struct context *context, const struct source *source, size_t known) {
  struct parser parser = new_entry_parser(context, source);
  parser.cut_after = known;
  parses(&parser, run_parser);
  return parser.was_cut ? parser.previous.span.end : parser.current.span.end;
}

const char *reserved_word(size_t number) {
  return number <= TOKEN_WITH - TOKEN_AND ? token_spelling(TOKEN_AND + (int)number) : NULL;
}
