package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"code-mcp/internal/testrepo"
)

func TestMutantsNamesTheSurvivors(t *testing.T) {
	t.Chdir(testrepo.New(t, `
-- go.mod --
module sign
go 1.24
-- sign.go --
package sign

const wide = true && true

func Of(n int) int {
	if n < 0 || n > 99 {
		return -1
	}
	switch {
	case n == 0:
		return 0
	case n == 1:
		return 1
	}
	return min(n, 1)
}
-- sign_test.go --
package sign

import "testing"

func TestOf(t *testing.T) {
	for name, n := range map[string]int{"a/low": -1, "a/zero": 0, "high": 1} {
		t.Run(name, func(t *testing.T) {
			if Of(n*2) != n {
				t.Fail()
			}
		})
	}
}
`))
	var out strings.Builder
	if err := (survey{paths: []string{"."}, packages: []string{"."}, run: "Test", split: "Of"}).report(&out); err != nil {
		t.Fatal(err)
	}
	want := `sign.go:6: idle: false for n > 99
sign.go:10: unchecked: false for n == 0
sign.go:12: idle: false for n == 1
2 of 5 fail a test (0 by hanging); 2 idle, 1 unchecked; drawn from 5 with seed 0
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
