/* A large stack, so that depth never depends on the process's own. It is a thread's, since that
   is the portable way to get one; the caller waits, so the context still has a single user. */
#include "base/cap.h"
#include "base/memory.h"
#include "base/thread.h"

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
  sigset_t signals;
  enum status status;
};

static void *run_deep(void *data) {
  struct deep_call *call = data;
  struct context *context = call->context;
  uintptr_t top = (uintptr_t)__builtin_frame_address(0);
  context->stack_floor = top - call->size + STACK_MARGIN;
  context->stack_watermark = top - STACK_STEP;
  thread_restore_signals(&call->signals);
  call->status = context_try(context, call->body, call->data);
  memory_refund(context, top - STACK_STEP - context->stack_watermark);
  return NULL;
}

static bool run_on_thread(struct deep_call *call) {
  pthread_attr_t attributes;
  pthread_t thread;
  if (pthread_attr_init(&attributes)) return false;
  bool started = !pthread_attr_setstacksize(&attributes, call->size) &&
                 !pthread_create(&thread, &attributes, run_deep, call);
  pthread_attr_destroy(&attributes);
  if (started) pthread_join(thread, NULL);
  return started;
}

static size_t preferred_size(struct cap cap) {
  size_t size = LARGEST_STACK;
  while (size > SMALLEST_STACK && size > cap.stack) size /= 2;
  return size;
}

enum status context_try_deep(struct context *context, void (*body)(void *data), void *data) {
  if (context->stack_floor) return context_try(context, body, data);
  struct deep_call call = {.context = context, .body = body, .data = data};
  struct cap cap = cap_in_force();
  if (cap.command) cap_restrain_threads();
  /* Signals must reach the thread that may be blocked in a read, and not the one that waits. */
  call.signals = thread_block_signals();
  call.size = preferred_size(cap);
  while (call.size >= SMALLEST_STACK && !run_on_thread(&call)) call.size /= 2;
  thread_restore_signals(&call.signals);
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
