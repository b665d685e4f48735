#include "solve/ending.h"

#include "solve/store/store.h"

enum { STATE_TEXT_LIMIT = 300 };

/* The endings that a state may still have. Each fact takes one more level of moves. */
enum endings {
  IS_OVER = 1 << ENDING_OVER,
  IS_LOONY = 1 << ENDING_LOONY,
  IS_CALM = 1 << ENDING_CALM,
  IS_NOT_OVER = IS_LOONY | IS_CALM
};

struct ending_rules {
  struct context *context;
  /* The ruleset's own two, and then where play ends. */
  void (*expand)(struct ruleset *ruleset, uint64_t key, struct options *options);
  bool (*reduce)(struct ruleset *ruleset, uint64_t key, struct options *options);
  bool (*is_over)(struct ruleset *ruleset, uint64_t key);
};

static enum endings learn(struct state state, enum endings fact) {
  store_put(state.ruleset->ending->context, state, (struct fact){FACT_POSSIBLE_ENDINGS, fact});
  return fact;
}

static enum endings first_fact(struct state state) {
  if (!state.ruleset || !state.ruleset->ending) return IS_CALM;
  const struct ending_rules *rules = state.ruleset->ending;
  uint64_t known;
  if (store_find(state, FACT_POSSIBLE_ENDINGS, &known)) return (enum endings)known;
  return learn(state, rules->is_over(state.ruleset, state.key) ? IS_OVER : IS_NOT_OVER);
}

/* It works on top of `options`, and leaves them as they were. */
static enum ending find_ending(struct state state, struct options *options) {
  enum endings fact = first_fact(state);
  if (fact == IS_NOT_OVER) {
    size_t first = options->ends.count;
    size_t at = options->parts.count;
    state.ruleset->ending->expand(state.ruleset, state.key, options);
    while (at < options->parts.count && first_fact(options->parts.items[at]) != IS_OVER) at++;
    fact = learn(state, at < options->parts.count ? IS_LOONY : IS_CALM);
    options_truncate(options, first);
  }
  return fact == IS_CALM ? ENDING_CALM : fact == IS_LOONY ? ENDING_LOONY : ENDING_OVER;
}

/* The first of the parts from `at` up to `end` that is not calm, or else `end`. */
static size_t skip_calm(struct options *options, size_t at, size_t end) {
  while (at < end && find_ending(options->parts.items[at], options) == ENDING_CALM) at++;
  return at;
}

static void expand_safely(struct ruleset *ruleset, uint64_t key, struct options *options) {
  size_t kept = options->ends.count;
  size_t start = options->parts.count;
  size_t kept_end = start;
  ruleset->ending->expand(ruleset, key, options);
  /* `find_ending` reads the last end to drop its work, and no end is lowered before its turn. */
  for (size_t option = kept, count = options->ends.count; option < count; option++) {
    context_poll(ruleset->ending->context);
    size_t end = options->ends.items[option];
    if (skip_calm(options, start, end) == end) {
      for (size_t at = start; at < end; at++)
        options->parts.items[kept_end++] = options->parts.items[at];
      options->ends.items[kept++] = kept_end;
    }
    start = end;
  }
  options_truncate(options, kept);
}

static _Noreturn void fail_reduction(struct state state, struct state part) {
  struct context *context = state.ruleset->ending->context;
  struct text text = {.context = context};
  struct cleanup cleanup;
  cleanup_push(context, &cleanup, text_free, &text);
  state_describe(state, &text);
  text_abbreviate(&text, STATE_TEXT_LIMIT);
  text_append(&text, ": no move there ends the game, but it gives ");
  size_t length = text.length;
  state_describe(part, &text);
  text_abbreviate(&text, length + STATE_TEXT_LIMIT);
  fail(context, state.ruleset->span, "'reduce' is wrong at %s, where %s", text_string(&text),
       first_fact(part) == IS_OVER ? "it has ended" : "one does");
}

static bool reduce_safely(struct ruleset *ruleset, uint64_t key, struct options *options) {
  size_t start = options->parts.count;
  if (!ruleset->ending->reduce(ruleset, key, options)) return false;
  size_t end = options->parts.count;
  size_t at = skip_calm(options, start, end);
  if (at < end) fail_reduction((struct state){ruleset, key}, options->parts.items[at]);
  return true;
}

void ending_adopt(struct context *context, struct ruleset *ruleset,
                  bool (*is_over)(struct ruleset *ruleset, uint64_t key)) {
  assert(!ruleset->ending);
  ruleset->ending = memory_allocate(context, 1, sizeof *ruleset->ending);
  *ruleset->ending = (struct ending_rules){context, ruleset->expand, ruleset->reduce, is_over};
  ruleset->expand = expand_safely;
  if (ruleset->reduce) ruleset->reduce = reduce_safely;
}

void ending_release(struct ruleset *ruleset) {
  struct ending_rules *rules = ruleset->ending;
  if (!rules) return;
  memory_free(rules->context, rules);
  ruleset->ending = NULL;
}

struct scratch {
  struct cleanup cleanup;
  struct context *context;
  struct options options;
};

static void free_scratch(void *data) {
  struct scratch *scratch = data;
  options_free(scratch->context, &scratch->options);
}

/* `cleanup_finish` closes it. */
static struct options *open_scratch(struct scratch *scratch, struct state state) {
  *scratch = (struct scratch){.context = state.ruleset->ending->context};
  cleanup_push(scratch->context, &scratch->cleanup, free_scratch, scratch);
  return &scratch->options;
}

enum ending state_ending(struct state state) {
  if (first_fact(state) == IS_CALM) return ENDING_CALM;
  struct scratch scratch;
  enum ending ending = find_ending(state, open_scratch(&scratch, state));
  cleanup_finish(scratch.context);
  return ending;
}

bool sum_is_over(struct sum sum) {
  for (size_t i = 0; i < sum.count; i++)
    if (first_fact(sum.parts[i]) == IS_OVER) return true;
  return false;
}

enum ending sum_ending(struct sum sum) {
  if (sum_is_over(sum)) return ENDING_OVER;
  for (size_t i = 0; i < sum.count; i++)
    if (state_ending(sum.parts[i]) == ENDING_LOONY) return ENDING_LOONY;
  return ENDING_CALM;
}

static bool has_blunder(struct state state) {
  struct scratch scratch;
  struct options *options = open_scratch(&scratch, state);
  state.ruleset->ending->expand(state.ruleset, state.key, options);
  size_t end = options->parts.count;
  bool found = skip_calm(options, 0, end) < end;
  cleanup_finish(scratch.context);
  return found;
}

bool sum_has_blunder(struct sum sum) {
  for (size_t i = 0; i < sum.count; i++)
    if (sum.parts[i].ruleset && sum.parts[i].ruleset->ending && has_blunder(sum.parts[i]))
      return true;
  return false;
}
