package facts

import (
	"slices"
	"testing"
)

func TestPartsMayHoldDots(t *testing.T) {
	for _, parts := range [][]string{
		{"run"}, {"Client", "Do"}, {"a.b"}, {"editor", "files.exclude", "**/.git"}, {"Version 1.2", "Fixed."}, {".", "."},
	} {
		var s *Symbol
		for _, part := range parts {
			child := &Symbol{}
			child.NameAs(s, part)
			if s != nil && (child.Qualifier() != s.Name || child.OwnerName() != s.ShortName()) {
				t.Errorf("%q is owned by %q, %q", parts, child.Qualifier(), child.OwnerName())
			}
			s = child
		}
		last := parts[len(parts)-1]
		if !slices.Equal(s.Parts(), parts) || s.ShortName() != last || s.IsQualified() != (len(parts) > 1) {
			t.Errorf("%q comes apart as %q, ending in %q", parts, s.Parts(), s.ShortName())
		}
		if !s.HasTail(last) || !s.HasTail(s.Name) || !slices.Contains(ShortNames(s.Name), last) {
			t.Errorf("%q is not found by its tail", parts)
		}
	}
}

func TestATailIsWholeParts(t *testing.T) {
	var s Symbol
	s.NameAs(&Symbol{Name: "hosts"}, "example.org")
	if s.HasTail("org") || s.HasTail("s.example.org") {
		t.Error("a piece of a part counts as a tail")
	}
}
