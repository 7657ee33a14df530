package cli

import (
	"io"

	"github.com/spf13/cobra"

	"code-mcp/internal/fault"
)

// bashFallback follows cobra's script, which needs the bash-completion
// package. Many systems, macOS among them, come without it.
const bashFallback = `
if ! declare -F _get_comp_words_by_ref >/dev/null; then
    __code-mcp_init_completion() {
        COMPREPLY=() words=("${COMP_WORDS[@]}") cword=$COMP_CWORD
        cur=${words[cword]} prev=${words[cword-1]}
    }
    _filedir() { local IFS=$'\n'; COMPREPLY=($(compgen "${1:--f}" -- "$cur")); }
fi
`

func completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for bash, zsh, fish or powershell",
		Example: `  eval "$(code-mcp completion bash)"     # in ~/.bashrc
  source <(code-mcp completion zsh)      # in ~/.zshrc, after compinit
  code-mcp completion fish | source      # in ~/.config/fish/config.fish`,
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				args = []string{""}
			}
			return writeCompletion(cmd.Root(), args[0], cmd.OutOrStdout())
		},
	}
}

func writeCompletion(root *cobra.Command, shell string, out io.Writer) error {
	switch shell {
	case "bash":
		if err := root.GenBashCompletionV2(out, true); err != nil {
			return err
		}
		_, err := io.WriteString(out, bashFallback)
		return err
	case "zsh":
		return root.GenZshCompletion(out)
	case "fish":
		return root.GenFishCompletion(out, true)
	case "powershell":
		return root.GenPowerShellCompletionWithDesc(out)
	default:
		return fault.New(fault.BadArgument, "completion takes one of bash, zsh, fish, powershell")
	}
}
