/* The primitives that make, search and take apart text. */
#include "value/arithmetic.h"
#include "value/builtins/builtin.h"
#include "value/print.h"

#include <string.h>
#include <unictype.h>

enum { MINUS_SIGN = 0x2212, FULL_WIDTH_FIRST = 0xff01, FULL_WIDTH_LAST = 0xff5e };

/* A run of code points inside a string. */
struct piece {
  const value *start, *end;
};

static struct piece whole(value string) {
  const struct list *list = as_list(string);
  return (struct piece){list->items, list->items + list->length};
}

static value piece_string(struct runtime *runtime, struct piece piece) {
  return list_of(runtime, piece.start, piece.end - piece.start);
}

/* Grows the string that is on top of the stack by the value as it prints. */
static void append_printed(struct runtime *runtime, struct list *string, const struct type *type,
                           value word, struct text *spare) {
  value *end = runtime_mark(runtime);
  if (type->kind != TYPE_STRING) {
    text_truncate(spare, 0);
    value_print(spare, type, word);
    word = string_from_utf8(runtime, spare->bytes, spare->length);
  }
  int64_t length = as_list(word)->length;
  if (string->length + length > COLLECTION_LIMIT) fail_collection_size(runtime);
  runtime_release(runtime, end);
  memmove(stack_take(&runtime->stack, (size_t)length), as_list(word)->items,
          (size_t)length * sizeof(value));
  string->length += length;
  context_poll(runtime->context);
}

BUILTIN(primitive_format) {
  struct text spare = {.context = runtime->context};
  struct cleanup cleanup;
  cleanup_push(runtime->context, &cleanup, text_free, &spare);
  struct list *string = list_new(runtime, 0);
  for (size_t i = 0; i < signature->count; i++)
    append_printed(runtime, string, signature->arguments[i], arguments[i], &spare);
  cleanup_finish(runtime->context);
  return from_pointer(string);
}

BUILTIN(primitive_join) {
  const struct list *items = as_list(arguments[0]);
  struct text spare = {.context = runtime->context};
  struct cleanup cleanup;
  cleanup_push(runtime->context, &cleanup, text_free, &spare);
  struct list *string = list_new(runtime, 0);
  for (int64_t i = 0; i < items->length; i++) {
    if (i) append_printed(runtime, string, &type_string, arguments[1], &spare);
    append_printed(runtime, string, signature->arguments[0]->parts[0], items->items[i], &spare);
  }
  cleanup_finish(runtime->context);
  return from_pointer(string);
}

BUILTIN(primitive_character) {
  const struct list *string = as_list(arguments[0]);
  require_index(runtime, arguments[1], string->length);
  return list_of(runtime, string->items + arguments[1], 1);
}

/* Knuth, Morris and Pratt: a search never steps back in the text. */
struct matcher {
  const struct list *part;
  int64_t *borders; /* of each prefix, the longest shorter prefix that also ends it */
};

static int64_t extend_match(struct matcher matcher, int64_t matched, value code_point) {
  while (matched && matcher.part->items[matched] != code_point) matched = matcher.borders[matched];
  return matched + (matcher.part->items[matched] == code_point);
}

static struct matcher matcher_for(struct runtime *runtime, value part) {
  int64_t length = as_list(part)->length;
  struct matcher matcher = {as_list(part), stack_take(&runtime->stack, (size_t)length + 2)};
  matcher.borders[1] = 0;
  for (int64_t i = 1; i < length; i++)
    matcher.borders[i + 1] = extend_match(matcher, matcher.borders[i], matcher.part->items[i]);
  return matcher;
}

/* How far into the text the first match starts, or -1. */
static int64_t first_match(struct matcher matcher, struct piece text) {
  int64_t matched = 0;
  int64_t at = 0;
  while (matched < matcher.part->length && at < text.end - text.start)
    matched = extend_match(matcher, matched, text.start[at++]);
  return matched == matcher.part->length ? at - matched : -1;
}

static int64_t count_matches(struct matcher matcher, struct piece text) {
  if (!matcher.part->length) return text.end - text.start + 1;
  int64_t count = 0;
  for (int64_t match; (match = first_match(matcher, text)) >= 0; count++)
    text.start += match + matcher.part->length;
  return count;
}

BUILTIN(primitive_find_text) {
  value *mark = runtime_mark(runtime);
  int64_t match = first_match(matcher_for(runtime, arguments[1]), whole(arguments[0]));
  runtime_release(runtime, mark);
  return match;
}

BUILTIN(primitive_count_text) {
  value *mark = runtime_mark(runtime);
  int64_t count = count_matches(matcher_for(runtime, arguments[1]), whole(arguments[0]));
  runtime_release(runtime, mark);
  return count;
}

BUILTIN(primitive_split) {
  struct matcher matcher = matcher_for(runtime, arguments[1]);
  if (!matcher.part->length)
    FAIL(runtime, "the separator of split cannot be empty; list(s) gives the characters");
  struct piece rest = whole(arguments[0]);
  struct list *pieces = list_new(runtime, count_matches(matcher, rest) + 1);
  for (int64_t i = 0; i < pieces->length - 1; i++) {
    context_poll(runtime->context);
    const value *match = rest.start + first_match(matcher, rest);
    pieces->items[i] = piece_string(runtime, (struct piece){rest.start, match});
    rest.start = match + matcher.part->length;
  }
  pieces->items[pieces->length - 1] = piece_string(runtime, rest);
  return from_pointer(pieces);
}

static bool is_space(value code_point) {
  if (code_point < 0x80) return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
  return uc_is_property_white_space((ucs4_t)code_point);
}

/* Numbers in the input may be typed as those in a file may. */
static value ascii_form(value code_point) {
  if (code_point >= FULL_WIDTH_FIRST && code_point <= FULL_WIDTH_LAST)
    return code_point - FULL_WIDTH_FIRST + '!';
  return code_point == MINUS_SIGN ? '-' : code_point;
}

static struct piece trimmed(struct piece piece) {
  while (piece.start < piece.end && is_space(*piece.start)) piece.start++;
  while (piece.start < piece.end && is_space(piece.end[-1])) piece.end--;
  return piece;
}

static _Noreturn void fail_integer(struct runtime *runtime, struct piece piece, bool overflows) {
  fail_showing(runtime,
               overflows ? "integer overflow: " INTEGER " cannot hold" : "expected an integer, not",
               &type_string, piece_string(runtime, piece));
}

/* The digits add up below zero, where there is room for INT64_MIN. */
static value parse_integer(struct runtime *runtime, struct piece piece) {
  const value *at = piece.start;
  value sign = at < piece.end ? ascii_form(*at) : 0;
  if (sign == '-' || sign == '+') at++;
  if (at == piece.end) fail_integer(runtime, piece, false);
  value number = 0;
  bool overflows = false;
  for (; at < piece.end; at++) {
    value digit = ascii_form(*at) - '0';
    if (digit < 0 || digit > 9) fail_integer(runtime, piece, false);
    overflows |= checked_multiply(number, 10, &number) || checked_subtract(number, digit, &number);
  }
  if (overflows || (sign != '-' && checked_subtract(0, number, &number)))
    fail_integer(runtime, piece, true);
  return number;
}

BUILTIN(primitive_parse_int) { return parse_integer(runtime, trimmed(whole(arguments[0]))); }

static bool separates(value code_point, bool integers) {
  return is_space(code_point) || (integers && ascii_form(code_point) == ',');
}

static void push_tokens(struct runtime *runtime, struct piece text, bool integers) {
  for (const value *at = text.start; at < text.end;) {
    context_poll(runtime->context);
    struct piece token = {at, at};
    while (token.end < text.end && !separates(*token.end, integers)) token.end++;
    if (token.end > at)
      builder_push_word(runtime,
                        integers ? parse_integer(runtime, token) : piece_string(runtime, token));
    at = token.end + (token.end < text.end);
  }
}

static value tokens(struct runtime *runtime, const struct signature *signature, value text) {
  const struct type *token = signature->result->parts[0];
  bool one_line = signature->arguments[0]->kind == TYPE_STRING;
  const value *lines = one_line ? &text : as_list(text)->items;
  int64_t count = one_line ? 1 : as_list(text)->length;
  struct builder builder = builder_start(runtime);
  for (int64_t i = 0; i < count; i++)
    push_tokens(runtime, whole(lines[i]), token->kind == TYPE_INT);
  return builder_finish_list(runtime, &builder, token);
}

BUILTIN(primitive_words) { return tokens(runtime, signature, arguments[0]); }
BUILTIN(primitive_ints) { return tokens(runtime, signature, arguments[0]); }

typedef void line_taker(struct runtime *runtime, struct piece line);

static void push_line(struct runtime *runtime, struct piece line) {
  builder_push_word(runtime, value_keep(runtime, &type_string, piece_string(runtime, line)));
}

static void push_integers(struct runtime *runtime, struct piece line) {
  push_tokens(runtime, line, true);
}

/* The input can be read only once, so its text is kept until it has all been made into lines. */
static void read_lines(struct runtime *runtime, line_taker *take) {
  struct text *text = &runtime->input_text;
  runtime_take_input(runtime);
  value *mark = runtime_mark(runtime);
  for (size_t at = 0; at < text->length;) {
    const char *end = memchr(text->bytes + at, '\n', text->length - at);
    size_t length = end ? (size_t)(end - text->bytes) - at : text->length - at;
    struct piece line = trimmed(whole(string_from_utf8(runtime, text->bytes + at, length)));
    if (line.start < line.end) take(runtime, line);
    runtime_release(runtime, mark);
    at += length + 1;
  }
}

BUILTIN(primitive_input_ints) {
  struct builder builder = builder_start(runtime);
  if (!runtime->input) read_lines(runtime, push_integers);
  for (int64_t i = 0; runtime->input && i < as_list(runtime->input)->length; i++)
    push_integers(runtime, whole(as_list(runtime->input)->items[i]));
  return builder_finish_list(runtime, &builder, &type_int);
}

BUILTIN(primitive_input) {
  if (runtime->input) return runtime->input;
  struct builder builder = builder_start(runtime);
  read_lines(runtime, push_line);
  value lines = builder_finish_list(runtime, &builder, &type_string);
  runtime->input = value_keep(runtime, signature->result, lines);
  text_free(&runtime->input_text);
  return runtime->input;
}
