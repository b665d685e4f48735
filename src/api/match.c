/* Matches: a position, those before it, and the moves that have been offered from it. */
#include "report/match.h"
#include "api/call.h"
#include "base/memory.h"
#include "query/bindings.h"

struct gamec_match {
  struct gamec_workspace *workspace;
  const struct query *query;
  value position;
  VECTOR(value) history;
  struct board_frame frame;
  struct arena arena; /* for the pages of this position */
  struct move_page *pages;
};

struct move_page {
  struct choices choices;
  struct gamec_move moves[CHOICES_IN_PAGE]; /* one for each choice */
  struct move_page *earlier;
};

/* A call on a match, with whichever arguments it has. */
struct step {
  struct gamec_match *match;
  size_t component;
  uint64_t skipped;
  const char *name;
  const struct gamec_move *move;
  struct gamec_moves *moves;
  struct gamec_standing *standing;
};

static enum gamec_status take_step(void (*body)(struct gamec_workspace *workspace, void *step),
                                   const struct gamec_sink *sink, struct step step) {
  if (step.moves) *step.moves = (struct gamec_moves){0};
  return call_run(step.match->workspace,
                  (struct call){body, &step, sink, .query = step.match->query});
}

/* What cannot be solved fails here, before a move has been made. */
static bool take_position(void *data, struct binding binding) {
  struct gamec_match *match = data;
  struct workspace *workspace = &match->workspace->inner;
  match->position = value_keep(workspace->runtime, &type_position, binding.values[0]);
  engine_outcome(workspace->engine, match->position, match->query->misere);
  return false;
}

struct opening {
  const struct query *query;
  struct gamec_match *match;
};

static void start(struct gamec_workspace *workspace, void *data) {
  struct opening *opening = data;
  struct context *context = &workspace->context;
  expect_query_kind(context, opening->query, QUERY_SOLVE);
  for (const struct clause *clause = opening->query->clauses; clause; clause = clause->next)
    if (clause->kind != CLAUSE_BIND)
      fail(context, clause->span, "play takes one position, and so no clause but 'with'");
  opening->match = memory_allocate(context, 1, sizeof *opening->match);
  *opening->match = (struct gamec_match){workspace, opening->query, .arena = {.context = context}};
  bindings_visit(workspace->inner.engine, opening->query, take_position, opening->match);
}

enum gamec_status gamec_start_match(struct gamec_workspace *workspace,
                                    const struct gamec_query *query, struct gamec_match **match) {
  struct opening opening = {query_of(query), NULL};
  enum gamec_status status =
      call_run(workspace, (struct call){start, &opening, .query = opening.query});
  if (status) gamec_end_match(opening.match);
  *match = status ? NULL : opening.match;
  return status;
}

void gamec_end_match(struct gamec_match *match) {
  if (!match) return;
  struct context *context = &match->workspace->context;
  VECTOR_FREE(context, match->history);
  arena_free(&match->arena);
  memory_free(context, match);
}

static void find_standing(struct gamec_workspace *workspace, void *data) {
  const struct step *step = data;
  struct engine *engine = workspace->inner.engine;
  value position = step->match->position;
  bool misere = step->match->query->misere;
  *step->standing =
      (struct gamec_standing){misere, engine_is_over(engine, position),
                              (enum gamec_outcome)engine_outcome(engine, position, misere)};
}

enum gamec_status gamec_standing(struct gamec_match *match, struct gamec_standing *standing) {
  return take_step(find_standing, NULL, (struct step){match, .standing = standing});
}

static void write_position(struct gamec_workspace *workspace, void *data) {
  struct gamec_match *match = ((struct step *)data)->match;
  report_position(&workspace->report, &match->frame, match->position);
}

enum gamec_status gamec_write_position(struct gamec_match *match, const struct gamec_sink *sink) {
  return take_step(write_position, sink, (struct step){.match = match});
}

static void write_reasons(struct gamec_workspace *workspace, void *data) {
  struct gamec_match *match = ((struct step *)data)->match;
  report_reasons(&workspace->report, solution_find(workspace->inner.engine, &match->arena,
                                                   match->position, match->query->misere));
}

enum gamec_status gamec_write_reasons(struct gamec_match *match, const struct gamec_sink *sink) {
  return take_step(write_reasons, sink, (struct step){.match = match});
}

static void offer(const struct step *step, struct choices choices) {
  struct gamec_match *match = step->match;
  struct text *text = &match->workspace->report.scratch;
  struct boards boards = boards_find(&match->frame, match->position);
  struct move_page *page = ARENA_NEW(&match->arena, struct move_page);
  page->choices = choices;
  for (size_t at = 0; at < choices.count; at++) {
    const struct choice *choice = &choices.items[at];
    text_truncate(text, 0);
    caption_choice(text, match->position, &boards, choice);
    page->moves[at] = (struct gamec_move){
        choice->move->component, choice->move->label, choice->from, choice->move->to,
        arena_string(&match->arena, text_string(text), text->length)};
  }
  page->earlier = match->pages;
  match->pages = page;
  *step->moves = (struct gamec_moves){choices.count, page->moves, choices.more};
}

static void list_moves(struct gamec_workspace *workspace, void *data) {
  const struct step *step = data;
  offer(step, choices_list(workspace->inner.engine, &step->match->arena, step->match->position,
                           step->component, step->skipped));
}

enum gamec_status gamec_list_moves(struct gamec_match *match, size_t component, uint64_t skipped,
                                   struct gamec_moves *moves) {
  return take_step(list_moves, NULL, (struct step){match, component, skipped, .moves = moves});
}

static void find_moves(struct gamec_workspace *workspace, void *data) {
  const struct step *step = data;
  offer(step, choices_named(workspace->inner.engine, &step->match->arena, step->match->position,
                            step->name));
}

enum gamec_status gamec_find_moves(struct gamec_match *match, const char *name,
                                   struct gamec_moves *moves) {
  return take_step(find_moves, NULL, (struct step){match, .name = name, .moves = moves});
}

static void find_best(struct gamec_workspace *workspace, void *data) {
  const struct step *step = data;
  struct gamec_match *match = step->match;
  offer(step, choices_best(workspace->inner.engine, &match->arena, match->position,
                           match->query->misere));
}

enum gamec_status gamec_best_move(struct gamec_match *match, struct gamec_moves *moves) {
  return take_step(find_best, NULL, (struct step){match, .moves = moves});
}

static void go_to(struct gamec_match *match, value position) {
  match->position = position;
  match->pages = NULL;
  arena_free(&match->arena);
}

static const struct choice *choice_of(const struct gamec_match *match,
                                      const struct gamec_move *move) {
  for (const struct move_page *page = match->pages; page; page = page->earlier)
    for (size_t at = 0; at < page->choices.count; at++)
      if (move == &page->moves[at]) return &page->choices.items[at];
  fail(&match->workspace->context, NOWHERE, "that is not a move that was given for this position");
}

static void make_move(struct gamec_workspace *workspace, void *data) {
  const struct step *step = data;
  struct gamec_match *match = step->match;
  value after =
      choice_apply(workspace->inner.engine, match->position, choice_of(match, step->move));
  VECTOR_PUSH(&workspace->context, match->history, match->position);
  go_to(match, after);
}

enum gamec_status gamec_make_move(struct gamec_match *match, const struct gamec_move *move) {
  return take_step(make_move, NULL, (struct step){match, .move = move});
}

static void undo_move(struct gamec_workspace *workspace, void *data) {
  struct gamec_match *match = ((struct step *)data)->match;
  if (!match->history.count) fail(&workspace->context, NOWHERE, "there is no move to undo");
  go_to(match, match->history.items[--match->history.count]);
}

enum gamec_status gamec_undo_move(struct gamec_match *match) {
  return take_step(undo_move, NULL, (struct step){.match = match});
}
