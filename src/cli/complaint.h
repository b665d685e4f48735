/* An error of the command's own, such as bad usage. Those of the library stay in the workspace. */
#ifndef GAMEC_CLI_COMPLAINT_H
#define GAMEC_CLI_COMPLAINT_H

#include "api/gamec.h"
#include "cli/buffer.h"

/* The library cuts each of these shorter, between two characters, when it shows them. */
struct complaint {
  char message[2048]; /* empty while there is no complaint */
  char hint[512];
  const char *notes; /* or NULL */
};

/* The hint may be empty. It gives GAMEC_ERROR, for the caller to return. */
enum gamec_status complain(struct complaint *complaint, const char *hint, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The search for the word that was meant. It starts as `{.word = word}`. */
struct suggestion {
  const char *word;
  char nearest[64]; /* empty while nothing is near */
  size_t distance;
};

/* Of two equally near candidates, the first is kept. */
void suggestion_consider(struct suggestion *suggestion, const char *candidate);

/* "unknown KIND 'PREFIXword'", with the suggestion as its hint, or else `hint`. */
enum gamec_status complain_of_unknown(struct complaint *complaint, const char *kind,
                                      const char *prefix, const struct suggestion *suggestion,
                                      const char *hint);

#endif
