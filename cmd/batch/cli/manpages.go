//go:build manpages

package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

// The release build runs this once. The tag keeps the Markdown renderer out of the product.
func init() {
	extraCommands = append(extraCommands, &cobra.Command{
		Use:    "manpages DIR",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			root := cmd.Root()
			root.DisableAutoGenTag = true
			return doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "puzzlebatch", Manual: "User Commands"}, args[0])
		},
	})
}
