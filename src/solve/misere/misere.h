/* Misère play by theory: as Nim where every part is tame, and else by a search over reduced forms.
   No part may be loopy. */
#ifndef GAMEC_SOLVE_MISERE_MISERE_H
#define GAMEC_SOLVE_MISERE_MISERE_H

#include "solve/misere/tameness.h"

struct misere;

/* The oracle outlives the result. */
struct misere *misere_new(struct context *context, struct heap_oracle *oracle);
void misere_free(struct misere *misere);

/* What is known without reducing the state. A later answer may know more. */
struct profile misere_profile(struct misere *misere, struct state state);

bool misere_wins(struct misere *misere, struct sum sum);
int64_t misere_nimber(struct misere *misere, struct sum sum);

/* Appends the genus, and says whether the sum's form is tame. The moves of wild games are taken
   from `*allowance`, and if it runs out the result is false. */
bool misere_genus(struct misere *misere, struct sum sum, uint64_t *allowance, struct text *genus,
                  bool *tame);

void misere_describe_work(const struct misere *misere, struct text *text);

#endif
