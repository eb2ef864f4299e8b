// Command batch solves directories of puzzle inputs. Run "batch --help", or see the README.
package main

import "github.com/puzzlebatch/batch/cmd/batch/cli"

func main() { cli.Main() }
