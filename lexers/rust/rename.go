package rust

import (
	"path"
	"regexp"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var renaming = convention.Rename{
	Moves:    moduleFiles,
	Reflects: convention.Never,
	Library:  vocabulary,
	Wire: convention.Wire{
		Marks: `\bderive\([^)]*\b(Serialize|Deserialize|FromRow|Queryable|Insertable|Parser|Args|Subcommand|ValueEnum|EnumString)\b`,
		Pins:  `\brename *=|\b(skip|flatten)\b *[,)]|\b(long|name) *=`,
	},
	Inert:        "allow expect cfg cfg_attr doc derive inline must_use track_caller cold default from source error",
	Qualifies:    `(\.|::)\$\w|\$\w+: `,
	Contextual:   "test default doc feature skip", // in attributes
	BindingWords: "ref mut",
	Link:         "\\[`?(?:\\w+@)?|\\]\\(|\\]: ",
	Examples:     doctests,
}

// moduleFiles knows that the module a is in a.rs or a/mod.rs, and its own modules in a/.
func moduleFiles(s convention.Declaration, to string) map[string]string {
	if s.Kind != facts.Module || s.Says(`\bpath *=`) {
		return nil
	}
	inline := strings.ReplaceAll(s.Qualifier(), ".", "/")
	beside, below := path.Join(path.Dir(s.Path), inline), path.Join(strings.TrimSuffix(s.Path, ".rs"), inline)
	folder := below
	// The root of a crate and mod.rs have their modules beside them.
	name, parent := path.Base(s.Path), path.Base(path.Dir(s.Path))
	if strings.Contains(" lib.rs main.rs mod.rs build.rs ", " "+name+" ") || strings.Contains(" bin tests benches examples ", " "+parent+" ") {
		folder = beside
	}
	from := path.Join(folder, s.ShortName())
	moves := map[string]string{from: path.Join(folder, to)}
	if s.Body.Start == 0 {
		moves[from+".rs"] = path.Join(folder, to+".rs")
	}
	return moves
}

// doctests makes a function of each example in the doc comments. A fence is just
// long enough to hold its opening, and the marks of the comment become blanks.
func doctests(src string) string {
	const opener = "fn e(){"
	marker := regexp.MustCompile(`^\s*//[/!] ?(#(?: |$))?`)
	var code strings.Builder
	inFence, isRun := false, false
	for line := range strings.Lines(src) {
		text := strings.TrimRight(line, "\r\n")
		mark := marker.FindString(text)
		kind, isFence := strings.CutPrefix(strings.TrimSpace(text[len(mark):]), "```")
		switch {
		case mark == "":
		case isFence && len(text) < len(opener):
		case isFence && !inFence:
			kind, _, _ = strings.Cut(kind, ",")
			if inFence, isRun = true, kind == "" || scan.Among(kind, "rust no_run should_panic edition2018 edition2021 edition2024"); isRun {
				line = opener + strings.Repeat(" ", len(text)-len(opener)) + line[len(text):]
			}
		case isFence:
			if inFence = false; isRun {
				line = "}" + strings.Repeat(" ", len(text)-1) + line[len(text):]
			}
		case inFence && isRun:
			line = strings.Repeat(" ", len(mark)) + line[len(mark):]
		}
		code.WriteString(line)
	}
	return code.String()
}
