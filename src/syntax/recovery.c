/* Going on after a syntax error. The statement or rule that holds it becomes a gap, which the lexer
   reads as one token, and the text is parsed again.

   The brackets of broken text cannot be trusted, so layout decides where a gap ends: at the next
   line that is indented no further than its first, and starts like a statement. Where that proves
   wrong, the gap widens to the whole top-level statement, and no second error is given. */
#include "base/order.h"
#include "parser.h"
#include "syntax/parse.h"

#include <assert.h>
#include <string.h>

/* Each error may widen its gap twice, and some errors go unreported. */
enum { PARSE_LIMIT = 5 * ERROR_LIMIT };

/* Reads the tokens of a gap with no grammar, to find its end and the names that it may define. */
struct skimmer {
  struct parser parser; /* its `current` and `previous` tokens are TOKEN_BROKEN if they are bad */
  struct error_list *errors;
  struct node *node; /* of the current token */
  struct gap *gap;
  size_t indentation; /* of the gap's first line */
  bool in_block;

  int braces;
  bool in_comment; /* the line has another language's comment sign */
  bool follows_comment;
  uint32_t comment_end; /* of another language's block comment */
  bool defines;         /* a token suggests a definition */
  int binder;           /* the token that started the names being read; 0 if there is none */
  bool binder_has_names;
};

static bool starts_rule(int kind) {
  return kind == TOKEN_MOVE || kind == TOKEN_STOP || kind == TOKEN_REDUCE || kind == TOKEN_RETURN;
}

static bool starts_definition(int kind) {
  return kind == TOKEN_LET || kind == TOKEN_DEF || kind == TOKEN_GAME;
}

static void scan(void *data) {
  struct skimmer *skimmer = data;
  GAMEC_STYPE value = {0};
  skimmer->parser.current.kind = scan_token(&value, skimmer->parser.scanner);
  skimmer->node = value.node;
}

static void note_comment(struct skimmer *skimmer) {
  struct span span = skimmer->parser.lexeme;
  const char *text = span.source->text, *sign = text + span.start;
  const char *closer = !strncmp(sign, "/*", 2)       ? "*/"
                       : !strncmp(sign, "\"\"\"", 3) ? "\"\"\""
                                                     : NULL;
  const char *end = closer ? strstr(text + span.end, closer) : NULL;
  if (end && span.start >= skimmer->comment_end)
    skimmer->comment_end = (uint32_t)(end - text) + (uint32_t)strlen(closer);
  skimmer->in_comment |= *sign == '/';
}

static void advance(struct skimmer *skimmer) {
  struct parser *parser = &skimmer->parser;
  parser->previous = parser->current;
  bool is_bad = !error_list_try(skimmer->errors, scan, skimmer);
  struct token *token = &parser->current;
  *token =
      (struct token){is_bad ? TOKEN_BROKEN : token->kind, parser->at_line_start, parser->lexeme};
  skimmer->follows_comment = skimmer->in_comment;
  if (token->starts_line) skimmer->in_comment = false;
  parser->at_line_start = false;
  if (is_bad) {
    note_comment(skimmer);
    scanner_leave_string(parser);
  }
  parser->brackets[0].kind = TOKEN_STRING_HEAD;
  parser->depth = parser->interpolating;
}

static bool ends_names(const struct skimmer *skimmer) {
  struct token token = skimmer->parser.current;
  bool names_one = skimmer->binder == TOKEN_DEF || skimmer->binder == TOKEN_GAME;
  return token.starts_line || token.kind == TOKEN_ASSIGN || token.kind == TOKEN_IN ||
         token.kind == TOKEN_LEFT_BRACE || token.kind == TOKEN_COLON ||
         (token.kind == TOKEN_LEFT_PARENTHESIS &&
          (names_one || skimmer->parser.previous.kind == TOKEN_NAME));
}

static void end_names(struct skimmer *skimmer) {
  skimmer->gap->statement.all |= starts_definition(skimmer->binder) && !skimmer->binder_has_names;
  skimmer->binder = 0;
}

/* `improt classics` and `include "nim.game"` were meant to bring names, too. */
static bool suggests_import(const struct skimmer *skimmer) {
  int kind = skimmer->parser.current.kind;
  return kind == TOKEN_IMPORT || (kind == TOKEN_NAME && strstr(skimmer->node->text, "classics")) ||
         (kind == TOKEN_STRING && strstr(skimmer->node->text, ".game"));
}

/* As in `let A, = ...`, or in `def halfn)`, where the name runs into a parameter. */
static bool has_lost_name(const struct skimmer *skimmer) {
  int kind = skimmer->parser.current.kind;
  bool ends_item = kind == TOKEN_COMMA || kind == TOKEN_RIGHT_PARENTHESIS;
  if (skimmer->binder != TOKEN_LET)
    return starts_definition(skimmer->binder) && (ends_item || kind == TOKEN_COLON);
  return (ends_item || kind == TOKEN_ASSIGN) && !token_ends_operand(skimmer->parser.previous.kind);
}

/* `letN = 5` was meant to define N. */
static void take_name(struct skimmer *skimmer) {
  static const char *const keywords[] = {"let", "def", "game"};
  struct node **names = &skimmer->gap->statement.name, *name = skimmer->node;
  *names = link_nodes(name, *names);
  skimmer->binder_has_names = true;
  for (size_t i = 0; i < COUNT_OF(keywords) && skimmer->binder == TOKEN_NAME; i++) {
    if (strncmp(name->text, keywords[i], strlen(keywords[i])) != 0) continue;
    *names = link_nodes(new_node(&skimmer->parser, NODE_NAME, name->span, NULL), *names);
    (*names)->text = name->text + strlen(keywords[i]);
  }
}

/* Names follow `let`, `def` and `game`, or start a line whose keyword is missing or misspelt. */
static void take_token(struct skimmer *skimmer) {
  struct token token = skimmer->parser.current;
  struct statement *statement = &skimmer->gap->statement;
  statement->all |= has_lost_name(skimmer);
  if (ends_names(skimmer)) end_names(skimmer);
  bool leads = token.span.start == statement->span.start ||
               skimmer->parser.previous.kind == TOKEN_SEMICOLON ||
               (token.starts_line && (skimmer->parser.indentation <= skimmer->indentation ||
                                      token.span.start == statement->span.end));
  bool binds = starts_definition(token.kind) ||
               (leads && (token.kind == TOKEN_FOR || token.kind == TOKEN_WITH));
  if (!skimmer->binder &&
      (binds || (leads && (token.kind == TOKEN_NAME || token.kind == TOKEN_LEFT_PARENTHESIS ||
                           token.kind == TOKEN_LEFT_BRACKET || token.kind == TOKEN_LOOPY)))) {
    skimmer->binder = token.kind;
    skimmer->binder_has_names = false;
  }
  if (skimmer->binder && token.kind == TOKEN_NAME) take_name(skimmer);
  statement->all |= suggests_import(skimmer);
  skimmer->defines |= binds || token.kind == TOKEN_ASSIGN || token.kind == TOKEN_COLON ||
                      token.kind == TOKEN_LEFT_BRACE || token.kind == TOKEN_BROKEN;
  skimmer->braces += (token.kind == TOKEN_LEFT_BRACE) - (token.kind == TOKEN_RIGHT_BRACE);
}

enum boundary {
  BOUNDARY_NONE,
  BOUNDARY_LIKELY,  /* unless a later line refutes it, as when a block is not indented */
  BOUNDARY_REFUTED, /* this line goes on with the broken statement */
  BOUNDARY_SURE
};

/* After a bad token it may, unless this line ends a string that the one above left open. */
static bool may_follow_end(const struct parser *parser) {
  int previous = parser->previous.kind;
  if (previous != TOKEN_BROKEN) return token_ends_operand(previous) || previous == TOKEN_SEMICOLON;
  size_t quotes = 0;
  for (const char *at = parser->source->text + parser->lexeme.start; *at && *at != '\n'; at++)
    quotes += *at == '"';
  return quotes % 2 == 0;
}

static enum boundary judge_boundary(const struct skimmer *skimmer) {
  const struct parser *parser = &skimmer->parser;
  int kind = parser->current.kind, previous = parser->previous.kind;
  bool is_statement = token_starts_statement(kind) && (skimmer->in_block || !starts_rule(kind));
  if (!parser->current.starts_line)
    return is_statement && skimmer->braces <= 0 && !skimmer->in_comment &&
                   (previous == TOKEN_SEMICOLON || previous == TOKEN_RIGHT_BRACE)
               ? BOUNDARY_SURE
               : BOUNDARY_NONE;
  if (parser->indentation > skimmer->indentation || kind == TOKEN_BROKEN) return BOUNDARY_NONE;
  if (kind == TOKEN_NAME)
    return skimmer->follows_comment || may_follow_end(parser) ? BOUNDARY_LIKELY : BOUNDARY_NONE;
  if (skimmer->in_block && kind == TOKEN_RIGHT_BRACE)
    return skimmer->braces > 0 && parser->indentation == skimmer->indentation ? BOUNDARY_REFUTED
                                                                              : BOUNDARY_SURE;
  if (!is_statement) return BOUNDARY_REFUTED;
  return kind == TOKEN_LET && !skimmer->in_block ? BOUNDARY_LIKELY : BOUNDARY_SURE;
}

/* The gap's span comes as the least that it may be. */
static void skim(void *data) {
  struct skimmer *skimmer = data;
  struct statement *statement = &skimmer->gap->statement, likely = {0};
  const struct token *token = &skimmer->parser.current;
  int likely_braces = 0;
  scanner_start(&skimmer->parser);
  for (advance(skimmer); token->kind != TOKEN_END; advance(skimmer)) {
    if (token->span.start < skimmer->comment_end) continue;
    enum boundary boundary =
        token->span.start < statement->span.end ? BOUNDARY_NONE : judge_boundary(skimmer);
    if (boundary == BOUNDARY_SURE) break;
    /* A block that opens below the likely end belongs to the next statement. */
    if (boundary == BOUNDARY_REFUTED && skimmer->braces <= likely_braces) likely.span = NOWHERE;
    if (boundary == BOUNDARY_LIKELY && !likely.span.source) {
      end_names(skimmer);
      likely = *statement;
      likely_braces = skimmer->braces;
      likely.span.end = token->span.start;
      if (!skimmer->defines) likely.name = NULL;
    }
    take_token(skimmer);
  }
  end_names(skimmer);
  statement->span.end = token->span.start;
  if (!skimmer->defines) statement->name = NULL;
  if (likely.span.source) *statement = likely;
}

struct reparser {
  struct arena *arena;
  const struct source *source;
  struct error_list *errors;
  struct parser parser; /* as the latest parse left it */
  struct gap *first, *last;
  int misused_keyword; /* one that was taken for a name, and will be wherever that name is used */
};

/* Makes a gap from `start` to `least_end` or further, in place of those that it covers. */
static void add_gap(struct reparser *reparser, struct statement_start start, uint32_t least_end) {
  struct span span = start.keyword.span;
  span.end = (uint32_t)greater(least_end, span.start + 1);
  struct gap *gap = ARENA_NEW(reparser->arena, struct gap), **link = &reparser->first;
  while (*link && (*link)->statement.span.start < span.start) link = &(*link)->next;
  if (*link) span.end = (uint32_t)greater(span.end, reparser->last->statement.span.end);
  gap->statement = (struct statement){.kind = STATEMENT_BROKEN, .span = span};
  reparser->last = *link = gap;
  struct skimmer skimmer = {.parser = new_parser(reparser->arena->context, span.source),
                            .errors = reparser->errors,
                            .gap = gap,
                            .indentation = start.indentation,
                            .in_block = start.depth > 0};
  skimmer.parser.arena = reparser->arena;
  skimmer.parser.lexeme.end = span.start;
  struct cleanup cleanup;
  cleanup_push(reparser->arena->context, &cleanup, release_parser, &skimmer.parser);
  skim(&skimmer);
  cleanup_finish(reparser->arena->context);
}

/* Whether the mistake is the first token of a statement or rule, and the one before may be whole.
 */
static bool starts_afresh(const struct parser *parser, struct token token, struct span error,
                          struct statement_start unit) {
  bool stands_out =
      parser->indentation <= unit.indentation || parser->previous.kind == TOKEN_LEFT_BRACE;
  if (error.start != token.span.start || !token.starts_line || !stands_out) return false;
  return token.kind == TOKEN_NAME || token.kind == TOKEN_BROKEN ||
         (parser->wanted_statement &&
          (token_starts_statement(token.kind) || token_starts_clause(token.kind)));
}

/* Whether the last gap was misjudged: the grammar refuses it, or it took the end of its block. */
static bool follows_from_gap(const struct reparser *reparser, bool has_left_block) {
  const struct parser *parser = &reparser->parser;
  if (!reparser->last) return false;
  struct span gap = reparser->last->statement.span;
  if (parser->current.span.start == gap.start && !parser->is_scanning) return true;
  return has_left_block && gap.start > parser->top.keyword.span.start &&
         memchr(gap.source->text + gap.start, '}', gap.end - gap.start);
}

/* Whether the token shows that the block has ended, or has lost its '}'. */
static bool leaves_block(const struct parser *parser, struct token token) {
  if (!parser->depth || token.kind == TOKEN_END) return parser->depth;
  if (!token.starts_line || parser->indentation > parser->top.indentation) return false;
  if (token_starts_statement(token.kind)) return !starts_rule(token.kind);
  return token.kind != TOKEN_RIGHT_BRACE && parser->statement.indentation > parser->top.indentation;
}

/* Where the gap for a mistake starts. A rule gets one of its own only if it starts its line. */
static struct statement_start gap_start(const struct parser *parser, struct token token,
                                        bool is_echo) {
  struct span error = parser->context->diagnostic.span;
  struct statement_start unit =
      parser->depth && parser->statement.depth == 1 ? parser->statement : parser->top;
  if (!unit.keyword.span.source) /* nothing came before */
    return (struct statement_start){{.span = {parser->source, 0, 0}}, parser->indentation, 0};
  if (leaves_block(parser, token) || (is_echo && parser->depth == 1)) return parser->top;
  if (!is_echo && starts_afresh(parser, token, error, unit))
    return (struct statement_start){token, parser->indentation, parser->depth};
  return unit.keyword.starts_line ? unit : parser->top;
}

static void recover(struct reparser *reparser) {
  const struct parser *parser = &reparser->parser;
  struct token token = parser->current;
  bool in_string = parser->quote.end > token.span.end;
  if (parser->is_scanning)
    token = (struct token){TOKEN_BROKEN, parser->at_line_start && !in_string, parser->lexeme};
  bool is_echo = follows_from_gap(reparser, leaves_block(parser, token));
  bool is_misused = token_is_keyword(token.kind) && token.kind == reparser->misused_keyword;
  if (!is_echo && !is_misused) error_list_add(reparser->errors);
  if (parser->wanted_name && token_is_keyword(token.kind) && !token.starts_line)
    reparser->misused_keyword = token.kind;
  add_gap(reparser, gap_start(parser, token, is_echo), token.span.start);
}

static void parse_with_gaps(struct reparser *reparser, struct arena *arena) {
  reparser->parser = new_parser(reparser->arena->context, reparser->source);
  reparser->parser.gap = reparser->first;
  reparser->parser.quiet = reparser->errors->count;
  parse(&reparser->parser, arena, TOKEN_START_FILE, 0);
}

/* After a mistake there may well be another, so a tree is kept only once it is known to parse. */
static void reparse(void *data) {
  struct reparser *reparser = data;
  if (reparser->first) parse_with_gaps(reparser, &reparser->parser.scratch);
  parse_with_gaps(reparser, reparser->arena);
}

struct statement *parse_recovering(struct arena *arena, const struct source *source,
                                   struct error_list *errors) {
  struct reparser reparser = {.arena = arena, .source = source, .errors = errors};
  for (int parses = 0; parses < PARSE_LIMIT; parses++) {
    if (error_list_try(errors, reparse, &reparser)) return reparser.parser.statements;
    recover(&reparser);
  }
  assert(errors->count);
  error_list_raise(errors);
  return NULL;
}
