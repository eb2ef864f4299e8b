#!/bin/sh
# For cron: nightly.sh INPUTS LOGS. It is silent unless something is new, gone, changed or failing.
# It exits with 1 if an input fails, is gone, or has changed its answer.
# Started again on the same day, it finishes that day's log.
set -u
batch=${BATCH:-/usr/bin/puzzlebatch}
if [ $# -ne 2 ]; then
  echo "usage: $0 INPUTS LOGS" >&2
  exit 2
fi
inputs=$1 logs=$2
if [ ! -e "$inputs" ]; then
  echo "$0: there are no inputs at $inputs" >&2
  exit 2
fi
mkdir -p -- "$logs" || exit 2
tonight=$logs/$(date +%F).jsonl

said=$("$batch" --output "$tonight" --resume --timeout 30m -- "$inputs" 2>&1)
status=$?
if [ "$status" -gt 1 ]; then
  printf '%s\n' "$said"
  exit "$status"
fi

set -- "$tonight"
for log in "$logs"/????-??-??.jsonl; do
  [ "$log" = "$tonight" ] || set -- "$tonight" --baseline "$log" --fail-on gone
done
"$batch" compare --format brief "$@" || status=1
[ "$status" -eq 0 ] || echo "The causes are in $tonight."
exit "$status"
