package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const bashCompleter = `
	eval "$(code-mcp completion bash)"
	COMP_LINE=$LINE COMP_POINT=${#LINE} COMP_WORDS=($LINE)
	COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
	__start_code-mcp
	echo "${COMPREPLY[@]}"`

// completers are scripts that print what each shell offers for the line in $LINE.
// Status 77 means that a part of the shell is not installed.
var completers = map[string]string{
	"bash":                      bashCompleter,
	"bash with bash-completion": ". /usr/share/bash-completion/bash_completion || exit 77" + bashCompleter,
	// zsh completes only in its line editor, which needs a terminal.
	"zsh": `
		zmodload zsh/zpty || exit 77
		zpty shell zsh -fi
		zpty -w shell 'bindkey -e; autoload compinit; compinit -uD; source <(code-mcp completion zsh)'
		zpty -w shell "$LINE"$'\t\C-a'"echo "$'\C-e'"; exit"
		zpty -r shell`,
	"fish": `code-mcp completion fish | source; complete --do-complete $LINE`,
}

func TestCompletionInRealShells(t *testing.T) {
	for name, script := range completers {
		t.Run(name, func(t *testing.T) {
			shell := strings.Fields(name)[0]
			if _, err := exec.LookPath(shell); err != nil || runtime.GOOS == "windows" {
				t.Skip("no", shell)
			}
			for line, want := range map[string]string{
				"code-mcp outl":             "outline",
				"code-mcp edit x --dry":     "--dry-run",
				"code-mcp edit x --op rena": "rename",
			} {
				home := t.TempDir()
				cmd := exec.Command(shell, "-c", script)
				cmd.Dir = home
				cmd.Env = []string{
					"LINE=" + line, "HOME=" + home, "TERM=xterm",
					"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"),
				}
				got := finish(t, cmd)
				if got.status == 77 {
					t.Skip(shell, "lacks its completion support")
				}
				mustContain(t, got.stdout, want)
			}
		})
	}
}
