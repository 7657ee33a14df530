package lexers

import (
	"fmt"
	"strings"
	"testing"

	"code-mcp/internal/fixture"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

const testdata = "../testdata"

// describe lists what a scan found. A symbol's line is: its lines, + if it is
// exported, its kind and name, and its signature. One that shares its first or
// last line with other code also shows the end of its span.
func describe(path, src string, file *facts.File) string {
	var out strings.Builder
	fmt.Fprintln(&out, strings.TrimSpace(path+" "+file.Package))
	if file.Problem != nil {
		fmt.Fprintf(&out, "  partial at %d: %s\n", file.Problem.Line, file.Problem.Message)
	}
	for _, imp := range file.Imports {
		fmt.Fprintf(&out, "  %d import %q", imp.Line, imp.Path)
		if imp.Name != "" {
			fmt.Fprint(&out, " ", imp.Name)
		}
		if imp.Alias != "" && imp.Alias != imp.Name {
			fmt.Fprint(&out, " as ", imp.Alias)
		}
		fmt.Fprintln(&out)
	}
	for _, s := range file.Symbols {
		exported := map[bool]string{true: "+"}[s.Has(facts.Exported)]
		fmt.Fprintf(&out, "  %d-%d %s%s %s | %s", s.StartLine, s.EndLine, exported, s.Kind, s.Name, s.Signature(src))
		if rest, _, _ := strings.Cut(src[s.End:], "\n"); strings.Trim(rest, ",\r") != "" {
			tail := strings.Fields(src[s.Start:s.End])
			fmt.Fprintf(&out, " | ends %q", tail[len(tail)-1])
		}
		fmt.Fprintln(&out)
	}
	return out.String()
}

// eachSource calls f for every file of the case that we scan.
func eachSource(c fixture.Case, f func(language *Language, path, src string)) {
	for _, file := range c.Files {
		if language := Detect(file.Name, file.Data); language != nil {
			f(language, file.Name, string(file.Data))
		}
	}
}

func describeCase(t *testing.T, c fixture.Case, variant func(string) string) string {
	var out strings.Builder
	eachSource(c, func(language *Language, path, src string) {
		src = variant(src)
		out.WriteString(describe(path, src, checkScan(t, language, src)))
	})
	return out.String()
}

func TestFixtures(t *testing.T) {
	for _, c := range fixture.All(t, testdata, fixture.Symbols) {
		t.Run(c.Name, func(t *testing.T) {
			plain := describeCase(t, c, func(src string) string { return src })
			c.Check(t, fixture.Symbols, plain)
			for _, variant := range fixture.Variants {
				if got := describeCase(t, c, variant.Of); got != plain {
					t.Errorf("with %s:\n%s", variant.Name, got)
				}
			}
		})
	}
}

func TestFixturesCutShort(t *testing.T) {
	for _, c := range fixture.All(t, testdata, fixture.Symbols) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			eachSource(c, func(language *Language, _, src string) {
				for end := 1; end < len(src) && !t.Failed(); end++ {
					if endsToken := src[end-1] > ' ' && (!scan.IsLetter(src[end-1]) || !scan.IsLetter(src[end])); endsToken {
						checkScan(t, language, src[:end])
					}
				}
			})
		})
	}
}

// checkScan scans src both ways and checks what must hold of any input.
func checkScan(t *testing.T, language *Language, src string) *facts.File {
	t.Helper()
	file, deep := language.Scan(src), language.ScanDeep(src)
	for _, f := range []*facts.File{file, deep} {
		if err := validate(f, src); err != nil {
			t.Fatalf("%v in:\n%.3000s", err, src)
		}
	}
	if gaveUp := deep.Problem != nil && deep.Problem.Message == scan.TooComplex; !gaveUp {
		if a, b := describe("", src, file), describe("", src, deep); a != b {
			t.Fatalf("a scan and a deep scan differ:\n%.3000s\n%.3000s\nin:\n%.3000s", a, b, src)
		}
	}
	return file
}

func validate(file *facts.File, src string) error {
	if file.Problem != nil && strings.HasPrefix(file.Problem.Message, scan.BugMessage) {
		return fmt.Errorf("%s", file.Problem.Message)
	}
	for i, s := range file.Symbols {
		ordered := 0 <= s.Start && s.Start <= s.Decorators && s.Decorators <= s.Head && s.Head <= s.HeadEnd &&
			s.HeadEnd <= s.End && s.End <= len(src) && s.Holds(s.NameAt)
		if !ordered || s.Parent >= i || i > 0 && s.Start < file.Symbols[i-1].Start {
			return fmt.Errorf("symbol out of order: %+v", s)
		}
		if s.Parent >= 0 && (s.Start < file.Symbols[s.Parent].Start || s.End > file.Symbols[s.Parent].End) {
			return fmt.Errorf("%s is not inside its parent", s.Name)
		}
	}
	for _, imp := range file.Imports {
		if imp.Item.Start > imp.Item.End || imp.Statement.Start > imp.Item.Start || imp.Item.End > imp.Statement.End || imp.Statement.End > len(src) {
			return fmt.Errorf("import out of range: %+v", imp)
		}
	}
	if file.Detail != nil {
		return validateDetail(file.Detail, src)
	}
	return nil
}

func validateDetail(d *facts.Detail, src string) error {
	whole := facts.Span{End: len(src)}
	for _, ref := range d.Refs {
		if ref.At < 0 || ref.At > len(src) || ref.Expr == nil {
			return fmt.Errorf("reference out of range: %+v", ref)
		}
	}
	for i, call := range d.Calls {
		if !whole.Contains(call.List) || i > 0 && call.At <= d.Calls[i-1].At {
			return fmt.Errorf("call out of order: %+v", call)
		}
		d.Values.Receiver(call.At)
		d.Values.Assigned(call.At)
		for _, arg := range call.Args {
			if !whole.Contains(arg.Span) || !arg.Contains(facts.Span{Start: arg.ValueAt, End: arg.End}) {
				return fmt.Errorf("argument out of range: %+v", arg)
			}
			d.Values.Items(d.Values.In(arg.Span))
		}
	}
	for _, list := range d.ParamLists {
		for _, item := range list.Items {
			if !whole.Contains(list.Inside) || !list.Inside.Contains(item.Span) {
				return fmt.Errorf("parameter out of its list: %+v", item)
			}
		}
	}
	for i, g := range d.Groups {
		around := whole
		if g.Parent >= 0 {
			around = d.Groups[g.Parent].Inside
		}
		if !around.Contains(g.Span) || !g.Contains(g.Inside) || i > 0 && g.Start < d.Groups[i-1].Start {
			return fmt.Errorf("group out of order: %+v", g)
		}
	}
	return nil
}
