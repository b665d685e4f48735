/* What the files of engine/compile share. */
#ifndef GAMEC_ENGINE_COMPILE_NATIVE_STATE_H
#define GAMEC_ENGINE_COMPILE_NATIVE_STATE_H

#include "engine/compile/native.h"
#include "native/emit/translate.h"
#include "native/fill/bands.h"
#include "native/toolchain.h"

/* What is compiled as one file. */
struct unit {
  struct subject subject;
  double warm_since, last_warmed; /* when it was first and last reported busy, or 0 */
  uint64_t heat;                  /* of a game: the evaluator's steps in it */
  struct build *build;            /* NULL until it is hot */
  struct native_entries entries;  /* zero until the build has loaded */
  const char *code;               /* or NULL: its C without the prelude, for --show-c */
  bool loaded;
  const char *failure; /* or NULL: why it will never load */
  uint64_t bails;      /* after one, a function or fold is left to the evaluator */
  bool is_needless;    /* it is not to be built, which is no failure */
  struct unit *fusion; /* of a game: its fused function, which is often all or none of the work */
  bool has_met_fusion; /* that has loaded, and `warm_since` has started again */
  const struct instance *specialised; /* or NULL: the one that has a unit of its own */
  struct unit *next;
};

struct native {
  struct native_host host; /* first, so that a host is its `struct native` */
  struct engine *engine;
  struct machine *machine;
  struct context *context;
  enum native_mode mode;
  struct arena arena;
  struct workers workers;
  struct unit *units, **end_of_units;
  struct map games;              /* by their codecs, to their units */
  struct unit *building;         /* or NULL; there is one compiler at a time */
  const struct handler *catcher; /* of the evaluation that is running, or NULL */
  double failed_since; /* the processor time at which a failed unit was first wanted, or 0 */
  bool has_warned;
};

/* Its functions take it for the first field of a `struct native`. */
struct native_host native_host_new(struct runtime *runtime);
bool host_wins_by_nimber(struct native_host *host, struct ruleset *ruleset, bool among_several);

struct unit *unit_new(struct native *native, struct subject subject);
struct unit *unit_of_instance(struct native *native, const struct instance *instance);

/* The unit has taken many more steps. If that has gone on for long enough, it is compiled, unless
   another is being. True once its entries are there. */
bool unit_advance(struct native *native, struct unit *unit);

/* Runs the unit's code. False if it bailed out; only a timeout or an interrupt gets past. */
bool unit_try(struct native *native, struct unit *unit, void (*body)(void *data), void *data);

#endif
