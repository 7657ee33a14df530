package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

//go:embed scripts
var scripts embed.FS

// A toolbox is the folder where the scripts run, beside what they install.
type toolbox struct {
	folder string
	source []byte // of every script, so that a change to one outdates its answers
}

func openToolbox() (toolbox, error) {
	folder, err := cacheFolder("scripts")
	if err != nil {
		return toolbox{}, err
	}
	t := toolbox{folder: folder}
	err = fs.WalkDir(scripts, "scripts", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		to := t.path(strings.TrimPrefix(name, "scripts"))
		if entry.IsDir() {
			return os.MkdirAll(to, 0o700)
		}
		data, err := scripts.ReadFile(name)
		t.source = append(t.source, data...)
		if err != nil || holds(to, data) {
			return err
		}
		return os.WriteFile(to, data, 0o700)
	})
	return t, err
}

func (t toolbox) path(name string) string { return filepath.Join(t.folder, name) }

func holds(file string, data []byte) bool {
	present, err := os.ReadFile(file)
	return err == nil && bytes.Equal(present, data)
}

// node prepares a Node script, and installs the packages if they have changed.
func (t toolbox) node(script string, args ...string) (*exec.Cmd, error) {
	cmd := exec.Command("node", append([]string{"--max-old-space-size=6000", t.path(script)}, args...)...)
	wanted, err := scripts.ReadFile("scripts/package.json")
	if err != nil || holds(t.path("installed.json"), wanted) {
		return cmd, err
	}
	install := exec.Command("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--legacy-peer-deps")
	install.Dir = t.folder
	if out, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm install: %w\n%s", err, out)
	}
	return cmd, os.WriteFile(t.path("installed.json"), wanted, 0o600)
}

// output gives a script its input, and lets it complain to the user.
func output(cmd *exec.Cmd, input string) ([]byte, error) {
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s: %w", cmd.Args[0], err)
	}
	return out, nil
}

// runShellScript is the whole of a command that a script does.
func runShellScript(name string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		t, err := openToolbox()
		if err != nil {
			return err
		}
		script := exec.Command("bash", append([]string{t.path(name)}, args...)...)
		script.Stdout, script.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
		return script.Run()
	}
}

func corpusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "corpus DIR [NAME...]",
		Short: "Lay out real code under DIR, one git repository for each language",
		Long: `Lay out real code under DIR, one git repository for each language.

The names are go, python, typescript, javascript, java, rust, ruby, php, csharp,
kotlin, swift, c, cpp and dart. The code comes from the installed Go and Python,
and through npm, apt-get (after apt-get update) and micromamba. It is never run.`,
		Args: cobra.MinimumNArgs(1),
		RunE: runShellScript("corpus.sh"),
	}
}

func serversCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "servers [LANGUAGE...]",
		Short: "Unpack the language servers of accuracy --server into the user's cache",
		Long: `Unpack the language servers of accuracy --server into the user's cache.

The languages are python, typescript, go, dart, c, cpp, rust, csharp, kotlin and
php. The servers come through npm, apt-get (after apt-get update) and micromamba.`,
		RunE: runShellScript("servers.sh"),
	}
}
