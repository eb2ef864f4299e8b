package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// hint says on standard error what did not go as the user may think. It does not change the exit code.
func hint(cmd *cobra.Command, hints ...string) {
	for _, h := range hints {
		complain(cmd, errors.New(h))
	}
}

// hintIdle is for a flag that the others have left without effect.
func hintIdle(cmd *cobra.Command, flag string, idle bool, why string) {
	if idle && cmd.Flags().Changed(flag) {
		hint(cmd, fmt.Sprintf("--%s has no effect %s", flag, why))
	}
}

// A singleValue is a flag that takes one value, and says so if it gets several.
type singleValue struct {
	pflag.Value
	cmd   *cobra.Command
	name  string
	given bool
}

func (v *singleValue) Set(text string) error {
	earlier := v.String()
	if err := v.Value.Set(text); err != nil {
		return err
	}
	if v.given && earlier != v.String() {
		hint(v.cmd, fmt.Sprintf("--%s takes one value, so %s has no effect", v.name, earlier))
	}
	v.given = true
	return nil
}

func watchRepeats(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Value.Type() != "bool" && !strings.HasSuffix(f.Value.Type(), "Array") && !strings.HasSuffix(f.Value.Type(), "Slice") {
			if f.DefValue == "0" || f.DefValue == "0s" {
				f.DefValue = "" // or the help would no longer see that it is the zero value
			}
			f.Value = &singleValue{Value: f.Value, cmd: cmd, name: f.Name}
		}
	})
}
