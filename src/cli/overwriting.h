/* Keeps the command from writing over its user's own work. Each check fails if the path, however
   it is spelt or linked, leads to a file that the run reads. */
#ifndef GAMEC_CLI_OVERWRITING_H
#define GAMEC_CLI_OVERWRITING_H

#include "cli/session.h"

/* For the session's -o, which may not be any .game file either. */
enum gamec_status check_output_path(struct session *session);

/* For :save. */
enum gamec_status check_save_path(struct session *session, const char *path);

#endif
