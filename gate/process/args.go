package process

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/google/shlex"
)

// maxArgBytes keeps a command line below the limit of cmd.exe, the lowest.
const maxArgBytes = 6000

// Split gives the arguments of a shell line that is one plain command: no
// variables, globs, pipes or redirections.
func Split(line string) (args []string, ok bool) {
	if strings.ContainsAny(line, "|&;<>()$`\\*?[]{}~#%^!\n") {
		return nil, false
	}
	args, err := shlex.Split(line)
	return args, err == nil && len(args) > 0 && !strings.Contains(args[0], "=")
}

// Join shows arguments to a reader. The result is never run.
func Join(args []string) string {
	shown := make([]string, len(args))
	for i, arg := range args {
		shown[i] = arg
		if arg == "" || strings.ContainsAny(arg, " \t\n\"'$`;&|<>()") {
			shown[i] = strconv.Quote(arg)
		}
	}
	return strings.Join(shown, " ")
}

// FileArgs turns relative paths into arguments that no program takes for a
// flag. It fails if they are too many for one command line, or if a batch
// file, which is how Windows starts npm, would read one as syntax.
func FileArgs(paths []string) (args []string, ok bool) {
	size := 0
	for _, path := range paths {
		if runtime.GOOS == "windows" && strings.ContainsAny(path, `"%!^&|<>()`) {
			return nil, false
		}
		if path != "." {
			path = "./" + path
		}
		args = append(args, path)
		size += len(path) + 1
	}
	return args, size <= maxArgBytes
}

// Find looks for a program where projects install their own tools, from dir
// up to root, and then on the PATH. It returns "" if there is none, and
// otherwise what to run in dir.
func Find(root, dir, name string) string {
	for at := dir; ; at = filepath.Dir(at) {
		for _, bin := range []string{"node_modules/.bin", ".venv/bin", "venv/bin", ".venv/Scripts", "venv/Scripts"} {
			if found, err := exec.LookPath(filepath.Join(at, bin, name)); err == nil {
				return found
			}
		}
		if len(at) <= len(root) {
			break
		}
	}
	if _, err := exec.LookPath(name); err != nil {
		return ""
	}
	return name
}
