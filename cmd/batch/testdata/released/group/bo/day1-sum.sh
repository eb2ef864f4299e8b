awk '{ sum += $1 } END { print NR; print sum }' "$1"
