/* Text in: definitions and queries. */
#include "api/call.h"

#include <assert.h>

SAME_VALUE(GAMEC_SOLVE, QUERY_SOLVE);
SAME_VALUE(GAMEC_TABLE, QUERY_TABLE);
SAME_VALUE(GAMEC_PATTERN, QUERY_PATTERN);
SAME_VALUE(GAMEC_PRINT, QUERY_PRINT);
SAME_VALUE(GAMEC_ASSERT, QUERY_ASSERT);

struct file_load {
  const char *path;
  const struct gamec_override *overrides;
  size_t count;
};

static void load_file(struct gamec_workspace *workspace, void *data) {
  const struct file_load *load = data;
  struct override *overrides =
      runtime_scratch(workspace->inner.runtime, load->count, sizeof *overrides);
  for (size_t at = 0; at < load->count; at++)
    overrides[at] = (struct override){load->overrides[at].name, load->overrides[at].text};
  workspace->loaded =
      program_add_file(workspace->inner.program, load->path, overrides, load->count);
}

enum gamec_status gamec_load_file(struct gamec_workspace *workspace, const char *path,
                                  const struct gamec_override *overrides, size_t override_count) {
  return call_run(workspace, (struct call){load_file, .data = &(struct file_load){path, overrides,
                                                                                  override_count}});
}

struct text_load {
  const char *name;
  const char *const *texts;
  size_t count;
};

static void load_text(struct gamec_workspace *workspace, void *data) {
  const struct text_load *load = data;
  workspace->loaded = program_add_text(workspace->inner.program, load->name, load->texts[0]);
}

enum gamec_status gamec_load_text(struct gamec_workspace *workspace, const char *name,
                                  const char *text) {
  return call_run(workspace, (struct call){load_text, .data = &(struct text_load){name, &text, 1}});
}

static void try_texts(struct gamec_workspace *workspace, void *data) {
  const struct text_load *load = data;
  struct program *program = workspace->inner.program;
  struct query_list queries = {0};
  if (load->count == 1)
    queries = program_try_text(program, load->name, load->texts[0]);
  else if (load->count && !program_try_definitions(program, load->name, load->texts, load->count))
    fail(&workspace->context, NOWHERE, "texts that are loaded as one may hold no query");
  workspace->loaded = queries;
}

enum gamec_status gamec_try_texts(struct gamec_workspace *workspace, const char *name,
                                  const char *const *texts, size_t count) {
  return call_run(workspace,
                  (struct call){try_texts, .data = &(struct text_load){name, texts, count}});
}

static void load_classics(struct gamec_workspace *workspace, void *unused) {
  (void)unused;
  program_add_classics(workspace->inner.program);
}

enum gamec_status gamec_load_classics(struct gamec_workspace *workspace) {
  return call_run(workspace, (struct call){.body = load_classics});
}

const struct gamec_query *gamec_loaded_query(const struct gamec_workspace *workspace,
                                             size_t index) {
  return index < workspace->loaded.count ? handle_of(workspace->loaded.items[index]) : NULL;
}

const char *gamec_loaded_file(const struct gamec_workspace *workspace, size_t index) {
  return workspace->inner.program ? program_file(workspace->inner.program, index) : NULL;
}

static void review(struct gamec_workspace *workspace, void *unused) {
  (void)unused;
  workspace_review(&workspace->inner);
}

enum gamec_status gamec_review(struct gamec_workspace *workspace) {
  return call_run(workspace, (struct call){.body = review});
}

struct compilation {
  enum gamec_verb verb;
  const char *name, *text;
  const struct gamec_query **query;
};

static void compile(struct gamec_workspace *workspace, void *data) {
  const struct compilation *job = data;
  struct program *program = workspace->inner.program;
  *job->query = handle_of(
      job->verb == GAMEC_NO_VERB
          ? program_compile_bare(program, job->name, job->text)
          : program_compile_query(program, (enum query_kind)job->verb, job->name, job->text));
}

enum gamec_status gamec_compile(struct gamec_workspace *workspace, enum gamec_verb verb,
                                const char *name, const char *text,
                                const struct gamec_query **query) {
  assert(verb <= GAMEC_NO_VERB);
  *query = NULL;
  return call_run(workspace,
                  (struct call){compile, .data = &(struct compilation){verb, name, text, query}});
}
