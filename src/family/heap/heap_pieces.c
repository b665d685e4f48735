#include "family/heap/heap_pieces.h"

struct form take_form(unsigned parts) {
  struct form take = form_variable(0);
  for (unsigned i = 0; i < parts; i++) take.coefficients[COLUMN_TARGET + i] = -1;
  return take;
}

static void drop_empty_parts(struct prover *prover, struct target *target) {
  size_t kept = 0;
  for (size_t i = 0; i < target->count; i++)
    if (decide(prover, form_plus(target->points[i][0], -1)))
      target->points[kept++][0] = target->points[i][0];
  target->count = kept;
}

static bool is_above(struct prover *prover, struct form left, struct form right) {
  struct form excess = form_subtract(left, right);
  struct interval bounds = region_bounds(&prover->region, excess);
  return bounds.most > 0 && (bounds.least >= 0 || decide(prover, form_plus(excess, -1)));
}

static void sort_parts(struct prover *prover, struct target *target) {
  for (size_t i = 1; i < target->count; i++) {
    struct form part = target->points[i][0];
    size_t place = i;
    for (; place > 0 && is_above(prover, target->points[place - 1][0], part); place--)
      target->points[place][0] = target->points[place - 1][0];
    target->points[place][0] = part;
  }
}

static bool add_piece(struct prover *prover, void *data, struct target *target) {
  struct pieces *pieces = data;
  struct span span = target->rule->span;
  if (pieces->zero_is_terminal && target->count > 1) drop_empty_parts(prover, target);
  if (pieces->zero_is_terminal && !target->count && !target->nimber)
    target->points[target->count++][0] = form_constant(0);
  if (target->count > HEAP_PART_LIMIT) return give_up(prover, span, "it leaves over three heaps");
  if (target->count && target->nimber) return give_up(prover, span, "it also leaves a nim heap");
  if (pieces->list.count >= pieces->limit) return give_up(prover, span, "it has too many cases");
  sort_parts(prover, target);

  struct piece piece = {.span = span, .parts = (unsigned)target->count, .nimber = target->nimber};
  struct region region;
  region_copy(&region, &prover->region);
  for (unsigned i = 0; i < piece.parts; i++)
    region_confine(&region, form_subtract(part_form(i), target->points[i][0]),
                   (struct interval){0, 0});
  region_project(&region, columns_between(1, COLUMN_TARGET));
  piece.heaps = region_bounds(&region, form_variable(0));
  if (piece.heaps.least > wide_min(piece.heaps.most, INT64_MAX)) return true;
  if (region.inexact) return give_up(prover, span, "the heaps that it leaves are not in one run");
  piece.takes = region_bounds(&region, take_form(piece.parts));
  if (piece.takes.least > piece.takes.most) return true;
  regions_push(&pieces->regions, &region);
  VECTOR_PUSH(prover->context, pieces->list, piece);
  return true;
}

bool pieces_collect(struct pieces *pieces, const struct space *space, wide top, wide special_limit,
                    struct effort effort, struct prover *prover) {
  pieces->zero_is_terminal = space_ends_at_zero(space, 0, effort);
  space_start_proof(space, top, effort, prover);
  prover->special_limit = special_limit;
  return follow_moves(prover, space, (struct target_sink){add_piece, pieces});
}

void pieces_free(void *pieces) {
  struct pieces *all = pieces;
  VECTOR_FREE(all->regions.context, all->list);
  regions_free(&all->regions);
}
