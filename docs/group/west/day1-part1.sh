#!/bin/sh
count=0
read -r before
while read -r depth; do
  if [ "$depth" -gt "$before" ]; then count=$((count + 1)); fi
  before=$depth
done
echo "$count"
