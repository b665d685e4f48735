#include "query/workspace.h"

#include "eval/game.h"
#include "syntax/decode.h"

#include <string.h>

static void read_input(void *data, struct text *text) {
  const struct input *input = data;
  const char *name = "the input";
  if (input->text) {
    decode_bytes(text, input->text, strlen(input->text), name, NOWHERE);
  } else if (input->path) {
    name = strcmp(input->path, "-") ? input->path : "standard input";
    decode_file(text, input->path, INPUT_SIZE_LIMIT, NOWHERE);
  } else {
    fail(text->context, NOWHERE, "%s",
         input->refusal ? input->refusal : "input() has been given nothing to read");
  }
  struct source source = {.text = text_string(text), .length = text->length};
  uint32_t invalid = (uint32_t)first_invalid_byte(source.text, source.length);
  if (invalid < source.length)
    fail(text->context, NOWHERE, "line %zu of %s is not UTF-8; save it as UTF-8 or UTF-16",
         span_locate((struct span){&source, invalid, invalid}).line, name);
}

void workspace_open(struct workspace *workspace, struct context *context) {
  if (!workspace->runtime) workspace->runtime = runtime_new(context);
  workspace->runtime->read_input = read_input;
  workspace->runtime->input_data = &workspace->input;
  if (!workspace->program) workspace->program = program_new(context, workspace->runtime);
  if (!workspace->engine) workspace->engine = engine_new(workspace->runtime, workspace->settings);
}

void workspace_forget(struct workspace *workspace) {
  if (workspace->engine) engine_free(workspace->engine);
  workspace->engine = NULL;
}

void workspace_close(struct workspace *workspace) {
  timer_free(&workspace->timer);
  workspace_forget(workspace);
  program_free(workspace->program);
  runtime_free(workspace->runtime);
  workspace->program = NULL;
  workspace->runtime = NULL;
}

static void review_game(void *engine, const struct name_entry *entry) {
  if (entry->kind != NAME_GAME || entry->definition->span.source->bundled) return;
  for (const struct rule *rule = entry->definition->rules; rule; rule = rule->next)
    if (rule->kind == RULE_STOP) game_code_of(engine_machine(engine), entry->definition);
}

void workspace_review(struct workspace *workspace) {
  program_visit_names(workspace->program, review_game, workspace->engine);
}
