/* The solver answers each of the player's moves at once, so whenever a command is read it is the
   player's turn, and `undo` takes back a pair of moves. */
#include "cli/play.h"

#include "cli/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct dialogue {
  struct session *session;
  struct stream *output;
  struct gamec_match *match;
  bool over;
  size_t turns;       /* the player's moves, less those undone */
  size_t listed;      /* the component whose moves the numbers count, or GAMEC_EVERY_COMPONENT */
  uint64_t next_page; /* how many of those have been shown; 0 after the last page */
  struct gamec_moves candidates; /* that the last name fitted; then the numbers count these */
};

static enum gamec_status say(struct dialogue *dialogue, const char *line) {
  stream_format(dialogue->output, "%s\n", line);
  return GAMEC_OK;
}

static void say_move(struct dialogue *dialogue, const char *prefix, const struct gamec_move *move) {
  stream_string(dialogue->output, prefix);
  stream_escaped(dialogue->output, move->caption);
  say(dialogue, "");
}

static enum gamec_status show_position(struct dialogue *dialogue) {
  struct gamec_sink sink = stream_sink(dialogue->output);
  return gamec_write_position(dialogue->match, &sink);
}

static void write_menu(struct dialogue *dialogue, struct gamec_moves moves, uint64_t skipped) {
  for (size_t at = 0; at < moves.count; at++) {
    stream_format(dialogue->output, "%4" PRIu64, skipped + at + 1);
    say_move(dialogue, "  ", &moves.items[at]);
  }
}

/* Where there is no move to show, it runs `otherwise`. */
static enum gamec_status show_page(struct dialogue *dialogue, uint64_t skipped,
                                   enum gamec_status (*otherwise)(struct dialogue *dialogue)) {
  struct gamec_moves page;
  enum gamec_status status = gamec_list_moves(dialogue->match, dialogue->listed, skipped, &page);
  if (status) return status;
  write_menu(dialogue, page, skipped);
  dialogue->candidates.count = 0;
  dialogue->next_page = page.more ? skipped + page.count : 0;
  if (page.more) say(dialogue, "      'more' shows more; any move can be typed by its label");
  return page.count ? GAMEC_OK : otherwise(dialogue);
}

static enum gamec_status announce_winner(struct dialogue *dialogue, bool player_is_stuck) {
  struct gamec_standing standing;
  enum gamec_status status = gamec_standing(dialogue->match, &standing);
  if (status) return status;
  const char *reason = player_is_stuck ? "You have no move" : "I have no move";
  bool won = player_is_stuck == standing.misere, colour = dialogue->output->colour;
  stream_format(dialogue->output, "%s: %s%s%s\n",
                standing.stopped ? "A 'stop all' has ended the game" : reason,
                !colour ? ""
                : won   ? "\033[1;32m"
                        : "\033[1;35m",
                won ? "you win." : "I win.", colour ? "\033[0m" : "");
  dialogue->over = true;
  return GAMEC_OK;
}

static enum gamec_status end_with_player_stuck(struct dialogue *dialogue) {
  return announce_winner(dialogue, true);
}

static enum gamec_status begin_turn(struct dialogue *dialogue) {
  dialogue->listed = GAMEC_EVERY_COMPONENT;
  say(dialogue, "");
  enum gamec_status status = show_position(dialogue);
  return status ? status : show_page(dialogue, 0, end_with_player_stuck);
}

static enum gamec_status reply(struct dialogue *dialogue) {
  struct gamec_moves best;
  enum gamec_status status = gamec_best_move(dialogue->match, &best);
  if (status) return status;
  if (!best.count) {
    say(dialogue, "");
    status = show_position(dialogue);
    return status ? status : announce_winner(dialogue, false);
  }
  say_move(dialogue, "I play ", best.items);
  status = gamec_make_move(dialogue->match, best.items);
  return status ? status : begin_turn(dialogue);
}

static enum gamec_status make_move(struct dialogue *dialogue, const struct gamec_move *move) {
  dialogue->turns++;
  say_move(dialogue, "You play ", move);
  enum gamec_status status = gamec_make_move(dialogue->match, move);
  return status ? status : reply(dialogue);
}

static enum gamec_status move_by_number(struct dialogue *dialogue, uint64_t number) {
  if (number > PLAY_NUMBER_LIMIT)
    return say(dialogue, "That is too far to count: type the move's label, or what it leaves.");
  struct gamec_moves found = dialogue->candidates;
  uint64_t index = number - 1;
  if (number && !found.count) {
    enum gamec_status status = gamec_list_moves(dialogue->match, dialogue->listed, index, &found);
    if (status) return status;
    index = 0;
  }
  if (index >= found.count) return say(dialogue, "No move has that number.");
  return make_move(dialogue, &found.items[index]);
}

static enum gamec_status move_by_name(struct dialogue *dialogue, const char *name) {
  struct gamec_moves found;
  enum gamec_status status = gamec_find_moves(dialogue->match, name, &found);
  if (status) return status;
  if (found.count == 1) return make_move(dialogue, found.items);
  if (!found.count) return say(dialogue, "No move has that name; 'help' lists the commands.");
  say(dialogue, "Which of these?");
  write_menu(dialogue, found, 0);
  dialogue->candidates = found;
  return GAMEC_OK;
}

static enum gamec_status hint(struct dialogue *dialogue) {
  static const char *const prefixes[] = {
      [GAMEC_WIN] = "You can win with ",
      [GAMEC_DRAW] = "You cannot force a win, but you can hold the draw with ",
      [GAMEC_LOSS] = "Every move loses against best play; you might as well try "};
  struct gamec_moves best;
  struct gamec_standing standing;
  enum gamec_status status = gamec_best_move(dialogue->match, &best);
  if (!status) status = gamec_standing(dialogue->match, &standing);
  if (!status && best.count) say_move(dialogue, prefixes[standing.outcome], best.items);
  return status;
}

static enum gamec_status why(struct dialogue *dialogue) {
  struct gamec_sink sink = stream_sink(dialogue->output);
  return gamec_write_reasons(dialogue->match, &sink);
}

static enum gamec_status undo(struct dialogue *dialogue) {
  if (!dialogue->turns) return say(dialogue, "You have made no move to undo.");
  dialogue->turns--;
  enum gamec_status status = gamec_undo_move(dialogue->match);
  if (!status) status = gamec_undo_move(dialogue->match);
  return status ? status : begin_turn(dialogue);
}

static enum gamec_status say_no_more(struct dialogue *dialogue) {
  return say(dialogue, "There are no more.");
}

static enum gamec_status more(struct dialogue *dialogue) {
  if (!dialogue->next_page) return say_no_more(dialogue);
  return show_page(dialogue, dialogue->next_page, say_no_more);
}

static enum gamec_status refuse_component(struct dialogue *dialogue) {
  dialogue->listed = GAMEC_EVERY_COMPONENT;
  return say(dialogue, "There is no move in such a component.");
}

static enum gamec_status list_component(struct dialogue *dialogue, size_t component) {
  dialogue->listed = component;
  return show_page(dialogue, 0, refuse_component);
}

static enum gamec_status list(struct dialogue *dialogue) {
  return list_component(dialogue, GAMEC_EVERY_COMPONENT);
}

static enum gamec_status quit(struct dialogue *dialogue) {
  dialogue->over = true;
  return GAMEC_OK;
}

static enum gamec_status help(struct dialogue *dialogue);

static const struct {
  const char *name, *help;
  enum gamec_status (*run)(struct dialogue *dialogue);
} commands[] = {{"hint", "the best move", hint},
                {"why", "who wins from here, and why", why},
                {"undo", "take back your last move, and my reply", undo},
                {"more", "the next page of moves", more},
                {"list", "the first page; 'list 2' lists only the second component's moves", list},
                {"help", "this list", help},
                {"quit", "leave the game", quit}};

static enum gamec_status help(struct dialogue *dialogue) {
  say(dialogue, "Type a move's number, its label, or what it leaves. Or:");
  for (size_t at = 0; at < COUNT_OF(commands); at++)
    stream_format(dialogue->output, "  %s  %s\n", commands[at].name, commands[at].help);
  return GAMEC_OK;
}

static bool is_number(const char *text) { return *text && !text[strspn(text, "0123456789")]; }

static enum gamec_status obey(struct dialogue *dialogue, const char *line) {
  for (size_t at = 0; at < COUNT_OF(commands); at++)
    if (!strcmp(line + (*line == ':'), commands[at].name)) return commands[at].run(dialogue);
  if (is_number(line)) return move_by_number(dialogue, strtoull(line, NULL, 10));
  if (!strncmp(line, "list ", strlen("list ")) && is_number(line + strlen("list ")))
    return list_component(dialogue, strtoull(line + strlen("list "), NULL, 10) - 1);
  return *line ? move_by_name(dialogue, line) : GAMEC_OK;
}

static enum gamec_status choose_starter(struct dialogue *dialogue) {
  for (;;) {
    const char *answer;
    enum gamec_status status =
        console_ask(dialogue->session, "Will you move first? [Y/n] ", &answer);
    if (status) return status;
    if (!answer || !strcmp(answer + (*answer == ':'), "quit")) return quit(dialogue);
    if (!*answer || answer_is(answer, "yes") || answer_is(answer, "first"))
      return begin_turn(dialogue);
    if (answer_is(answer, "no") || answer_is(answer, "second")) return reply(dialogue);
    say(dialogue, "Answer y to move first, n to let me start, or quit.");
  }
}

static enum gamec_status converse(struct dialogue *dialogue) {
  struct gamec_standing standing;
  enum gamec_status status = gamec_standing(dialogue->match, &standing);
  if (!status) status = show_position(dialogue);
  if (status) return status;
  say(dialogue, standing.misere ? "Whoever cannot move wins. 'help' lists the commands."
                                : "Whoever cannot move loses. 'help' lists the commands.");
  status = choose_starter(dialogue);
  while (!status && !dialogue->over) {
    const char *line;
    status = console_ask(dialogue->session, "your move> ", &line);
    if (!status) status = obey(dialogue, line ? line : "quit");
  }
  return status;
}

enum gamec_status run_play(struct session *session, const struct gamec_query *query) {
  const char *file = session->arguments.file;
  if (session->arguments.json) return complain(&session->complaint, "", "play has no --json form");
  if (file && !strcmp(file, "-"))
    return complain(&session->complaint, "",
                    "play reads moves from standard input, so FILE cannot be '-'");
  struct dialogue dialogue = {session, .output = &session->results};
  console_open(session);
  enum gamec_status status = gamec_start_match(session->workspace, query, &dialogue.match);
  if (!status) status = converse(&dialogue);
  gamec_end_match(dialogue.match);
  return status;
}
