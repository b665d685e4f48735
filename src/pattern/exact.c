#include "pattern/exact.h"

#include "pattern/identities.h"
#include "pattern/overflow.h"
#include "pattern/simplify.h"

enum { CANDIDATE_LIMIT = 256, TRY_LIMIT = 96, GROWTH_LIMIT = 60 };

struct candidates {
  size_t count, tried;
  struct candidate {
    const struct formula *formula;
    size_t size;
  } items[CANDIDATE_LIMIT]; /* those past `tried` are in order of size */
};

static size_t size_of(const struct formula *formula) {
  size_t size = 1;
  for (size_t i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++)
    size += size_of(formula->operands[i]);
  return size;
}

static const struct formula *replace(struct arena *arena, const struct formula *formula,
                                     const struct formula *term, const struct formula *equal) {
  if (!formula || !formula->operands[0]) return formula;
  if (formula_equal(formula, term)) return equal;
  const struct formula *operands[COUNT_OF(formula->operands)];
  for (size_t i = 0; i < COUNT_OF(operands); i++)
    operands[i] = replace(arena, formula->operands[i], term, equal);
  return formula_with_operands(arena, formula, operands);
}

static bool is_allowed(const bool *allowed, const struct formula *formula) {
  for (size_t i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++)
    if (!is_allowed(allowed, formula->operands[i])) return false;
  return allowed[formula->operation];
}

static void add_candidate(struct candidates *candidates, const struct formula *formula) {
  size_t size = size_of(formula);
  if (candidates->count == CANDIDATE_LIMIT || size > candidates->items[0].size + GROWTH_LIMIT)
    return;
  for (size_t i = 0; i < candidates->count; i++)
    if (formula_equal(candidates->items[i].formula, formula)) return;
  size_t at = candidates->count++;
  for (; at > candidates->tried && candidates->items[at - 1].size > size; at--)
    candidates->items[at] = candidates->items[at - 1];
  candidates->items[at] = (struct candidate){formula, size};
}

const struct formula *formula_exact(struct arena *arena, const bool *allowed,
                                    const struct facts *domain, const struct formula *formula) {
  struct candidates candidates = {1, 0, {{formula, size_of(formula)}}};
  while (candidates.tried < candidates.count && candidates.tried < TRY_LIMIT) {
    formula = candidates.items[candidates.tried++].formula;
    struct path path = overflow_find(arena->context, domain, formula);
    if (!path.count) return formula;
    for (size_t i = 0; i < path.count; i++) {
      struct identities identities = identities_of(arena, domain, path.terms[i]);
      for (size_t j = 0; j < identities.count; j++) {
        const struct formula *rewritten = formula_simplify(
            arena, domain, replace(arena, formula, path.terms[i], identities.items[j]));
        if (is_allowed(allowed, rewritten)) add_candidate(&candidates, rewritten);
      }
    }
  }
  return NULL;
}
