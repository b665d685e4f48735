#!/bin/sh
# The files in games/ hold only assertions: published results, definitions and huge sizes.
set -eu
games=$SOURCE_ROOT/tests/solve/misere/games

for game in "$games"/*.game; do
  "$GAMEC" solve "$game"
done
for name in definitions genera; do
  "$GAMEC" solve "$games/$name.game" --engine plain
done
