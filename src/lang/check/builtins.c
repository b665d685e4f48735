#include "lang/check/builtins.h"

#include "base/text.h"

#include <string.h>

#define LIST_OF(...)                                                                               \
  {                                                                                                \
    .kind = TYPE_LIST, .count = 1, .parts = (const struct type *const[]) { __VA_ARGS__ }           \
  }

const struct type type_integers = LIST_OF(&type_int), type_strings = LIST_OF(&type_string),
                  type_integer_lists = LIST_OF(&type_integers);
static const struct type cells = LIST_OF(&type_cell), grids = LIST_OF(&type_grid),
                         moves = LIST_OF(&type_move);

#define INT &type_int
#define ARITY(...) COUNT_OF(((const struct type *[]){__VA_ARGS__}))
#define FIXED(primitive, result, ...)                                                              \
  ARITY(__VA_ARGS__), ARITY(__VA_ARGS__), rule_fixed, PRIMITIVE_##primitive, result, { __VA_ARGS__ }
#define SOLVER(question, result)                                                                   \
  1, 1, rule_solver, QUESTION_##question, result, { &type_position }
#define FOLD(kind, type)                                                                           \
  1, 1, rule_fold, FOLD_##kind, type, { type }
#define RULE(least, most, rule)                                                                    \
  least, most, rule, 0, NULL, { NULL }
#define RULE_WITH(least, most, rule, primitive, result)                                            \
  least, most, rule, PRIMITIVE_##primitive, result, { NULL }

static const struct builtin builtins[] = {
    {"sg", "sg(p) -> int", "The Sprague-Grundy value of a position.", SOLVER(SG, INT)},
    {"outcome", "outcome(p) -> str",
     "\"N\" if the player to move wins, \"P\" if that player loses, \"D\" for a draw.",
     SOLVER(OUTCOME, &type_string)},
    {"wins", "wins(p) -> bool", "Whether the player to move wins.", SOLVER(WINS, &type_bool)},
    {"misere_wins", "misere_wins(p) -> bool",
     "Whether the player to move wins when whoever cannot move wins.",
     SOLVER(MISERE_WINS, &type_bool)},
    {"misere_sg", "misere_sg(p) -> int", "The k for which p + *k is lost in misere play.",
     SOLVER(MISERE_SG, INT)},
    {"genus", "genus(p) -> str",
     "The SG value, then the misere values of p, p + *2, p + *2 + *2 and so on.",
     SOLVER(GENUS, &type_string)},
    {"remoteness", "remoteness(p) -> int",
     "The moves left when the winner hurries and the loser stalls.", SOLVER(REMOTENESS, INT)},
    {"moves", "moves(p) -> [(int, str, position)]",
     "Each move as (component index, label, position after).", SOLVER(MOVES, &moves)},
    {"options", "options(p) -> [position]", "The position after each move.",
     SOLVER(OPTIONS, &type_positions)},
    {"winning_moves", "winning_moves(p) -> [position]",
     "The options that the player to move then loses.", SOLVER(WINNING_MOVES, &type_positions)},
    {"parts", "parts(p) -> [position]", "The components of a position.",
     FIXED(PARTS, &type_positions, &type_position)},

    {"abs", "abs(n) -> int", "The absolute value.", FIXED(ABS, INT, INT)},
    {"gcd", "gcd(a, b) -> int", "The greatest common divisor.", FIXED(GCD, INT, INT, INT)},
    {"lcm", "lcm(a, b) -> int", "The least common multiple.", FIXED(LCM, INT, INT, INT)},
    {"isqrt", "isqrt(n) -> int", "The square root, rounded down.", FIXED(ISQRT, INT, INT)},
    {"popcount", "popcount(n) -> int", "How many binary digits are 1.", FIXED(POPCOUNT, INT, INT)},
    {"bit_length", "bit_length(n) -> int", "How many binary digits there are; 0 has none.",
     FIXED(BIT_LENGTH, INT, INT)},
    {"is_prime", "is_prime(n) -> bool", "Whether n is prime.", FIXED(IS_PRIME, &type_bool, INT)},
    {"primes", "primes(n) -> [int]", "The primes up to n.", FIXED(PRIMES, &type_integers, INT)},
    {"divisors", "divisors(n) -> [int]", "The divisors, ascending.",
     FIXED(DIVISORS, &type_integers, INT)},
    {"factors", "factors(n) -> [int]", "The prime factors, ascending, with repeats.",
     FIXED(FACTORS, &type_integers, INT)},
    {"digits",
     "digits(n) or digits(n, base) -> [int]",
     "The digits, most significant first.",
     1,
     2,
     rule_digits,
     PRIMITIVE_DIGITS,
     &type_integers,
     {INT, INT}},
    {"mul_mod", "mul_mod(a, b, m) -> int", "a * b % m, with no overflow.",
     FIXED(MUL_MOD, INT, INT, INT, INT)},
    {"pow_mod", "pow_mod(a, e, m) -> int", "a ** e % m, with no overflow.",
     FIXED(POW_MOD, INT, INT, INT, INT)},
    {"mul_div", "mul_div(a, b, c) -> int", "a * b / c, where the product may pass 64 bits.",
     FIXED(MUL_DIV, INT, INT, INT, INT)},
    {"mul_sqrt", "mul_sqrt(a, d) -> int", "a times the square root of d, exactly, rounded down.",
     FIXED(MUL_SQRT, INT, INT, INT)},
    {"fibonacci", "fibonacci(k) -> int", "0, 1, 1, 2, 3, 5 and so on, for k in 0..92.",
     FIXED(FIBONACCI, INT, INT)},
    {"zeckendorf", "zeckendorf(n) -> [int]",
     "The Fibonacci numbers, no two adjacent, that add up to n; largest first.",
     FIXED(ZECKENDORF, &type_integers, INT)},
    {"nim_mul", "nim_mul(a, b) -> int", "The product of two nimbers.",
     FIXED(NIM_MUL, INT, INT, INT)},

    {"len", "len(xs) -> int", "How many elements there are.", RULE(1, 1, rule_len)},
    {"min", "min(xs) or min(a, b, ...)", "The least.",
     RULE_WITH(1, SIZE_MAX, rule_extreme, MINIMUM, NULL)},
    {"max", "max(xs) or max(a, b, ...)", "The greatest.",
     RULE_WITH(1, SIZE_MAX, rule_extreme, MAXIMUM, NULL)},
    {"sum", "sum(xs) -> int or position", "The sum of integers or of positions.",
     RULE(1, 1, rule_sum)},
    {"xor", "xor(xs) -> int", "The XOR of integers: their nim sum.", FOLD(XOR, INT)},
    {"mex", "mex(xs) -> int", "The least integer from 0 up that is not there.",
     RULE(1, 1, rule_mex)},
    {"any", "any(bools) -> bool", "Whether at least one is true.", FOLD(ANY, &type_bool)},
    {"all", "all(bools) -> bool", "Whether every one is true.", FOLD(ALL, &type_bool)},
    {"count",
     "count(bools) or count(xs, x) -> int",
     "How many are true, or how often x occurs.",
     1,
     2,
     rule_count,
     FOLD_SUM,
     INT,
     {&type_bool}},
    {"find", "find(xs, x) -> int", "The first index of x, or -1.", RULE(2, 2, rule_find)},
    {"last", "last(xs)", "The last element.", RULE(1, 1, rule_last)},
    {"list", "list(xs) -> [T]", "The elements as a list.", RULE(1, 1, rule_list)},
    {"set", "set(xs) -> {T}", "The elements as a set; the empty set is {}.", RULE(1, 1, rule_set)},
    {"sorted", "sorted(xs) -> [T]", "The elements in ascending order.", RULE(1, 1, rule_sorted)},
    {"reversed", "reversed(xs)", "A list or a string, backwards.", RULE(1, 1, rule_reversed)},
    {"enumerate", "enumerate(xs) -> [(int, T)]", "Each element with its index before it.",
     RULE(1, 1, rule_enumerate)},
    {"zip", "zip(xs, ys) -> [(T, U)]", "The elements in pairs; the lengths must be equal.",
     RULE(2, 2, rule_zip)},
    {"flatten", "flatten(xss) -> [T]", "The elements of the elements, in one list.",
     RULE(1, 1, rule_flatten)},

    {"subsets", "subsets(xs) or subsets(xs, k)",
     "Every subset, or those of size k: sets of a set, else lists.", RULE(1, 2, rule_subsets)},
    {"product", "product(xss) -> [[T]]", "Every list with one element from each.",
     RULE(1, 1, rule_product)},
    {"partitions", "partitions(n) -> [[int]]",
     "Every descending list of positive integers that adds up to n.",
     FIXED(PARTITIONS, &type_integer_lists, INT)},

    {"str", "str(x) -> str", "The value as it prints.", RULE(1, 1, rule_str)},
    {"int", "int(x) -> int", "The number that a string spells, or 1 for true and 0 for false.",
     RULE(1, 1, rule_int)},
    {"join", "join(xs) or join(xs, separator) -> str", "The elements as they print, in one string.",
     RULE(1, 2, rule_join)},
    {"split", "split(s, separator) -> [str]", "The pieces between the separators.",
     FIXED(SPLIT, &type_strings, &type_string, &type_string)},
    {"words", "words(s) -> [str]", "The words of a string, or of a list of strings.",
     RULE_WITH(1, 1, rule_lines, WORDS, &type_strings)},
    {"ints", "ints(s) -> [int]",
     "The integers between the spaces or commas of a string, or of a list of strings.",
     RULE_WITH(1, 1, rule_lines, INTS, &type_integers)},
    {"input", "input() -> [str]", "The non-blank lines of standard input or --input FILE, trimmed.",
     RULE_WITH(0, 0, rule_fixed, INPUT, &type_strings)},

    {"grid",
     "grid(rows, columns) or grid([\"..#\", \"...\"]) -> grid",
     "A full rectangle, or the cells of a picture that are dots.",
     1,
     2,
     rule_grid,
     PRIMITIVE_GRID,
     &type_grid,
     {INT, INT}},
    {"neighbors", "neighbors(cell) -> [(int, int)]", "The four cells beside it, ascending.",
     FIXED(NEIGHBORS, &cells, &type_cell)},
    {"components",
     "components(g) or components(vertices, adjacency)",
     "The connected parts of a grid, or of a graph on some of its vertices.",
     1,
     2,
     rule_components,
     PRIMITIVE_GRID_COMPONENTS,
     &grids,
     {&type_grid}},
    {"aligned", "aligned(g) -> grid", "The grid, moved so that its least row and column are 0.",
     FIXED(ALIGNED, &type_grid, &type_grid)},
    {"shape", "shape(g) -> grid",
     "The least of the grid's eight aligned rotations and reflections.",
     FIXED(SHAPE, &type_grid, &type_grid)},
    {"placements", "placements(piece, g) -> [grid]",
     "Each way to lay the piece in g, turned or flipped.",
     FIXED(PLACEMENTS, &grids, &type_grid, &type_grid)},

    {"adjacency", "adjacency(n, edges) -> [[int]]",
     "For each vertex in 0..<n, where its edges lead.",
     FIXED(ADJACENCY, &type_integer_lists, INT, &cells)},
    {"undirected", "undirected(edges) -> [(int, int)]", "The edges, then each one reversed.",
     FIXED(UNDIRECTED, &cells, &cells)}};

const struct builtin *builtin_at(size_t number) {
  return number < COUNT_OF(builtins) ? &builtins[number] : NULL;
}

const struct builtin *builtin_find(const char *name) {
  for (size_t i = 0; i < COUNT_OF(builtins); i++)
    if (*builtins[i].name == *name && strcmp(builtins[i].name, name) == 0) return &builtins[i];
  return NULL;
}

bool builtin_is_solver(const struct builtin *builtin) { return builtin->rule == rule_solver; }

static _Noreturn void fail_argument_count(const struct call *call) {
  const struct builtin *builtin = call->builtin;
  struct arena *arena = call->checker->arena;
  const char *more = builtin->most == builtin->least ? ""
                     : builtin->most == SIZE_MAX     ? " or more"
                                                 : arena_format(arena, " or %zu", builtin->most);
  fail_hinting(call->checker->context, call->span,
               arena_format(arena, "%s: %s", builtin->signature, builtin->help),
               "'%s' takes %zu%s argument%s, but is given %zu", builtin->name, builtin->least, more,
               plural(builtin->most), call->count);
}

const struct expr *check_builtin(struct checker *checker, const struct builtin *builtin,
                                 const struct node *node) {
  struct call call = {.checker = checker,
                      .builtin = builtin,
                      .node = node,
                      .span = node->span,
                      .count = node_count(node->first->next)};
  if (call.count < builtin->least || call.count > builtin->most) fail_argument_count(&call);
  call.role = arena_format(checker->arena, "%s argument of '%s'", call.count == 1 ? "the" : "this",
                           builtin->name);
  call.arguments = check_all(checker, node->first->next);
  return builtin->rule(&call);
}
