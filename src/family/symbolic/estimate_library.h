/* What is known of the library's results, given estimates of their arguments. */
#ifndef GAMEC_FAMILY_SYMBOLIC_ESTIMATE_LIBRARY_H
#define GAMEC_FAMILY_SYMBOLIC_ESTIMATE_LIBRARY_H

#include "family/symbolic/estimate.h"

struct estimate estimate_primitive(struct estimator *estimator, const struct expr *expr,
                                   const struct estimate *arguments);

#endif
