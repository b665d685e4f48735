#include "query/pattern_assertion.h"

#include "lang/reads.h"
#include "query/bindings.h"

#include <inttypes.h>
#include <string.h>

/* A range that starts at a small number, as most do, simply has its end doubled. */
struct extent extent_widen(int64_t least, int64_t most, bool descending) {
  uint64_t width = (uint64_t)most - (uint64_t)(least > 0 && least <= most / 4 ? 0 : least);
  int64_t wider = 0;
  bool fits = !__builtin_add_overflow(most, width, &wider) && wider < INT64_MAX;
  return (struct extent){fits ? wider : most, descending};
}

const char *spell_subject(struct arena *arena, const struct expr *expr) {
  const char *text = spell_span(arena, expr->span);
  if (expr->type->kind == TYPE_POSITION) return arena_format(arena, "sg(%s)", text);
  bool atom = expr->kind == EXPR_SOLVER || expr->kind == EXPR_CALL || expr->kind == EXPR_LOCAL;
  return atom ? text : arena_format(arena, "(%s)", text);
}

const char *spell_winner(struct arena *arena, const struct expr *expr) {
  if (expr->type->kind == TYPE_POSITION)
    return arena_format(arena, "wins(%s)", spell_span(arena, expr->span));
  if (expr->kind != EXPR_SOLVER ||
      (expr->question != QUESTION_SG && expr->question != QUESTION_MISERE_SG))
    return NULL;
  return arena_format(arena, "%s(%s)", expr->question == QUESTION_SG ? "wins" : "misere_wins",
                      spell_span(arena, expr->operands[0]->span));
}

static const struct extent *extent_of(const struct query *query, const struct clause *clause,
                                      const struct extent *extents) {
  for (size_t i = 0; i < query->variable_count && clause->kind == CLAUSE_RANGE; i++)
    if (query->variables[i]->slot == clause->slot && extents[i].most < INT64_MAX)
      return &extents[i];
  return NULL;
}

const char *spell_clauses(struct arena *arena, const struct query *query,
                          const struct extent *extents) {
  const char *source = query->span.source->text, *text = "";
  uint32_t copied = query->clauses->span.start, end = copied;
  for (const struct clause *clause = query->clauses; clause; clause = clause->next) {
    if (clause->span.end > end) end = clause->span.end;
    const struct extent *extent = extent_of(query, clause, extents);
    if (!extent) continue;
    const struct expr *top = extent->descending ? clause->expr : clause->bound;
    if (reads_variables(top)) continue;
    text =
        arena_format(arena, "%s%.*s%" PRId64, text, (int)(top->span.start - copied),
                     source + copied, extent->most + (!extent->descending && !clause->inclusive));
    copied = top->span.end;
  }
  text = arena_format(arena, "%s%.*s", text, (int)(end - copied), source + copied);
  struct source edited = {.text = text, .length = strlen(text)};
  return spell_span(arena, (struct span){&edited, 0, (uint32_t)edited.length});
}
