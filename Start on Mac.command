#!/bin/sh
# Double-click this to start Pay Cards.
exec sh "$(dirname "$0")/scripts/start.sh" "$@"
