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

summary_has() { tail -n 1 -- "$1" | grep -q -F "$2"; }

# Inputs that went between two runs of one day are still in its log.
summary_has "$tonight" '"left_over":' && status=1

# The baseline is the last night that came to its end and found something.
set -- "$tonight"
for log in "$logs"/????-??-??.jsonl; do
  if [ "$log" != "$tonight" ] && summary_has "$log" '"complete":true' && grep -q -F '"event":"result"' -- "$log"; then
    set -- "$tonight" --baseline "$log" --fail-on gone
  fi
done
"$batch" compare --format brief "$@" || status=1
[ "$status" -eq 0 ] || echo "The log is $tonight."
exit "$status"
