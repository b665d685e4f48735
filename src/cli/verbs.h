/* The verbs. A row in `verbs` gives a verb to the command line, to the REPL and to their help. */
#ifndef GAMEC_CLI_VERBS_H
#define GAMEC_CLI_VERBS_H

#include "cli/session.h"

struct verb {
  const char *name;
  const char *text, *help; /* for --help */
  enum gamec_status (*run)(struct session *session, const struct gamec_query *query);
  enum gamec_verb reads_as; /* the query whose grammar its text has */
  bool runs_files;          /* given a FILE and no -e, it runs the file's queries */
  bool writes_files;        /* it takes -o, and finds the path in the session's arguments */
  bool reads_commands;      /* from standard input */
};

/* The language's own queries come first, in the order of their kinds. It ends with a NULL name. */
extern const struct verb verbs[];

/* NULL if there is none. */
const struct verb *verb_named(const char *name, size_t length);

void write_verb_help(struct stream *output);

/* Runs "VERB TEXT"; errors call the text `origin`. */
enum gamec_status verb_run_text(struct session *session, const struct verb *verb,
                                const char *origin, const char *text);
enum gamec_status run_query(struct session *session, const struct gamec_query *query);

/* Those of the last file or text that was loaded. */
enum gamec_status run_loaded_queries(struct session *session);

#endif
