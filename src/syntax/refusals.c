/* Errors in the order of tokens. The grammar says only which token it refused and which it would
   have taken; each `explain_` function knows one family of causes, and fails if it sees one. */
#include "parser.h"
#include "syntax/spelling.h"

#include <string.h>

/* A refused token, and what would have done instead. */
struct refusal {
  struct parser *parser;
  const bool *expected;
  int kind, previous;
  int opener; /* the innermost open bracket, or 0 */
  struct span span;
  struct excerpt word, previous_word;
};

static bool wants_expression(const struct refusal *refusal) {
  return refusal->expected[TOKEN_INTEGER];
}

static bool wants_operator(const struct refusal *refusal) { return refusal->expected[TOKEN_SLASH]; }

static bool wants_statement(const struct refusal *refusal) { return refusal->expected[TOKEN_LET]; }

static bool within(const struct refusal *refusal, int keyword) {
  return refusal->parser->statement.keyword.kind == keyword;
}

static const char *text_after(const struct refusal *refusal) {
  const char *rest = refusal->span.source->text + refusal->span.end;
  return rest + strspn(rest, " \t");
}

static bool later_on_line(const struct refusal *refusal, const char *part) {
  const char *rest = text_after(refusal);
  return memmem(rest, strcspn(rest, "#\n"), part, strlen(part)) != NULL;
}

static int closer_of(int opener) {
  if (opener == TOKEN_LEFT_PARENTHESIS) return TOKEN_RIGHT_PARENTHESIS;
  return opener == TOKEN_LEFT_BRACKET ? TOKEN_RIGHT_BRACKET : TOKEN_RIGHT_BRACE;
}

/* Those that say most, from the few that may be named together. */
static const char *expected_tokens(const struct refusal *refusal) {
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
    if (!refusal->expected[kind] || (goes_on && wants_operator(refusal))) continue;
    const char *quote = kind < TOKEN_AND ? "" : "'";
    list = arena_format(&refusal->parser->scratch, "%s%s%s%s%s", list ? list : "",
                        list ? " or " : "", quote, token_spelling(kind), quote);
  }
  return list ? list : "an operator";
}

static const char *expectation(const struct refusal *refusal) {
  const bool *expected = refusal->expected;
  if (wants_expression(refusal)) return "an expression";
  if (expected[TOKEN_THEN]) return "'then'";
  if (expected[TOKEN_ELSE]) return "'else'";
  if (expected[TOKEN_STRING_TAIL]) return "'}' in the string";
  if (expected[TOKEN_MOVE])
    return within(refusal, TOKEN_RETURN) || within(refusal, TOKEN_DEF) ? "'let', 'return' or '}'"
                                                                       : "a rule or '}'";
  if (wants_statement(refusal)) return "a statement";
  if (expected[TOKEN_NAME] && expected[TOKEN_LEFT_BRACE]) return "a type";
  if (expected[TOKEN_NAME] && expected[TOKEN_LEFT_BRACKET]) return "a name or a pattern";
  return expected_tokens(refusal);
}

static _Noreturn void refuse(const struct refusal *refusal, const char *hint) {
  if (refusal->kind == TOKEN_END)
    fail_hinting(refusal->parser->context, refusal->span, hint, "expected %s, but the text ends",
                 expectation(refusal));
  if (!refusal->parser->current.starts_line && refusal->previous_word.text[0]) {
    if (wants_operator(refusal) && (wants_statement(refusal) || refusal->expected[TOKEN_END]))
      fail_hinting(refusal->parser->context, refusal->span, hint, "unexpected '%s' after '%s'",
                   refusal->word.text, refusal->previous_word.text);
    fail_hinting(refusal->parser->context, refusal->span, hint,
                 "expected %s after '%s', found '%s'", expectation(refusal),
                 refusal->previous_word.text, refusal->word.text);
  }
  fail_hinting(refusal->parser->context, refusal->span, hint, "expected %s, found '%s'",
               expectation(refusal), refusal->word.text);
}

/* A block's own brace is seldom the mistake if no bracket of the
   closer's own kind is open. */
static bool closes_nothing(const struct refusal *refusal) {
  const struct parser *parser = refusal->parser;
  for (size_t at = 0; at < parser->depth; at++)
    if (closer_of(parser->brackets[at].kind) == refusal->kind) return false;
  return !parser->depth || wants_statement(refusal);
}

static void explain_brackets(const struct refusal *refusal) {
  struct parser *parser = refusal->parser;
  int kind = refusal->kind, opener = refusal->opener;
  bool closes =
      kind == TOKEN_RIGHT_PARENTHESIS || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
  if (closes && closes_nothing(refusal))
    fail_hinting(parser->context, refusal->span, "", "this '%s' closes nothing",
                 refusal->word.text);
  if (!opener || opener == TOKEN_STRING_HEAD || !refusal->expected[closer_of(opener)]) return;
  bool moved_on =
      kind == TOKEN_END || (token_starts_statement(kind) && parser->current.starts_line);
  bool indented_in_block = kind != TOKEN_END && wants_statement(refusal) && parser->indentation > 0;
  if (!closes && (!moved_on || indented_in_block)) return;
  struct span span = parser->brackets[parser->depth - 1].span;
  const char *closer = token_spelling(closer_of(opener));
  if (kind == TOKEN_END)
    fail_hinting(parser->context, span, "opened here",
                 "unclosed '%s': expected '%s' before the text ends", token_spelling(opener),
                 closer);
  fail_hinting(parser->context, span, "opened here",
               "unclosed '%s': expected '%s' before the '%s' on line %zu", token_spelling(opener),
               closer, refusal->word.text, span_locate(refusal->span).line);
}

static void explain_conditional(const struct refusal *refusal) {
  bool stray_else =
      refusal->kind == TOKEN_ELSE && wants_operator(refusal) && !refusal->expected[TOKEN_THEN];
  bool stray_if = refusal->kind == TOKEN_IF && wants_operator(refusal) &&
                  !refusal->parser->current.starts_line && later_on_line(refusal, "else") &&
                  !later_on_line(refusal, "then");
  if (refusal->kind == TOKEN_ELSE && refusal->parser->current.starts_line &&
      wants_statement(refusal))
    refuse(refusal, "an 'if' clause has no 'else': write a second rule, or 'if c then a else b'");
  if (stray_else || stray_if)
    fail_hinting(refusal->parser->context, refusal->span, "write 'if c then a else b'",
                 "'a if c else b' is not how a choice is written");
  if (refusal->kind == TOKEN_THEN && !refusal->expected[TOKEN_ELSE] && wants_operator(refusal))
    refuse(refusal, "after an expression, 'if' starts a clause, which has no 'then'");
}

static void explain_keyword(const struct refusal *refusal) {
  struct parser *parser = refusal->parser;
  int kind = refusal->kind;
  if (!token_is_keyword(kind)) return;
  if (token_starts_clause(kind) && wants_statement(refusal)) {
    if (parser->current.starts_line || !wants_operator(refusal))
      reject_leading_clause(parser, false);
    refuse(refusal, "a definition takes no clauses; a comprehension is [x for x in xs]");
  }
  if (token_starts_clause(kind) && refusal->opener == TOKEN_LEFT_PARENTHESIS &&
      wants_operator(refusal))
    refuse(refusal, "a comprehension needs [ ] unless it is a call's only argument");
  if (kind == TOKEN_BY && wants_operator(refusal))
    refuse(refusal, "'by' follows a range: 1..9 by 2");
  if (kind == TOKEN_TO && wants_operator(refusal)) refuse(refusal, "a range is written 1..n");
  if (kind == TOKEN_WHERE && wants_operator(refusal))
    refuse(refusal, "'where' belongs in a game's header; the clause that filters is 'if'");
  if (kind == TOKEN_MISERE && (wants_expression(refusal) || !refusal->expected[TOKEN_NAME]))
    refuse(refusal, "write 'solve misere POSITION', or misere_wins(p)");
  if (token_starts_statement(kind) && wants_statement(refusal))
    fail_hinting(parser->context, refusal->span, "", "'%s' cannot stand %s", refusal->word.text,
                 parser->depth          ? "inside a block: is a '}' missing?"
                 : kind == TOKEN_RETURN ? "outside the block of a 'def'"
                                        : "outside a game");
  if (token_starts_statement(kind) && token_starts_statement(refusal->previous) &&
      !refusal->previous_word.text[0])
    refuse(refusal, "the verb is given already, so the text starts with what follows it");
  if ((kind == TOKEN_RETURN || kind == TOKEN_LET) && refusal->previous == TOKEN_LEFT_BRACE &&
      within(refusal, TOKEN_DEF))
    refuse(refusal, "a block follows the parameters with no '=': 'def f(n) { ... }'");
  bool next_statement = token_starts_statement(kind) && parser->current.starts_line;
  if (refusal->expected[TOKEN_NAME] && !next_statement)
    fail_hinting(parser->context, refusal->span,
                 wants_expression(refusal) ? "is something missing before it?"
                                           : "choose another name",
                 "expected %s, found '%s', which is a reserved word", expectation(refusal),
                 refusal->word.text);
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

static void explain_name(const struct refusal *refusal) {
  if (refusal->kind != TOKEN_NAME) return;
  const char *word = refusal->word.text, *rest = text_after(refusal);
  bool starts = wants_statement(refusal) &&
                (refusal->parser->current.starts_line || !wants_operator(refusal));
  if (strcmp(refusal->previous_word.text, "lambda") == 0)
    fail_hinting(refusal->parser->context, refusal->parser->previous.span, "write 'def f(x) = ...'",
                 "there is no 'lambda': functions are not values");
  const char *advice =
      starts ? foreign_advice(foreign_statements, COUNT_OF(foreign_statements), word) : NULL;
  if (!advice) advice = foreign_advice(foreign_operators, COUNT_OF(foreign_operators), word);
  if (starts && rest[0] == '=' && rest[1] != '=')
    advice = arena_format(&refusal->parser->scratch, "write 'let %s = ...'", word);
  if (advice) refuse(refusal, advice);
  struct spelling spelling = {.word = word};
  for (int kind = TOKEN_AND; kind <= TOKEN_WITH; kind++)
    if (refusal->expected[kind]) spelling_consider(&spelling, token_spelling(kind));
  if (spelling.best)
    refuse(refusal, arena_format(&refusal->parser->scratch, "did you mean '%s'?", spelling.best));
  if (starts && (rest[0] == '+' || rest[0] == '-') && rest[1] == '=')
    refuse(refusal, "a name never changes; 'let n = n + 1' hides it with a new one");
  if (starts && rest[0] == '[')
    refuse(refusal, "nothing changes in place; 'let ys = xs[i = v]' names a changed copy");
  if (starts)
    refuse(refusal, refusal->parser->depth
                        ? "a rule starts with a keyword, as in 'move to g(n - 1)' or 'return n'"
                        : "a statement starts with a keyword, such as 'print', 'solve' or 'let'");
  if (refusal->expected[TOKEN_COLON] && !wants_operator(refusal))
    refuse(refusal, "a type follows its parameter, as in 'n: int'");
}

static bool starts_operand(int kind) {
  return kind == TOKEN_NAME || kind == TOKEN_INTEGER || kind == TOKEN_STRING ||
         kind == TOKEN_STRING_HEAD || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
         kind == TOKEN_LEFT_PARENTHESIS;
}

/* A misspelt word that was taken for a name, so that only the token after it is refused. */
static void explain_previous_name(const struct refusal *refusal) {
  if (refusal->previous != TOKEN_NAME || !wants_operator(refusal)) return;
  if (!starts_operand(refusal->kind)) return;
  struct parser *parser = refusal->parser;
  const char *word = refusal->previous_word.text;
  if (parser->current.starts_line) return;
  if (strcmp(word, "f") == 0 &&
      (refusal->kind == TOKEN_STRING || refusal->kind == TOKEN_STRING_HEAD))
    fail_hinting(parser->context, parser->previous.span, "every string fills in {...}",
                 "a string needs no 'f' before it");
  struct spelling spelling = {.word = word};
  spelling_consider(&spelling, "not");
  spelling_consider(&spelling, "if");
  if (within(refusal, TOKEN_SOLVE)) spelling_consider(&spelling, "misere");

  if (spelling.best)
    fail_hinting(parser->context, parser->previous.span,
                 arena_format(&parser->scratch, "did you mean '%s'?", spelling.best),
                 "'%s' is not a keyword", word);
}

static const char *comma_advice(const struct refusal *refusal) {
  if (refusal->opener == TOKEN_LEFT_BRACKET) return "one index at a time: xs[i][j]";
  if (!wants_operator(refusal)) return "";
  if (within(refusal, TOKEN_ASSERT))
    return "'assert' takes no message: it shows the counterexample";
  if (within(refusal, TOKEN_MOVE))
    return "each choice has its own 'move', and each loop its own 'for'; '+' joins parts in play";
  if (within(refusal, TOKEN_SOLVE))
    return "join the parts of a position with '+'; each loop has a 'for' of its own";
  return "a tuple needs its parentheses, and each loop has a 'for' of its own";
}

static const char *colon_advice(const struct refusal *refusal) {
  if (refusal->opener == TOKEN_STRING_HEAD) return "braces in a string take no format";
  if (refusal->expected[TOKEN_THEN]) return "write 'if c then a else b'";
  if (refusal->expected[TOKEN_ARROW])
    return "write 'def f(n) = ...' or a block { ... }; a result type follows '->'";
  if (refusal->expected[TOKEN_LEFT_BRACE] && !wants_expression(refusal))
    return "a block is written between '{' and '}'";
  if (refusal->expected[TOKEN_ASSIGN] && !wants_operator(refusal))
    return "this name takes its type from its value";
  if (refusal->opener == TOKEN_LEFT_BRACKET)
    return "a slice is xs[i:j], with no step; a range is a..b";
  if (refusal->opener == TOKEN_LEFT_BRACE && !wants_statement(refusal))
    return "there are no dictionaries: use a list, or a function";
  return "";
}

static void explain_sign(const struct refusal *refusal) {
  switch (refusal->kind) {
  case TOKEN_ASSIGN:
    if (wants_operator(refusal) && !refusal->expected[TOKEN_ASSIGN])
      fail_hinting(refusal->parser->context, refusal->span,
                   "to name a value, write 'let x = ...' or 'with x = ...'",
                   "'=' does not compare: write '=='");
    if (refusal->expected[TOKEN_WHERE]) refuse(refusal, "a game's rules stand between '{' and '}'");
    if (refusal->expected[TOKEN_IN]) refuse(refusal, "write 'for k in 1..n'");
    if (refusal->expected[TOKEN_COLON]) refuse(refusal, "a parameter has no default value");
    if (refusal->expected[TOKEN_LEFT_PARENTHESIS])
      refuse(refusal, "a constant is 'let NAME = ...'");
    return;
  case TOKEN_PLUS_ASSIGN:
  case TOKEN_MINUS_ASSIGN:
    refuse(refusal, "a name never changes; xs[i += d] is a changed copy of a list");
  case TOKEN_COMMA: refuse(refusal, comma_advice(refusal));
  case TOKEN_COLON: refuse(refusal, colon_advice(refusal));
  case TOKEN_BANG:
    refuse(refusal, wants_operator(refusal) ? "there is no factorial sign: write a 'def'" : "");
  case TOKEN_ARROW: refuse(refusal, refusal->expected[TOKEN_TO] ? "write 'move to POSITION'" : "");
  case TOKEN_THROUGH:
  case TOKEN_UP_TO: refuse(refusal, "a range has two ends, as in 1..9 by 2; a slice is xs[i:j]");
  case TOKEN_STRING_MIDDLE:
  case TOKEN_STRING_TAIL:
    fail_hinting(refusal->parser->context, refusal->span, "plain braces are written \\{ and \\}",
                 "expected %s before the '}' in this string", expectation(refusal));
  default: return;
  }
}

static const char *general_advice(const struct refusal *refusal) {
  const bool *expected = refusal->expected;
  int kind = refusal->kind;
  if (expected[TOKEN_THEN] || expected[TOKEN_ELSE])
    return "a choice is 'if c then a else b', with both branches";
  if (expected[TOKEN_TO])
    return within(refusal, TOKEN_MOVE) ? "write 'move [\"label\"] to POSITION'"
                                       : "write 'reduce to POSITION'";
  if (within(refusal, TOKEN_IMPORT) && expected[TOKEN_STRING])
    return "write 'import classics' or 'import \"file.game\"'";
  if (within(refusal, TOKEN_LET) && kind == TOKEN_LEFT_PARENTHESIS && expected[TOKEN_ASSIGN])
    return "a function is 'def f(n) = ...'";
  if (refusal->previous == TOKEN_NAME && (kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LESS))
    return "types are written [int], {int} and (int, int)";

  if (expected[TOKEN_LEFT_PARENTHESIS] && !expected[TOKEN_NAME] && !wants_operator(refusal))
    return "the parameters follow the name, as in 'game nim(n)' or 'def f()'";
  if (kind == TOKEN_PLUS && wants_expression(refusal))
    return "'+' stands only between two operands";
  if (kind == TOKEN_STRING && within(refusal, TOKEN_MOVE) && wants_statement(refusal))
    return "the label comes first: 'move \"label\" to POSITION'";
  if ((kind == TOKEN_PERCENT || kind == TOKEN_MINUS) && wants_statement(refusal))
    return "a comment starts with '#'";
  if (refusal->previous == TOKEN_COMMA && refusal->opener == TOKEN_LEFT_PARENTHESIS &&
      starts_operand(kind))
    return "a comprehension needs [ ] unless it is a call's only argument";
  if (starts_operand(kind) && wants_operator(refusal) && !refusal->parser->current.starts_line)
    return refusal->previous == TOKEN_NAME ? "is an operator missing, or the parentheses of a call?"
                                           : "is an operator or a comma missing before it?";
  return "";
}

void reject_token(struct parser *parser, const bool *expected) {
  struct refusal refusal = {.parser = parser,
                            .expected = expected,
                            .kind = parser->current.kind,
                            .previous = parser->previous.kind,
                            .opener = parser->depth ? parser->brackets[parser->depth - 1].kind : 0,
                            .span = parser->current.span,
                            .word = excerpt_of(parser->current.span),
                            .previous_word = excerpt_of(parser->previous.span)};
  parser->wanted_statement = wants_statement(&refusal);
  parser->wanted_name = expected[TOKEN_NAME] && !wants_expression(&refusal);
  parser->ran_out = refusal.kind == TOKEN_END;
  if (parser->ran_out) refusal.span.start = refusal.span.end = parser->previous.span.end;
  explain_conditional(&refusal);
  explain_brackets(&refusal);
  explain_keyword(&refusal);
  explain_previous_name(&refusal);
  explain_name(&refusal);
  explain_sign(&refusal);
  refuse(&refusal, general_advice(&refusal));
}
