// Command bench measures code-mcp on a real repository. Run it from the
// checkout, as in:
//
//	go run ./cmd/bench speed REPO
//
// Most commands put the product's replies beside those of a judge that shares
// no code with it: a compiler, a language server, tree-sitter or git. Judges in
// other languages are in scripts/, and are run from the user's cache folder.
// docs/figures.md has each published figure with its command.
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
	root.AddCommand(
		corpusCommand(), serversCommand(), speedCommand(), memoryCommand(), grepCommand(), symbolsCommand(), formatsCommand(), accuracyCommand(), findCommand(),
		savingsCommand(), templatesCommand(), routesCommand(), occurrencesCommand(), trialCommand(), renameCommand(), moveCommand(), signatureCommand(),
		mutantsCommand(), compareCommand(), dependenciesCommand(),
	)
	if root.Execute() != nil {
		os.Exit(1)
	}
}
