/* Threads may share a fill if the rules need nothing that is the main thread's: the runtime's
   stack, the evaluator, the solver or another game's table. That is so of arithmetic, of tuples and
   short lists, which stay in registers, and of reading the lists that are there already.

   Now and then the emitter falls back on the runtime even so, as when a list is too long for
   registers. A thread that comes to such code bails out: see HOST in translate.c. */
#include "lang/walk.h"
#include "native/emit/fused.h"

enum { MOST_CALLS_FOLLOWED = 256 };

struct inspection {
  const struct definition *game;
  bool has_sized_list, is_safe;
  unsigned calls;
};

static bool is_safe_primitive(const struct inspection *inspection, const struct expr *call) {
  switch (call->call.primitive) {
  case PRIMITIVE_POWER:
  case PRIMITIVE_ABS:
  case PRIMITIVE_GCD:
  case PRIMITIVE_LCM:
  case PRIMITIVE_ISQRT:
  case PRIMITIVE_POPCOUNT:
  case PRIMITIVE_BIT_LENGTH:
  case PRIMITIVE_DIGITS:
  case PRIMITIVE_RANGE_CONTAINS:
  case PRIMITIVE_CHECK_LENGTH:
  case PRIMITIVE_LAST:
  case PRIMITIVE_CHARACTER:
  case PRIMITIVE_SET_SIZE: return true;
  case PRIMITIVE_EQUAL: return call->operands[0]->type->kind != TYPE_SET;
  case PRIMITIVE_CONTAINS: return type_is_scalar(call->operands[0]->type);
  case PRIMITIVE_CONCATENATE:
  case PRIMITIVE_REPEAT: return call->type->kind == TYPE_POSITION;
  case PRIMITIVE_UPDATE:
  case PRIMITIVE_SORTED: return inspection->has_sized_list;
  default: return false;
  }
}

/* Leaves out its operands, and a function's rules. */
static bool is_safe(const struct inspection *inspection, const struct expr *expr) {
  switch (expr->kind) {
  case EXPR_STATE: return expr->definition == inspection->game;
  case EXPR_CALL: return !expr->definition->recursive && inspection->calls < MOST_CALLS_FOLLOWED;
  case EXPR_PRIMITIVE: return is_safe_primitive(inspection, expr);
  case EXPR_SOLVER: return false;
  case EXPR_FOLD:
    return expr->fold.kind == FOLD_LIST ? inspection->has_sized_list : expr->fold.kind != FOLD_SET;
  default: return true;
  }
}

static void inspect(void *data, const struct expr *expr) {
  struct inspection *inspection = data;
  inspection->is_safe = inspection->is_safe && is_safe(inspection, expr);
  if (!inspection->is_safe || expr->kind != EXPR_CALL) return;
  inspection->calls++;
  for (const struct rule *rule = expr->definition->rules; rule; rule = rule->next)
    walk_rule(rule, inspect, data);
}

bool is_thread_safe(const struct definition *game, const struct rule *rules,
                    struct native_layout layout) {
  struct inspection inspection = {game, .has_sized_list = layout.sized != NO_SLOT, .is_safe = true};
  if (layout.where_varies) walk_expr(game->where, inspect, &inspection);
  for (const struct rule *rule = rules; rule; rule = rule->next)
    walk_rule(rule, inspect, &inspection);
  return inspection.is_safe;
}
