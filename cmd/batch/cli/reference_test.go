package cli

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/puzzlebatch/batch/pipeline"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/flags.md")

// TestDocsListEveryFlag generates docs/flags.md from its first section on.
func TestDocsListEveryFlag(t *testing.T) {
	const path = "../../../docs/flags.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(page), "\n## ")
	current := introduction + flagTables(t)
	if *update {
		if err := os.WriteFile(path, []byte(current), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if current != string(page) {
		t.Error("docs/flags.md is out of date; run go test ./cmd/batch/cli -update")
	}
}

// flagTables has a table for each group. A flag that means the same to several commands has one row.
func flagTables(t *testing.T) string {
	t.Helper()
	root := newRoot("batch", pipeline.DefaultKinds())
	groups := make([][]flagRow, len(flagGroups))
	commands := map[flagRow][]string{}
	run, _, _ := root.Find([]string{"run"})
	root.RemoveCommand(run)
	for _, cmd := range append([]*cobra.Command{run}, root.Commands()...) { // run's groups are the general ones
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			row, group := rowOf(f), groupOf(cmd, f)
			if flagGroups[group].flags == "" && f.Name != "help" {
				t.Errorf("%s --%s is in no group of the help", cmd.Name(), f.Name)
			}
			if commands[row] == nil {
				groups[group] = append(groups[group], row)
			}
			commands[row] = append(commands[row], cmd.Name())
		})
	}
	var page strings.Builder
	for i, rows := range groups {
		if rows != nil {
			fmt.Fprintf(&page, "\n## %s\n\n| Flag | Commands | Meaning | Default |\n|---|---|---|---|\n", flagGroups[i].title)
		}
		for _, row := range rows {
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", row.spelling, strings.Join(commands[row], ", "), row.meaning, row.initial)
		}
	}
	return page.String()
}

type flagRow struct{ spelling, meaning, initial string }

func rowOf(f *pflag.Flag) flagRow {
	placeholder, usage := pflag.UnquoteUsage(f)
	spelling := strings.TrimSpace("--" + f.Name + " " + placeholder)
	if f.Shorthand != "" {
		spelling = "-" + f.Shorthand + ", " + spelling
	}
	meaning, initial, _ := strings.Cut(usage, " (default ")
	initial = cmp.Or(strings.TrimSuffix(initial, ")"), strings.Trim(f.DefValue, "[]"), "none")
	if f.Value.Type() == "bool" {
		initial = "off"
	}
	return flagRow{spelling, strings.ToUpper(meaning[:1]) + meaning[1:], initial}
}
