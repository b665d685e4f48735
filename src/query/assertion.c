#include "query/assertion.h"

#include "base/text.h"
#include "lang/scope.h"
#include "query/bindings.h"
#include "value/print.h"

#include <inttypes.h>
#include <string.h>

enum { BRIEF_VALUE_BYTES = 300 };

struct case_search {
  struct engine *engine;
  struct arena *arena;
  const struct query *query;
  struct assertion result;
};

static struct named_value keep_value(struct case_search *search, const char *name,
                                     const struct type *type, value word) {
  return (struct named_value){
      name, type, value_copy_to(engine_runtime(search->engine), search->arena, type, word)};
}

static bool is_hidden(const struct variable *variable, const struct variable *scope) {
  return scope_find(scope, variable->name) != variable;
}

static void keep_variables(struct case_search *search, const value *slots) {
  const struct variable *scope = search->query->scope;
  size_t count = 0;
  for (const struct variable *at = scope; at; at = at->outer) count += !is_hidden(at, scope);
  struct named_value *variables = arena_allocate(search->arena, count, sizeof *variables);
  search->result.variables = variables;
  search->result.variable_count = count;
  for (const struct variable *at = scope; at; at = at->outer)
    if (!is_hidden(at, scope))
      variables[--count] = keep_value(search, at->name, at->type, slots[at->slot]);
}

static struct named_value keep_side(struct case_search *search, const struct expr *side,
                                    value *slots) {
  if (!side) return (struct named_value){0};
  return keep_value(search, spell_span(search->arena, side->span), side->type,
                    machine_evaluate(engine_machine(search->engine), side, slots));
}

static void keep_sides(struct case_search *search, value *slots) {
  for (size_t at = 0; at < search->query->comparison_count; at++) {
    const struct comparison *link = &search->query->comparisons[at];
    if (machine_evaluate(engine_machine(search->engine), link->holds, slots)) continue;
    search->result.left = keep_side(search, link->left, slots);
    search->result.right = keep_side(search, link->right, slots);
    return;
  }
}

static bool try_case(void *data, struct binding binding) {
  struct case_search *search = data;
  if (binding.values[0]) return true;
  search->result.holds = false;
  keep_variables(search, binding.slots);
  keep_sides(search, binding.slots);
  return false;
}

struct assertion assertion_test(struct engine *engine, struct arena *arena,
                                const struct query *query) {
  struct case_search search = {engine, arena, query, {.holds = true}};
  search.result.cases = bindings_visit(engine, query, try_case, &search);
  if (search.result.cases) return search.result;
  diagnostic_hint(diagnose(arena->context, STATUS_ERROR, query->span,
                           "this assert checks nothing: its clauses have no binding"),
                  "is a range empty, or an 'if' never true?");
  context_raise(arena->context);
}

/* "n = 3", but just "3" for a literal. */
static void describe_value(struct text *text, struct named_value named) {
  size_t start = text->length;
  value_print_brief(text, named.type, named.value, BRIEF_VALUE_BYTES);
  if (!strcmp(text_string(text) + start, named.name)) return;
  text_truncate(text, start);
  text_append(text, named.name);
  text_abbreviate(text, start + BRIEF_VALUE_BYTES);
  text_append(text, " = ");
  value_print_brief(text, named.type, named.value, BRIEF_VALUE_BYTES);
}

static void note_side(struct text *text, const char *side, struct named_value named) {
  if (!named.name) return;
  text_truncate(text, 0);
  describe_value(text, named);
  diagnostic_note(&text->context->diagnostic, "%s %s", side, text_string(text));
}

void assertion_fail(struct context *context, const struct assertion *assertion,
                    const struct query *query) {
  struct text text = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &text);
  for (size_t at = 0; at < assertion->variable_count; at++) {
    text_append(&text, at ? ", " : " for ");
    describe_value(&text, assertion->variables[at]);
  }
  struct diagnostic *diagnostic = diagnose(context, STATUS_ASSERTION, query->exprs[0]->span,
                                           "assertion failed%s", text_string(&text));
  uint64_t held = assertion->cases - 1;
  if (held)
    diagnostic_hint(diagnostic, "it held for the %" PRIu64 " case%s before", held, plural(held));
  note_side(&text, "left: ", assertion->left);
  note_side(&text, "right:", assertion->right);
  context_raise(context);
}
