/* Every value is a column, with an entry for each turn. Both sides of a condition are computed,
   and so are the turns that a guard drops; an error there only costs the batch. */
#include "eval/batch.h"

#include "eval/routine.h"
#include "lang/operators.h"
#include "value/keys/key.h"

enum { MOST_COLUMNS = 64, NO_COLUMN = -1 };

typedef value column[BATCH_TURNS];

struct operation {
  const struct node *node; /* NULL for the loop's own variable, which is column 0 */
  int operands[3];
};

/* Operation i fills column i. */
struct batch {
  const struct step *loop;
  int count;
  struct operation operations[MOST_COLUMNS];
  size_t slots[MOST_COLUMNS]; /* the variable that each column holds, or NO_SLOT */
  uint64_t ifs, whiles;       /* sets of columns */
  size_t argument_count;
  int arguments[MOST_COLUMNS];
};

static int add_operation(struct batch *batch, struct operation operation) {
  if (batch->count == MOST_COLUMNS) return NO_COLUMN;
  batch->slots[batch->count] = NO_SLOT;
  batch->operations[batch->count] = operation;
  return batch->count++;
}

static int add_node(struct batch *batch, const struct node *node) {
  enum expr_kind kind = node->expr->kind;
  for (int at = 0; kind == EXPR_LOCAL && at < batch->count; at++)
    if (batch->slots[at] == node->slot) return at;
  if (node->run && kind != EXPR_GLOBAL && kind != EXPR_IF && !operator_function(kind))
    return NO_COLUMN;
  struct operation operation = {node, {0}};
  for (size_t i = 0; i < node->count; i++) {
    operation.operands[i] = add_node(batch, node->operands[i]);
    if (operation.operands[i] == NO_COLUMN) return NO_COLUMN;
  }
  int added = add_operation(batch, operation);
  if (kind == EXPR_LOCAL && added != NO_COLUMN) batch->slots[added] = node->slot;
  return added;
}

static bool add_step(struct batch *batch, const struct step *step) {
  int at = add_node(batch, step->expr);
  if (at == NO_COLUMN) return false;
  if (step->clause->kind == CLAUSE_IF) batch->ifs |= UINT64_C(1) << at;
  if (step->clause->kind == CLAUSE_WHILE) batch->whiles |= UINT64_C(1) << at;
  if (step->clause->kind != CLAUSE_BIND) return true;
  if (batch->slots[at] != NO_SLOT) return false;
  batch->slots[at] = step->slot;
  return true;
}

/* A tuple that is written out gives a column for each of its fields. */
static bool add_argument(struct batch *batch, const struct node *node) {
  if (node->expr->kind == EXPR_LIST) {
    for (size_t i = 0; i < node->count; i++)
      if (!add_argument(batch, node->operands[i])) return false;
    return true;
  }
  int at = type_is_scalar(node->expr->type) ? add_node(batch, node) : NO_COLUMN;
  if (at == NO_COLUMN || batch->argument_count == MOST_COLUMNS) return false;
  batch->arguments[batch->argument_count++] = at;
  return true;
}

static const struct step *innermost_range(const struct step *steps) {
  const struct step *loop = NULL;
  for (const struct step *step = steps; step; step = step->next)
    if (is_loop(step->clause)) loop = step;
  return loop && loop->clause->kind == CLAUSE_RANGE ? loop : NULL;
}

struct batch *batch_compile(struct machine *machine, const struct game_code *code,
                            const struct rule_code *rule) {
  struct batch batch = {.loop = innermost_range(rule->steps), .count = 1};
  enum key_form form = code->varying_codec->form;
  if (!batch.loop || code->where_varies || !code->varying_count ||
      (form != KEY_SCALARS && form != KEY_TUPLES))
    return NULL;
  batch.slots[0] = batch.loop->slot;
  for (const struct step *step = batch.loop->next; step; step = step->next)
    if (!add_step(&batch, step)) return NULL;
  for (size_t i = 0; i < rule->own_parts * code->varying_count; i++)
    if (!add_argument(&batch, rule->own_arguments[i])) return NULL;
  return arena_copy(&machine->arena, &batch, 1, sizeof batch);
}

const struct step *batch_loop(const struct batch *batch) { return batch->loop; }

#define EACH_TURN(statement)                                                                       \
  for (size_t i = 0; i < count; i++) (statement);                                                  \
  break

/* False if a turn meets an error. */
static bool apply(const struct operation *operation, column *columns, value *restrict out,
                  size_t count) {
  const value *left = columns[operation->operands[0]];
  const value *right = columns[operation->operands[1]];
  const value *third = columns[operation->operands[2]];
  bool failed = false;
  switch (operation->node->expr->kind) {
#define OPERATOR(name, ...)                                                                        \
  case EXPR_##name:                                                                                \
    EACH_TURN(failed |= operate(EXPR_##name, left[i], right[i], &out[i]));
#include "lang/operators.def"
#undef OPERATOR
  case EXPR_AND: EACH_TURN(out[i] = left[i] & right[i]);
  case EXPR_OR: EACH_TURN(out[i] = left[i] | right[i]);
  case EXPR_NOT: EACH_TURN(out[i] = !left[i]);
  case EXPR_IF: EACH_TURN(out[i] = left[i] ? right[i] : third[i]);
  default: return false;
  }
  return !failed;
}

static void fill(value *out, size_t count, value first, value stride) {
  for (size_t i = 0; i < count; i++) out[i] = range_member(first, stride, i);
}

/* A constant is never forced here, as no turn may need it. */
static bool compute(const struct operation *operation, const struct frame *frame, column *columns,
                    value *out, size_t count) {
  const struct node *node = operation->node;
  if (node->count) return apply(operation, columns, out, count);
  if (node->expr->kind != EXPR_GLOBAL)
    fill(out, count, node->slot == NO_SLOT ? node->literal : frame->slots[node->slot], 0);
  else if (node->routine->known)
    fill(out, count, node->routine->constant, 0);
  else
    return false;
  return true;
}

/* Makes `dropped` negative at each turn that fails one of the guards. */
static void apply_guards(uint64_t guards, column *columns, value *restrict dropped, size_t count) {
  for (; guards; guards &= guards - 1) {
    const value *holds = columns[__builtin_ctzll(guards)];
    for (size_t i = 0; i < count; i++) dropped[i] |= holds[i] - 1;
  }
}

static bool ends_loop(const struct batch *batch, column *columns, size_t count) {
  for (uint64_t guards = batch->whiles; guards; guards &= guards - 1)
    for (size_t i = 0; i < count; i++)
      if (!columns[__builtin_ctzll(guards)][i]) return true;
  return false;
}

/* Appends a field to each key, as `key_join_fields` does. False if one that is kept is too wide. */
static bool join_field(const struct key_codec *codec, unsigned field, const value *restrict scalars,
                       value *restrict keys, value *restrict dropped, size_t count) {
  unsigned bits = codec->field_bits;
  uint64_t all = 0;
  if (codec->signs >> field & 1) {
    for (size_t i = 0; i < count; i++) {
      keys[i] = (value)((uint64_t)keys[i] << bits | zigzag(scalars[i]));
      all |= zigzag(scalars[i]);
    }
    return all >> bits == 0;
  }
  for (size_t i = 0; i < count; i++) {
    keys[i] = (value)((uint64_t)keys[i] << bits | (uint64_t)scalars[i]);
    dropped[i] |= scalars[i];
    all |= (uint64_t)(scalars[i] < 0 ? 0 : scalars[i]);
  }
  return all >> bits == 0;
}

static bool join_keys(const struct batch *batch, const struct key_codec *codec, column *columns,
                      column *keys, value *dropped, size_t count) {
  for (size_t argument = 0; argument < batch->argument_count; argument++) {
    unsigned field = (unsigned)(argument % codec->fields);
    value *part = keys[argument / codec->fields];
    if (field == 0) fill(part, count, 0, 0);
    if (!join_field(codec, field, columns[batch->arguments[argument]], part, dropped, count))
      return false;
  }
  return true;
}

static void push_options(struct instance *instance, column *keys, size_t parts,
                         const value *dropped, size_t count, struct options *options) {
  struct context *context = instance->machine->context;
  VECTOR_RESERVE(context, options->parts, options->parts.count + parts * count);
  VECTOR_RESERVE(context, options->ends, options->ends.count + count);
  struct state *restrict states = options->parts.items;
  size_t *restrict end = options->ends.items + options->ends.count;
  size_t at = options->parts.count;
  for (size_t i = 0; i < count; i++) {
    if (dropped[i] < 0) continue;
    for (size_t part = 0; part < parts; part++)
      states[at++] = (struct state){&instance->ruleset, (uint64_t)keys[part][i]};
    *end++ = at;
  }
  options->parts.count = at;
  options->ends.count = (size_t)(end - options->ends.items);
}

bool batch_expand(const struct batch *batch, const struct frame *frame, struct turns turns,
                  struct instance *instance, struct options *options) {
  size_t parts = batch->argument_count / instance->codec->fields;
  column *columns =
      runtime_scratch(frame->machine->runtime, (size_t)batch->count + parts + 1, sizeof *columns);
  column *keys = columns + batch->count;
  value *dropped = keys[parts];
  fill(columns[0], turns.count, turns.first, turns.stride);
  for (int at = 1; at < batch->count; at++)
    if (!compute(&batch->operations[at], frame, columns, columns[at], turns.count)) return false;
  if (ends_loop(batch, columns, turns.count)) return false;
  fill(dropped, turns.count, 0, 0);
  apply_guards(batch->ifs, columns, dropped, turns.count);
  if (!join_keys(batch, instance->codec, columns, keys, dropped, turns.count)) return false;
  push_options(instance, keys, parts, dropped, turns.count, options);
  return true;
}
