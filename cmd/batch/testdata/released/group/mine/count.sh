echo "took 5 ms, breaks=$(($(wc -l <input.txt)))"
