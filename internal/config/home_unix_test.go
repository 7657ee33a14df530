//go:build !windows

package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAHomeThatCannotBeWrittenGivesWayToATemporaryOne(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	underAFile := filepath.Join(os.DevNull, "home")
	var spare string
	for _, env := range []struct{ home, own string }{{"", ""}, {underAFile, ""}, {t.TempDir(), underAFile}} {
		t.Setenv("HOME", env.home)
		t.Setenv("CODE_MCP_HOME", env.own)
		var err error
		if spare, err = Home(); err != nil || filepath.Dir(spare) != temporary {
			t.Fatalf("with %+v: %q, %v", env, spare, err)
		}
	}

	if err := os.Chmod(spare, 0o777); err != nil {
		t.Fatal(err)
	}
	if _, err := Home(); err == nil || !strings.Contains(err.Error(), "alone") {
		t.Errorf("a folder that others can write: %v", err)
	}
}
