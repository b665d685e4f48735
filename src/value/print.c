#include "value/print.h"

#include "value/builtins/builtin.h"
#include "value/position.h"
#include "value/sets/set.h"

#include <unistr.h>

enum { SHOWN_IN_ERRORS = 80 };

struct printer {
  struct text *text;
  size_t end; /* printing may stop once the text is longer than this */
};

static void print(struct printer printer, const struct type *type, value word);

static bool has_room(struct printer printer) {
  context_poll(printer.text->context);
  return printer.text->length <= printer.end;
}

static const char *escape_of(value code_point) {
  switch (code_point) {
  case '\n': return "\\n";
  case '\t': return "\\t";
  case '"': return "\\\"";
  case '\\': return "\\\\";
  case '{': return "\\{";
  case '}': return "\\}";
  default: return NULL;
  }
}

static void print_string(struct printer printer, const struct list *string) {
  text_append(printer.text, "\"");
  for (int64_t i = 0; i < string->length && has_room(printer); i++) {
    const char *escape = escape_of(string->items[i]);
    if (escape)
      text_append(printer.text, escape);
    else
      text_append_code_point(printer.text, (uint32_t)string->items[i]);
  }
  text_append(printer.text, "\"");
}

static void print_items(struct printer printer, const struct type *type, const struct list *list) {
  text_append(printer.text, type->kind == TYPE_LIST ? "[" : "(");
  for (int64_t i = 0; i < list->length && has_room(printer); i++) {
    if (i) text_append(printer.text, ", ");
    print(printer, type_item(type, i), list->items[i]);
  }
  text_append(printer.text, type->kind == TYPE_LIST ? "]" : ")");
}

static void print_set(struct printer printer, const struct type *element, value set) {
  text_append(printer.text, "{");
  struct set_cursor cursor = set_cursor(set);
  value item;
  for (bool first = true; set_next(&cursor, &item) && has_room(printer); first = false) {
    if (!first) text_append(printer.text, ", ");
    print(printer, element, item);
  }
  text_append(printer.text, "}");
}

static void print_component(struct printer printer, const struct component *component) {
  text_append(printer.text, component->game ? component->game->name : "*");
  if (component->game) text_append(printer.text, "(");
  for (size_t i = 0; i < component_argument_count(component); i++) {
    if (i) text_append(printer.text, ", ");
    print(printer, component_argument_type(component, i), component->arguments[i]);
  }
  if (component->game) text_append(printer.text, ")");
}

static void print_position(struct printer printer, const struct list *position) {
  if (!position->length) text_append(printer.text, "*0");
  for (int64_t i = 0; i < position->length && has_room(printer); i++) {
    if (i) text_append(printer.text, " + ");
    print_component(printer, as_component(position->items[i]));
  }
}

static void print(struct printer printer, const struct type *type, value word) {
  switch (type->kind) {
  case TYPE_INT: text_append_integer(printer.text, word); break;
  case TYPE_BOOL: text_append(printer.text, word ? "true" : "false"); break;
  case TYPE_STRING: print_string(printer, as_list(word)); break;
  case TYPE_LIST:
  case TYPE_TUPLE: print_items(printer, type, as_list(word)); break;
  case TYPE_SET: print_set(printer, type->parts[0], word); break;
  case TYPE_POSITION: print_position(printer, as_list(word)); break;
  }
}

void value_print(struct text *text, const struct type *type, value word) {
  if (type->kind == TYPE_STRING)
    string_to_utf8(text, word);
  else
    print((struct printer){text, SIZE_MAX}, type, word);
}

void value_print_brief(struct text *text, const struct type *type, value word, size_t most) {
  size_t end = text->length + most;
  print((struct printer){text, end}, type, word);
  text_abbreviate(text, end);
}

void component_print(struct text *text, const struct component *component) {
  print_component((struct printer){text, SIZE_MAX}, component);
}

void fail_showing(struct runtime *runtime, const char *complaint, const struct type *type,
                  value word) {
  struct text shown = {.context = runtime->context};
  struct cleanup cleanup;
  cleanup_push(runtime->context, &cleanup, text_free, &shown);
  value_print_brief(&shown, type, word, SHOWN_IN_ERRORS);
  FAIL(runtime, "%s %s", complaint, text_string(&shown));
}

value string_from_utf8(struct runtime *runtime, const char *bytes, size_t length) {
  struct list *string = stack_list(&runtime->stack, (int64_t)length);
  const uint8_t *units = (const uint8_t *)bytes;
  int64_t count = 0;
  for (size_t at = 0; at < length;) {
    context_poll(runtime->context);
    ucs4_t code_point;
    at += (size_t)u8_mbtouc(&code_point, units + at, length - at);
    string->items[count++] = code_point;
  }
  if (count > COLLECTION_LIMIT) fail_collection_size(runtime);
  return list_shorten(runtime, string, count);
}

void string_to_utf8(struct text *text, value string) {
  const struct list *list = as_list(string);
  for (int64_t i = 0; i < list->length; i++) {
    context_poll(text->context);
    text_append_code_point(text, (uint32_t)list->items[i]);
  }
}
