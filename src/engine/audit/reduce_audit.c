/* A trial plays a random line from a state that was asked about, and tests the states of that line
   from its end: by the definition while they are small enough, and then one by one. */
#include "engine/audit/reduce_audit.h"

#include "base/order.h"
#include "engine/audit/playout.h"
#include "eval/instance.h"
#include "solve/loopy/symmetry.h"
#include "solve/reduction.h"
#include "value/runtime.h"

#include <inttypes.h>
#include <math.h>

static const double OPENING_SECONDS = 0.018; /* which leaves room to stop within 20 ms */
/* A search that takes a twentieth of a second must not take much longer for this. Where the answer
   came at once it rests on the promise alone, and the game gets the rest of the opening too. */
static const double FIRST_SECONDS = 0.0035, QUICK_SECONDS = 0.01;
static const double SHARE_OF_RUN = 1.0 / 60;
static const double GLANCE_SECONDS = 0.0001;
static const double LEAST_SECONDS = 0.0005, SECONDS_BETWEEN_LOOKS = 0.002;

enum {
  TRIAL_MOVES = 1500, /* for each of the three stages of a trial, at first */
  MOST_TRIAL_MOVES = 1 << 16,
  WIDEST_STATE = 1 << 12, /* one with more moves is left out of the line, with all before it */
  SYMMETRY_MOVES = 10000, /* a loopy game has no small end, so it needs a wider view */
  STEPS_PER_MOVE = 32,    /* of the evaluator */
  STATES_PER_LOOK_AT_CLOCK = 4, /* as that takes a system call */
  IDLE_STAGES = 8,
  ROOTS = 16,
  LINE_LENGTH = 64,
  STATE_TEXT_LIMIT = 300
};

/* A game that has been asked about. */
struct audited_game {
  struct state roots[ROOTS]; /* a sample of the states asked about, less those checked in full */
  size_t root_count;
  struct state resumption; /* where a line was cut short, or none */
  uint64_t trial_moves, answers;
  double spent;
  double next_look;                 /* by the clock that is cheap to read */
  const struct diagnostic *finding; /* or NULL */
};

struct reduce_audit {
  struct machine *machine;
  struct context *context;
  struct search *search;
  struct arena arena;
  struct map games;
  struct reduction_check reductions;
  struct symmetry_check symmetries;
  uint64_t seed, state_count;
  double started, spent, deadline; /* in processor time */

  /* Of the trial in hand. The line holds its last states, in a ring. */
  struct audited_game *game;
  struct state line[LINE_LENGTH];
  size_t line_start, line_end;
  uint64_t allowance;
  bool has_ended;
  unsigned idle_stages; /* of this call: those that failed at once */
};

static void heed_clock(void *data) {
  struct reduce_audit *audit = data;
  if (++audit->state_count % STATES_PER_LOOK_AT_CLOCK == 0 && thread_seconds() > audit->deadline)
    fail_limit(audit->context, NOWHERE, "the time for checking 'reduce' is spent");
}

static bool find_nimber(void *data, struct state state, int64_t *nimber) {
  struct reduce_audit *audit = data;
  if (!audit->search)
    return reduction_find_nimber(&audit->reductions, state, &audit->allowance, nimber);
  *nimber = search_nimber(audit->search, state);
  return true;
}

struct reduce_audit *reduce_audit_new(struct machine *machine, struct search *search) {
  struct context *context = machine_runtime(machine)->context;
  struct reduce_audit *audit = memory_allocate(context, 1, sizeof *audit);
  *audit = (struct reduce_audit){
      machine,
      context,
      search,
      .arena = {.context = context},
      .symmetries = {context, find_nimber, search ? NULL : heed_clock, .data = audit},
      .started = thread_seconds()};
  reduction_check_init(&audit->reductions, context, heed_clock, audit);
  return audit;
}

void reduce_audit_free(struct reduce_audit *audit) {
  if (!audit) return;
  reduction_check_free(&audit->reductions);
  symmetry_check_free(&audit->symmetries);
  map_free(audit->context, &audit->games);
  arena_free(&audit->arena);
  memory_free(audit->context, audit);
}

static struct state last_in_line(const struct reduce_audit *audit) {
  return audit->line[(audit->line_end - 1) % LINE_LENGTH];
}

static void add_to_line(struct reduce_audit *audit, struct state state) {
  audit->line[audit->line_end++ % LINE_LENGTH] = state;
  audit->line_start += audit->line_end - audit->line_start > LINE_LENGTH;
}

static void play_line(void *data) {
  struct reduce_audit *audit = data;
  struct state state = last_in_line(audit);
  while (audit->allowance) {
    struct moves_seen moves;
    heed_clock(audit);
    audit->has_ended = !playout_step(audit->machine, &state, &audit->seed, &moves);
    audit->allowance -= lesser(moves.count, audit->allowance);
    if (moves.longest_skip > WIDEST_STATE) audit->line_start = audit->line_end;
    if (audit->has_ended) return;
    add_to_line(audit, state);
  }
}

static void check_line(struct reduce_audit *audit,
                       bool (*check)(struct reduction_check *, struct state, uint64_t *)) {
  while (audit->line_end > audit->line_start && !state_is_loopy(last_in_line(audit)) &&
         check(&audit->reductions, last_in_line(audit), &audit->allowance))
    audit->line_end--;
}

static void check_small_states(void *audit) { check_line(audit, reduction_check_all); }
static void check_large_states(void *audit) { check_line(audit, reduction_check_one); }

static void check_symmetry(void *data) {
  struct reduce_audit *audit = data;
  struct state culprit, image;
  if (!symmetry_refute(&audit->symmetries, last_in_line(audit), &audit->allowance, &culprit,
                       &image))
    return;
  struct text text = {.context = audit->context};
  struct cleanup cleanup;
  cleanup_push(audit->context, &cleanup, text_free, &text);
  state_describe(culprit, &text);
  text_abbreviate(&text, STATE_TEXT_LIMIT);
  size_t length = text.length;
  text_append(&text, ": it gives ");
  state_describe(image, &text);
  text_abbreviate(&text, length + STATE_TEXT_LIMIT);
  diagnostic_note(diagnose(audit->context, STATUS_ERROR, culprit.ruleset->span,
                           "'reduce' is wrong at %s, from which play goes otherwise",
                           text_string(&text)),
                  "in a loopy game it must be a symmetry, so that the two have moves that match");
  audit->reductions.refuted = true;
  context_raise(audit->context);
}

static void run_stage(struct reduce_audit *audit, void (*stage)(void *data), uint64_t moves) {
  if (audit->game->finding) return;
  audit->allowance = moves;
  audit->reductions.refuted = false;
  if (!machine_attempt(audit->machine, STEPS_PER_MOVE * moves, stage, audit) &&
      audit->allowance == moves)
    audit->idle_stages++;
  const struct diagnostic *finding = &audit->context->diagnostic;
  if (audit->reductions.refuted)
    audit->game->finding = arena_copy(&audit->arena, finding, 1, sizeof *finding);
}

static bool is_checked(const struct reduce_audit *audit, struct state state) {
  return state_is_loopy(state) ? symmetry_has_covered(&audit->symmetries, state)
                               : walk_has_word(&audit->reductions.exact, state);
}

static void start_line(struct reduce_audit *audit, struct state state) {
  audit->line_start = audit->line_end = 0;
  audit->has_ended = false;
  add_to_line(audit, state);
}

/* A line that has not come to an end is mostly taken up again, to get nearer to the small states.
 */
static void run_trial(struct reduce_audit *audit) {
  struct audited_game *game = audit->game;
  struct state root = game->roots[random_below(&audit->seed, game->root_count)];
  start_line(audit,
             game->resumption.ruleset && random_below(&audit->seed, 8) ? game->resumption : root);
  run_stage(audit, play_line, TRIAL_MOVES);
  game->resumption = audit->has_ended ? (struct state){0} : last_in_line(audit);
  size_t length = audit->line_end;
  if (audit->has_ended) run_stage(audit, check_small_states, game->trial_moves);
  run_stage(audit, check_large_states, game->trial_moves);
  if (audit->line_end == length && !audit->allowance) /* not one state was finished */
    game->trial_moves = lesser(2 * game->trial_moves, MOST_TRIAL_MOVES);
  if (audit->line_end > audit->line_start && state_is_loopy(last_in_line(audit))) {
    /* The last state may well have no move, so the view starts a little before it. */
    audit->line_end -= random_below(&audit->seed, lesser(audit->line_end - audit->line_start, 4));
    run_stage(audit, check_symmetry, SYMMETRY_MOVES);
  }
}

/* A loopy game that is small is seen whole from the state itself. */
static void run_loopy_trial(struct reduce_audit *audit, struct state state) {
  start_line(audit, state);
  run_stage(audit, check_symmetry, SYMMETRY_MOVES);
}

static void drop_checked_roots(struct reduce_audit *audit, struct audited_game *game) {
  for (size_t i = game->root_count; i-- > 0;)
    if (is_checked(audit, game->roots[i])) game->roots[i] = game->roots[--game->root_count];
}

static double seconds_due(const struct reduce_audit *audit, const struct audited_game *game,
                          bool answered) {
  double run = thread_seconds() - audit->started;
  double opening = OPENING_SECONDS - audit->spent;
  if (!answered || run - audit->spent > QUICK_SECONDS)
    opening = fmin(opening, FIRST_SECONDS - game->spent);
  return fmax(opening, run * SHARE_OF_RUN - audit->spent);
}

static void add_root(struct reduce_audit *audit, struct audited_game *game, struct state state) {
  for (size_t i = 0; i < game->root_count; i++)
    if (state_equal(game->roots[i], state)) return;
  game->roots[game->root_count < ROOTS ? game->root_count++ : random_below(&audit->seed, ROOTS)] =
      state;
}

static struct audited_game *game_of(struct reduce_audit *audit,
                                    const struct definition *definition) {
  struct audited_game *game = map_get_pointer(&audit->games, definition);
  if (game) return game;
  game = ARENA_NEW(&audit->arena, struct audited_game);
  game->trial_moves = TRIAL_MOVES;
  map_put_pointer(audit->context, &audit->games, definition, game);
  return game;
}

static void check_whole_graph(struct reduce_audit *audit, struct state state) {
  if (!state_is_loopy(state) || is_checked(audit, state)) return;
  start_line(audit, state);
  audit->allowance = UINT64_MAX;
  check_symmetry(audit);
}

/* Stages that fail at once may be in want of a constant, which the question itself works out. */
static void spend_time(struct reduce_audit *audit, struct audited_game *game, struct state state,
                       bool answered) {
  struct progress progress = audit->context->progress;
  audit->game = game;
  audit->idle_stages = 0;
  for (int trial = 0; game->root_count && !game->finding && audit->idle_stages < IDLE_STAGES;
       trial++) {
    double due = seconds_due(audit, game, answered), start = thread_seconds();
    if (due < LEAST_SECONDS && answered) game->next_look = clock_seconds() + SECONDS_BETWEEN_LOOKS;
    if (due < LEAST_SECONDS) break;
    audit->deadline = start + due;
    if (!trial && state_is_loopy(state))
      run_loopy_trial(audit, state);
    else
      run_trial(audit);
    drop_checked_roots(audit, game);
    double spent = thread_seconds() - start;
    audit->spent += spent;
    game->spent += spent;
  }
  audit->context->progress = progress;
}

/* A loop over many states spends the opening on its first ones. A look at the latest, each time
   that their number doubles, keeps the later ones in view. */
static void glance(struct reduce_audit *audit, struct audited_game *game, struct state state) {
  game->answers++;
  if ((game->answers & (game->answers - 1)) || game->answers == 1) return;
  struct progress progress = audit->context->progress;
  double start = thread_seconds();
  audit->game = game;
  audit->deadline = start + GLANCE_SECONDS;
  start_line(audit, state);
  run_stage(audit, check_large_states, TRIAL_MOVES);
  audit->spent += thread_seconds() - start;
  audit->context->progress = progress;
}

void reduce_audit_run(struct reduce_audit *audit, struct state state, bool answered) {
  if (audit->search) {
    check_whole_graph(audit, state);
    return;
  }
  struct audited_game *game = game_of(audit, as_instance(state.ruleset)->game);
  if (!game->finding && !is_checked(audit, state) && clock_seconds() >= game->next_look) {
    add_root(audit, game, state);
    spend_time(audit, game, state, answered);
  }
  if (answered) glance(audit, game, state);
  if (!game->finding) return;
  audit->context->diagnostic = *game->finding;
  context_raise(audit->context);
}

void reduce_audit_describe(const struct reduce_audit *audit, struct text *text) {
  if (audit->state_count)
    text_format(text, "reduce: checked on a sample of %" PRIu64 " states, in %.1f ms\n",
                audit->state_count, audit->spent * 1000);
}
