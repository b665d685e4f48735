/* A generated file is the support header, the addresses of what that calls, and the functions. */
#include "native/emit/translate.h"

#include "native/emit/parts.h"

#include <inttypes.h>
#include <string.h>

static const unsigned char support_header[] = {
#include "native/support.inc"
};

/* Every function that generated code may call by name, itself or through an inline function. */
#define IMPORTS(X)                                                                                 \
  X(builder_finish_list)                                                                           \
  X(builder_finish_position)                                                                       \
  X(builder_finish_set)                                                                            \
  X(builder_push)                                                                                  \
  X(builder_push_position)                                                                         \
  X(fail_collection_size)                                                                          \
  X(key_pack_general)                                                                              \
  X(key_unpack_general)                                                                            \
  X(marks_add_runs)                                                                                \
  X(marks_mex)                                                                                     \
  X(marks_wipe)                                                                                    \
  X(memory_grow)                                                                                   \
  X(mirrors_make)                                                                                  \
  X(native_add_parts)                                                                              \
  X(native_bail)                                                                                   \
  X(native_poll)                                                                                   \
  X(native_slide)                                                                                  \
  X(native_solve_neighbour)                                                                        \
  X(position_nimber)                                                                               \
  X(set_canonical)                                                                                 \
  X(set_without)                                                                                   \
  X(value_equal)                                                                                   \
  X(value_is_natural)                                                                              \
  X(value_keep)

struct import {
  const char *name;
  void (*function)(void);
};

#define IMPORT(name) {#name, (void (*)(void))(name)},

static const struct import imports[] = {IMPORTS(IMPORT)};

/* With `f` defined as `(*imported_f)`, the header's declaration of the function becomes that of a
   pointer to it, of the right type. So the program need export no symbol. */
void translate_prelude(const struct native_host *host, struct text *source) {
  text_append(source, "#define _Noreturn __attribute__((noreturn))\n");
  for (size_t i = 0; i < COUNT_OF(imports); i++)
    text_format(source, "#define %s (*imported_%s)\n", imports[i].name, imports[i].name);
  text_append(source, (const char *)support_header);
  for (size_t i = 0; i < COUNT_OF(imports); i++)
    text_format(source, "__typeof__(imported_%s) imported_%s = (void *)%" PRIuPTR "ULL;\n",
                imports[i].name, imports[i].name, (uintptr_t)imports[i].function);
  text_format(source, "#define MAIN_HOST ((struct native_host *)%" PRIuPTR "ULL)\n",
              (uintptr_t)host);
  text_format(source, "#define MAIN_RUNTIME ((struct runtime *)%" PRIuPTR "ULL)\n",
              (uintptr_t)host->runtime);
  text_append(source, "#define RUNTIME (HOST, MAIN_RUNTIME)\n");
  text_append(source, "static const struct table no_table;\n");
  text_append(source, "#define STACK_TOP runtime_mark(MAIN_RUNTIME)\n");
  text_format(source, "#define CONTEXT ((struct context *)%" PRIuPTR "ULL)\n",
              (uintptr_t)host->runtime->context);
}

/* These two give the fields of the exported struct, or NULL. */
static const char *emit_game(struct emitter *emitter, struct subject subject) {
  const struct definition *game = emitter->game = subject.definition;
  emitter->optimised = subject.optimised;
  emitter->layout = emitter->host->layout(emitter->host, game, subject.length);
  if (subject.is_fused)
    return emit_fused(emitter, game)
               ? arena_format(&emitter->arena, ".fused = fused, .traits = {%u, %d}",
                              emitter->traits.mirrored, emitter->traits.is_shareable)
               : NULL;
  emit_expand(emitter, game);
  if (!game_reduces(game)) return "expand";
  emit_reduce(emitter, game);
  return "expand, reduce";
}

static const char *emit_evaluation(struct emitter *emitter, struct subject subject) {
  emit(emitter, "return $;",
       subject.fold ? emit_fold(emitter, subject.fold) : emit_result(emitter, subject.definition));
  emit_function(emitter, "value evaluate(const value *slots)", UINT64_MAX);
  return ".evaluate = evaluate";
}

static void emitter_free(void *data) {
  struct emitter *emitter = data;
  VECTOR_FREE(emitter->context, emitter->facts);
  VECTOR_FREE(emitter->context, emitter->available);
  VECTOR_FREE(emitter->context, emitter->narrowings);
  map_free(emitter->context, &emitter->slots);
  text_free(&emitter->source);
  text_free(&emitter->locals);
  text_free(&emitter->refreshing);
  text_free(&emitter->body);
  arena_free(&emitter->arena);
}

static void print_functions(struct text *source, struct emitter *emitter, const char *entries) {
  /* Code that threads share checks which thread it is on before it uses the host or the runtime. */
  text_format(source, "#define HOST (%sMAIN_HOST)\n",
              emitter->traits.is_shareable ? "host->escape ? native_bail(host) : (void)0, " : "");
  text_append(source, text_string(&emitter->source));
  text_format(source,
              "__attribute__((visibility(\"default\")))\n"
              "const struct native_entries " NATIVE_ENTRIES " = {%s};\n",
              entries);
}

bool translate(struct native_host *host, struct subject subject, struct text *source) {
  struct context *context = host->runtime->context;
  struct emitter emitter = {.context = context,
                            .host = host,
                            .arena = {.context = context},
                            .source = {.context = context},
                            .locals = {.context = context},
                            .refreshing = {.context = context},
                            .body = {.context = context}};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, emitter_free, &emitter);
  uint64_t firings[OPTIMISATION_LIMIT];
  memcpy(firings, context->firings, sizeof firings);
  bool is_game = !subject.fold && subject.definition->kind == DEFINITION_GAME;
  const char *entries = is_game ? emit_game(&emitter, subject) : emit_evaluation(&emitter, subject);
  if (entries)
    print_functions(source, &emitter, entries);
  else
    memcpy(context->firings, firings, sizeof firings); /* what is thrown away does not count */
  cleanup_finish(context);
  return entries != NULL;
}
