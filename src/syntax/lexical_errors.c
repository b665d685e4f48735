/* Errors in single tokens, and in where they stand on the line. */
#include "parser.h"
#include "syntax/characters.h"
#include "syntax/spelling.h"

#include <unictype.h>

enum { ESCAPE = 0x1b };

static _Noreturn void raise_with_hint(struct parser *parser, const char *hint) {
  diagnostic_hint(&parser->context->diagnostic, "%s", hint);
  context_raise(parser->context);
}

void reject_lexeme(struct parser *parser, const char *problem, const char *hint) {
  struct span span = parser->lexeme;
  if (span.source->text[span.start] == '#') span.end = span.start + 1;
  if (span.source->text[span.start] == '\'')
    fail_hinting(parser->context, span, hint, "a single quote (') %s", problem);
  fail_hinting(parser->context, span, hint, "'%s' %s", excerpt_of(span).text, problem);
}

static const char *character_advice(const char *character) {
  static const struct foreign_word table[] = {
      {"⁰ ¹ ² ³ ⁴ ⁵ ⁶ ⁷ ⁸ ⁹", "a power is written with '**', as in n ** 2"},
      {"– — ‐ ‑ ‒", "a minus sign is '-'"},
      {"‘ ’ ” „ « » 「 」", "strings take double quotes: \"...\""},
      {"÷ ∕", "write '/'"},
      {"⋅ ∗ ∙", "write '*'"},
      {"⊕", "XOR is '^'"},
      {"∈", "write 'in'"},
      {"∉", "write 'not in'"},
      {"∪", "write '|'"},
      {"∩", "write '&'"},
      {"→", "write '->', or 'to' in a move"},
      {"√", "write isqrt(n)"},
      {"…", "a range is a..b"},
      {".", "a range is a..b, and all numbers are integers"},
      {"@", "there are no decorators; a recursive function is memoised as it is"},
      {"$", "a name has no sign before it"}};
  const char *advice = foreign_advice(table, COUNT_OF(table), character);
  return advice ? advice : "";
}

void reject_character(struct parser *parser) {
  struct span span = parser->lexeme;
  struct character found = character_at(span.source->text + span.start, span.end - span.start);
  if (found.folded == CLASS_INVALID)
    fail_hinting(parser->context, span, "save the file as UTF-8",
                 "the byte 0x%02X is not UTF-8 text", found.code_point);
  if (!uc_is_graph(found.code_point) ||
      uc_is_property_default_ignorable_code_point(found.code_point))
    fail_hinting(parser->context, span,
                 found.code_point == ESCAPE ? "it starts a terminal's colour code: delete that"
                                            : "delete it",
                 "unexpected invisible character U+%04X", found.code_point);
  struct excerpt character = excerpt_of(span);
  fail_hinting(parser->context, span, character_advice(character.text),
               "unexpected character '%s' (U+%04X)", character.text, found.code_point);
}

void reject_unclosed_string(struct parser *parser) {
  if (parser->interpolating && parser->lexeme.start > parser->literal_start &&
      parser->current.span.start >= parser->literal_start)
    fail_hinting(parser->context, parser->lexeme,
                 "no '\"' may stand between braces; a plain brace is written \\{",
                 "the '{' in this string has no '}'");
  fail_hinting(parser->context, parser->quote,
               "a string ends with '\"' on the line where it starts", "unclosed string");
}

static bool is_after_tab(struct span span) {
  return span.start && span.source->text[span.start - 1] == '\t';
}

/* An editor with other tab stops shows such lines otherwise than they are read. */
static const char *tab_advice(const struct parser *parser) {
  bool mixed = is_after_tab(parser->current.span) != is_after_tab(parser->statement.keyword.span);
  return mixed ? "; these two lines mix tabs and spaces" : "";
}

void reject_leading_clause(struct parser *parser, bool could_continue) {
  const char *word = token_spelling(parser->current.kind);
  struct diagnostic *diagnostic =
      diagnose(parser->context, STATUS_ERROR, parser->current.span,
               "'%s' cannot start a statement: a clause follows what it governs", word);
  if (parser->current.starts_line && could_continue)
    diagnostic_note(diagnostic, "to go on with the statement above, indent the '%s' further%s",
                    word, tab_advice(parser));
  switch (parser->current.kind) {
  case TOKEN_FOR:
    raise_with_hint(parser, parser->depth ? "write 'move to g(n - k) for k in 1..3'"
                                          : "write 'print n for n in 1..3'");
  case TOKEN_IF:
    raise_with_hint(parser,
                    "put it last, as in 'move to g(n - 2) if n > 5' or 'return 1 if n < 2'");
  case TOKEN_WHILE: raise_with_hint(parser, "write 'for k in 1..n while k * k <= n', or recurse");
  default: raise_with_hint(parser, "write 'print x with x = 5', or 'let x = 5'");
  }
}
