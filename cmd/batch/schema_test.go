package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// validateLog holds every line to the published schema, made strict: that
// allows fields to come, but a field written today must be in it.
func validateLog(t *testing.T, log string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(readFile(t, inRepository(t, "docs/records.schema.json"))))
	if err != nil {
		return err
	}
	root := document.(map[string]any)
	root["unevaluatedProperties"] = false
	for _, name := range []string{"part", "checkedPart"} {
		root["$defs"].(map[string]any)[name].(map[string]any)["additionalProperties"] = false
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("records.json", document); err != nil {
		return err
	}
	schema, err := compiler.Compile("records.json")
	if err != nil || log == "" {
		return errors.Join(err, errors.New("nothing to validate"))
	}
	for line := range strings.Lines(log) {
		record, err := jsonschema.UnmarshalJSON(strings.NewReader(line))
		if err == nil {
			err = schema.Validate(record)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", line, err)
		}
	}
	return nil
}

func TestSchemaRefusesWrongRecords(t *testing.T) {
	const head = `{"level":"info","v":1,"event":"result","path":"a","job":"a","owner":"a",`
	if err := validateLog(t, head+`"status":"error","error":"x"}`); err != nil {
		t.Error(err)
	}
	for _, rest := range []string{`"status":"ok"}`, `"status":"error","error":"x","new":1}`, `"status":"error","error":"x","line":0}`} {
		if validateLog(t, head+rest) == nil {
			t.Errorf("%s passed", rest)
		}
	}
}
