package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// helpWidth is that of the commands' descriptions.
const helpWidth = 100

// A flagGroup is the flags of one task, which the help lists together.
type flagGroup struct {
	title   string
	flags   string // their names, separated by spaces; if empty, all flags
	options bool   // it also has the options of the kinds
	command string // if set, the only command that has the group
}

// flagGroups are in the help's order. A flag is in the first that names it, and one that none names is listed last.
var flagGroups = []flagGroup{
	{title: "Choosing solvers", command: "check", flags: "solver solvers pick watch"},
	{title: "Running the solvers", command: "check", flags: "build rebuild unconfined dir input-name raw no-final-newline timeout fail-fast solver-memory workers"},
	{title: "The night", command: "nightly", flags: "check year date rebuild fail-fast timeout"},
	{title: "Judging the answers", command: "check", flags: "part answer expect answers accept examples baseline shrink"},
	{title: "Timing the solvers", command: "check", flags: "repeat warmup time"},
	{title: "Comparing with an earlier run", command: "compare", flags: "baseline fail-on"},
	{title: "Making inputs", command: "gen", flags: "count seed out width height aunts length any", options: true},
	{title: "Drawing", command: "render", flags: "output generations part soup digest view zoom"},
	{title: "Animating a GIF", command: "render", flags: "from every loop"},
	{title: "Serving the page", command: "play", flags: "port no-browser"},
	{title: "Choosing inputs", flags: "inputs day year only include exclude files-from owner kind no-examples"},
	{title: "Output", flags: "format output force ordered no-time verbose strict tidy section html title hide-answers pictures save"},
	{title: "Long runs", flags: "resume shard progress-every"},
	{title: "Reading and solving the inputs (these do not apply to the solvers)", command: "check", flags: "bands max-memory max-file-size max-cells max-sweep", options: true},
	{title: "Solving", flags: "expect", options: true},
	{title: "Processors and limits", flags: "workers bands timeout max-memory max-file-size max-cells max-sweep"},
	{title: "Other flags"},
}

func (g flagGroup) has(cmd *cobra.Command, f *pflag.Flag) bool {
	if g.command != "" && g.command != cmd.Name() {
		return false
	}
	return g.flags == "" || slices.Contains(strings.Fields(g.flags), f.Name) || g.options && f.Annotations[optionMark] != nil
}

// groupOf is the flag's index in flagGroups.
func groupOf(cmd *cobra.Command, f *pflag.Flag) int {
	return slices.IndexFunc(flagGroups, func(g flagGroup) bool { return g.has(cmd, f) })
}

// showHelp is cobra's help with the examples first and the flags in groups. A template would add megabytes; see [addVersionFlag].
func showHelp(cmd *cobra.Command, _ []string) {
	plain := "Flags:\n" + strings.TrimRight(cmd.LocalFlags().FlagUsages(), "\n")
	usage := strings.Replace(cmd.UsageString(), plain, groupedFlags(cmd), 1)
	if cmd.HasExample() {
		examples := "Examples:\n" + cmd.Example + "\n\n"
		usage = strings.Replace(usage, examples, "", 1)
		fmt.Fprintf(cmd.OutOrStdout(), "%s.\n\n%s", cmd.Short, examples)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s\n\n%s", strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short)), usage)
}

func groupedFlags(cmd *cobra.Command) string {
	sets := make([]pflag.FlagSet, len(flagGroups))
	cmd.Flags().VisitAll(func(f *pflag.Flag) { sets[groupOf(cmd, f)].AddFlag(f) })
	var sections []string
	for i, g := range flagGroups {
		if sets[i].HasAvailableFlags() {
			sections = append(sections, g.title+":\n"+strings.TrimRight(sets[i].FlagUsagesWrapped(helpWidth), "\n"))
		}
	}
	return strings.Join(sections, "\n\n")
}
