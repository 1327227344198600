#!/bin/sh
# Loads sources into ENTAIL_STORE. Safe to repeat: a source that the graph already has changes nothing.
set -eu

if entail cypher count-by-relation >/dev/null 2>&1; then
    exec entail add "$@"
fi
exec entail build "$@"
