/* Tells a solver where its line of play is going, from the rules of an instance. */
#ifndef GAMEC_FAMILY_LONG_PLAY_FORECAST_H
#define GAMEC_FAMILY_LONG_PLAY_FORECAST_H

#include "solve/runaway.h"

extern const struct forecaster instance_forecaster;

#endif
