#include "pattern/overflow.h"

#include "pattern/spelling.h"
#include "value/arithmetic.h"

enum { BOX_LIMIT = 20000 /* enough for every pair of magnitudes of two variables */ };

static struct range of_other(const struct facts *facts, const struct formula *formula,
                             size_t index) {
  return range_of(facts, formula->operands[!index]);
}

static struct range factors_of(struct range product, struct range other) {
  if (other.least <= 0 && other.most >= 0) return ANY_INTEGER;
  return range_divide(product, other);
}

/* What an operand is known to be, if its formula is within `result`. */
static struct range implied(const struct facts *facts, const struct formula *formula, size_t index,
                            struct range result) {
  bool fits = range_within(result, ANY_WORD);
  switch (formula->operation) {
  case OP_IF: return index ? result : ANY_INTEGER;
  case OP_ADD: return range_add(result, range_negate(of_other(facts, formula, index)));
  case OP_SUBTRACT:
    return range_add(index ? range_negate(result) : result, of_other(facts, formula, index));
  case OP_NEGATE: return range_negate(result);
  case OP_MULTIPLY: return factors_of(result, of_other(facts, formula, index));
  case OP_MIN: return (struct range){result.least, UNBOUNDED};
  case OP_MAX: return (struct range){-UNBOUNDED, result.most};
  case OP_BIT_XOR: fits &= range_within(of_other(facts, formula, index), ANY_WORD); break;
  case OP_BIT_OR: fits &= of_other(facts, formula, index).least >= 0; break;
  case OP_LCM: fits &= of_other(facts, formula, index).least > 0; break;
  case OP_SHIFT_LEFT:
    if (index) fits &= of_other(facts, formula, index).least > 0;
    if (index && fits) return (struct range){0, 62};
    break;
  case OP_POWER_OF_TWO:
  case OP_SQUARE:
  case OP_TRIANGLE:
  case OP_REBASE: break;
  default: return ANY_INTEGER;
  }
  return fits ? ANY_WORD : ANY_INTEGER;
}

static bool mark(struct path *path, const struct formula *term) {
  if (path->count < PATH_DEPTH) path->terms[path->count++] = term;
  return true;
}

/* Only values within `wanted` matter: with others the whole formula does not fit. */
static bool may_overflow(const struct facts *facts, const struct formula *formula,
                         struct range wanted, struct path *path) {
  if (!formula->operands[0]) return false;
  struct range result = range_meet(range_of(facts, formula), wanted);
  if (range_is_empty(result)) return false;
  bool beyond_spelling = false;
  for (size_t i = 0; i < COUNT_OF(formula->operands) && formula->operands[i]; i++) {
    struct facts inner = *facts;
    if (!facts_enter(&inner, formula, i)) continue;
    const struct formula *operand = formula->operands[i];
    struct range known = range_meet(implied(facts, formula, i, result), operand_domain(formula, i));
    if (may_overflow(&inner, operand, known, path)) return mark(path, formula);
    int64_t ceiling = spelling_ceiling(formula, i);
    beyond_spelling |=
        ceiling < INT64_MAX && range_meet(range_of(&inner, operand), known).most > ceiling;
  }
  return (beyond_spelling || !range_within(result, ANY_WORD)) && mark(path, formula);
}

/* How many times the range could be halved before its ends were within a factor of 2. */
static int spread(struct range range) {
  if (range.least == range.most) return 0;
  if (range.least <= 0) return 64;
  return (int)bit_length((uint64_t)(range.most / range.least)) - 1;
}

/* The last of the lower part. Zero gets a part to itself. */
static range_end middle(struct range range) {
  if (range.least <= 0) return range.least == 0 ? 0 : -1;
  return range.most >> (spread(range) + 1) / 2;
}

struct prover {
  struct context *context;
  const struct formula *formula;
  size_t boxes_left;
  struct path path;
};

static bool prove(struct prover *prover, struct facts box) {
  context_poll(prover->context);
  prover->path.count = 0;
  if (!may_overflow(&box, prover->formula, ANY_WORD, &prover->path)) return true;
  size_t widest = 0;
  int most = 0;
  for (size_t i = 0; i < VARIABLE_LIMIT; i++)
    if (box.variables[i].most >= 0 && spread(box.variables[i]) > most &&
        formula_reads(prover->formula, i))
      most = spread(box.variables[widest = i]);
  if (!most || prover->boxes_left < 2) return false;
  prover->boxes_left -= 2;
  struct facts upper = box;
  box.variables[widest].most = middle(box.variables[widest]);
  upper.variables[widest].least = box.variables[widest].most + 1;
  return prove(prover, upper) && prove(prover, box);
}

struct path overflow_find(struct context *context, const struct facts *domain,
                          const struct formula *formula) {
  struct prover prover = {context, formula, .boxes_left = BOX_LIMIT};
  prove(&prover, *domain);
  return prover.path;
}
