// Command bench measures code-mcp on a real repository. Run it from the
// checkout, as in:
//
//	go run ./cmd/bench speed REPO
package main

import (
	"os"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{
		Use:               "bench",
		Short:             "Measure code-mcp on a real repository",
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(speedCommand(), savingsCommand(), accuracyCommand(), renameCommand(), mutantsCommand(), compareCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}
