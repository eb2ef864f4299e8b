# Count the depths that are greater than the one before, and than the third before.
{ depth[NR] = $1 }
NR > 1 && $1 > depth[NR - 1] { near++ }
NR > 3 && $1 > depth[NR - 3] { far++ }
END { print "Part 1:", near; print "Part 2:", far }
