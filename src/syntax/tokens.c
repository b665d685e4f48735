/* The lexer's actions: names, numbers and strings. */
#include "parser.h"
#include "syntax/characters.h"

#include <string.h>

enum { TAB_WIDTH = 8 };

static struct character source_character(const struct parser *parser, size_t at) {
  return character_at(parser->source->text + at, parser->source->length - at);
}

void advance_lexeme(struct parser *parser, size_t characters) {
  parser->lexeme.start = parser->lexeme.end;
  while (characters--) parser->lexeme.end += source_character(parser, parser->lexeme.end).length;
  context_poll(parser->context);
}

void start_line(struct parser *parser, const char *blanks) {
  size_t width = 0;
  for (; *blanks; blanks++) width += *blanks == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
  parser->at_line_start = true;
  parser->indentation = width;
}

int keyword_kind(const char *word) {
  for (int kind = TOKEN_AND; kind <= TOKEN_WITH; kind++)
    if (*token_spelling(kind) == *word && strcmp(token_spelling(kind), word) == 0) return kind;
  return 0;
}

struct node *name_node(struct parser *parser) {
  struct span span = parser->lexeme;
  char *name = arena_allocate(parser->arena, span.end - span.start + 1, 1), *next = name;
  for (size_t at = span.start; at < span.end;) {
    struct character character = source_character(parser, at);
    if (character.folded < CLASS_LETTER)
      *next++ = (char)character.folded;
    else
      next = mempcpy(next, parser->source->text + at, character.length);
    at += character.length;
  }
  struct node *node = new_node(parser, NODE_NAME, span, NULL);
  node->text = name;
  return node;
}

static int digit_value(char digit) {
  if (digit >= '0' && digit <= '9') return digit - '0';
  int letter = digit | 0x20;
  return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : INT8_MAX;
}

static int64_t append_digit(struct parser *parser, int64_t number, int base, int digit) {
  if (__builtin_mul_overflow(number, base, &number) ||
      __builtin_add_overflow(number, digit, &number))
    reject_lexeme(parser, "is too large: it overflows a signed 64-bit integer",
                  "the largest is 9223372036854775807");
  return number;
}

/* Reads one digit or more, with single underscores between them. */
static int64_t read_digits(struct parser *parser, const char **digits, int base) {
  const char *at = *digits;
  if (digit_value(*at) >= base)
    reject_lexeme(parser, "is not a number", "numbers look like 42, 1_000, 1e18, 0b101 and 0xff");
  int64_t number = 0;
  for (; digit_value(*at) < base; at += at[1] == '_' && digit_value(at[2]) < base ? 2 : 1)
    number = append_digit(parser, number, base, digit_value(*at));
  *digits = at;
  return number;
}

static int64_t read_decimal(struct parser *parser, const char **digits) {
  const char *start = *digits;
  int64_t number = read_digits(parser, digits, 10);
  if (*start == '0' && *digits - start > 1)
    reject_lexeme(parser, "has a leading zero",
                  "there are no octal numbers, and digits are grouped as in 1_000");
  if ((**digits | 0x20) != 'e' || digit_value((*digits)[1]) >= 10) return number;
  ++*digits;
  for (int64_t zeros = read_digits(parser, digits, 10); zeros > 0 && number; zeros--)
    number = append_digit(parser, number, 10, 0);
  return number;
}

struct node *integer_node(struct parser *parser, const char *digits) {
  struct node *node = new_node(parser, NODE_INTEGER, parser->lexeme, NULL);
  int prefix = digits[0] == '0' ? digits[1] | 0x20 : 0;
  if (prefix == 'x' || prefix == 'b') {
    digits += 2;
    node->number = read_digits(parser, &digits, prefix == 'x' ? 16 : 2);
  } else {
    node->number = read_decimal(parser, &digits);
  }
  if (*digits)
    reject_lexeme(parser, "is neither a number nor a name",
                  *digits == '_' || digit_value(*digits) < 10
                      ? "numbers look like 42, 1_000, 1e18, 0b101 and 0xff"
                      : "a number has no suffix; to multiply, write 2 * n");
  return node;
}

void resume_string(struct parser *parser) {
  text_truncate(&parser->literal, 0);
  parser->literal_start = parser->lexeme.start;
}

void open_string(struct parser *parser, char quote_class) {
  if (parser->interpolating) reject_unclosed_string(parser);
  parser->quote = parser->lexeme;
  parser->quote_class = quote_class;
  resume_string(parser);
}

void extend_string(struct parser *parser) {
  struct span span = parser->lexeme;
  text_append_bytes(&parser->literal, span.source->text + span.start, span.end - span.start);
}

bool closes_string(const struct parser *parser, char quote_class) {
  return quote_class == '"' || quote_class == parser->quote_class ||
         (quote_class == (char)CLASS_RIGHT_QUOTE && parser->quote_class == (char)CLASS_LEFT_QUOTE);
}

bool closes_interpolation(const struct parser *parser) {
  return parser->depth && parser->brackets[parser->depth - 1].kind == TOKEN_STRING_HEAD;
}

int end_string_part(struct parser *parser, bool last, struct node **node) {
  bool first = parser->literal_start == parser->quote.start;
  parser->interpolating = !last;
  parser->lexeme.start = parser->literal_start;
  *node = new_node(parser, NODE_STRING, parser->lexeme, NULL);
  (*node)->text =
      arena_string(parser->arena, text_string(&parser->literal), parser->literal.length);
  if (first) return last ? TOKEN_STRING : TOKEN_STRING_HEAD;
  return last ? TOKEN_STRING_TAIL : TOKEN_STRING_MIDDLE;
}
