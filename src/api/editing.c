/* What an editor or a read-eval-print loop asks about names and text. */
#include "api/call.h"
#include "report/saving.h"
#include "syntax/decode.h"
#include "syntax/spelling.h"

SAME_VALUE(GAMEC_KEYWORD, NAME_KEYWORD);
SAME_VALUE(GAMEC_BUILTIN, NAME_BUILTIN);
SAME_VALUE(GAMEC_CONSTANT, NAME_CONSTANT);
SAME_VALUE(GAMEC_FUNCTION, NAME_FUNCTION);
SAME_VALUE(GAMEC_GAME, NAME_GAME);
SAME_VALUE(GAMEC_BLANK, INPUT_EMPTY);
SAME_VALUE(GAMEC_UNFINISHED, INPUT_UNFINISHED);
SAME_VALUE(GAMEC_STATEMENTS, INPUT_STATEMENTS);
SAME_VALUE(GAMEC_EXPRESSIONS, INPUT_BARE);

struct name_visit {
  void (*visit)(void *data, const struct gamec_name *name);
  void *data;
};

static void take_name(void *data, const struct name_entry *entry) {
  const struct name_visit *names = data;
  names->visit(names->data, &(struct gamec_name){(enum gamec_name_kind)entry->kind, entry->name,
                                                 entry->signature, entry->help});
}

static void visit_names(struct gamec_workspace *workspace, void *names) {
  program_visit_names(workspace->inner.program, take_name, names);
}

enum gamec_status gamec_visit_names(struct gamec_workspace *workspace,
                                    void (*visit)(void *data, const struct gamec_name *name),
                                    void *data) {
  return call_run(workspace, (struct call){visit_names, .data = &(struct name_visit){visit, data}});
}

size_t gamec_spelling_distance(const char *word, const char *other) {
  struct spelling spelling = {.word = word};
  spelling_consider(&spelling, other);
  return spelling.best ? spelling.distance : SIZE_MAX;
}

static struct text *empty_scratch(struct gamec_workspace *workspace) {
  text_truncate(&workspace->report.scratch, 0);
  return &workspace->report.scratch;
}

static void write_types(struct gamec_workspace *workspace, void *data) {
  const struct query *query = query_of(*(const struct gamec_query **)data);
  struct text *text = empty_scratch(workspace);
  for (size_t at = 0; at < query->count; at++) {
    if (at) text_append(text, ", ");
    type_describe(text, query->exprs[at]->type);
  }
  output_string(&workspace->output, text_string(text));
}

enum gamec_status gamec_write_types(struct gamec_workspace *workspace,
                                    const struct gamec_query *query,
                                    const struct gamec_sink *sink) {
  return call_run(workspace, (struct call){write_types, &query, .sink = sink});
}

static void write_definitions(void *data, struct output *output) {
  struct gamec_workspace *workspace = data;
  struct text *text = empty_scratch(workspace);
  program_write_definitions(workspace->inner.program, text);
  output_bytes(output, text_string(text), text->length);
}

static void list(struct gamec_workspace *workspace, void *unused) {
  (void)unused;
  write_definitions(workspace, &workspace->output);
}

enum gamec_status gamec_write_definitions(struct gamec_workspace *workspace,
                                          const struct gamec_sink *sink) {
  return call_run(workspace, (struct call){list, .sink = sink});
}

static void save(struct gamec_workspace *workspace, void *path) {
  save_file(&workspace->context, *(const char **)path, write_definitions, workspace);
}

enum gamec_status gamec_save_definitions(struct gamec_workspace *workspace, const char *path) {
  return call_run(workspace, (struct call){save, .data = &path});
}

/* A text that is asked about, with whichever other arguments the question has. */
struct sample {
  const char *text, *name;
  size_t *length;
  enum gamec_text_kind *kind;
};

static void decode(struct gamec_workspace *workspace, void *data) {
  const struct sample *sample = data;
  struct text *text = empty_scratch(workspace);
  decode_bytes(text, sample->text, *sample->length, sample->name, NOWHERE);
  output_bytes(&workspace->output, text_string(text), text->length);
}

enum gamec_status gamec_decode(struct gamec_workspace *workspace, const char *name,
                               const char *bytes, size_t length, const struct gamec_sink *sink) {
  return call_run(
      workspace, (struct call){decode, &(struct sample){bytes, name, &length, NULL}, .sink = sink});
}

static void classify(struct gamec_workspace *workspace, void *data) {
  const struct sample *sample = data;
  *sample->kind = (enum gamec_text_kind)program_classify(workspace->inner.program, sample->text);
}

enum gamec_status gamec_classify(struct gamec_workspace *workspace, const char *text,
                                 enum gamec_text_kind *kind) {
  return call_run(workspace, (struct call){classify, .data = &(struct sample){text, .kind = kind}});
}

static void extend_unfinished(struct gamec_workspace *workspace, void *data) {
  const struct sample *sample = data;
  *sample->length =
      program_unfinished_length(workspace->inner.program, sample->text, *sample->length);
}

enum gamec_status gamec_extend_unfinished(struct gamec_workspace *workspace, const char *text,
                                          size_t *length) {
  return call_run(workspace, (struct call){extend_unfinished,
                                           .data = &(struct sample){text, .length = length}});
}

bool gamec_line_continues(const char *line) { return program_line_continues(line); }
