package keys

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/puzzlebatch/batch/inputs/text"
	"github.com/puzzlebatch/batch/pipeline/kind"
)

// A Family is models that know of each other's keys, and so can say whose a stray one is.
type Family []Member

// A Member is the name of a model and those of its keys.
type Member struct {
	Model string
	Keys  []string
}

// MemberOf lists a model's keys.
func MemberOf[S any](model string, keys []Key[S]) Member {
	m := Member{Model: model}
	for _, k := range keys {
		m.Keys = append(m.Keys, k.Name)
	}
	return m
}

func (f Family) has(model string) bool {
	return slices.ContainsFunc(f, func(m Member) bool { return m.Model == model })
}

func (f Family) owners(key string) (models []string) {
	for _, m := range f {
		if slices.Contains(m.Keys, key) {
			models = append(models, m.Model)
		}
	}
	return models
}

// noModel is the error for a file whose top level names none of the models.
func (f Family) noModel() kind.Other {
	var names []string
	for _, m := range f {
		names = append(names, strconv.Quote(m.Model))
	}
	choice := strings.Join(names, " or ")
	choice = strings.Replace(choice, " or ", ", ", max(0, len(names)-2)) // all but the last
	return kind.Other("a scenario has model = " + choice + " above its first table")
}

var (
	modelLine = text.Pattern(`(?im)^[ \t]*["']?model["']?[ \t]*=[ \t]*["'“‘]?(\w+)["'”’]?[ \t]*(#.*)?$`)
	firstWord = text.Pattern(`^\w{1,20}`)
	tomlLine  = text.Pattern(`^([#\[\]{}\d]|["']?[\w.-]+["']?\s*=)`)
)

// ModelOf returns the model that the head of a file names, if it names any.
func ModelOf(head []byte) string {
	if !bytes.Contains(head, []byte("odel")) && !bytes.Contains(head, []byte("ODEL")) {
		return ""
	}
	for line := range text.Lines(head) {
		if _, ok := text.CutPrefixFold(bytes.TrimLeft(line.Text, `"'`), "model"); !ok {
			continue
		}
		if found := modelLine().FindSubmatch(text.Spaced(line.Text)); found != nil {
			return strings.ToLower(string(found[1]))
		}
	}
	return ""
}

// Resembles reports whether a text that was refused is a faulty scenario, and not a program or a page that quotes one.
func (f Family) Resembles(data []byte) bool {
	// Without a budget, only a short text can be parsed once more.
	const short = 64 << 10
	if len(data) <= short {
		if _, err := f.Read(data, nil); err == nil {
			return true
		}
	}
	var own, others int
	for line := range text.Lines(data[:min(len(data), maxSize)]) {
		switch {
		case line.Blank():
		case text.IsFence(line.Text) || text.LooksLikeCode(line.Text) && !tomlLine().Match(line.Text) || line.Text[len(line.Text)-1] == ')':
			return false
		case tomlLine().Match(text.Spaced(line.Text)):
			own++
		default:
			others++
		}
	}
	return own >= others
}

// startsLikeKey keeps a setting that lacks its '=' from being passed over as a note.
func (f Family) startsLikeKey(line text.Line) bool {
	word := strings.ToLower(string(firstWord().Find(line.Text)))
	if word != "" && word[0] <= '9' {
		return true
	}
	if len(word) < 4 {
		return false
	}
	near := func(key string) bool {
		name, _, _ := strings.Cut(key, ".")
		return levenshtein.ComputeDistance(word, name) <= len(name)/4
	}
	return slices.ContainsFunc(f, func(m Member) bool { return slices.ContainsFunc(m.Keys, near) })
}

// isTable reports whether name is a table of keys, as "birth" is for "birth.2".
func (f Family) isTable(name string) bool {
	inside := func(key string) bool { return strings.HasPrefix(key, name+".") }
	return slices.ContainsFunc(f, func(m Member) bool { return slices.ContainsFunc(m.Keys, inside) })
}
