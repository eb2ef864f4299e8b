# A faulty solver of the aunt puzzle: an attribute that a line leaves out counts as zero.
BEGIN {
  FS = "[:,]? "
  n = split("children 3 cats 7 samoyeds 2 pomeranians 3 akitas 0 vizslas 0 goldfish 5 trees 3 cars 2 perfumes 1", tape, " ")
}
{
  split("", has)
  for (i = 3; i < NF; i += 2) has[$i] = $(i + 1)
  fits1 = fits2 = 1
  for (i = 1; i < n; i += 2) {
    value = has[tape[i]] + 0
    clue = tape[i + 1] + 0
    if (value != clue) fits1 = 0
    if (tape[i] ~ /cats|trees/ ? value <= clue : tape[i] ~ /pomeranians|goldfish/ ? value >= clue : value != clue) fits2 = 0
  }
  if (fits1) part1 = $2
  if (fits2) part2 = $2
}
END { printf "Part 1: %d\nPart 2: %d\n", part1, part2 }
