/* Who wins a form under misère play: a search over multisets of atoms, which stops at the first
   losing option and wherever a sum is tame. */
#ifndef GAMEC_SOLVE_MISERE_OUTCOME_SEARCH_H
#define GAMEC_SOLVE_MISERE_OUTCOME_SEARCH_H

#include "solve/misere/lines.h"
#include "solve/misere/quotient.h"

/* It must not move. */
struct outcome_search {
  struct forms *forms;
  struct quotient *quotient;
  struct lines lines;
  VECTOR(struct outcome_frame) frames;
  VECTOR(struct outcome_move) moves;
  uint64_t sum_count;
};

void outcome_search_init(struct outcome_search *search, struct forms *forms,
                         struct quotient *quotient);
void outcome_search_free(struct outcome_search *search);
bool outcome_search_wins(struct outcome_search *search, form game);

/* The size of the heap that makes the game a loss. */
int64_t outcome_search_nimber(struct outcome_search *search, form game);

#endif
