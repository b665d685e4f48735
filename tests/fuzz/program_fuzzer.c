/* Any bytes as a program: they are decoded, parsed and checked, and what `print` would show is
   evaluated for a bounded number of steps. A form feed starts a new entry, as in the REPL.

   Beyond what the sanitizers see, errors must have places inside their source, in order, the saved
   definitions must load again, and no memory may stay charged. */
#include "base/memory.h"
#include "eval/machine.h"
#include "lang/program.h"
#include "syntax/decode.h"
#include "syntax/parse.h"
#include "value/print.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY_LIMIT = 8 << 20, STEP_LIMIT = 2000, PRINTED_BYTES = 200 };

struct trial {
  struct context context;
  const char *bytes;
  size_t length;
  struct text decoded, printed, saved;
  struct arena arena;
  struct runtime *runtime;
  struct program *program, *reloaded;
  struct machine *machine;
  const char *entry;
  const struct query *query;
  value *slots;
};

static bool print_row(void *data) {
  struct trial *trial = data;
  for (size_t i = 0; i < trial->query->count; i++) {
    const struct expr *expr = trial->query->exprs[i];
    text_truncate(&trial->printed, 0);
    value result = machine_evaluate(trial->machine, expr, trial->slots);
    value_print_brief(&trial->printed, expr->type, result, PRINTED_BYTES);
  }
  return true;
}

static void run_query(void *data) {
  struct trial *trial = data;
  const struct query *query = trial->query;
  trial->slots = arena_allocate(&trial->arena, query->slot_count + 1, sizeof(value));
  machine_for_each(trial->machine, query->clauses, query->exprs[0], trial->slots, print_row, trial);
}

/* The fuzzer must not open whatever path it happens to spell. */
static bool imports_a_file(struct trial *trial) {
  struct source *source = ARENA_NEW(&trial->arena, struct source);
  *source = (struct source){.name = "entry", .text = trial->entry, .length = strlen(trial->entry)};
  struct error_list errors = {.arena = &trial->arena};
  for (const struct statement *at = parse_recovering(&trial->arena, source, &errors); at;
       at = at->next)
    if (at->kind == STATEMENT_IMPORT && at->name->kind != NODE_NAME) return true;
  return false;
}

static void run_entry(void *data) {
  struct trial *trial = data;
  struct query_list queries = {1, &trial->query};
  if (program_classify(trial->program, trial->entry) == INPUT_BARE)
    trial->query = program_compile_bare(trial->program, "entry", trial->entry);
  else if (imports_a_file(trial))
    return;
  else
    queries = program_add_text(trial->program, "entry", trial->entry);
  for (size_t i = 0; i < queries.count; i++) {
    trial->query = queries.items[i];
    machine_attempt(trial->machine, STEP_LIMIT, run_query, trial);
  }
}

static void check_diagnostic(const struct diagnostic *diagnostic) {
  for (size_t count = 1; diagnostic; diagnostic = diagnostic->next, count++) {
    struct span span = diagnostic->span, next = diagnostic->next ? diagnostic->next->span : NOWHERE;
    if (!diagnostic->message[0] || span.start > span.end || count > ERROR_LIMIT) abort();
    if (span.source && span.end > span.source->length) abort();
    if (span.source && next.source == span.source && next.start <= span.start) abort();
  }
}

static void reload(void *data) {
  struct trial *trial = data;
  program_write_definitions(trial->program, &trial->saved);
  trial->reloaded = program_new(&trial->context, trial->runtime);
  program_add_text(trial->reloaded, "saved", text_string(&trial->saved));
}

static void run_entries(void *data) {
  struct trial *trial = data;
  struct context *context = &trial->context;
  trial->runtime = runtime_new(context);
  trial->program = program_new(context, trial->runtime);
  trial->machine = machine_new(trial->runtime, (struct machine_hooks){0});
  decode_bytes(&trial->decoded, trial->bytes, trial->length, "input", NOWHERE);
  char *rest = arena_string(&trial->arena, text_string(&trial->decoded), trial->decoded.length);
  while ((trial->entry = strsep(&rest, "\f")))
    if (context_try(context, run_entry, trial)) check_diagnostic(&context->diagnostic);
  if (context_try(context, reload, trial) == STATUS_ERROR) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  struct trial trial = {.bytes = (const char *)bytes, .length = length};
  struct context *context = &trial.context;
  context_init(context);
  context->memory_limit = MEMORY_LIMIT;
  trial.decoded = trial.printed = trial.saved = (struct text){.context = context};
  trial.arena = (struct arena){.context = context};
  context_try_deep(context, run_entries, &trial);
  if (trial.machine) machine_free(trial.machine);
  program_free(trial.reloaded);
  program_free(trial.program);
  runtime_free(trial.runtime);
  arena_free(&trial.arena);
  text_free(&trial.decoded);
  text_free(&trial.printed);
  text_free(&trial.saved);
  if (context->memory_used) abort();
  return 0;
}
