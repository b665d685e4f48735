/* The state that one run shares: its memory budget, its stop requests and its one diagnostic.

   Failure unwinds. `fail` fills in the diagnostic, runs the pending cleanups and jumps to the
   nearest `context_try`. So whatever a function allocates must at all times belong to an arena,
   to a long-lived owner, or to a cleanup. Only the thread that runs a context may fail in it or
   allocate from it; any thread may read `requests`. */
#ifndef GAMEC_BASE_CONTEXT_H
#define GAMEC_BASE_CONTEXT_H

#include "base/platform.h"
#include "base/source.h"

#include <stdatomic.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These are also the exit codes. */
enum status {
  STATUS_OK = 0,
  STATUS_ASSERTION = 1,
  STATUS_ERROR = 2,
  STATUS_LIMIT = 3,
  STATUS_INTERRUPTED = 130
};

/* Of a fixed size, so that running out of memory can be reported. */
struct diagnostic {
  enum status status;
  struct span span;
  char message[1024];
  char hint[256];                /* shown beside the caret */
  char notes[4096];              /* lines shown below, each ending in "\n" */
  const struct diagnostic *next; /* a further error of the same failure: see lang/program.h */
};

/* Bits of `requests`, which any thread or signal handler may set. */
enum request { REQUEST_INTERRUPT = 1, REQUEST_TIMEOUT = 2, REQUEST_PROGRESS = 4 };

/* What a long computation is doing. It keeps this current, and `on_progress` shows it. */
struct progress {
  const char *unit; /* "heaps", "states"; NULL when there is nothing to count */
  uint64_t done;
  uint64_t total; /* 0 when unknown */
};

/* Lives in the frame of the function that calls `cleanup_push`. */
struct cleanup {
  void (*run)(void *data);
  void *data;
  struct cleanup *outer;
};

enum { OPTIMISATION_LIMIT = 64 };

struct context {
  atomic_int requests;
  struct handler *handler;
  struct cleanup *cleanups;

  size_t memory_used, memory_peak, memory_limit;
  bool has_spare_core;
  size_t allocations_until_fault; /* tests set this to n to make the nth allocation fail */
  uintptr_t stack_watermark;      /* the C stack is paid for down to here */
  uintptr_t stack_floor;          /* and must stop here */

  double timeout; /* seconds, for the message; whoever owns the timer sets REQUEST_TIMEOUT */
  struct progress progress;
  void (*on_progress)(void *listener, const struct context *context);
  void (*on_warning)(void *listener, const struct diagnostic *warning);
  void *listener;

  uint64_t switched_off, firings[OPTIMISATION_LIMIT]; /* see base/optimisation.h */

  struct diagnostic diagnostic;
};

/* With no limits and no listener. A context holds nothing that needs freeing. */
void context_init(struct context *context);

/* Runs `body`. If it fails, the result is not STATUS_OK and `context->diagnostic` says why. */
enum status context_try(struct context *context, void (*body)(void *data), void *data);

/* As `context_try`, on a large stack of its own that `context_check_stack` guards. */
enum status context_try_deep(struct context *context, void (*body)(void *data), void *data);

/* A run-time error leaves `span` NOWHERE, and the evaluator fills it in while unwinding. */
_Noreturn void fail(struct context *context, struct span span, const char *format, ...)
    PRINTF_LIKE(3, 4);
_Noreturn void fail_limit(struct context *context, struct span span, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* An error with a hint, which may be empty. */
_Noreturn void fail_hinting(struct context *context, struct span span, const char *hint,
                            const char *format, ...) PRINTF_LIKE(4, 5);

/* A failure with more to say: `diagnose`, add to the result, then `context_raise`. */
struct diagnostic *diagnose(struct context *context, enum status status, struct span span,
                            const char *format, ...) PRINTF_LIKE(4, 5);
void diagnostic_hint(struct diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2, 3);
void diagnostic_note(struct diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2, 3);

/* Unwinds with the current diagnostic. It also passes on a failure that `context_try` caught. */
_Noreturn void context_raise(struct context *context);

void context_warn(struct context *context, struct span span, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Has `run(data)` called if a failure unwinds past this point. `run` must not fail. */
static inline void cleanup_push(struct context *context, struct cleanup *cleanup,
                                void (*run)(void *data), void *data) {
  *cleanup = (struct cleanup){run, data, context->cleanups};
  context->cleanups = cleanup;
}

/* Drops the latest cleanup. */
static inline void cleanup_pop(struct context *context) {
  context->cleanups = context->cleanups->outer;
}

/* Drops the latest cleanup and runs it. */
static inline void cleanup_finish(struct context *context) {
  struct cleanup *cleanup = context->cleanups;
  cleanup_pop(context);
  cleanup->run(cleanup->data);
}

void context_serve_requests(struct context *context);
void context_extend_stack(struct context *context);

/* Every loop that can run long calls this, some milliseconds apart at most. It may fail. */
static inline void context_poll(struct context *context) {
  if (atomic_load_explicit(&context->requests, memory_order_relaxed))
    context_serve_requests(context);
}

/* Every recursion whose depth the user controls calls this. It may fail. */
static inline void context_check_stack(struct context *context) {
  if ((uintptr_t)__builtin_frame_address(0) < context->stack_watermark)
    context_extend_stack(context);
}

#endif
