/* Finds what a definition refers to, before any type is known: types are inferred in that order. */
#include "lang/module.h"
#include "lang/scope.h"

struct collector {
  struct arena *arena, *scratch;
  const struct module *module;
  const struct variable *scope;
  struct reference **end;
};

static void add_reference(struct collector *collector, struct reference reference) {
  *collector->end = arena_copy(collector->arena, &reference, 1, sizeof reference);
  collector->end = &(*collector->end)->next;
}

static void refer(struct collector *collector, const struct node *name, bool called) {
  if (!called && scope_find(collector->scope, name->text)) return;
  struct entry *target = module_resolve(collector->arena->context, collector->module, name, called);
  add_reference(collector, (struct reference){.name = name, .called = called, .target = target});
}

static void bind(void *data, const struct node *name) {
  struct collector *collector = data;
  collector->scope = &scope_extend(collector->scratch, collector->scope, name)->variable;
}

static void walk(struct collector *collector, const struct node *node);

static void walk_all(struct collector *collector, const struct node *first) {
  for (; first; first = first->next) walk(collector, first);
}

/* A clause leaves its names in scope. */
static void walk(struct collector *collector, const struct node *node) {
  if (!node) return;
  context_check_stack(collector->arena->context);
  context_poll(collector->arena->context);
  const struct variable *outer = collector->scope;
  switch (node->kind) {
  case NODE_NAME: refer(collector, node, false); break;
  case NODE_CALL:
    refer(collector, node->first, true);
    walk_all(collector, node->first->next);
    break;
  case NODE_LIST_COMPREHENSION:
  case NODE_SET_COMPREHENSION:
  case NODE_GENERATOR:
    walk_all(collector, node->first->next);
    walk(collector, node->first);
    collector->scope = outer;
    break;
  case NODE_FOR:
  case NODE_WITH:
    walk(collector, node->first->next);
    pattern_visit_names(node->first, bind, collector);
    break;
  default: walk_all(collector, node->first);
  }
}

static void walk_rule(struct collector *collector, const struct statement *rule) {
  const struct variable *outer = collector->scope;
  walk_all(collector, rule->clauses);
  walk(collector, rule->label);
  walk(collector, rule->exprs);
  collector->scope = outer;
  for (const struct node *name = rule->name; name; name = name->next)
    pattern_visit_names(name, bind, collector);
}

void collect_references(struct arena *arena, struct arena *scratch, const struct module *module,
                        struct entry *entry) {
  struct collector collector = {arena, scratch, module, NULL, &entry->references};
  const struct statement *statement = entry->statement;
  if (entry->whole) {
    add_reference(&collector, (struct reference){.target = entry->whole});
    return;
  }
  for (const struct node *parameter = statement->parameters; parameter; parameter = parameter->next)
    bind(&collector, parameter->first);
  walk(&collector, entry->override ? entry->override : statement->exprs);
  walk(&collector, statement->where);
  for (const struct statement *rule = statement->rules; rule; rule = rule->next)
    walk_rule(&collector, rule);
}
