/* Swaps native code in for whatever the evaluator spends its time on: a game, a function or a fold.

   The evaluator goes on while the compiler works. It also does again whatever native code bails
   out of, so every error is the evaluator's own. */
#ifndef GAMEC_ENGINE_COMPILE_NATIVE_H
#define GAMEC_ENGINE_COMPILE_NATIVE_H

#include "engine/engine.h"
#include "eval/instance.h"

struct native;

/* The mode is not NATIVE_NEVER. It is freed before the engine's machine. NULL in a build
   without native code. */
struct native *native_new(struct engine *engine, enum native_mode mode);
void native_free(struct native *native); /* it may be NULL */

/* The row of the table of methods that runs a game's rules, and solves states, as native code. */
extern const struct method native_method;

/* For `machine_hooks`. */
uint64_t native_hot_steps(enum native_mode mode);
bool native_overtake(struct native *native, struct hot_spot *spot, const value *slots,
                     value *result);

/* For --stats: lines that say what was compiled, or why not. */
void native_describe_work(struct native *native, struct text *text);

#endif
