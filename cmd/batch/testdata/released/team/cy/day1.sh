read -r n; echo $((n + 1)) $((n * 3))
