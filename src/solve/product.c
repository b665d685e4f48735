/* Every ordinary part of a sum has been walked before the sum gets a key. So a part that returns
   to itself is reported as such, even if it sheds another part on each round. */
#include "solve/product.h"

#include "base/order.h"
#include "base/sort.h"
#include "solve/ending.h"

static struct sum parts_of(const struct product *product, uint64_t key) {
  size_t length;
  const struct state *parts = interner_get(&product->sums, key, &length);
  return (struct sum){parts, length / sizeof *parts};
}

static void describe(struct ruleset *ruleset, uint64_t key, struct text *text) {
  struct sum sum = parts_of((struct product *)ruleset, key);
  for (size_t i = 0; i < sum.count; i++) {
    if (i) text_append(text, " + ");
    state_describe(sum.parts[i], text);
  }
}

static uint64_t has_move(void *liveness, const struct options *options, size_t first) {
  struct state state = walk_current(liveness);
  return options->ends.count > first || sum_has_blunder((struct sum){&state, 1});
}

void product_init(struct product *product, struct context *context) {
  static const struct walk_method liveness = {.is_leaf = walk_stops_at_heaps, .combine = has_move};
  *product = (struct product){.ruleset.describe = describe, .context = context};
  walk_init(&product->liveness, context, &liveness, &product->liveness);
}

void product_free(struct product *product) {
  interner_free(product->context, &product->sums);
  walk_free(&product->liveness);
  VECTOR_FREE(product->context, product->parts);
  VECTOR_FREE(product->context, product->gathered);
  options_free(product->context, &product->part_options);
}

static int compare_states(const void *left, const void *right) {
  const struct state *a = left;
  const struct state *b = right;
  if (a->ruleset != b->ruleset) return state_map_index(*a) < state_map_index(*b) ? -1 : 1;
  return THREE_WAY(a->key, b->key);
}

static bool is_live(struct product *product, struct state part) {
  context_poll(product->context);
  if (!part.ruleset) return part.key != 0;
  return part.ruleset->loopy || walk_word(&product->liveness, part);
}

static void gather(struct product *product, struct sum sum) {
  for (size_t i = 0; i < sum.count; i++)
    if (is_live(product, sum.parts[i]))
      VECTOR_PUSH(product->context, product->gathered, sum.parts[i]);
}

static struct state gathered_state(struct product *product) {
  struct state *parts = product->gathered.items;
  size_t count = product->gathered.count;
  if (count < 2) return count ? parts[0] : (struct state){0};
  sort_polling(product->context, parts, count, sizeof *parts, compare_states);
  size_t key = interner_add(product->context, &product->sums, parts, count * sizeof *parts);
  return (struct state){&product->ruleset, key};
}

struct state product_state(struct product *product, struct sum sum, struct state extra) {
  if (sum.count == 1 && !is_live(product, extra)) return sum.parts[0];
  product->gathered.count = 0;
  gather(product, sum);
  gather(product, (struct sum){&extra, 1});
  return gathered_state(product);
}

/* The state that `sum` becomes when part number `part` is replaced by `target`. */
static struct state after_move(struct product *product, struct sum sum, size_t part,
                               struct sum target) {
  if (sum.count == 1) return product_state(product, target, (struct state){0});
  product->gathered.count = 0;
  for (size_t i = 0; i < sum.count; i++)
    if (i != part) VECTOR_PUSH(product->context, product->gathered, sum.parts[i]);
  gather(product, target);
  return gathered_state(product);
}

static void expand_part(struct product *product, struct sum sum, size_t part,
                        const struct move_filter *filter, struct options *options) {
  struct options *moves = &product->part_options;
  options_truncate(moves, 0);
  state_expand(product->context, sum.parts[part], moves);
  for (size_t i = 0; i < moves->ends.count; i++) {
    context_poll(product->context);
    if (filter && !filter->keeps(filter->data, sum.parts[part], options_sum(moves, i))) continue;
    struct state after = after_move(product, sum, part, options_sum(moves, i));
    options_add_part(product->context, options, after);
    options_close(product->context, options);
  }
}

/* New sums may move the interned ones, so a sum is expanded from a copy. */
static struct sum copy_parts(struct product *product, uint64_t key) {
  struct sum sum = parts_of(product, key);
  product->parts.count = 0;
  for (size_t i = 0; i < sum.count; i++)
    VECTOR_PUSH(product->context, product->parts, sum.parts[i]);
  return (struct sum){product->parts.items, sum.count};
}

void product_expand(struct product *product, struct state state, const struct move_filter *filter,
                    struct options *options) {
  struct sum sum = {&state, 1};
  if (state.ruleset == &product->ruleset) sum = copy_parts(product, state.key);
  for (size_t i = 0; i < sum.count; i++)
    if (!i || !state_equal(sum.parts[i - 1], sum.parts[i]))
      expand_part(product, sum, i, filter, options);
}

struct sum product_parts(const struct product *product, const struct state *state) {
  if (state->ruleset != &product->ruleset) return (struct sum){state, 1};
  return parts_of(product, state->key);
}
