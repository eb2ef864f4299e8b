# This one takes an equal depth for a greater one.
{ depth[NR] = $1 }
END {
  for (i = 2; i <= NR; i++) near += depth[i] >= depth[i - 1]
  for (i = 4; i <= NR; i++) far += depth[i] >= depth[i - 3]
  print near, far
}
