#include "cli/keywords.h"

#include <string.h>

/* The last three are lines, each with its "\n". */
struct topic {
  const char *words[6]; /* ends with NULL */
  const char *form, *meaning, *example;
  const char *result; /* or NULL */
};

static const struct topic topics[] = {
    {{"game"},
     "game NAME(PARAMETER [: TYPE], ...) [where CONDITION] { RULES }",
     "Defines a game. Its parameters make up a state, and an untyped one is an\n"
     "integer from 0 up. The rules are move, stop, let and reduce, read from the\n"
     "top. Whoever cannot move loses.\n",
     "game coins(n) {\n"
     "  move \"take {k}\" to coins(n - k) for k in {1, 3, 4}\n"
     "}\n"
     "solve coins(8)\n",
     "coins(8) = *1: the first player wins\n"
     "winning move:\n"
     "  take 1: coins(8) -> coins(7)\n"},
    {{"move", "to"},
     "move [\"LABEL\"] to POSITION CLAUSES",
     "A rule of a game: it gives a move for each binding of the clauses (for, if,\n"
     "while, with). A move to what is not a state, such as a negative heap, is\n"
     "dropped. A move to a sum splits the game into independent parts.\n",
     "game heap(n) {\n"
     "  move \"take {k}\" to heap(n - k) for k in 1..2\n"
     "  move \"halve\" to heap(n / 2) + heap(n / 2) if n > 0 and n % 2 == 0\n"
     "}\n"
     "print options(heap(4))\n",
     "[heap(3), heap(2), heap(2) + heap(2)]\n"},
    {{"stop", "stop all"},
     "stop [all] CLAUSES",
     "A rule of a game: if the clauses have a binding, the rules under it give no\n"
     "moves. That ends only this component, and play goes on in the rest of a sum.\n"
     "For \"whoever does X wins\" in a sum, or in a game that splits, write\n"
     "stop all CLAUSES: a move into such a state ends the whole sum, and the mover\n"
     "wins.\n",
     "# Whoever brings the total to 10 or more wins.\n"
     "game race(total) {\n"
     "  stop if total >= 10\n"
     "  move \"add {k}\" to race(total + k) for k in 1..3\n"
     "}\n"
     "print [t for t in 0..10 if not wins(race(t))]\n",
     "[2, 6, 10]\n"},
    {{"reduce"},
     "reduce to POSITION CLAUSES",
     "A rule of a game, above its moves: it promises that the state has the value of\n"
     "the position. It tells the solver of symmetry and of independent parts.\n",
     "game pair(a, b) {\n"
     "  reduce to pair(b, a) if a > b\n"
     "  move to pair(a - k, b) for k in 1..a\n"
     "  move to pair(a, b - k) for k in 1..b\n"
     "}\n"
     "print sg(pair(5, 3))\n",
     "6\n"},
    {{"where"},
     "game NAME(PARAMETERS) where CONDITION { RULES }",
     "Says which arguments make a state. A move to any others is dropped.\n",
     "game skip(n) where n != 2 { move to skip(n - k) for k in 1..3 }\n"
     "print options(skip(4))\n",
     "[skip(3), skip(1)]\n"},
    {{"loopy"},
     "loopy game NAME(PARAMETERS) { RULES }",
     "Defines a game whose play may come back to a state. Endless play is a draw.\n",
     "loopy game ring(n) {\n"
     "  move to ring(n - 1)\n"
     "  move \"pass\" to ring(n) if n > 1\n"
     "}\n"
     "print [outcome(ring(n)) for n in 0..2]\n",
     "[\"P\", \"N\", \"D\"]\n"},
    {{"solve"},
     "solve [misere] POSITION CLAUSES",
     "Gives the winner, the values and the winning moves.\n",
     "solve nim(3) + nim(1)\n",
     "nim(3) + nim(1) = *2: the first player wins\n"
     "  nim(3)  *3\n"
     "  nim(1)  *1\n"
     "winning move:\n"
     "  take 2: nim(3) -> nim(1)\n"},
    {{"misere"},
     "solve misere POSITION",
     "Asks about play in which whoever cannot move wins. It also follows explain,\n"
     "play and graph. In an expression, call misere_wins(POSITION).\n",
     "solve misere nim(1)\n",
     "misere nim(1): the second player wins\n"
     "  nim(1)  genus 1^031, tame\n"},
    {{"table"},
     "table EXPR, ... CLAUSES",
     "Gives a row for each binding of the for variables. A position is shown as its\n"
     "Sprague-Grundy value. One value over two variables makes a matrix.\n",
     "table bash(n, 2), wins(bash(n, 2)) for n in 0..3\n",
     " n | bash(n, 2)  wins(bash(n, 2))\n"
     " 0 |         [0]           [false]\n"
     " 1 |          1              true\n"
     " 2 |          2              true\n"
     " 3 |         [0]           [false]\n"
     "[ ] marks a loss for the player to move\n"},
    {{"pattern"},
     "pattern EXPR CLAUSES",
     "Looks for the period or formula behind a table, and says whether it is proved\n"
     "or only a conjecture.\n",
     "pattern bash(n, 2) for n in 0..100\n",
     NULL},
    {{"print"},
     "print EXPR, ... CLAUSES",
     "Writes a line for each binding.\n",
     "print n, sg(kayles(n)) for n in 3..4\n",
     "3 3\n4 1\n"},
    {{"assert"},
     "assert CONDITION CLAUSES",
     "Checks the condition for every binding. It is silent, or else gives the first\n"
     "counterexample.\n",
     "assert wins(bash(n, 3)) == (n % 4 != 0) for n in 0..1000\n",
     NULL},
    {{"let"},
     "let PATTERN = EXPR",
     "Defines constants. In a game or a def, it binds names for the lines under it.\n",
     "let ROWS, COLUMNS = (3, 4)\n"
     "print ROWS * COLUMNS\n",
     "12\n"},
    {{"def"},
     "def NAME(PARAMETER [: TYPE], ...) [-> TYPE] = EXPR",
     "Defines a function. An untyped parameter is an int, and recursion is memoised.\n"
     "A block of let and return lines may stand in place of = EXPR.\n",
     "def fib(k) = if k < 2 then k else fib(k - 1) + fib(k - 2)\n"
     "print fib(50)\n",
     "12586269025\n"},
    {{"return"},
     "return EXPR CLAUSES",
     "Ends a def's block at the first binding. With none, the next line runs.\n",
     "def least_factor(n) {\n"
     "  return d for d in 2..isqrt(n) if n % d == 0\n"
     "  return n\n"
     "}\n"
     "print least_factor(91), least_factor(97)\n",
     "7 97\n"},
    {{"import"},
     "import \"FILE\", or import classics",
     "Brings in the definitions of a file, found from the importing file's folder,\n"
     "or the bundled games. The REPL and -e already have those.\n",
     "import classics\n"
     "print sg(wythoff(3, 5))\n",
     "0\n"},
    {{"for", "in", "by"},
     "for PATTERN in EXPR",
     "A clause: it repeats what it follows for each item of a list, set or string.\n"
     "The range a..b includes b, a..<b does not, and by sets its step. Elsewhere,\n"
     "x in xs and x not in xs test membership.\n",
     "print [a * b for a in 1..5 by 2 for b in {1, 10}], 3 in 0..<3\n",
     "[1, 10, 3, 30, 5, 50] false\n"},
    {{"if", "then", "else"},
     "if CONDITION, or if CONDITION then EXPR else EXPR",
     "The first is a clause: it comes after what it guards, and drops a binding for\n"
     "which the condition is false. The second is an expression.\n",
     "print (if n > 2 then \"big\" else \"small\") for n in 1..4 if n % 2 == 0\n",
     "small\nbig\n"},
    {{"while"},
     "while CONDITION",
     "A clause: once the condition is false, it ends the closest for on its left.\n",
     "print [k for k in 1..1e18 while k * k < 20]\n",
     "[1, 2, 3, 4]\n"},
    {{"with"},
     "with PATTERN = EXPR",
     "A clause: it names a value, for the clauses after it and for what they follow.\n",
     "print [square for k in 1..4 with square = k * k if square > 5]\n",
     "[9, 16]\n"},
    {{"and", "or", "not", "true", "false"},
     "true, false, not A, A and B, A or B",
     "The values of type bool, and their operators. The right side is evaluated only\n"
     "if it is needed. A bool is not a number: int(b) converts it.\n",
     "print not true or 1 < 2, false and 1 / 0 == 1\n",
     "true false\n"}};

static void write_indented(struct stream *output, const char *lines) {
  for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
    stream_format(output, "  %.*s\n", (int)(end - lines), lines);
}

static void write_topic(struct stream *output, const struct topic *topic) {
  stream_format(output, "%s\n", topic->form);
  write_indented(output, topic->meaning);
  stream_string(output, "\nExample:\n");
  write_indented(output, topic->example);
  if (!topic->result) return;
  stream_string(output, "\nIt prints:\n");
  write_indented(output, topic->result);
}

bool write_keyword_help(struct stream *output, const char *word) {
  for (const struct topic *topic = topics; topic < topics + COUNT_OF(topics); topic++)
    for (const char *const *known = topic->words; *known; known++) {
      if (strcmp(*known, word) != 0) continue;
      write_topic(output, topic);
      return true;
    }
  return false;
}
