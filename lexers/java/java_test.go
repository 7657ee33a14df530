package java

import (
	"testing"

	"code-mcp/lexers/facts"
)

func TestIsTest(t *testing.T) {
	for file, want := range map[string]bool{
		"app/src/commonTest/kotlin/Helpers.kt": true,
		"src/testFixtures/java/Fakes.java":     true,
		"shop/CartTest.java":                   true,
		"src/main/java/AbTest.java":            false,
		"shop/Contest.java":                    false,
	} {
		if got := IsTest(file); got != want {
			t.Errorf("IsTest(%q) = %v", file, got)
		}
	}
}

func TestAnnotationsMarkWhatAFrameworkCalls(t *testing.T) {
	want := map[string]facts.Flags{"A.checks": facts.Test | facts.Implicit, "A.serves": facts.Implicit, "A.main": facts.Implicit}
	const src = `class A {
		@org.junit.Test void checks() {}
		@GetMapping("/") void serves() {}
		@Override @Deprecated void plain() {}
		static void main() {}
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
