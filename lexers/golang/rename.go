package golang

import (
	"go/token"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var renaming = convention.Rename{
	Follower: exampleName,
	Doubt:    doubtRename,
	// Reflection and templates see only the exported members.
	Reflects: func(s *facts.Symbol) bool { return s.IsQualified() && s.Has(facts.Exported) },
	IsOwn:    func(name string) bool { return !token.IsExported(name) },
	Overrides: convention.UnlessAmong(`error http.Handler http.ResponseWriter fmt.Stringer sync.Mutex sync.Locker sort.Interface
		io.Reader io.Writer io.Closer io.ReadCloser io.WriteCloser io.ReadWriter io.ReadWriteCloser context.Context`),
	Directives: "//go:linkname //go:generate //export",
	Wire: convention.Wire{
		Marks: "\\b(json|yaml|toml|xml|bson|db|gorm|mapstructure|form|msgpack):\"", Siblings: true,
		Pins:     "\\b(json|yaml|toml|xml|bson|db|mapstructure|form|msgpack):\"[^,\"]|\\bfunc\\b|\\bchan\\b|^[a-z_]",
		Encoders: `\b(json|xml|gob|yaml|toml|msgpack|bson|mapstructure)\.(Marshal|Unmarshal|Decode|New(En|De)coder)`,
	},
	Link:     convention.BracketLink,
	OpensDoc: true,
}

const examplePrefix = "Example"

// exampleName knows ExampleF, ExampleT_M and ExampleT_M_suffix.
func exampleName(example, s *facts.Symbol, to string) (name string, isTied bool) {
	prefix := examplePrefix
	if owner := s.Qualifier(); owner != "" {
		prefix += owner + "_"
	}
	if !strings.HasPrefix(example.Name+"_", prefix+s.ShortName()+"_") {
		return "", false
	}
	if !token.IsExported(to) {
		return "", true
	}
	return prefix + to + example.Name[len(prefix+s.ShortName()):], true
}

// doubtRename lets an example change only its suffix, since go vet checks the rest.
func doubtRename(s convention.Declaration, to string) string {
	if isTestFile(s.Path) && s.Name == "TestMain" {
		return "go test calls it by name"
	}
	isExample := isTestFile(s.Path) && strings.HasPrefix(s.ShortName(), examplePrefix)
	subject, _, _ := strings.Cut(s.ShortName(), "_")
	suffix := to[strings.LastIndexByte(to, '_')+1:]
	keepsSubject := strings.HasPrefix(to, subject+"_") && suffix != "" && suffix[0] >= 'a'
	if isExample && !keepsSubject {
		return "an example must be named after a symbol"
	}
	return ""
}
