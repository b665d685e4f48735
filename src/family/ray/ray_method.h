/* Proves that a game of two or three varying numbers is a ray game, and puts a solver behind it. */
#ifndef GAMEC_FAMILY_RAY_RAY_METHOD_H
#define GAMEC_FAMILY_RAY_RAY_METHOD_H

#include "family/method.h"

extern const struct method ray_method;

#endif
