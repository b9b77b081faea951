#!/bin/sh
# Calls a validator among its own files, and gives its verdict as the ICPC's format wants it.

here=$(cd "$(dirname "$0")" && pwd)
export PYTHONUTF8=1 PYTHONHASHSEED=0
@@helpers

for flag; do  # each has its spaces escaped
    shift
    set -- "$@" "$(printf %b "$flag")"
done

cd "$here" || exit
validator "$@" >/dev/null
[ $? -eq @@valid_status ] && exit 42
exit 43
