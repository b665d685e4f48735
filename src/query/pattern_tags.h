/* Tells a tag, such as whose turn it is or which move was made last, from a size. A size may be
   as large as one likes, but a tag means nothing past the values that the table gives it. */
#ifndef GAMEC_QUERY_PATTERN_TAGS_H
#define GAMEC_QUERY_PATTERN_TAGS_H

#include "lang/ir.h"
#include "pattern/sample.h"

/* Fills in the sample's `tags`. */
void mark_tags(const struct query *query, struct sample *sample);

#endif
