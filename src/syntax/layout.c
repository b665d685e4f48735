/* Between the lexer and the grammar: follows brackets and statements, for the one rule about
   indentation and for the sake of error messages. */
#include "parser.h"

#include <assert.h>
#include <string.h>

bool token_is_keyword(int kind) { return kind >= TOKEN_AND && kind <= TOKEN_WITH; }

bool token_starts_statement(int kind) {
  switch (kind) {
  case TOKEN_ASSERT:
  case TOKEN_DEF:
  case TOKEN_GAME:
  case TOKEN_IMPORT:
  case TOKEN_LET:
  case TOKEN_LOOPY:
  case TOKEN_MOVE:
  case TOKEN_PATTERN:
  case TOKEN_PRINT:
  case TOKEN_REDUCE:
  case TOKEN_RETURN:
  case TOKEN_SOLVE:
  case TOKEN_STOP:
  case TOKEN_TABLE: return true;
  default: return false;
  }
}

bool token_starts_clause(int kind) {
  return kind == TOKEN_FOR || kind == TOKEN_IF || kind == TOKEN_WHILE || kind == TOKEN_WITH;
}

static bool opens(int kind) {
  return kind == TOKEN_LEFT_PARENTHESIS || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE ||
         kind == TOKEN_STRING_HEAD;
}

static bool closes(int kind) {
  return kind == TOKEN_RIGHT_PARENTHESIS || kind == TOKEN_RIGHT_BRACKET ||
         kind == TOKEN_RIGHT_BRACE || kind == TOKEN_STRING_TAIL;
}

bool token_ends_operand(int kind) {
  return closes(kind) || kind == TOKEN_NAME || kind == TOKEN_INTEGER || kind == TOKEN_STRING ||
         kind == TOKEN_TRUE || kind == TOKEN_FALSE;
}

/* An indented `let` below a block may be a rule that a stray '}' has cut off. */
static void note_statement(struct parser *parser) {
  struct token token = parser->current;
  parser->statement = (struct statement_start){token, parser->indentation, parser->depth};
  bool may_be_rule = token.kind == TOKEN_LET && parser->top.keyword.span.source &&
                     parser->indentation > parser->top.indentation;
  if (!parser->depth && !may_be_rule && parser->previous.kind != TOKEN_LOOPY)
    parser->top = parser->statement;
}

/* The grammar has taken the current token. */
static void accept_token(struct parser *parser) {
  struct token token = parser->current;
  if (token_starts_statement(token.kind) || token.kind == TOKEN_BROKEN) note_statement(parser);
  parser->previous = token;
  assert(parser->depth || !closes(token.kind));
  if (closes(token.kind)) parser->depth--;
  if (!opens(token.kind)) return;
  if (parser->depth == NESTING_LIMIT)
    fail_limit(parser->context, token.span, "brackets are past the nesting limit of %d",
               NESTING_LIMIT);
  parser->brackets[parser->depth++] = token;
}

static void check_clause_indentation(struct parser *parser) {
  const struct statement_start *statement = &parser->statement;
  struct token token = parser->current;
  if (!token.starts_line || !token_starts_clause(token.kind)) return;
  int previous = parser->previous.kind;
  if (!token_ends_operand(previous) && previous != TOKEN_STOP && previous != TOKEN_ALL) return;
  bool written = statement->keyword.span.end > 0;
  if (written && parser->depth == statement->depth && parser->indentation <= statement->indentation)
    reject_leading_clause(parser, true);
}

static bool is_cut_here(const struct parser *parser) {
  struct token last = parser->previous;
  if (!parser->cut_after || last.span.end <= parser->cut_after || parser->depth) return false;
  return (parser->current.starts_line || parser->current.kind == TOKEN_END) &&
         (token_ends_operand(last.kind) || last.kind == TOKEN_SEMICOLON);
}

int next_token(GAMEC_STYPE *value, struct span *span, struct parser *parser) {
  accept_token(parser);
  int kind = parser->unwritten[0];
  parser->unwritten[0] = parser->unwritten[1];
  parser->unwritten[1] = 0;
  parser->is_scanning = true;
  if (!kind) kind = scan_token(value, parser->scanner);
  parser->is_scanning = false;
  if (kind == TOKEN_NAME && parser->previous.kind == TOKEN_STOP &&
      !strcmp(value->node->text, "all"))
    kind = TOKEN_ALL;
  parser->current = (struct token){kind, parser->at_line_start, parser->lexeme};
  if (parser->lexeme.end > 0) parser->at_line_start = false;
  parser->was_cut |= is_cut_here(parser);
  if (parser->was_cut) parser->current.kind = TOKEN_END;
  check_clause_indentation(parser);
  *span = parser->lexeme;
  return parser->current.kind;
}
