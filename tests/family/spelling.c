/* A template is text in which `$p`, `$q`, `$s` and `$f` stand for a small number, one that is no
   smaller, a short list and the place of a flaw. They are drawn anew for each template. */
#include "family/spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void script_add(struct script *script, const char *format, ...) {
  size_t room = sizeof script->text - script->length;
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(script->text + script->length, room, format, arguments);
  va_end(arguments);
  if (length < 0 || (size_t)length >= room) abort();
  script->length += (size_t)length;
}

static void add_template(struct script *script, struct random *random, const char *template) {
  int p = random_between(random, 1, 4);
  int q = p + random_between(random, 0, 7);
  int flaw = random_between(random, 0, random_chance(random, 50) ? 5 : LAST_FLAW - 1);
  for (const char *at = template; *at; at++) {
    if (*at != '$') {
      script_add(script, "%c", *at);
    } else if (*++at == 's') {
      for (int left = random_between(random, 1, 4); left--;)
        script_add(script, "%d%s", random_between(random, 1, 9), left ? ", " : "");
    } else {
      script_add(script, "%d", *at == 'p' ? p : *at == 'q' ? q : flaw);
    }
  }
}

static const char helpers[] =
    "def fib(k) = if k < 2 then 1 else fib(k - 1) + fib(k - 2)\n"
    "def allowed(k, low, high) = low <= k and not k > high\n"
    "def rests(n, takes: [int]) = [n - k for k in takes if k <= n]\n"
    "def listed(k, takes: [int]) {\n  return true for t in takes if t == k\n  return false\n}\n";

static const char *const takes[] = {
    "g(n - k) for k in $p..$q",
    "g(n - k) for k in $q..$p by -1",
    "g(n - k) for k in $p..<$q + 1 if k <= n",
    "g(n - k) for k in $p..$q if k < n",
    "g(n - k) for k in $p..min(n, $q)",
    "g(n - k) for k in $p..$q * 3 by $p",
    "g(n - k) for k in $p..n while k <= $q",
    "g(n - k) for k in 1..n if allowed(k, $p, $q)",
    "g(n - k) for k in 1..n if k in $p..$q",
    "g(n - k) for k in 1..n if listed(k, [$s])",
    "g(n - k) for k in 1..n if any(k == t for t in [$s])",
    "g(n - k) for k in 1..n if k != $p while k != $q + 1",
    "g(n - k) for k in 1..n if k <= $q and k % 2 == 1",
    "g(n - k) for k in {$s}",
    "g(n - k) for k in [$s] while k <= n",
    "g(n - k) for k in {$s} & {1..n}",
    "g(n - k) for i, k in enumerate([$s]) if i != 1",
    "g(n - 2 * k + 1) for k in $p..$q",
    "g(n - k * k) for k in 1..$p",
    "g(n - i - j) for i in 1..$p for j in 0..$q",
    "g(rest) for rest in max(0, n - $q)..n - $p",
    "g(rest) for rest in n - $p..0 by -1 while n - rest <= $q",
    "g(rest) for rest in 0..<n if n - rest in {$s}",
    "g(rest) for rest in 0..n with k = n - rest if k in [$s]",
    "g(rest) for rest in rests(n, [$s])",
    "g(rest) for rest in [n - $p, n - $q]",
    "g(max(0, n - k)) for k in $p..$q if n > 0",
    "(if k < n then g(n - k) else *0) for k in $p..$q if k <= n",
    "g(n - k) for k in $p..$q\n  move to *0 if 0 < n < $p",
    "g(n - $q)",
    "g(n - k) for k in $p..n",
    "g(n - k) for k in 1..<n",
    "g(n - k) for k in 1..n if k not in {$s}",
    "g(n - k) for k in {1..n} - {$s}",
    "g(rest) for rest in 0..<n if all(n - rest != t for t in [$s])",
    "g(rest) for rest in n - 1..0 by -1 if abs(n - rest - $p) > 1",
};

static const char *const growing_takes[] = {
    "g(n - k * k) for k in 1..isqrt(n)",
    "g(n - k ** 2) for k in isqrt(n)..$p by -1",
    "g(n - k * k) for k in $p..n while k * k <= n",
    "g(n - t) for k in 1..n with t = k * (k + $p) / 2 if t <= n",
    "g(n - (1 << e)) for e in 0..<bit_length(n)",
    "g(n - ($p + 1) ** e) for e in 0..n while ($p + 1) ** e <= n",
    "g(n - p) for p in primes(n)",
    "g(n - k) for k in 1..n if is_prime(k + $p)",
    "g(rest) for rest in 0..<n if is_prime(n - rest)",
    "g(n - fib(k)) for k in $p..n while fib(k) <= n",
    "g(n - k) for k in $p..n by $q + 1",
    "g(n - s) for s in [k * k + $p for k in 0..isqrt(n)]",
};

static const char *const splits[] = {
    "g(a) + g(n - $p - a) for a in 0..n - $p",
    "g(a) + g(n - $p - a) for a in 1..(n - $p) / 2",
    "g(a) + g(n - $p - a) for a in (n - $p) >> 1..0 by -1",
    "g(n - $p - a) + g(a) for a in (n - $p + 1) / 2..n",
    "g(a) + g(n - $p - a) for a in 2..n - $p - 2",
    "g(a) + g(b) for a in 0..n with b = n - $p - a while a <= b",
    "g(a) + g(b) for a in 1..n for b in [n - a - 1, n - a - $p] if b > 0",
    "g(a) + g(n - k - a) for k in 1..$q for a in 0..(n - k) / 2",
    "g(a) + g(n - k - a) for k in {$s} for a in 1..<n - k",
    "g(i) + g(n - j) for i in 0..<n for j in i + 1..min(n, i + $p)",
    "g(max(0, i - $p)) + g(max(0, n - i - $p + 1)) for i in 1..n",
    "sum(g(x) for x in [a, n - $p - a] if x > 0) for a in 0..n - $p",
    "(if a > 0 then g(a) else *0) + g(n - $p - a) for a in 0..n - $p",
    "g(a) + g(n - a) for a in 1..n / 2",
    "g(a) + g(n - a) for a in 1..<n if 2 * a != n",
    "g(a) + g(n - a) for a in 1..<n if a < n - a",
    "g(a) + g(n - $p - a) for a in 0..n if a != n - $p - a",
};

static const char *const triples[] = {
    "g(a) + g(b) + g(n - $p - a - b) for a in 1..(n - $p) / 3 for b in a..(n - $p - a) / 2",
    "g(a) + g(b) + g(c) for a in 1..n for b in a..n with c = n - $p - a - b while b <= c",
    "g(a) + g(b) + g(n - $p - a - b) for a in 0..n - $p for b in 0..n - $p - a",
};

static const char *const near_misses[] = {
    "g(n - k) for k in 1..n / $p",
    "g(n - k) for k in 1..isqrt(n)",
    "g(n - k) for k in 1..$q if n % 2 == 0 or k != $p",
    "g(n - k * k) for k in 1..n while 2 * k * k <= n",
    "g(n - k * k) for k in 1..<isqrt(n)",
    "g(n - k) for k in 1..n while k != n - $f",
    "g(n - k) for k in n..1 by -1 while k != $q",
    "g(rest) for rest in 0..<n if rest != $f",
    "g(rest) for rest in 0..<n by 2",
    "g(n / ($p + 1)) if n > 0",
    "g($p) if n > $p",
    "g(n - $p) + *$p",
    "*$p + *$q if n > 0",
    "*($p - 1) if n > $f",
    "2 * g(a) for a in 0..<n if 2 * a == n - $p",
    "g(a) + g(n - $p - a) for a in 1..<(n - $p) / 2",
    "g(a) + g(n - $p - a) for a in 0..$q",
    "g(a) + g(n - $p - a) for a in 0..n / 3",
    "g(a) + g(n - $p - a) for a in 0..n by 2",
    "g(a) + g(n - a) for a in 1..<n if abs(n - 2 * a) > $p",
};

static const char *const guards[] = {" if n != $f", " if n > $f", " if n < $f", " if n == $f",
                                     " if n not in {$s}"};

static const char *const holes[] = {" where n != $f", " where n >= $p", " where n not in {$s}",
                                    " where n <= 1000 + $f"};

static const char *const special_rules[] = {
    "stop if n == $f",
    "stop if n < $p",
    "stop if n in {$s}",
    "stop for k in [$s] if n == 2 * k",
    "move to *$p if n == $f",
    "move to *0 if n <= $p",
    "move to g(n / 2) if n == $f + 1",
    "move to g(d) if 0 < n < 9 for d in divisors(n) if d < n",
};

static void add_move(struct script *script, struct random *random, const char *move,
                     const char *guard) {
  script_add(script, "  move \"%d\" to ", random_between(random, 0, 99));
  add_template(script, random, move);
  add_template(script, random, guard);
  script_add(script, "\n");
}

static const char *pick_move(struct random *random, enum heap_family family) {
  switch (family) {
  case TAKES: return RANDOM_PICK(random, takes);
  case GROWING_TAKES: return RANDOM_PICK(random, growing_takes);
  case SPLITS: return RANDOM_PICK(random, splits);
  case TRIPLES: return RANDOM_PICK(random, triples);
  default: return RANDOM_PICK(random, near_misses);
  }
}

void spell_heap_game(struct script *script, struct random *random, enum heap_family family,
                     bool flawed) {
  enum { GUARD, HOLE, SPECIAL_RULE, NONE };
  int flaw = flawed ? random_between(random, GUARD, SPECIAL_RULE) : NONE;
  script_add(script, "%sgame g(n)", helpers);
  if (flaw == HOLE) add_template(script, random, RANDOM_PICK(random, holes));
  script_add(script, " {\n");
  int count = random_between(random, flaw == GUARD ? 2 : 1, 3);
  int marked = random_between(random, 0, count - 1);
  for (int i = 0; i < count; i++) {
    if (i == marked && flaw == SPECIAL_RULE) {
      script_add(script, "  ");
      add_template(script, random, RANDOM_PICK(random, special_rules));
      script_add(script, "\n");
    }
    const char *move = pick_move(random, i == 0 || random_chance(random, 30) ? family : TAKES);
    add_move(script, random, move, i == marked && flaw == GUARD ? RANDOM_PICK(random, guards) : "");
  }
  script_add(script, "}\n");
}

/* `@` stands for the third coordinate, if there is one. */
static const char *const first_axis[] = {"g(a - k, b@) for k in 1..a", "g(x, b@) for x in 0..<a",
                                         "g(x, b@) for x in a - 1..0 by -1",
                                         "g(a - k, b@) for k in 1..a + b while k <= a",
                                         "g(a - k, b@) for k in 2..a\n  move to g(a - 1, b@)"};

static const char *const second_axis[] = {"g(a, b - k@) for k in 1..b",
                                          "g(a, y@) for y in 0..b if y != b",
                                          "g(a, b - k@) for k in 1..$p"};

static const char *const more_steps[] = {
    "g(a - k, b - k@) for k in 1..min(a, b)",
    "g(a - k, b - k@) for k in 1..a",
    "g(x, b - a + x@) for x in 0..<a",
    "g(a - k * $p, b - k * $q@) for k in 1..min(a / $p, b / $q)",
    "g(a - k * p, b - k * q@) for p, q in [(1, $p), ($p, 1)] for k in 1..max(a, b)",
    "g(x, y@) for x in 0..<a for y in 0..<b if a - x == b - y",
    "g(a - 2 * k, b@) for k in 1..a / 2",
    "g(a - $p, b - $q@)",
    "g(x, y@) for x, y in [(a - 1, b - 2), (a - 2, b - 1)]",
};

static const char *const third_axis[] = {
    "g(a, b, c - k) for k in 1..c",
    "g(a - k * p, b - k * q, c - k) for p in 0..1 for q in 0..1 for k in 1..c",
    "g(a, b, z) for z in 0..<c\n  move to g(a - k, b, c - k * $p) for k in 1..a"};

static const char *const ray_guards[] = {" if a != $q", " if a + b != $q", " if b > $p",
                                         " if (a, b) != ($p, $q)", " if a <= b"};

static const char *const ray_holes[] = {" where a >= $p", " where a < 50 and b >= 1",
                                        " where (a, b) != ($p, $p)", " where a + b != $p"};

static void add_ray(struct script *script, struct random *random, int dimension, const char *move,
                    const char *guard) {
  struct script filled = {.length = 0};
  for (const char *at = move; *at; at++)
    if (*at != '@')
      script_add(&filled, "%c", *at);
    else if (dimension == 3)
      script_add(&filled, ", c");
  add_move(script, random, filled.text, guard);
}

void spell_ray_game(struct script *script, struct random *random, int dimension, bool flawed) {
  enum { FIRST_GUARD, LAST_GUARD, HOLE, STOP, NONE };
  int flaw = flawed ? random_between(random, FIRST_GUARD, STOP) : NONE;
  script_add(script, "game g(a, b%s)", dimension == 3 ? ", c" : "");
  if (flaw == HOLE) add_template(script, random, RANDOM_PICK(random, ray_holes));
  script_add(script, " {\n");
  if (flaw == STOP) add_template(script, random, "  stop if a == $p - 1 and b < $p\n");
  const char *guard = RANDOM_PICK(random, ray_guards);
  add_ray(script, random, dimension, RANDOM_PICK(random, first_axis),
          flaw == FIRST_GUARD ? guard : "");
  add_ray(script, random, dimension, RANDOM_PICK(random, second_axis), "");
  if (dimension == 3) add_move(script, random, RANDOM_PICK(random, third_axis), "");
  for (int left = random_between(random, flaw == LAST_GUARD, 2); left--;)
    add_ray(script, random, dimension, RANDOM_PICK(random, more_steps),
            flaw == LAST_GUARD ? guard : "");
  script_add(script, "}\n");
}
