awk '{ sum += $1 } END { print "Part 1:", NR; print "Part 2:", sum }' "$1"
