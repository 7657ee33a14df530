package main

import (
	"fmt"
	"strings"
	"testing"
)

// Every call pays for what a package builds when the program starts.
func TestOurPackagesBuildLittleAtStart(t *testing.T) {
	const most = 24 << 10
	cmd := command(t.TempDir(), "--version")
	cmd.Env = append(cmd.Environ(), "GODEBUG=inittrace=1")
	seen := 0
	for line := range strings.Lines(finish(t, cmd).stderr) {
		var name, start, clock string
		var bytes int
		if _, err := fmt.Sscanf(line, "init code-mcp/%s %s ms, %s ms clock, %d bytes", &name, &start, &clock, &bytes); err != nil {
			continue
		}
		if seen++; bytes > most {
			t.Errorf("%s allocates %d bytes at start; build its patterns and tables with sync.OnceValue", name, bytes)
		}
	}
	if seen == 0 {
		t.Error("no package was traced")
	}
}
