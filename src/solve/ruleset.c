#include "solve/ruleset.h"

enum { STATE_TEXT_LIMIT = 120, STATES_SHOWN = 8 };

void options_free(struct context *context, struct options *options) {
  VECTOR_FREE(context, options->parts);
  VECTOR_FREE(context, options->ends);
}

static void expand_heap(struct context *context, uint64_t size, struct options *options) {
  if (size > MOVE_LIMIT)
    fail_limit(context, NOWHERE, "*%llu has too many moves to search: the size limit is %d",
               (unsigned long long)size, MOVE_LIMIT);
  while (size-- > 0) {
    context_poll(context);
    if (size) options_add_part(context, options, (struct state){NULL, size});
    options_close(context, options);
  }
}

void state_expand(struct context *context, struct state state, struct options *options) {
  if (state.ruleset)
    state.ruleset->expand(state.ruleset, state.key, options);
  else
    expand_heap(context, state.key, options);
}

void state_describe(struct state state, struct text *text) {
  if (state.ruleset)
    state.ruleset->describe(state.ruleset, state.key, text);
  else
    text_format(text, "*%llu", (unsigned long long)state.key);
}

static struct state last_state(struct play play) {
  return play.state_at(play.solver, play.end - 1);
}

void play_describe(struct play play, size_t first, size_t end, struct text *text) {
  for (size_t depth = first; depth < end; depth++) {
    if (text->length) text_append(text, " -> ");
    size_t start = text->length;
    state_describe(play.state_at(play.solver, depth), text);
    text_abbreviate(text, start + STATE_TEXT_LIMIT);
  }
}

static void describe_cycle(struct play play, struct text *text) {
  size_t count = play.end - play.first;
  if (count <= STATES_SHOWN) {
    play_describe(play, play.first, play.end, text);
  } else {
    play_describe(play, play.first, play.first + STATES_SHOWN - 2, text);
    text_format(text, " -> (%zu more)", count - STATES_SHOWN + 1);
    play_describe(play, play.end - 1, play.end, text);
  }
  play_describe(play, play.first, play.first + 1, text);
}

static _Noreturn void fail_loop(struct context *context, struct play play, const char *cause,
                                const char *advice) {
  struct text text = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &text);
  describe_cycle(play, &text);
  struct diagnostic *diagnostic = diagnose(context, STATUS_ERROR, last_state(play).ruleset->span,
                                           "%s: %s", cause, text_string(&text));
  diagnostic_note(diagnostic, "%s", advice);
  context_raise(context);
}

void fail_cycle(struct context *context, struct play play) {
  fail_loop(context, play, "play can go round a cycle",
            "look for a move that changes nothing; if endless play is a draw, write 'loopy game'");
}

void fail_reduction_cycle(struct context *context, struct play play) {
  fail_loop(context, play, "'reduce' leads round a cycle",
            "a reduction must lead to simpler states, or to the state itself and nothing else");
}
