package pipeline_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/internal/builtin"
	"github.com/puzzlebatch/batch/pipeline/internal/fixture"
)

func TestEveryScenarioKeyIsInTheReference(t *testing.T) {
	var names []string
	for _, model := range builtin.Family {
		for _, key := range model.Keys {
			table, _, _ := strings.Cut(key, ".") // birth.2 is described as birth
			names = append(names, table)
		}
	}
	fixture.Documented(t, "../docs", names)
}

// The command's tests refuse any field that the schema lacks, so the schema lists the fields.
func TestEveryRecordFieldIsInTheReference(t *testing.T) {
	data, err := os.ReadFile("../docs/records.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var root schema
	if err := json.Unmarshal(data, &root); err != nil {
		t.Fatal(err)
	}
	fixture.Documented(t, "../docs", root.fields())
}

type schema struct {
	Properties map[string]schema `json:"properties"`
	Defs       map[string]schema `json:"$defs"`
	Items      *schema           `json:"items"`
}

func (s schema) fields() (names []string) {
	for name, inner := range s.Properties {
		names = append(append(names, name), inner.fields()...)
	}
	for _, inner := range s.Defs {
		names = append(names, inner.fields()...)
	}
	if s.Items != nil {
		names = append(names, s.Items.fields()...)
	}
	return names
}
