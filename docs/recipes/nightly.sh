#!/bin/sh
# For cron: nightly.sh INPUTS LOGS. Silent unless something needs attention.
# Started again on the same day, it finishes that day's log.
set -u
batch=${BATCH:-/usr/bin/puzzlebatch}
inputs=$1 logs=$2
tonight=$logs/$(date +%F).jsonl

"$batch" --output "$tonight" --resume --timeout 30m "$inputs"
status=$?
[ "$status" -le 1 ] || exit "$status"

previous=
for log in "$logs"/????-??-??.jsonl; do
  [ "$log" = "$tonight" ] || previous=$log
done
if [ -n "$previous" ]; then
  changes=$("$batch" compare "$tonight" --baseline "$previous" --section changes) || {
    status=1
    printf '%s\n' "$changes"
  }
fi
exit "$status"
