package keys

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// These are far above any scenario. The TOML decoder's time and memory grow with their squares.
const (
	maxNames     = 10_000 // different ones: the keys of a list's items count once
	maxDepth     = 8
	maxKeyLength = 200
)

// A name is a dotted key, as far as it has been read.
type name struct {
	dotted string // with a dot at its end
	depth  int
}

// caseOffsets say where one case starts, and where its keys stand.
type caseOffsets struct {
	start int
	keys  map[string]int
}

// survey notes where each name first stands, which the decoder does not, and
// refuses a file that the decoder would choke on. It leaves faults of syntax to the decoder.
func (d *Document) survey() error {
	var parser unstable.Parser
	var table name
	parser.Reset(d.data)
	for parser.NextExpression() {
		var err error
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			err = d.surveyPair(table, expression)
		} else {
			table, err = d.surveyKey(name{}, expression)
			if first := expression.Key(); expression.Kind == unstable.ArrayTable && first.Next() {
				d.surveyItem(table, first.Node())
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// surveyItem notes the start of a table in a list, if that is a case.
func (d *Document) surveyItem(list name, start *unstable.Node) {
	if strings.EqualFold(list.dotted, casesPrefix) {
		d.caseOffsets = append(d.caseOffsets, caseOffsets{start: int(start.Raw.Offset), keys: map[string]int{}})
	}
}

func (d *Document) surveyPair(table name, pair *unstable.Node) error {
	key, err := d.surveyKey(table, pair)
	if err != nil {
		return err
	}
	return d.surveyValue(key, pair.Value())
}

func (d *Document) surveyKey(n name, node *unstable.Node) (name, error) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		offset := int(part.Raw.Offset)
		switch {
		case n.depth == maxDepth:
			return n, d.faultAt(offset, fmt.Errorf("keys are nested past the limit of %d", maxDepth))
		case len(part.Data) > maxKeyLength:
			return n, d.faultAt(offset, fmt.Errorf("the key is past the limit of %d bytes", maxKeyLength))
		case len(d.offsets) > maxNames:
			return n, d.faultAt(offset, fmt.Errorf("the scenario is past the limit of %d different keys", maxNames))
		}
		// Letter case counts towards the limit, since it makes a difference to the decoder.
		spelt := n.dotted + string(part.Data)
		for _, dotted := range [...]string{spelt, strings.ToLower(spelt)} {
			if _, seen := d.offsets[dotted]; !seen {
				d.offsets[dotted] = offset
			}
		}
		if key, inCase := strings.CutPrefix(strings.ToLower(spelt), casesPrefix); inCase && d.caseOffsets != nil {
			d.caseOffsets[len(d.caseOffsets)-1].keys[key] = offset
		}
		n = name{dotted: spelt + ".", depth: n.depth + 1}
	}
	return n, nil
}

func (d *Document) surveyValue(key name, value *unstable.Node) error {
	if value.Kind != unstable.Array && value.Kind != unstable.InlineTable {
		return nil
	}
	if value.Kind == unstable.InlineTable {
		d.surveyItem(key, value)
	}
	for items := value.Children(); items.Next(); {
		survey := d.surveyValue
		if items.Node().Kind == unstable.KeyValue {
			survey = d.surveyPair
		}
		if err := survey(key, items.Node()); err != nil {
			return err
		}
	}
	return nil
}
