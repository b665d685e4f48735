/* Ctrl-Z and `fg` while a line is typed. The stop is put off until the reader has given the
   terminal back. At other times the terminal is in its usual mode, and a stop needs no care. */
#ifndef GAMEC_CLI_SUSPENSION_H
#define GAMEC_CLI_SUSPENSION_H

#include <stdbool.h>

void suspension_hold(void);

/* Stops now, if that is still due. */
void suspension_release(void);

/* Whether a stop has been put off, or the process has been continued after one that could not be.
 */
bool suspension_is_due(void);

/* Stops if that is due, and for as long as the job is in the background. False if the process was
   meanwhile told to end, and so should leave the terminal alone. */
bool suspension_serve(void);

bool suspension_in_background(void);

#endif
