#include "report/json_value.h"

#include "value/print.h"
#include "value/sets/set.h"

static void write_elements(struct json *json, struct text *scratch, const struct type *type,
                           value word) {
  if (type->kind == TYPE_SET) {
    value element;
    for (struct set_cursor cursor = set_cursor(word); set_next(&cursor, &element);)
      json_value(json, scratch, type->parts[0], element);
    return;
  }
  const struct list *list = as_list(word);
  for (int64_t at = 0; at < list->length; at++)
    json_value(json, scratch, type->parts[type->kind == TYPE_TUPLE ? at : 0], list->items[at]);
}

void json_value(struct json *json, struct text *scratch, const struct type *type, value word) {
  switch (type->kind) {
  case TYPE_INT: json_integer(json, word); break;
  case TYPE_BOOL: json_bool(json, word); break;
  case TYPE_STRING:
  case TYPE_POSITION:
    text_truncate(scratch, 0);
    value_print(scratch, type, word);
    json_bytes(json, text_string(scratch), scratch->length);
    break;
  default:
    json_open(json, '[');
    write_elements(json, scratch, type, word);
    json_close(json, ']');
  }
}

void json_optional_integer(struct json *json, bool present, int64_t number) {
  if (present)
    json_integer(json, number);
  else
    json_null(json);
}
