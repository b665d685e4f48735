#include "pattern/print.h"

#include "base/text.h"
#include "pattern/c_helpers.h"
#include "pattern/spelling.h"
#include "value/arithmetic.h"

#include <string.h>

/* A character takes at most four bytes, so text of more bytes than this is surely too long. */
enum { BYTE_LIMIT = 4 * FORMULA_LENGTH_LIMIT };

enum { SHORTEST_INTERVAL = 3, SHORTEST_PROGRESSION = 6 };

struct printer {
  const struct setting *setting;
  bool c;
  const char *names[VARIABLE_LIMIT];
  struct text text, helpers, glosses;
};

static bool is_available(const struct setting *setting, const struct spelling *spelling) {
  for (size_t i = 0; i < setting->hidden_count; i++)
    if (code_calls(spelling->template, setting->hidden[i])) return false;
  return true;
}

void setting_list_allowed(const struct setting *setting, bool *allowed) {
  for (enum operation operation = 0; operation < OPERATION_COUNT; operation++) {
    const struct spelling *alternative = &alternative_spellings[operation];
    allowed[operation] = is_available(setting, &spellings[operation].language) ||
                         (alternative->template && is_available(setting, alternative));
  }
}

static bool hides_int(const struct setting *setting) {
  for (size_t i = 0; i < setting->hidden_count; i++)
    if (strcmp(setting->hidden[i], "int") == 0) return true;
  return false;
}

/* Members of a set in equal steps, or one member alone. */
struct progression {
  const int64_t *first;
  int64_t count, step;
};

static struct progression progression_at(const struct formula *set, int64_t index) {
  const int64_t *first = &set->items[index];
  int64_t count = 1, step = 0, gap = 0;
  while (index + count < set->number && !checked_subtract(first[count], *first, &gap) &&
         (count == 1 || first[count] - first[count - 1] == step))
    step = gap / count++;
  bool pays = count >= (step == 1 ? SHORTEST_INTERVAL : SHORTEST_PROGRESSION);
  return (struct progression){first, pays ? count : 1, pays ? step : 0};
}

static const struct spellings *spellings_of(const struct printer *printer,
                                            const struct formula *formula) {
  enum operation operation = formula->operation;
  const struct facts *domain = &printer->setting->domain;
  if (printer->c && (operation == OP_DIVIDE || operation == OP_REMAINDER) &&
      (range_of(domain, formula->operands[0]).least < 0 ||
       range_of(domain, formula->operands[1]).least < 0))
    return floored_spellings(operation);
  if (operation == OP_MEMBER && progression_at(formula, 0).count == formula->number &&
      progression_at(formula, 0).step == 1)
    return &interval_spellings;
  return &spellings[operation];
}

static const struct spelling *spelling_of(const struct printer *printer,
                                          const struct formula *formula) {
  const struct spellings *both = spellings_of(printer, formula);
  const struct spelling *alternative = &alternative_spellings[formula->operation];
  if (printer->c) return &both->c;
  return alternative->template && !is_available(printer->setting, &both->language)
             ? alternative
             : &both->language;
}

static enum binding binding_of(const struct printer *printer, const struct formula *formula) {
  if (!formula->operands[0]) return formula->number < 0 ? BINDING_SUM : BINDING_ATOM;
  return spelling_of(printer, formula)->binding;
}

static bool is_full(const struct printer *printer) {
  return !printer->c && printer->text.length > BYTE_LIMIT;
}

/* The least integer has no literal in either language. In C a large `int` could overflow. */
static void print_number(struct printer *printer, int64_t number) {
  text_append_integer(&printer->text, number + (number == INT64_MIN));
  if (printer->c && magnitude(number) > INT16_MAX) text_append(&printer->text, "LL");
  if (number == INT64_MIN) text_append(&printer->text, " - 1");
}

static void print_formula(struct printer *printer, const struct formula *formula);

static void print_at(struct printer *printer, const struct formula *formula, enum binding loosest) {
  bool parenthesised = binding_of(printer, formula) < loosest;
  if (parenthesised) text_append(&printer->text, "(");
  print_formula(printer, formula);
  if (parenthesised) text_append(&printer->text, ")");
}

static bool wants_integer(const struct formula *formula, size_t index) {
  if (formula->operation == OP_IF) return index > 0 && !formula->boolean;
  return formula->operation < OP_AND || formula->operation > OP_NOT;
}

static enum binding loosest_binding(char letter, bool same_operation) {
  switch (letter) {
  case 'e': return BINDING_CHOICE;
  case 'o': return BINDING_OR;
  case 'n': return BINDING_AND;
  case 's': return BINDING_SUM;
  case 'p': return BINDING_PRODUCT;
  case 'b': return same_operation ? BINDING_CHOICE : BINDING_ATOM;
  case 'B': return same_operation ? BINDING_CHOICE : BINDING_COMPARISON;
  default: return BINDING_ATOM;
  }
}

/* Whether C might work the formula out in an `int`, as it does counts of bits and small numbers. */
static bool may_be_int(const struct formula *formula) {
  enum operation operation = formula->operation;
  if (operation == OP_CONSTANT) return magnitude(formula->number) <= INT16_MAX;
  if (formula->boolean || operation == OP_RULER || operation == OP_TWOS ||
      (operation >= OP_BIT_LENGTH && operation <= OP_PARITY))
    return true;
  for (size_t i = operation == OP_IF; i < COUNT_OF(formula->operands) && formula->operands[i]; i++)
    if (!may_be_int(formula->operands[i])) return false;
  return operation != OP_VARIABLE;
}

/* Such arithmetic is safe with operands of 15 bits. */
static bool needs_cast(const struct printer *printer, const struct formula *formula,
                       const struct formula *operand) {
  const struct range small = {-INT16_MAX, INT16_MAX};
  return formula->operation >= OP_ADD && may_be_int(operand) &&
         !range_within(range_of(&printer->setting->domain, operand), small);
}

static void print_operand(struct printer *printer, const struct formula *formula, size_t index,
                          char letter) {
  const struct formula *operand = formula->operands[index];
  if (printer->c && needs_cast(printer, formula, operand)) {
    text_append(&printer->text, "(long long)");
    print_at(printer, operand, BINDING_ATOM);
    return;
  }
  if (printer->c || !operand->boolean || !wants_integer(formula, index)) {
    print_at(printer, operand, loosest_binding(letter, operand->operation == formula->operation));
    return;
  }
  bool hidden = hides_int(printer->setting);
  text_append(&printer->text, hidden ? "(if " : "int(");
  print_at(printer, operand, BINDING_OR);
  text_append(&printer->text, hidden ? " then 1 else 0)" : ")");
}

static void print_template(struct printer *printer, const struct formula *formula,
                           const char *template, const char *turn);

static void print_progression(struct printer *printer, const struct formula *formula,
                              struct progression run) {
  struct formula part = *formula;
  part.items = run.first, part.number = run.count;
  bool member = formula->operation == OP_MEMBER;
  const char *template = run.count == 1 ? "$F" : "$F..$T";
  if (printer->c && run.count == 1) template = member ? "$0s == $F" : "$0s != $F";
  if (printer->c && run.count > 1)
    template = member ? "($F <= $0s && $0s <= $T" : "!($F <= $0s && $0s <= $T";
  print_template(printer, &part, template, NULL);
  if (run.step > 1) {
    print_template(printer, &part, printer->c ? " && ($T - $0a) % " : " by ", NULL);
    print_number(printer, run.step);
    if (printer->c) text_append(&printer->text, " == 0");
  }
  if (printer->c && run.count > 1) text_append(&printer->text, ")");
}

/* C has no sets, so there a test of membership is a chain of comparisons. */
static void print_items(struct printer *printer, const struct formula *formula) {
  bool list = formula->operation == OP_LOOKUP, member = formula->operation == OP_MEMBER;
  for (int64_t i = 0; i < formula->number && !is_full(printer); i++) {
    if (i) text_append(&printer->text, list || !printer->c ? ", " : member ? " || " : " && ");
    if (list) {
      print_number(printer, formula->items[i]);
      continue;
    }
    struct progression run = progression_at(formula, i);
    print_progression(printer, formula, run);
    i += run.count - 1;
  }
}

static bool name_is_taken(const struct printer *printer, const char *name) {
  for (size_t i = 0; i < printer->setting->variable_count; i++)
    if (strcmp(printer->names[i], name) == 0) return true;
  return false;
}

static const char *spare_name(const struct printer *printer) {
  static const char *const names[VARIABLE_LIMIT + 1] = {"k", "j", "i", "t"};
  size_t i = 0;
  while (i < VARIABLE_LIMIT && name_is_taken(printer, names[i])) i++;
  return names[i];
}

/* A negated test such as `popcount(n) == 1` reads better with its comparison turned. */
static const char *turning_point(const struct printer *printer, const struct formula *test) {
  if (!test->operands[0] || binding_of(printer, test) != BINDING_COMPARISON) return NULL;
  const char *template = spelling_of(printer, test)->template;
  return strstr(template, "== ") ? strstr(template, "== ") : strstr(template, "in {");
}

static void print_field(struct printer *printer, const struct formula *formula, char letter) {
  switch (letter) {
  case 'V': text_append(&printer->text, spare_name(printer)); break;
  case 'L': print_items(printer, formula); break;
  default: print_number(printer, formula->items[letter == 'F' ? 0 : formula->number - 1]);
  }
}

static void print_template(struct printer *printer, const struct formula *formula,
                           const char *template, const char *turn) {
  for (const char *at = template; *at && !is_full(printer);) {
    if (at == turn) {
      text_append(&printer->text, *at++ == '=' ? "!" : "not i");
    } else if (*at != '$') {
      text_append_bytes(&printer->text, at++, 1);
    } else if (at[1] >= 'A') {
      print_field(printer, formula, at[1]);
      at += 2;
    } else {
      print_operand(printer, formula, (size_t)(at[1] - '0'), at[2]);
      at += 3;
    }
  }
}

static void print_operation(struct printer *printer, const struct formula *formula) {
  const char *turn =
      formula->operation == OP_NOT ? turning_point(printer, formula->operands[0]) : NULL;
  if (turn) formula = formula->operands[0];
  const char *gloss = glosses[formula->operation];
  if (gloss && !strstr(text_string(&printer->glosses), gloss))
    text_format(&printer->glosses, "%s\n", gloss);
  print_template(printer, formula, spelling_of(printer, formula)->template, turn);
}

static void print_formula(struct printer *printer, const struct formula *formula) {
  if (formula->operation == OP_VARIABLE)
    text_append(&printer->text, printer->names[formula->number]);
  else if (formula->operation != OP_CONSTANT)
    print_operation(printer, formula);
  else if (formula->boolean && !printer->c)
    text_append(&printer->text, formula->number ? "true" : "false");
  else
    print_number(printer, formula->number);
}

static void switch_to_c(struct printer *printer, struct arena *arena) {
  printer->c = true;
  text_truncate(&printer->text, 0);
  for (size_t i = 0; i < printer->setting->variable_count; i++) {
    const char *name = printer->names[i];
    if (!spelling_reserves_in_c(name) && !c_helpers_define(name)) continue;
    while (name_is_taken(printer, name)) name = arena_format(arena, "%s_", name);
    printer->names[i] = name;
  }
}

static const char *keep_text(struct arena *arena, const struct text *text) {
  return arena_string(arena, text_string(text), text->length);
}

static void printer_free(void *data) {
  struct printer *printer = data;
  text_free(&printer->text);
  text_free(&printer->helpers);
  text_free(&printer->glosses);
}

struct written_formula formula_write(struct arena *arena, const struct setting *setting,
                                     const struct formula *formula) {
  struct written_formula written = {0};
  if (!formula) return written;
  struct context *context = arena->context;
  struct text empty = {.context = context};
  struct printer printer = {setting, .text = empty, .helpers = empty, .glosses = empty};
  memcpy(printer.names, setting->names, sizeof printer.names);
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, printer_free, &printer);
  print_formula(&printer, formula);
  if (utf8_length(printer.text.bytes, printer.text.length) < FORMULA_LENGTH_LIMIT) {
    written.text = written.operand = keep_text(arena, &printer.text);
    if (binding_of(&printer, formula) < BINDING_SUM)
      written.operand = arena_format(arena, "(%s)", written.text);
    written.glosses = keep_text(arena, &printer.glosses);
    switch_to_c(&printer, arena);
    print_formula(&printer, formula);
    written.c = keep_text(arena, &printer.text);
    c_helpers_append(&printer.helpers, written.c);
    written.c_helpers = keep_text(arena, &printer.helpers);
  }
  cleanup_finish(context);
  return written;
}
