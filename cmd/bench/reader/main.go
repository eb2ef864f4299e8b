// Command reader only reads a file. It is the least that a Go program can take to start and end.
package main

import "os"

func main() {
	if _, err := os.ReadFile(os.Args[1]); err != nil {
		os.Exit(1)
	}
}
