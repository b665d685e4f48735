/* Constants and functions. A function is inlined unless it is memoised or there is no room left;
   the evaluator runs the others, and may have native code of its own for them. */
#include "native/emit/emitter.h"

enum { DEEPEST_INLINING = 12, INLINING_BYTES = 60000 };

void emit_service_end(struct emitter *emitter) {
  emit(emitter, "REFRESH");
  emitter->host_calls++;
  emitter->allocations++;
  emitter->heavy_steps++;
}

struct term *emit_host_service(struct emitter *emitter, const char *service, struct term *subject,
                               const char *argument) {
  if (emitter->has_options) emit(emitter, "option_suspend(CONTEXT, options);");
  struct term *result =
      term_define(emitter, "HOST->@(HOST, (void *)$, @)", service, subject, argument);
  if (emitter->has_options) emit(emitter, "option_resume(options);");
  emit_service_end(emitter);
  return result;
}

static struct term *emit_host_call(struct emitter *emitter, const struct definition *definition,
                                   struct term *const *arguments) {
  return emit_host_service(emitter, "call", term_address(emitter, definition),
                           term_list(emitter, arguments, definition->header.parameter_count));
}

/* The evaluator keeps the results of these, so they are permanent. */
static struct term *emit_memoised_call(struct emitter *emitter, const struct definition *definition,
                                       struct term *const *arguments) {
  struct memo memo = memo_open(emitter, arguments, definition->header.parameter_count);
  return memo_close(emitter, memo, emit_host_call(emitter, definition, arguments));
}

struct term *emit_constant(struct emitter *emitter, const struct definition *constant) {
  struct native_host *host = emitter->host;
  if (host->is_known(host, constant)) return term_number(emitter, host->call(host, constant, NULL));
  struct term *term = emit_memoised_call(emitter, constant, NULL);
  term->closed = true;
  return term;
}

struct return_consumer {
  struct consumer consumer;
  struct consumer *inner;
  const char *returned;
};

static void take_return(struct emitter *emitter, struct consumer *consumer,
                        const struct expr *result) {
  struct return_consumer *self = (struct return_consumer *)consumer;
  self->inner->take(emitter, self->inner, result);
  emit(emitter, "goto @;", self->returned);
}

void emit_returns(struct emitter *emitter, const struct definition *function,
                  struct consumer *consumer) {
  struct return_consumer returns = {{take_return}, consumer, emit_name(emitter, "returned")};
  struct block block = block_open(emitter);
  for (const struct rule *rule = function->rules; rule; rule = rule->next) {
    if (rule->kind == RULE_LET)
      emit_guards(emitter, rule->clauses, BAIL);
    else
      emit_each(emitter, rule->clauses, rule->target, &returns.consumer);
  }
  emit(emitter, "goto " BAIL ";");
  block_close(emitter, block);
  emit_label(emitter, returns.returned);
}

/* A function that has one way through needs no join, which would hide what is known. */
static struct term *emit_unchecked_result(struct emitter *emitter,
                                          const struct definition *function) {
  const struct rule *first = function->rules;
  while (first && first->kind == RULE_LET) first = first->next;
  if (!first || first->clauses) {
    struct join_consumer result = join_consumer(emitter, function->result);
    emit_returns(emitter, function, &result.consumer);
    return join_close(result.join);
  }
  for (const struct rule *rule = function->rules; rule != first; rule = rule->next)
    emit_guards(emitter, rule->clauses, BAIL);
  return emit_expr(emitter, first->target);
}

struct term *emit_result(struct emitter *emitter, const struct definition *function) {
  struct term *result = emit_unchecked_result(emitter, function);
  require_natural(emitter, result, function->result, BAIL);
  return result;
}

bool can_inline(const struct emitter *emitter, const struct definition *function) {
  return !function->recursive && emitter->activation.depth < DEEPEST_INLINING &&
         emitter->body.length < INLINING_BYTES && emitter->serial < INLINING_BYTES &&
         emitter_uses(emitter, OPTIMISATION_INLINE_CALLS);
}

struct activation emit_entry(struct emitter *emitter, const struct expr *call) {
  struct term **arguments = emit_operands(emitter, call);
  for (size_t i = 0; i < call->count; i++)
    require_natural(emitter, arguments[i], call->definition->header.parameter_types[i], BAIL);
  return emit_enter(emitter, call->definition, arguments);
}

static bool takes_only_scalars(const struct definition *function) {
  for (size_t i = 0; i < function->header.parameter_count; i++)
    if (!type_is_scalar(function->header.parameter_types[i])) return false;
  return true;
}

struct term *emit_call(struct emitter *emitter, const struct expr *call) {
  const struct definition *function = call->definition;
  if (can_inline(emitter, function)) {
    struct activation caller = emit_entry(emitter, call);
    struct term *result = emit_result(emitter, function);
    emitter->activation = caller;
    return result;
  }
  struct term **arguments = emit_operands(emitter, call);
  bool memoises = function->recursive && takes_only_scalars(function);
  return (memoises ? emit_memoised_call : emit_host_call)(emitter, function, arguments);
}
