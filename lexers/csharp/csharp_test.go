package csharp

import (
	"testing"

	"code-mcp/lexers/facts"
)

func TestIsTest(t *testing.T) {
	for file, want := range map[string]bool{
		"Shop.UnitTests/Builders.cs": true,
		"Shop/CartTests.cs":          true,
		"Shop/Contest.cs":            false,
	} {
		if got := isTest(file); got != want {
			t.Errorf("isTest(%q) = %v", file, got)
		}
	}
}

func TestAttributesMarkWhatAFrameworkCalls(t *testing.T) {
	want := map[string]facts.Flags{"A.Checks": facts.Test | facts.Implicit, "A.Serves": facts.Implicit, "A.Main": facts.Implicit}
	const src = `class A {
		[Xunit.FactAttribute] void Checks() {}
		[HttpGet("/")] void Serves() {}
		[Obsolete] void Plain() {}
		static void Main() {}
	}`
	symbols := Language.Scan(src).Symbols
	if len(symbols) != 5 {
		t.Fatalf("found %d symbols", len(symbols))
	}
	for _, s := range symbols {
		if got := s.Flags & (facts.Test | facts.Implicit); got != want[s.Name] {
			t.Errorf("%s has the flags %b, want %b", s.Name, got, want[s.Name])
		}
	}
}
