package golang

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var moving = &convention.Move{
	Package: packageAt, Clause: "package",
	Joins: func(f convention.File, to, theirs string) string {
		if theirs = strings.TrimSuffix(theirs, "_test"); isTestFile(to) && strings.HasSuffix(f.Package, "_test") {
			return theirs + "_test"
		}
		return theirs
	},
	Frame: func(f convention.File, pkg string) (head, foot string) {
		if constraint := buildLine().FindString(f.Text); constraint != "" {
			head = constraint + "\n\n"
		}
		return head + "package " + pkg + "\n", ""
	},
	Retarget: func(r convention.Retargeting) (string, bool) {
		written, _, ok := convention.Rebase(r.Written, "/", path.Dir(r.From), path.Dir(r.To))
		return written, ok && !isInternalTo(path.Dir(r.To), r.Importer)
	},
	Reaches: func(s convention.Declaration, home, user convention.Site, _ bool) bool {
		isInside := path.Dir(home.Path) == path.Dir(user.Path) && home.Package == user.Package
		isOffered := s.Has(facts.Exported) && !isTestFile(home.Path)
		return isInside || isOffered
	},
	NeedsOwnPackage: isUnkeyed,
	Gather:          gather,
	Cycles:          convention.Always(convention.Forbidden),
	Locators:        "go:embed go:generate go:linkname testdata",
	Declarers:       "const var type",
	Counter:         "iota",
	Manifests:       "go.mod",
	Doubt:           doubtMove,
}

var (
	buildLine   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^//go:build [^\r\n]*`) })
	keyedStart  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\s|//.*)*($|[\pL\pN_]+:)`) })
	elementLead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\]\*?(\w+\.)?$`) })
	platform    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(_(linux|darwin|windows|\w+bsd|solaris|plan9|js|wasip1|android|ios|aix|amd64|arm64|arm|386|wasm|riscv64|s390x|ppc64le))*(_test)?\.go$`)
	})
)

// isUnkeyed reports whether a struct's name starts a literal without the names of its fields,
// or a collection of such. go vet refuses those of another package.
func isUnkeyed(s *facts.Symbol, f convention.File, at int) bool {
	end := at + len(s.Name)
	if arguments := f.Detail.GroupOpening(end); arguments != nil && arguments.Bracket == facts.Squares {
		end = arguments.End
	}
	literal := f.Detail.GroupOpening(end)
	if s.Kind != facts.Struct || literal == nil || literal.Bracket != facts.Braces {
		return false
	}
	lacksKey := func(g facts.Group) bool { return !keyedStart().MatchString(f.Text[g.Inside.Start:g.Inside.End]) }
	if !elementLead().MatchString(f.Text[strings.LastIndexByte(f.Text[:at], '\n')+1 : at]) {
		return lacksKey(*literal)
	}
	return slices.ContainsFunc(f.Detail.Groups, func(g facts.Group) bool {
		isElided := g.Bracket == facts.Braces && literal.Inside.Contains(g.Span) && strings.ContainsAny(f.Text[g.Start-1:g.Start], "{ \t")
		return isElided && f.Detail.Groups[g.Parent].Start == literal.Start && lacksKey(g)
	})
}

// gather writes a group, with the standard library's packages apart.
func gather(_ string, statements []string) string {
	var standard, others []string
	for _, statement := range statements {
		line := "\t" + strings.TrimPrefix(statement, "import ") + "\n"
		if isStandard(strings.Split(statement, `"`)[1]) {
			standard = append(standard, line)
		} else {
			others = append(others, line)
		}
	}
	slices.Sort(standard)
	slices.Sort(others)
	return "import (\n" + strings.Trim(strings.Join(standard, "")+"\n"+strings.Join(others, ""), "\n") + "\n)"
}

// packageAt names a package after its folder, but for a program's.
func packageAt(f convention.File, to string) string {
	name := regexp.MustCompile(`[^\pL\pN_]`).ReplaceAllString(guessName(path.Dir(to)), "")
	switch {
	case f.Package == "main" && strings.Contains(f.Text, "func main()"), name == "", path.Base(path.Dir(to)) == path.Base(path.Dir(f.Path)):
		return f.Package
	case strings.HasSuffix(f.Package, "_test") && isTestFile(to):
		return name + "_test"
	}
	return name
}

func doubtMove(from, to convention.File) string {
	suffix := func(file string) string { return strings.Replace(platform().FindString(file), "_test", "", 1) }
	switch {
	case buildLine().FindString(from.Text) != buildLine().FindString(to.Text), suffix(from.Path) != suffix(to.Path):
		return from.Path + " and " + to.Path + " are built under different conditions"
	case strings.Contains(from.Text, `import "C"`) && from.Text != to.Text:
		return "what it takes from C is declared in " + from.Path
	}
	return ""
}
