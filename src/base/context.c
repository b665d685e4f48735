#include "base/context.h"

#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

struct handler {
  jmp_buf landing;
  struct cleanup *cleanups; /* those that were pending before the attempt */
  struct handler *outer;
  uintptr_t frame;
};

void context_init(struct context *context) {
  *context = (struct context){.memory_limit = SIZE_MAX / 2};
}

enum status context_try(struct context *context, void (*body)(void *data), void *data) {
  struct handler handler;
  handler.cleanups = context->cleanups;
  handler.outer = context->handler;
  handler.frame = (uintptr_t)__builtin_frame_address(0);
  context->handler = &handler;
  if (setjmp(handler.landing)) {
    context->handler = handler.outer;
    return context->diagnostic.status;
  }
  body(data);
  assert(context->cleanups == handler.cleanups); /* the body has popped all that it pushed */
  context->handler = handler.outer;
  return STATUS_OK;
}

/* AddressSanitizer forgets the frames that a jump leaves only if they are under 64 MB in all. */
static void forget_frames(const struct handler *handler) {
#ifdef __SANITIZE_ADDRESS__
  const char *here = __builtin_frame_address(0);
  __asan_unpoison_memory_region(here, handler->frame - (uintptr_t)here);
#else
  (void)handler;
#endif
}

void context_raise(struct context *context) {
  struct handler *handler = context->handler;
  assert(context->diagnostic.status != STATUS_OK);
  if (!handler) abort(); /* the caller broke this header's contract; no input can cause it */
  while (context->cleanups != handler->cleanups) cleanup_finish(context);
  forget_frames(handler);
  longjmp(handler->landing, 1);
}

/* An interrupt or timeout stays requested, so that code that catches it cannot lose it. */
void context_serve_requests(struct context *context) {
  int requests = atomic_fetch_and(&context->requests, ~REQUEST_PROGRESS);
  if (requests & REQUEST_INTERRUPT) {
    diagnose(context, STATUS_INTERRUPTED, NOWHERE, "interrupted");
    context_raise(context);
  }
  if (requests & REQUEST_TIMEOUT)
    fail_limit(context, NOWHERE, "the time limit of %g s was reached; --timeout raises it",
               context->timeout);
  if (context->on_progress) context->on_progress(context->listener, context);
}
