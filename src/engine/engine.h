/* Answers questions about positions, by the best method that the rules allow.

   Every function fails if a component is not a state. */
#ifndef GAMEC_ENGINE_ENGINE_H
#define GAMEC_ENGINE_ENGINE_H

#include "family/method.h"
#include "solve/loopy/value.h"

enum native_mode { NATIVE_WHEN_HOT, NATIVE_NEVER, NATIVE_ALWAYS };

struct engine_settings {
  bool plain; /* no theorem, pruning, native code or reduce */
  bool check_reduce;
  uint64_t without; /* a set of optimisations; a plain engine has none */
  enum native_mode native;
  bool shows_c;     /* the description of its work holds the C of what was compiled */
  unsigned threads; /* at least 1 */
};

struct engine;

/* The runtime outlives the engine, and so must every definition that the engine is asked about. */
struct engine *engine_new(struct runtime *runtime, struct engine_settings settings);
void engine_free(struct engine *engine);
struct machine *engine_machine(const struct engine *engine);
struct planner *engine_planner(struct engine *engine); /* NULL if the engine is plain */

/* Whether a `stop all` has ended play, so that no component has a move. */
bool engine_is_over(struct engine *engine, value position);

/* False where a loopy part, or `stop all`, leaves the position with no finite value. */
bool engine_find_nimber(struct engine *engine, value position, int64_t *nimber);
enum outcome engine_outcome(struct engine *engine, value position, bool misere);

/* Its exits are valid until the next question. */
struct loopy_value engine_value(struct engine *engine, value position);

struct classification {
  uint64_t allowance; /* how many more moves of wild games may be searched */
  struct text genus;
  bool tame;
};

/* Of a position with one component. It only adorns a result, so it is false, and no failure, when
   it runs out of its allowance or meets any limit but the time. */
bool engine_classify(struct engine *engine, value position, struct classification *result);

/* As the built-in function of that name would answer. */
value engine_ask(struct engine *engine, enum question question, value position);

/* Sees a move in component number `component`. False ends the visit. */
typedef bool position_move_visitor(void *data, size_t component, const struct move *move);

/* Component by component, in rule order. */
void engine_visit_moves(struct engine *engine, value position, position_move_visitor *visit,
                        void *data);

enum move_order {
  ORDER_OF_RULES,
  ORDER_OF_PROGRESS /* always taking the first move wins, with loopy or loony parts too */
};

void engine_visit_winning_moves(struct engine *engine, value position, bool misere,
                                enum move_order order, position_move_visitor *visit, void *data);

/* For explain: the instance's family and method, or why it is in no family. */
struct verdict engine_explain(struct engine *engine, struct instance *instance);

/* For --stats: lines that give the methods used and the states solved. */
void engine_describe_work(struct engine *engine, struct text *text);

#endif
