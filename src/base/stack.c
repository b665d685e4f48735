/* A large stack, so that depth never depends on the process's own. */
#include "base/memory.h"

enum {
  LARGEST_STACK = 1 << 30,
  SMALLEST_STACK = 1 << 22,
  STACK_MARGIN = 1 << 20, /* for the frames between two checks, and for reporting */
  STACK_STEP = 1 << 18    /* is charged to the budget at a time */
};

struct deep_call {
  struct context *context;
  void (*body)(void *data);
  void *data;
  size_t size;
  enum status status;
};

static void run_deep(void *data) {
  struct deep_call *call = data;
  struct context *context = call->context;
  uintptr_t top = (uintptr_t)__builtin_frame_address(0);
  context->stack_floor = top - call->size + STACK_MARGIN;
  context->stack_watermark = top - STACK_STEP;
  call->status = context_try(context, call->body, call->data);
  memory_refund(context, top - STACK_STEP - context->stack_watermark);
}

static size_t preferred_size(struct cap cap) {
  size_t size = LARGEST_STACK;
  while (size > SMALLEST_STACK && size > cap.stack) size /= 2;
  return size;
}

enum status context_try_deep(struct context *context, void (*body)(void *data), void *data) {
  if (context->stack_floor) return context_try(context, body, data);
  struct deep_call call = {.context = context, .body = body, .data = data};
  call.size = preferred_size(cap_in_force());
  while (call.size >= SMALLEST_STACK && !stack_run(call.size, run_deep, &call)) call.size /= 2;
  context->stack_floor = context->stack_watermark = 0;
  if (call.size >= SMALLEST_STACK) return call.status;
  return diagnose(context, STATUS_LIMIT, NOWHERE, "the system has no memory or thread for a stack")
      ->status;
}

void context_extend_stack(struct context *context) {
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  if (here < context->stack_floor)
    fail_limit(context, NOWHERE, "the limit on the depth of recursion was reached");
  while (here < context->stack_watermark) {
    memory_charge(context, STACK_STEP);
    context->stack_watermark -= STACK_STEP;
  }
}
