#!/bin/sh
# For cron: nightly.sh SOLVERS-FILE LOGS. It builds and runs every solver again, and writes LOGS/report.html.
# It is silent unless there is a failure that the last run did not have, and then exits with 1.
set -u
batch=${BATCH:-/usr/bin/puzzlebatch}
if [ $# -ne 2 ]; then
  echo "usage: $0 SOLVERS-FILE LOGS" >&2
  exit 2
fi
solvers=$1 logs=$2
mkdir -p -- "$logs" || exit 2
last=$logs/last.jsonl tonight=$logs/unfinished.jsonl
rm -f -- "$tonight"

# One solver at a time, so that the times are fair.
set -- --solvers "$solvers" --rebuild -j 1 --output "$tonight"
if [ -e "$last" ]; then
  set -- "$@" --baseline "$last"
fi
said=$("$batch" check "$@" 2>&1)
status=$?
if [ "$status" -gt 1 ]; then
  printf '%s\n' "$said"
  exit "$status"
fi

# Only a run that came to its end is the next one's baseline.
mv -- "$tonight" "$last" || exit 2
said=$("$batch" compare --format markdown --html "$logs/report.html" -- "$last" 2>&1) || status=$?
if [ "$status" -ne 0 ]; then
  printf '%s\n' "$said"
fi
exit "$status"
