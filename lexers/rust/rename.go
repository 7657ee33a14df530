package rust

import (
	"path"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var renaming = convention.Rename{
	Moves:    moduleFiles,
	Reflects: convention.Never,
	Wire: convention.Wire{
		Marks: `\b(Serialize|Deserialize|FromRow|Queryable|Insertable|Parser|Args|Subcommand|ValueEnum|EnumString)\b`,
		Pins:  `\brename *=|\b(skip|flatten)\b *[,)]|\b(long|name) *=`,
	},
	Inert:        "allow expect cfg cfg_attr doc derive inline must_use track_caller cold default from source error",
	BindingWords: "ref mut",
	Link:         "\\[`?(?:\\w+@)?|\\]\\(|\\]: ",
	InExample:    inDoctest,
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

// inDoctest reports whether an offset lies between the fences of a doc comment's code.
func inDoctest(src string, at int) bool {
	fences, opener := 0, ""
	for end := strings.LastIndexByte(src[:at], '\n'); end > 0; {
		start := strings.LastIndexByte(src[:end], '\n') + 1
		line := strings.TrimSpace(src[start:end])
		if !strings.HasPrefix(line, "//") {
			break
		}
		if fence, ok := strings.CutPrefix(strings.TrimLeft(line, "/! "), "```"); ok {
			if fences++; fences == 1 {
				opener = fence
			}
		}
		end = start - 1
	}
	isRun := opener == "" || strings.Contains("rust no_run should_panic compile_fail edition2018 edition2021 edition2024", strings.Split(opener, ",")[0])
	return fences%2 == 1 && isRun
}
