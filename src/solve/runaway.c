#include "solve/runaway.h"

#include "base/order.h"
#include "solve/oracle.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define RUNAWAY "the limit on the depth of play"
#define TRY_SMALLER "find the rule of smaller states with 'table' or 'pattern'"

/* A line of play is long from this depth on, and so many of its last states are shown. */
enum { LONG_PLAY = 1000, LAST_MOVES_SHOWN = 4, LOOK_GROWTH = 4 };

static const struct ruleset *last_ruleset(struct play play) {
  return play.state_at(play.solver, play.end - 1).ruleset;
}

static const struct forecaster *forecaster_of(struct play play) {
  const struct ruleset *ruleset = last_ruleset(play);
  return ruleset && ruleset->oracle ? ruleset->oracle->forecaster : NULL;
}

static enum trend trend_of(struct play play) {
  return forecaster_of(play) ? forecaster_of(play)->trend(play) : TREND_UNKNOWN;
}

static void describe_last_moves(struct play play, struct text *text) {
  play_describe(play, play.end - lesser(play.end - play.first, LAST_MOVES_SHOWN), play.end, text);
}

/* A forecast of no moves stands for a line that has met the limit. */
static _Noreturn void refuse(struct context *context, struct play play, struct forecast forecast) {
  struct text text = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &text);
  if (forecast.moves) play_describe(play, forecast.start, forecast.start + 1, &text);
  char start[160];
  snprintf(start, sizeof start, "%s", text_string(&text));
  text_truncate(&text, 0);
  describe_last_moves(play, &text);
  bool shrinks = forecast.trend == TREND_SHRINKS;
  struct diagnostic *diagnostic = diagnose(
      context, STATUS_LIMIT, last_ruleset(play) ? last_ruleset(play)->span : NOWHERE,
      "%s" RUNAWAY " %s%s: ... -> %s", shrinks ? "this position is too large to search, as " : "",
      forecast.moves ? "would be passed" : "was reached", shrinks ? "" : ", with moves that run on",
      text_string(&text));
  if (forecast.moves)
    diagnostic_note(diagnostic, "play from %s can last over %" PRIu64 " moves", start,
                    forecast.moves);
  diagnostic_note(diagnostic,
                  "a search follows %d moves at most, if --max-memory has room for them",
                  PLAY_DEPTH_LIMIT);
  diagnostic_note(diagnostic,
                  shrinks ? "no theorem gives this answer; " TRY_SMALLER
                          : "if play should end sooner, bound the states with 'where' or 'stop'");
  context_raise(context);
}

void fail_runaway(struct context *context, struct play play) {
  refuse(context, play, (struct forecast){.trend = trend_of(play)});
}

void depth_check_run(struct context *context, struct depth_check *check, struct play play,
                     struct coverage coverage) {
  assert(play.end >= check->depth && play.end > play.first);
  if (play.end >= PLAY_DEPTH_LIMIT) fail_runaway(context, play);
  check->depth = lesser(play.end * LOOK_GROWTH, PLAY_DEPTH_LIMIT);
  struct forecast forecast;
  if (forecaster_of(play) && forecaster_of(play)->forecast(play, coverage, &forecast))
    refuse(context, play, forecast);
}

struct ending {
  struct play play;
  enum trend trend;
  struct text text;
};

static void describe_ending(void *data) {
  struct ending *ending = data;
  ending->trend = trend_of(ending->play);
  describe_last_moves(ending->play, &ending->text);
}

/* Printing polls, so a timeout is set aside for as long as the note takes. */
void note_long_play(struct context *context, struct depth_check *check, struct play play) {
  static const char *const remarks[] = {[TREND_UNKNOWN] = "",
                                        [TREND_SHRINKS] = ", and its states were still shrinking",
                                        [TREND_GROWS] = ", and may be endless"};
  check->renewal = 0;
  if (play.end - play.first < LONG_PLAY) return;
  struct diagnostic failure = context->diagnostic;
  struct ending ending = {play, .text = {.context = context}};
  if (failure.status != STATUS_LIMIT || strstr(failure.message, RUNAWAY)) return;
  int requests = atomic_exchange(&context->requests, 0);
  if (context_try(context, describe_ending, &ending) == STATUS_OK)
    diagnostic_note(&failure, "play had lasted %zu moves%s: ... -> %s", play.end,
                    remarks[ending.trend], text_string(&ending.text));
  if (ending.trend == TREND_SHRINKS) diagnostic_note(&failure, "raise the limit, or " TRY_SMALLER);
  text_free(&ending.text);
  atomic_fetch_or(&context->requests, requests);
  context->diagnostic = failure;
}
