/* The solver answers each of the player's moves at once, so whenever a command is read it is the
   player's turn, and `undo` takes back a pair of moves. */
#include "cli/play.h"

#include "cli/console.h"
#include "query/bindings.h"
#include "query/choices.h"
#include "report/caption.h"
#include "report/lesson.h"
#include "report/solution.h"
#include "report/visible.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct match {
  struct session *session;
  struct engine *engine;
  struct output *output;
  bool misere, over;
  value position;
  VECTOR(value) history; /* the positions that the player has moved from */
  struct board_frame frame;
  struct arena arena;    /* for one turn */
  size_t listed;         /* the component whose moves the numbers count, or EVERY_COMPONENT */
  uint64_t next_page;    /* how many of those have been shown; 0 after the last page */
  struct choices rivals; /* the moves that the last name fitted; then the numbers count these */
};

static void say(struct match *match, const char *line) {
  output_string(match->output, line);
  output_end_line(match->output);
}

static void show_position(struct match *match) {
  struct text *text = &match->session->report.scratch;
  struct boards boards = boards_find(&match->frame, match->position);
  text_truncate(text, 0);
  caption_position(text, match->position, &boards);
  output_style(match->output, STYLE_STRONG);
  output_visible(match->output, text_string(text));
  output_style(match->output, STYLE_PLAIN);
  output_end_line(match->output);
  text_truncate(text, 0);
  boards_draw(text, &boards);
  output_string(match->output, text_string(text));
}

static bool has_drawn_grid(const struct boards *boards, size_t component) {
  for (const struct board *board = boards->items; board < boards->items + boards->count; board++)
    if (board->component == component && board->letter && board->type->kind == TYPE_SET)
      return true;
  return false;
}

/* Long states, and a grid's lists of cells, would bury the label or what the move changes. */
static void say_move(struct match *match, const char *prefix, const struct choice *choice) {
  enum { LONGEST_STATES = 70 };
  const struct shown_move *move = choice->move;
  struct boards boards = boards_find(&match->frame, match->position);
  output_string(match->output, prefix);
  if (strlen(choice->from) + strlen(move->to) <= LONGEST_STATES &&
      !has_drawn_grid(&boards, move->component)) {
    write_move(match->output, choice->from, move);
  } else {
    struct text *text = &match->session->report.scratch;
    text_truncate(text, 0);
    text_append(text, move->label ? move->label : "to ");
    if (!move->label) caption_target(text, choice->target, &boards, move->component);
    output_visible(match->output, text_string(text));
    if (as_list(match->position)->length > 1)
      output_format(match->output, " (in component %zu)", move->component + 1);
  }
  output_end_line(match->output);
}

static void write_menu(struct match *match, const struct choices *choices, uint64_t skipped) {
  for (size_t at = 0; at < choices->count; at++) {
    output_format(match->output, "%4" PRIu64, skipped + at + 1);
    say_move(match, "  ", &choices->items[at]);
  }
}

static struct choices list_moves(struct match *match, uint64_t skipped) {
  return choices_list(match->engine, &match->arena, match->position, match->listed, skipped);
}

/* False if there is no move to show. */
static bool show_page(struct match *match, uint64_t skipped) {
  struct choices page = list_moves(match, skipped);
  write_menu(match, &page, skipped);
  match->rivals.count = 0;
  match->next_page = page.more ? skipped + page.count : 0;
  if (page.more) say(match, "      'more' shows more; any move can be typed by its label");
  return page.count;
}

static void end_match(struct match *match, bool player_is_stuck) {
  if (engine_is_over(match->engine, match->position))
    output_string(match->output, "A 'stop all' has ended the game: ");
  else
    output_string(match->output, player_is_stuck ? "You have no move: " : "I have no move: ");
  if (player_is_stuck == match->misere)
    output_styled(match->output, STYLE_WINNING, "you win.");
  else
    output_styled(match->output, STYLE_LOSING, "I win.");
  output_end_line(match->output);
  match->over = true;
}

static void begin_turn(struct match *match) {
  arena_free(&match->arena);
  match->listed = EVERY_COMPONENT;
  output_end_line(match->output);
  show_position(match);
  if (!show_page(match, 0)) end_match(match, true);
}

static void reply(struct match *match) {
  struct choices best = choices_best(match->engine, &match->arena, match->position, match->misere);
  if (!best.count) {
    output_end_line(match->output);
    show_position(match);
    end_match(match, false);
    return;
  }
  say_move(match, "I play ", best.items);
  match->position = choice_apply(match->engine, match->position, best.items);
  begin_turn(match);
}

static void make_move(struct match *match, const struct choice *choice) {
  VECTOR_PUSH(match->session->context, match->history, match->position);
  say_move(match, "You play ", choice);
  match->position = choice_apply(match->engine, match->position, choice);
  reply(match);
}

static void move_by_number(struct match *match, uint64_t number) {
  if (number > PLAY_NUMBER_LIMIT) {
    say(match, "That is too far to count: type the move's label, or what it leaves.");
    return;
  }
  struct choices found = match->rivals;
  uint64_t index = number - 1;
  if (number && !found.count) {
    found = list_moves(match, index);
    index = 0;
  }
  if (index < found.count)
    make_move(match, &found.items[index]);
  else
    say(match, "No move has that number.");
}

static void move_by_name(struct match *match, const char *name) {
  struct choices found = choices_named(match->engine, &match->arena, match->position, name);
  if (found.count == 1) {
    make_move(match, found.items);
  } else if (found.count) {
    say(match, "Which of these?");
    write_menu(match, &found, 0);
    match->rivals = found;
  } else {
    say(match, "No move has that name; 'help' lists the commands.");
  }
}

static void hint(struct match *match) {
  static const char *const prefixes[] = {
      [OUTCOME_N] = "You can win with ",
      [OUTCOME_DRAW] = "You cannot force a win, but you can hold the draw with ",
      [OUTCOME_P] = "Every move loses against best play; you might as well try "};
  struct choices best = choices_best(match->engine, &match->arena, match->position, match->misere);
  if (best.count)
    say_move(match, prefixes[engine_outcome(match->engine, match->position, match->misere)],
             best.items);
}

static void why(struct match *match) {
  struct solution solution =
      solution_find(match->engine, &match->arena, match->position, match->misere);
  solution.more_moves = solution.outcome == OUTCOME_N; /* to name one is for `hint` */
  write_verdict(match->output, &solution);
  if (!solution.whole.has_nimber) write_components(match->output, &solution);
  teach_sum(match->output, &solution);
}

static void undo(struct match *match) {
  if (!match->history.count) {
    say(match, "You have made no move to undo.");
    return;
  }
  match->position = match->history.items[--match->history.count];
  begin_turn(match);
}

static void more(struct match *match) {
  if (!match->next_page || !show_page(match, match->next_page)) say(match, "There are no more.");
}

static void list_component(struct match *match, size_t component) {
  match->listed = component;
  if (show_page(match, 0)) return;
  match->listed = EVERY_COMPONENT;
  say(match, "There is no move in such a component.");
}

static void list(struct match *match) { list_component(match, EVERY_COMPONENT); }
static void quit(struct match *match) { match->over = true; }
static void help(struct match *match);

static const struct {
  const char *name, *help;
  void (*run)(struct match *match);
} commands[] = {{"hint", "the best move", hint},
                {"why", "who wins from here, and why", why},
                {"undo", "take back your last move, and my reply", undo},
                {"more", "the next page of moves", more},
                {"list", "the first page; 'list 2' lists only the second component's moves", list},
                {"help", "this list", help},
                {"quit", "leave the game", quit}};

static void help(struct match *match) {
  say(match, "Type a move's number, its label, or what it leaves. Or:");
  for (size_t at = 0; at < COUNT_OF(commands); at++)
    output_format(match->output, "  %s  %s\n", commands[at].name, commands[at].help);
}

static bool is_number(const char *text) { return *text && !text[strspn(text, "0123456789")]; }

static void obey(struct match *match, const char *line) {
  for (size_t at = 0; at < COUNT_OF(commands); at++) {
    if (strcmp(line + (*line == ':'), commands[at].name) != 0) continue;
    commands[at].run(match);
    return;
  }
  if (is_number(line))
    move_by_number(match, strtoull(line, NULL, 10));
  else if (!strncmp(line, "list ", strlen("list ")) && is_number(line + strlen("list ")))
    list_component(match, strtoull(line + strlen("list "), NULL, 10) - 1);
  else if (*line)
    move_by_name(match, line);
}

static void choose_starter(struct match *match) {
  for (;;) {
    const char *answer = console_ask(match->session, &match->arena, "Will you move first? [Y/n] ");
    match->over = !answer || !strcmp(answer + (*answer == ':'), "quit");
    if (match->over) return;
    bool yes = !*answer || answer_is(answer, "yes") || answer_is(answer, "first");
    if (yes || answer_is(answer, "no") || answer_is(answer, "second")) {
      (yes ? begin_turn : reply)(match);
      return;
    }
    say(match, "Answer y to move first, n to let me start, or quit.");
  }
}

static bool take_position(void *data, struct binding binding) {
  struct match *match = data;
  match->position = value_keep(engine_runtime(match->engine), &type_position, binding.values[0]);
  /* What cannot be solved fails here, before the player has made a move. */
  engine_outcome(match->engine, match->position, match->misere);
  return false;
}

static void release(void *data) {
  struct match *match = data;
  VECTOR_FREE(match->session->context, match->history);
  arena_free(&match->arena);
}

static void check_usage(const struct session *session, const struct query *query) {
  const char *file = session->arguments.file;
  if (session->arguments.json) fail(session->context, NOWHERE, "play has no --json form");
  if (file && !strcmp(file, "-"))
    fail(session->context, NOWHERE, "play reads moves from standard input, so FILE cannot be '-'");
  for (const struct clause *clause = query->clauses; clause; clause = clause->next)
    if (clause->kind != CLAUSE_BIND)
      fail(session->context, clause->span, "play takes one position, and so no clause but 'with'");
}

void run_play(struct session *session, const struct query *query) {
  check_usage(session, query);
  struct match match = {session, session->workspace.engine, &session->results, query->misere,
                        .arena = {.context = session->context}};
  struct cleanup cleanup;
  cleanup_push(session->context, &cleanup, release, &match);
  console_open(session);
  bindings_visit(match.engine, query, take_position, &match);
  show_position(&match);
  say(&match, match.misere ? "Whoever cannot move wins. 'help' lists the commands."
                           : "Whoever cannot move loses. 'help' lists the commands.");
  choose_starter(&match);
  while (!match.over) {
    value *mark = runtime_mark(session->workspace.runtime);
    const char *line = console_ask(session, &match.arena, "your move> ");
    obey(&match, line ? line : "quit");
    runtime_release(session->workspace.runtime, mark);
  }
  cleanup_finish(session->context);
}
