package inputs

import (
	"bytes"

	"github.com/puzzlebatch/batch/inputs/text"
)

// NotInput is the error for a file that is no input at all, for a reason that can be named.
type NotInput string

func (e NotInput) Error() string { return string(e) }

// ErrUndecoded is for text that cannot be read, and so may well be an input.
const ErrUndecoded NotInput = "UTF-32, or UTF-16 without a byte order mark: save it as UTF-8"

const (
	withAge  = "encrypted with age: decrypt it first"
	withGPG  = "encrypted with GPG: decrypt it first"
	htmlPage = "a saved HTML page: save the input as plain text"
	notYet   = "the site's reply that the puzzle is not unlocked yet: download the input again"
	logIn    = "the site's reply asking to log in: download the input again with a valid session cookie"
	anError  = "the site's error reply: download the input again"
	archive  = " archive: unpack it first (only gzip is read directly)"
)

// signatures are matched at the start of a file, in any letter case.
var signatures = []struct {
	prefix string
	cause  NotInput
}{
	{"\x00GITCRYPT\x00", "encrypted with git-crypt: run git-crypt unlock"},
	{"age-encryption.org/", withAge},
	{"-----BEGIN AGE ENCRYPTED FILE", withAge},
	{"-----BEGIN PGP MESSAGE", withGPG},
	{"Salted__", "encrypted with OpenSSL: decrypt it first"},
	{"version https://git-lfs.", "a Git LFS pointer: run git lfs pull"},
	{"Puzzle inputs differ by user", logIn},
	{"Please log in", logIn},
	{"Please don't repeatedly request", notYet},
	{"404 Not Found", anError},
	{"400 Bad Request", anError},
	{"500 Internal Server Error", anError},
	{"<!DOCTYPE html", htmlPage},
	{"<html", htmlPage},
	{"<head", htmlPage},
	{"<body", htmlPage},
	{"<pre", htmlPage},
	{"<!-- saved from", htmlPage},
	{`{\rtf`, "a rich text document: save the input as plain text"},
	{"PK\x03\x04", "a ZIP" + archive},
	{"BZh9", "a bzip2" + archive},
}

// Diagnose returns a [NotInput] if decoded text is plainly something that takes an input's place.
func Diagnose(decoded []byte) error {
	if looksEncryptedWithGPG(decoded) {
		return NotInput(withGPG)
	}
	if isUndecoded(decoded) {
		return ErrUndecoded
	}
	start := text.TrimLeft(decoded)
	if len(start) == 0 {
		return NotInput("the file is empty")
	}
	for _, s := range signatures {
		const lowerCase = 0x20
		if start[0]|lowerCase != s.prefix[0]|lowerCase {
			continue
		}
		if _, found := text.CutPrefixFold(start, s.prefix); found {
			return s.cause
		}
	}
	return nil
}

// looksEncryptedWithGPG recognises the session key packet that opens an OpenPGP
// message, by its tag and, after a length of one or two bytes, its version.
func looksEncryptedWithGPG(data []byte) bool {
	const tags, versions = "\x84\x85\x8C\xC1\xC3", "\x03\x04\x05\x06"
	return len(data) > 4 && bytes.IndexByte([]byte(tags), data[0]) >= 0 && bytes.ContainsAny(data[2:4], versions)
}

// isUndecoded reports whether a text starts with characters that each have a zero byte beside them.
func isUndecoded(data []byte) bool {
	head := data[:min(len(data), 24)]
	return bytes.IndexByte(head, 0) >= 0 && wideText().Match(head)
}

var wideText = text.Pattern(`^(?:\x00\x00..)?(?:\x00{0,3}[\t\n -~]\x00){3}`)
