/* One process lists what it has solved. Another, with a different history, takes that in and gives
   the same answers with no search. The sender is this program, started afresh. */
#include "engine/engine.h"
#include "engine/exchange.h"
#include "eval/instance.h"
#include "lang/program.h"
#include "lang/walk.h"
#include "support/run.h"
#include "value/print.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct sample {
  const char *rules, *question;
  const char *history; /* what the receiver has asked before */
  enum fact_kind kind; /* that must be among those sent */
} SAMPLES[] = {
    {"game g(a, b: int) { move to g(a - k, b + k * k % 3 - 1) for k in 1..a }",
     "[sg(g(n, -3)) for n in 0..25]", "sg(g(3, 1e15))", FACT_NIMBER},
    {"game g(s: str) { move to g(s[:i] + \"é\" + s[i + 2:]) for i in 0..<len(s) - 1\n"
     "  if s[i] == s[i + 1] }",
     "[sg(g(\"aaaabbbb世世世\")), sg(g(\"abcdefghijklmnopqrstuvwxyzzzz\"))]",
     "sg(g(\"zyx世wvutsrqponmlkjihgfedcbbb\"))", FACT_NIMBER},
    {"game g(rows: [nat]) { move to g([if i >= r then min(n, c) else n for i, n in "
     "enumerate(rows)])\n"
     "  for r in 0..<len(rows) for c in 0..<rows[r] if r + c > 0 }",
     "[sg(g([4, 4, 4])), sg(g([2] * 30))]", "sg(g([1] * 70)) + sg(g([2, 2]))", FACT_NIMBER},
    {"game g(free: grid) {\n"
     "  reduce to sum(g(shape(part)) for part in components(free))\n"
     "  move to g(free - domino) for domino in placements(grid(1, 2), free)\n}",
     "(sg(g(grid(3, 6))), wins(g(grid(4, 5))), sg(g(grid(1, 66))))", "sg(g({(0, 99), (1, 99)}))",
     FACT_POSSIBLE_NIMBERS},
    {"game g(left: {nat}, near: [[int]]) {\n"
     "  move to g(left - {v} - set(near[v]), near) for v in left\n}",
     "[wins(g({0..<n}, [[(v + 1) % n, v * v % n] for v in 0..<n])) for n in 8..12]",
     "wins(g({0, 1}, [[1], [0]]))", FACT_POSSIBLE_NIMBERS},
    {"game h(n, k) { move to h(n - j * j, k) for j in 1..k if (n ^ j) % 5 > 0 }\n"
     "game g(n) { move to h(n, k) + g(n - k) for k in 1..3 }",
     "[sg(g(n)) for n in 0..20]", "sg(h(2, 3)) + sg(h(9, 7))", FACT_NIMBER},
    {"game g(a, b) { move to g(a - k, b) for k in 1..2\n move to g(a, b - 1 - a % 2) }",
     "[misere_sg(g(n, 9)) for n in 0..9]", "misere_wins(g(1, 1))", FACT_PROFILE},
    {"game g(s: str) { move to g(s[:i]) + g(s[i + k:]) for k in 1..2 for i in 0..len(s) - k }",
     "(misere_sg(g(\"ab\" * 5)), misere_wins(g(\"ab\" * 6)))", "misere_sg(g(\"cbcbcb\"))",
     FACT_MISERE_NIMBER},
    {"game g(a, b) {\n stop all if a == b\n move to g(a - k, b) for k in 1..3\n"
     " move to g(a, b - 2)\n}",
     "[outcome(g(n, 20)) for n in 0..12]", "outcome(g(1, 3))", FACT_POSSIBLE_ENDINGS},
    {"loopy game g(n) { move to g((n * k + 1) % 31) for k in 2..3 if n % 7 > 0 }",
     "[outcome(g(n) + *k) for n in 0..30 for k in 0..2]", "outcome(g(70))", FACT_LOOPY_VALUE},
};

static const char *program_path;

struct process {
  struct context context;
  const struct sample *sample;
  struct runtime *runtime;
  struct program *program;
  struct engine *engine;
  struct machine *machine;
  struct exchange *exchange;
  struct text answer;
  size_t intakes[INTAKE_REFUSED + 1], kinds[FACT_KIND_COUNT];
};

static void process_open(struct process *process, const struct sample *sample, const char *preamble,
                         struct engine_settings settings) {
  *process = (struct process){.sample = sample, .answer.context = &process->context};
  context_init(&process->context);
  process->runtime = runtime_new(&process->context);
  process->program = program_new(&process->context, process->runtime);
  program_add_text(process->program, "preamble", preamble);
  program_add_text(process->program, "rules", sample->rules);
  settings.threads = 1;
  process->engine = engine_new(process->runtime, settings);
  process->machine = engine_machine(process->engine);
  process->exchange = exchange_new(process->machine);
}

static void process_close(struct process *process) {
  text_free(&process->answer);
  exchange_free(process->exchange);
  engine_free(process->engine);
  program_free(process->program);
  runtime_free(process->runtime);
  assert_int_equal(process->context.memory_used, 0);
}

static const struct query *compile(struct process *process, const char *text) {
  return program_compile_query(process->program, QUERY_PRINT, "question", text);
}

static void ask(struct process *process, const char *question) {
  const struct query *query = compile(process, question);
  value *slots = runtime_scratch(process->runtime, query->slot_count, sizeof *slots);
  value answer = machine_evaluate(process->machine, query->exprs[0], slots);
  text_truncate(&process->answer, 0);
  value_print(&process->answer, query->exprs[0]->type, answer);
}

static void send_bytes(FILE *pipe, const void *start, size_t length) {
  fwrite(&length, sizeof length, 1, pipe);
  fwrite(start, 1, length, pipe);
}

static void send_fact(void *pipe, const struct portable_fact *fact) {
  send_bytes(pipe, fact->key.start, fact->key.length);
  send_bytes(pipe, fact->fixed.start, fact->fixed.length);
  fwrite(&fact->rules, sizeof fact->rules, 1, pipe);
  fwrite(&fact->instance, sizeof fact->instance, 1, pipe);
  fwrite(&fact->fact, sizeof fact->fact, 1, pipe);
}

static int run_sender(const struct sample *sample) {
  struct process process;
  process_open(&process, sample, "", (struct engine_settings){0});
  ask(&process, sample->question);
  send_bytes(stdout, process.answer.bytes, process.answer.length + 1);
  exchange_list(process.exchange, send_fact, stdout);
  process_close(&process);
  return 0;
}

enum { MOST_BYTES = 4096 };

/* Its start is NULL at the end of the pipe. */
static struct portable_bytes receive_bytes(FILE *pipe, char *buffer) {
  size_t length;
  if (!fread(&length, sizeof length, 1, pipe)) return (struct portable_bytes){0};
  assert_in_range(length, 0, MOST_BYTES);
  assert_int_equal(fread(buffer, 1, length, pipe), length);
  return (struct portable_bytes){buffer, length};
}

static void accept_game(void *exchange, const struct expr *expr) {
  if (expr->kind == EXPR_STATE) exchange_accept(exchange, expr->definition);
}

static FILE *start_sender(size_t sample) {
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  if (!fork()) {
    dup2(ends[1], STDOUT_FILENO);
    execl(program_path, program_path, (char[]){(char)('a' + sample), 0}, (char *)NULL);
    _exit(1);
  }
  close(ends[1]);
  return fdopen(ends[0], "r");
}

/* Takes in what a sender finds for that sample, and gives its answer. */
static void receive(struct process *process, size_t sample, char *answer,
                    void (*spoil)(struct portable_fact *fact)) {
  walk_expr(compile(process, process->sample->question)->exprs[0], accept_game, process->exchange);
  FILE *pipe = start_sender(sample);
  assert_non_null(receive_bytes(pipe, answer).start);
  char key[MOST_BYTES], fixed[MOST_BYTES];
  for (struct portable_fact fact; (fact.key = receive_bytes(pipe, key)).start;) {
    fact.fixed = receive_bytes(pipe, fixed);
    assert_true(fread(&fact.rules, sizeof fact.rules, 1, pipe));
    assert_true(fread(&fact.instance, sizeof fact.instance, 1, pipe));
    assert_true(fread(&fact.fact, sizeof fact.fact, 1, pipe));
    process->kinds[fact.fact.kind]++;
    if (spoil) spoil(&fact);
    process->intakes[exchange_take(process->exchange, &fact)]++;
  }
  fclose(pipe);
  int status;
  assert_true(wait(&status) > 0 && status == 0);
}

static void count_fact(void *count, const struct portable_fact *fact) {
  (void)fact;
  ++*(size_t *)count;
}

static size_t count_facts(struct process *process) {
  size_t count = 0;
  exchange_list(process->exchange, count_fact, &count);
  return count;
}

static void refuse_to_expand(struct ruleset *ruleset, uint64_t key, struct options *options) {
  (void)key;
  (void)options;
  fail_msg("a state of %s was searched", as_instance(ruleset)->game->header.name);
}

/* The check of `reduce` runs the rules on its own account. */
static void forbid_search(struct process *process) {
  struct instance *instance;
  for (uint32_t number = 1; (instance = machine_instance(process->machine, number)); number++)
    if (!instance->ruleset.reduce) instance->ruleset.expand = refuse_to_expand;
}

static void the_receiver_answers_with_no_search(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
    struct process process;
    char answer[MOST_BYTES];
    process_open(&process, &SAMPLES[i], "game other(s: str) { move to other(s[1:]) if s != \"\" }",
                 (struct engine_settings){.native = NATIVE_NEVER});
    ask(&process, "sg(other(\"世z\"))");
    ask(&process, SAMPLES[i].history);
    size_t before = count_facts(&process);
    receive(&process, i, answer, NULL);
    size_t after = count_facts(&process);
    if (after <= before || !process.kinds[SAMPLES[i].kind])
      fail_msg("sample %zu sent too little", i);
    assert_int_equal(process.intakes[INTAKE_FOREIGN] + process.intakes[INTAKE_REFUSED], 0);
    forbid_search(&process);
    ask(&process, SAMPLES[i].question);
    assert_string_equal(text_string(&process.answer), answer);
    assert_int_equal(count_facts(&process), after);
    process_close(&process);
  }
}

static void make_false(struct portable_fact *fact) { fact->fact.word++; }
static void cut_the_key(struct portable_fact *fact) { fact->key.length--; }
static void cut_the_fixed(struct portable_fact *fact) {
  fact->fixed.length--, fact->instance.bytes[0]++;
}

static void a_plain_engine_agrees_with_each_fact(void **state) {
  (void)state;
  static const size_t samples[] = {0, 1, 2, 4, 5, 8};
  for (size_t i = 0; i < COUNT_OF(samples); i++) {
    struct process process;
    char answer[MOST_BYTES];
    process_open(&process, &SAMPLES[samples[i]], "", (struct engine_settings){.plain = true});
    ask(&process, process.sample->question);
    receive(&process, samples[i], answer, NULL);
    assert_string_equal(text_string(&process.answer), answer);
    assert_true(process.intakes[INTAKE_MERGED]);
    assert_int_equal(process.intakes[INTAKE_FOREIGN] + process.intakes[INTAKE_REFUSED], 0);
    process_close(&process);
  }
}

static void spoilt_facts_are_refused(void **state) {
  (void)state;
  void (*const spoils[])(struct portable_fact *) = {make_false, cut_the_key, cut_the_fixed};
  struct process process;
  char answer[MOST_BYTES];
  process_open(&process, &SAMPLES[1], "", (struct engine_settings){.plain = true});
  ask(&process, process.sample->question);
  for (size_t i = 0; i < COUNT_OF(spoils); i++) receive(&process, 1, answer, spoils[i]);
  assert_true(process.intakes[INTAKE_REFUSED]);
  assert_int_equal(process.intakes[INTAKE_MERGED], 0);
  process_close(&process);
}

static void changed_rules_meet_no_old_fact(void **state) {
  (void)state;
  struct sample changed = SAMPLES[0];
  changed.rules = "game g(a, b: int) { move to g(a - k, b + k * k % 4 - 1) for k in 1..a }";
  struct process process;
  char answer[MOST_BYTES];
  process_open(&process, &changed, "", (struct engine_settings){0});
  receive(&process, 0, answer, NULL);
  assert_true(process.intakes[INTAKE_FOREIGN]);
  assert_int_equal(count_facts(&process), 0);
  process_close(&process);
}

int main(int count, char **arguments) {
  if (count > 1) return run_sender(&SAMPLES[arguments[1][0] - 'a']);
  program_path = arguments[0];
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_receiver_answers_with_no_search),
                                     cmocka_unit_test(a_plain_engine_agrees_with_each_fact),
                                     cmocka_unit_test(spoilt_facts_are_refused),
                                     cmocka_unit_test(changed_rules_meet_no_old_fact)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
