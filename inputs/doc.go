// Package inputs finds files, reads them, and undoes how they were saved:
// compression, character encoding and line ends. What is inside is left to the
// parsers, since case, blank lines and comments differ from format to format.
//
// It also knows what a path tells about a file: whose it is, and where people
// keep its expected answers.
package inputs
