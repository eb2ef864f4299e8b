package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A flagGroup is the flags of one task, which the help lists together.
type flagGroup struct {
	title   string
	flags   string // their names, separated by spaces
	options bool   // it also has the options of the kinds
	command string // if set, the only command that has the group
}

// flagGroups are in the help's order. A flag is in the first that names it, and one that none names is listed above them all.
var flagGroups = []flagGroup{
	{title: "Running the solvers", command: "check", flags: "build rebuild dir input-name raw no-final-newline repeat warmup timeout solver-memory workers watch"},
	{title: "Judging the answers", command: "check", flags: "expect answers accept examples baseline answer time part shrink"},
	{title: "Choosing inputs", flags: "inputs year only include exclude files-from owner kind soup"},
	{title: "Output", flags: "format output force ordered no-time verbose progress-every strict tidy section html title hide-answers pictures save"},
	{title: "Long runs", flags: "resume shard"},
	{title: "Our own reading and solving of the inputs, not the solvers", command: "check", flags: "bands max-memory max-file-size max-cells max-sweep", options: true},
	{title: "Solving", flags: "expect", options: true},
	{title: "Processors and limits", flags: "workers bands timeout max-memory max-file-size max-cells max-sweep"},
}

func (g flagGroup) has(cmd *cobra.Command, f *pflag.Flag) bool {
	if g.command != "" && g.command != cmd.Name() {
		return false
	}
	return slices.Contains(strings.Fields(g.flags), f.Name) || g.options && f.Annotations[optionMark] != nil
}

// showHelp is cobra's help with the flags in groups. A template would add megabytes; see [addVersionFlag].
func showHelp(cmd *cobra.Command, _ []string) {
	plain := "Flags:\n" + strings.TrimRight(cmd.LocalFlags().FlagUsages(), "\n")
	usage := strings.Replace(cmd.UsageString(), plain, groupedFlags(cmd), 1)
	fmt.Fprintf(cmd.OutOrStdout(), "%s\n\n%s", strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short)), usage)
}

func groupedFlags(cmd *cobra.Command) string {
	groups := append([]flagGroup{{title: "Flags"}}, flagGroups...)
	sets := make([]pflag.FlagSet, len(groups))
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		i := slices.IndexFunc(groups, func(g flagGroup) bool { return g.has(cmd, f) })
		sets[max(i, 0)].AddFlag(f)
	})
	var sections []string
	for i, g := range groups {
		if sets[i].HasAvailableFlags() {
			sections = append(sections, g.title+":\n"+strings.TrimRight(sets[i].FlagUsages(), "\n"))
		}
	}
	return strings.Join(sections, "\n\n")
}
