/* Errors in the order of tokens. The grammar says only which token it refused and which it would
   have taken; each `explain_` function knows one family of causes, and fails if it sees one. */
#include "parser.h"
#include "syntax/spelling.h"

#include <string.h>

/* An unexpected token, and those that were expected. */
struct syntax_error {
  struct parser *parser;
  const bool *expected;
  int kind, previous;
  int opener; /* the innermost open bracket, or 0 */
  struct span span;
  struct excerpt word, previous_word;
};

static bool wants_expression(const struct syntax_error *error) {
  return error->expected[TOKEN_INTEGER];
}

static bool wants_operator(const struct syntax_error *error) {
  return error->expected[TOKEN_SLASH];
}

static bool wants_statement(const struct syntax_error *error) { return error->expected[TOKEN_LET]; }

static bool within(const struct syntax_error *error, int keyword) {
  return error->parser->statement.keyword.kind == keyword;
}

static const char *text_after(const struct syntax_error *error) {
  const char *rest = error->span.source->text + error->span.end;
  return rest + strspn(rest, " \t");
}

static bool later_on_line(const struct syntax_error *error, const char *part) {
  const char *rest = text_after(error);
  return memmem(rest, strcspn(rest, "#\n"), part, strlen(part)) != NULL;
}

static int closer_of(int opener) {
  if (opener == TOKEN_LEFT_PARENTHESIS) return TOKEN_RIGHT_PARENTHESIS;
  return opener == TOKEN_LEFT_BRACKET ? TOKEN_RIGHT_BRACKET : TOKEN_RIGHT_BRACE;
}

/* The expected tokens that are worth naming, as "X or Y". */
static const char *expected_tokens(const struct syntax_error *error) {
  static const int kinds[] = {TOKEN_NAME,
                              TOKEN_STRING,
                              TOKEN_GAME,
                              TOKEN_TO,
                              TOKEN_IN,
                              TOKEN_COMMA,
                              TOKEN_COLON,
                              TOKEN_ASSIGN,
                              TOKEN_ARROW,
                              TOKEN_WHERE,
                              TOKEN_LEFT_PARENTHESIS,
                              TOKEN_LEFT_BRACE,
                              TOKEN_RIGHT_PARENTHESIS,
                              TOKEN_RIGHT_BRACKET,
                              TOKEN_RIGHT_BRACE,
                              TOKEN_END};
  const char *list = NULL;
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    int kind = kinds[i];
    bool goes_on = kind == TOKEN_IN || kind == TOKEN_LEFT_PARENTHESIS;
    if (!error->expected[kind] || (goes_on && wants_operator(error))) continue;
    const char *quote = kind < TOKEN_AND ? "" : "'";
    list = arena_format(&error->parser->scratch, "%s%s%s%s%s", list ? list : "", list ? " or " : "",
                        quote, token_spelling(kind), quote);
  }
  return list ? list : "an operator";
}

static const char *expectation(const struct syntax_error *error) {
  const bool *expected = error->expected;
  if (wants_expression(error)) return "an expression";
  if (expected[TOKEN_THEN]) return "'then'";
  if (expected[TOKEN_ELSE]) return "'else'";
  if (expected[TOKEN_STRING_TAIL]) return "'}' in the string";
  if (expected[TOKEN_MOVE])
    return within(error, TOKEN_RETURN) || within(error, TOKEN_DEF) ? "'let', 'return' or '}'"
                                                                   : "a rule or '}'";
  if (wants_statement(error)) return "a statement";
  if (expected[TOKEN_NAME] && expected[TOKEN_LEFT_BRACE]) return "a type";
  if (expected[TOKEN_NAME] && expected[TOKEN_LEFT_BRACKET]) return "a name or a pattern";
  return expected_tokens(error);
}

static _Noreturn void refuse(const struct syntax_error *error, const char *hint) {
  if (error->kind == TOKEN_END)
    fail_hinting(error->parser->context, error->span, hint, "expected %s, but the text ends",
                 expectation(error));
  if (!error->parser->current.starts_line && error->previous_word.text[0]) {
    if (wants_operator(error) && (wants_statement(error) || error->expected[TOKEN_END]))
      fail_hinting(error->parser->context, error->span, hint, "unexpected '%s' after '%s'",
                   error->word.text, error->previous_word.text);
    fail_hinting(error->parser->context, error->span, hint, "expected %s after '%s', found '%s'",
                 expectation(error), error->previous_word.text, error->word.text);
  }
  fail_hinting(error->parser->context, error->span, hint, "expected %s, found '%s'",
               expectation(error), error->word.text);
}

/* Whether the closing bracket is a stray one, rather than a sign that another was left open. */
static bool closes_nothing(const struct syntax_error *error) {
  const struct parser *parser = error->parser;
  for (size_t at = 0; at < parser->depth; at++)
    if (closer_of(parser->brackets[at].kind) == error->kind) return false;
  return !parser->depth || wants_statement(error);
}

static void explain_brackets(const struct syntax_error *error) {
  struct parser *parser = error->parser;
  int kind = error->kind, opener = error->opener;
  bool closes =
      kind == TOKEN_RIGHT_PARENTHESIS || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
  if (closes && closes_nothing(error))
    fail_hinting(parser->context, error->span, "", "this '%s' closes nothing", error->word.text);
  if (!opener || opener == TOKEN_STRING_HEAD || !error->expected[closer_of(opener)]) return;
  bool moved_on =
      kind == TOKEN_END || (token_starts_statement(kind) && parser->current.starts_line);
  bool indented_in_block = kind != TOKEN_END && wants_statement(error) && parser->indentation > 0;
  if (!closes && (!moved_on || indented_in_block)) return;
  struct span span = parser->brackets[parser->depth - 1].span;
  const char *closer = token_spelling(closer_of(opener));
  if (kind == TOKEN_END)
    fail_hinting(parser->context, span, "opened here",
                 "unclosed '%s': expected '%s' before the text ends", token_spelling(opener),
                 closer);
  fail_hinting(parser->context, span, "opened here",
               "unclosed '%s': expected '%s' before the '%s' on line %zu", token_spelling(opener),
               closer, error->word.text, span_locate(error->span).line);
}

static void explain_conditional(const struct syntax_error *error) {
  bool stray_else =
      error->kind == TOKEN_ELSE && wants_operator(error) && !error->expected[TOKEN_THEN];
  bool stray_if = error->kind == TOKEN_IF && wants_operator(error) &&
                  !error->parser->current.starts_line && later_on_line(error, "else") &&
                  !later_on_line(error, "then");
  if (error->kind == TOKEN_ELSE && error->parser->current.starts_line && wants_statement(error))
    refuse(error, "an 'if' clause has no 'else': write a second rule, or 'if c then a else b'");
  if (stray_else || stray_if)
    fail_hinting(error->parser->context, error->span, "write 'if c then a else b'",
                 "'a if c else b' is not how a choice is written");
  if (error->kind == TOKEN_THEN && !error->expected[TOKEN_ELSE] && wants_operator(error))
    refuse(error, "after an expression, 'if' starts a clause, which has no 'then'");
}

static void explain_keyword(const struct syntax_error *error) {
  struct parser *parser = error->parser;
  int kind = error->kind;
  if (!token_is_keyword(kind)) return;
  if (token_starts_clause(kind) && wants_statement(error)) {
    if (parser->current.starts_line || !wants_operator(error)) reject_leading_clause(parser, false);
    refuse(error, "a definition takes no clauses; a comprehension is [x for x in xs]");
  }
  if (token_starts_clause(kind) && error->opener == TOKEN_LEFT_PARENTHESIS && wants_operator(error))
    refuse(error, "a comprehension needs [ ] unless it is a call's only argument");
  if (kind == TOKEN_BY && wants_operator(error)) refuse(error, "'by' follows a range: 1..9 by 2");
  if (kind == TOKEN_TO && wants_operator(error)) refuse(error, "a range is written 1..n");
  if (kind == TOKEN_WHERE && wants_operator(error))
    refuse(error, "'where' belongs in a game's header; the clause that filters is 'if'");
  if (kind == TOKEN_MISERE && (wants_expression(error) || !error->expected[TOKEN_NAME]))
    refuse(error, "write 'solve misere POSITION', or misere_wins(p)");
  if (token_starts_statement(kind) && wants_statement(error))
    fail_hinting(parser->context, error->span, "", "'%s' cannot stand %s", error->word.text,
                 parser->depth          ? "inside a block: is a '}' missing?"
                 : kind == TOKEN_RETURN ? "outside the block of a 'def'"
                                        : "outside a game");
  if (token_starts_statement(kind) && token_starts_statement(error->previous) &&
      !error->previous_word.text[0])
    refuse(error, "the verb is given already, so the text starts with what follows it");
  if ((kind == TOKEN_RETURN || kind == TOKEN_LET) && error->previous == TOKEN_LEFT_BRACE &&
      within(error, TOKEN_DEF))
    refuse(error, "a block follows the parameters with no '=': 'def f(n) { ... }'");
  bool next_statement = token_starts_statement(kind) && parser->current.starts_line;
  if (error->expected[TOKEN_NAME] && !next_statement)
    fail_hinting(
        parser->context, error->span,
        wants_expression(error) ? "is something missing before it?" : "choose another name",
        "expected %s, found '%s', which is a reserved word", expectation(error), error->word.text);
}

static const struct foreign_word foreign_statements[] = {
    {"var const int long auto val set define", "a constant is 'let NAME = ...'"},
    {"function func fn fun void bool", "a function is 'def f(n) = ...'"},
    {"from include use require using", "write 'import classics' or 'import \"file.game\"'"},
    {"printf println puts echo console cout show", "write 'print ...'"},
    {"class struct", "a game is 'game NAME(n) { ... }'"},
    {"break continue", "the clause 'while' ends a loop, and 'if' skips a turn"},
    {"pass end", "a block is written between '{' and '}'"},
    {"play plot graph explain check", "that is a command: gamec VERB FILE -e '...'"}};

static const struct foreign_word foreign_operators[] = {
    {"elif elsif elseif", "write 'else if'"},
    {"mod", "the remainder is '%'"},
    {"div", "'/' divides and rounds down"},
    {"xor", "XOR is '^'"},
    {"is", "compare with '=='"},
    {"of", "write 'for x in xs'"},
    {"step", "write 'by', as in 1..9 by 2"},
    {"until downto", "a range is a..b, a..<b or b..a by -1"},
    {"when unless", "the clause that filters is 'if'"},
    {"as", "names cannot be changed on import; a clause names a value with 'with x = ...'"}};

static void explain_name(const struct syntax_error *error) {
  if (error->kind != TOKEN_NAME) return;
  const char *word = error->word.text, *rest = text_after(error);
  bool starts =
      wants_statement(error) && (error->parser->current.starts_line || !wants_operator(error));
  if (strcmp(error->previous_word.text, "lambda") == 0)
    fail_hinting(error->parser->context, error->parser->previous.span, "write 'def f(x) = ...'",
                 "there is no 'lambda': functions are not values");
  const char *advice =
      starts ? foreign_advice(foreign_statements, COUNT_OF(foreign_statements), word) : NULL;
  if (!advice) advice = foreign_advice(foreign_operators, COUNT_OF(foreign_operators), word);
  if (starts && rest[0] == '=' && rest[1] != '=')
    advice = arena_format(&error->parser->scratch, "write 'let %s = ...'", word);
  if (advice) refuse(error, advice);
  struct spelling spelling = {.word = word};
  for (int kind = TOKEN_AND; kind <= TOKEN_WITH; kind++)
    if (error->expected[kind]) spelling_consider(&spelling, token_spelling(kind));
  if (spelling.best)
    refuse(error, arena_format(&error->parser->scratch, "did you mean '%s'?", spelling.best));
  if (starts && (rest[0] == '+' || rest[0] == '-') && rest[1] == '=')
    refuse(error, "a name never changes; 'let n = n + 1' hides it with a new one");
  if (starts && rest[0] == '[')
    refuse(error, "nothing changes in place; 'let ys = xs[i = v]' names a changed copy");
  if (starts)
    refuse(error, error->parser->depth
                      ? "a rule starts with a keyword, as in 'move to g(n - 1)' or 'return n'"
                      : "a statement starts with a keyword, such as 'print', 'solve' or 'let'");
  if (error->expected[TOKEN_COLON] && !wants_operator(error))
    refuse(error, "a type follows its parameter, as in 'n: int'");
}

static bool starts_operand(int kind) {
  return kind == TOKEN_NAME || kind == TOKEN_INTEGER || kind == TOKEN_STRING ||
         kind == TOKEN_STRING_HEAD || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
         kind == TOKEN_LEFT_PARENTHESIS;
}

/* A misspelt word that was taken for a name, so that only the token after it is refused. */
static void explain_previous_name(const struct syntax_error *error) {
  if (error->previous != TOKEN_NAME || !wants_operator(error)) return;
  if (!starts_operand(error->kind)) return;
  struct parser *parser = error->parser;
  const char *word = error->previous_word.text;
  if (parser->current.starts_line) return;
  if (strcmp(word, "f") == 0 && (error->kind == TOKEN_STRING || error->kind == TOKEN_STRING_HEAD))
    fail_hinting(parser->context, parser->previous.span, "every string fills in {...}",
                 "a string needs no 'f' before it");
  struct spelling spelling = {.word = word};
  spelling_consider(&spelling, "not");
  spelling_consider(&spelling, "if");
  if (within(error, TOKEN_SOLVE)) spelling_consider(&spelling, "misere");

  if (spelling.best)
    fail_hinting(parser->context, parser->previous.span,
                 arena_format(&parser->scratch, "did you mean '%s'?", spelling.best),
                 "'%s' is not a keyword", word);
}

static const char *comma_advice(const struct syntax_error *error) {
  if (error->opener == TOKEN_LEFT_BRACKET) return "one index at a time: xs[i][j]";
  if (!wants_operator(error)) return "";
  if (within(error, TOKEN_ASSERT)) return "'assert' takes no message: it shows the counterexample";
  if (within(error, TOKEN_MOVE))
    return "each choice has its own 'move', and each loop its own 'for'; '+' joins parts in play";
  if (within(error, TOKEN_SOLVE))
    return "join the parts of a position with '+'; each loop has a 'for' of its own";
  return "a tuple needs its parentheses, and each loop has a 'for' of its own";
}

static const char *colon_advice(const struct syntax_error *error) {
  if (error->opener == TOKEN_STRING_HEAD) return "braces in a string take no format";
  if (error->expected[TOKEN_THEN]) return "write 'if c then a else b'";
  if (error->expected[TOKEN_ARROW])
    return "write 'def f(n) = ...' or a block { ... }; a result type follows '->'";
  if (error->expected[TOKEN_LEFT_BRACE] && !wants_expression(error))
    return "a block is written between '{' and '}'";
  if (error->expected[TOKEN_ASSIGN] && !wants_operator(error))
    return "this name takes its type from its value";
  if (error->opener == TOKEN_LEFT_BRACKET)
    return "a slice is xs[i:j], with no step; a range is a..b";
  if (error->opener == TOKEN_LEFT_BRACE && !wants_statement(error))
    return "there are no dictionaries: use a list, or a function";
  return "";
}

static void explain_sign(const struct syntax_error *error) {
  switch (error->kind) {
  case TOKEN_ASSIGN:
    if (wants_operator(error) && !error->expected[TOKEN_ASSIGN])
      fail_hinting(error->parser->context, error->span,
                   "to name a value, write 'let x = ...' or 'with x = ...'",
                   "'=' does not compare: write '=='");
    if (error->expected[TOKEN_WHERE]) refuse(error, "a game's rules stand between '{' and '}'");
    if (error->expected[TOKEN_IN]) refuse(error, "write 'for k in 1..n'");
    if (error->expected[TOKEN_COLON]) refuse(error, "a parameter has no default value");
    if (error->expected[TOKEN_LEFT_PARENTHESIS]) refuse(error, "a constant is 'let NAME = ...'");
    return;
  case TOKEN_PLUS_ASSIGN:
  case TOKEN_MINUS_ASSIGN:
    refuse(error, "a name never changes; xs[i += d] is a changed copy of a list");
  case TOKEN_COMMA: refuse(error, comma_advice(error));
  case TOKEN_COLON: refuse(error, colon_advice(error));
  case TOKEN_BANG:
    refuse(error, wants_operator(error) ? "there is no factorial sign: write a 'def'" : "");
  case TOKEN_ARROW: refuse(error, error->expected[TOKEN_TO] ? "write 'move to POSITION'" : "");
  case TOKEN_THROUGH:
  case TOKEN_UP_TO: refuse(error, "a range has two ends, as in 1..9 by 2; a slice is xs[i:j]");
  case TOKEN_STRING_MIDDLE:
  case TOKEN_STRING_TAIL:
    fail_hinting(error->parser->context, error->span, "plain braces are written \\{ and \\}",
                 "expected %s before the '}' in this string", expectation(error));
  default: return;
  }
}

static const char *general_advice(const struct syntax_error *error) {
  const bool *expected = error->expected;
  int kind = error->kind;
  if (expected[TOKEN_THEN] || expected[TOKEN_ELSE])
    return "a choice is 'if c then a else b', with both branches";
  if (expected[TOKEN_TO])
    return within(error, TOKEN_MOVE) ? "write 'move [\"label\"] to POSITION'"
                                     : "write 'reduce to POSITION'";
  if (within(error, TOKEN_IMPORT) && expected[TOKEN_STRING])
    return "write 'import classics' or 'import \"file.game\"'";
  if (within(error, TOKEN_LET) && kind == TOKEN_LEFT_PARENTHESIS && expected[TOKEN_ASSIGN])
    return "a function is 'def f(n) = ...'";
  if (error->previous == TOKEN_NAME && (kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LESS))
    return "types are written [int], {int} and (int, int)";

  if (expected[TOKEN_LEFT_PARENTHESIS] && !expected[TOKEN_NAME] && !wants_operator(error))
    return "the parameters follow the name, as in 'game nim(n)' or 'def f()'";
  if (kind == TOKEN_PLUS && wants_expression(error)) return "'+' stands only between two operands";
  if (kind == TOKEN_STRING && within(error, TOKEN_MOVE) && wants_statement(error))
    return "the label comes first: 'move \"label\" to POSITION'";
  if ((kind == TOKEN_PERCENT || kind == TOKEN_MINUS) && wants_statement(error))
    return "a comment starts with '#'";
  if (error->previous == TOKEN_COMMA && error->opener == TOKEN_LEFT_PARENTHESIS &&
      starts_operand(kind))
    return "a comprehension needs [ ] unless it is a call's only argument";
  if (starts_operand(kind) && wants_operator(error) && !error->parser->current.starts_line)
    return error->previous == TOKEN_NAME ? "is an operator missing, or the parentheses of a call?"
                                         : "is an operator or a comma missing before it?";
  return "";
}

void reject_token(struct parser *parser, const bool *expected) {
  struct syntax_error error = {.parser = parser,
                               .expected = expected,
                               .kind = parser->current.kind,
                               .previous = parser->previous.kind,
                               .opener =
                                   parser->depth ? parser->brackets[parser->depth - 1].kind : 0,
                               .span = parser->current.span,
                               .word = excerpt_of(parser->current.span),
                               .previous_word = excerpt_of(parser->previous.span)};
  parser->wanted_statement = wants_statement(&error);
  parser->wanted_name = expected[TOKEN_NAME] && !wants_expression(&error);
  parser->ran_out = error.kind == TOKEN_END;
  if (parser->ran_out) error.span.start = error.span.end = parser->previous.span.end;
  explain_conditional(&error);
  explain_brackets(&error);
  explain_keyword(&error);
  explain_previous_name(&error);
  explain_name(&error);
  explain_sign(&error);
  refuse(&error, general_advice(&error));
}
