#include "base/error_list.h"

#include <assert.h>

bool error_list_try(struct error_list *errors, void (*body)(void *data), void *data) {
  struct context *context = errors->arena->context;
  enum status status = context_try(context, body, data);
  if (status != STATUS_OK && (status != STATUS_ERROR || errors->is_closed)) context_raise(context);
  return status == STATUS_OK;
}

/* The list's own diagnostics are not constant. */
static struct diagnostic *after(const struct diagnostic *error) {
  return (struct diagnostic *)error->next;
}

static void give_up(struct error_list *errors) {
  struct diagnostic *last = errors->first;
  assert(last);
  while (last->next) last = after(last);
  diagnostic_note(last, "there are more errors than these %d", ERROR_LIMIT);
  error_list_raise(errors);
}

void error_list_add(struct error_list *errors) {
  const struct diagnostic *error = &errors->arena->context->diagnostic;
  struct span span = error->span;
  assert(error->status == STATUS_ERROR);
  if (errors->is_closed) context_raise(errors->arena->context);
  struct diagnostic *previous = NULL;
  for (struct diagnostic *other = errors->first; other; previous = other, other = after(other)) {
    bool same_source = other->span.source == span.source;
    if (same_source && span.source && other->span.start == span.start) return;
    if (same_source ? other->span.start > span.start
                    : previous && previous->span.source == span.source)
      break;
  }
  if (errors->count == ERROR_LIMIT) give_up(errors);
  struct diagnostic *added = arena_copy(errors->arena, error, 1, sizeof *error);
  added->next = previous ? previous->next : errors->first;
  if (previous)
    previous->next = added;
  else
    errors->first = added;
  errors->count++;
}

void error_list_raise(struct error_list *errors) {
  if (!errors->first) return;
  errors->is_closed = true;
  errors->arena->context->diagnostic = *errors->first;
  context_raise(errors->arena->context);
}
