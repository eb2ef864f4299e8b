package record

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
)

// A Hash is a 128-bit XXH3 digest. The zero value means none.
type Hash [16]byte

// HashOf hashes data.
func HashOf(data []byte) Hash { return xxh3.Hash128(data).Bytes() }

func (h Hash) String() string {
	if h == (Hash{}) {
		return ""
	}
	return hex.EncodeToString(h[:])
}

// MarshalText writes h in hexadecimal.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads 32 hexadecimal digits. Any other text is hashed, which
// keeps equal digests equal whatever their form.
func (h *Hash) UnmarshalText(text []byte) error {
	if decoded, err := hex.AppendDecode(h[:0], text); err != nil || len(decoded) != len(h) && len(text) > 0 {
		*h = HashOf(text)
	}
	return nil
}

// A Shard is share Index, from 0, of Count. The zero value is the whole.
type Shard struct{ Index, Count int }

// Has reports whether a job belongs to this share. The hash is part of the
// format: machines that run different releases must agree on it.
func (s Shard) Has(job string) bool {
	return s.Count <= 1 || xxh3.HashString(job)%uint64(s.Count) == uint64(s.Index)
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, max(s.Count, 1)) }

// MarshalText writes I/N.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	var indexErr, countErr error
	s.Index, indexErr = strconv.Atoi(index)
	s.Count, countErr = strconv.Atoi(count)
	if indexErr != nil || countErr != nil || s.Index < 0 || s.Index >= s.Count {
		return errors.New("a shard is I/N, with I from 0 to N-1")
	}
	return nil
}
