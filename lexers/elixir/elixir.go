// Package elixir scans Elixir. The clauses of a function that stand together are
// one symbol, with the @doc, @spec and @impl above them. Functions of one name in
// a module share their users, whatever their arity.
package elixir

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

// Language is Elixir.
var Language = &scan.Language{
	Name:         "elixir",
	Extensions:   []string{".ex", ".exs"},
	Interpreters: []string{"elixir"},
	Rules: func() scan.Rules {
		return scan.Rules{scan.Code: {
			{Pattern: `["'](?:""|'')?(?<="""|''')`, Action: heredoc},
			{Pattern: `["']`, Action: scan.Quote{Hole: "#{", Multiline: true}.Read},
			scan.Shebang,
			{Pattern: `#`, Action: scan.LineComment},
			{Pattern: `~(?:[a-z]|[A-Z][A-Z0-9]{0,20})(?:"""|'''|["'/|(\[{<])`, Action: sigil},
			{Pattern: `\?\\?[^\r\n]`, Action: character},
		}}
	},
	Prepare: prepare,
	Syntax: scan.Syntax{
		Operators: `-> <- |> => :: == != === !== =~ <= >= && || ++ -- <> .. \\ << >> <<< >>> <<~ ~>>`,
		Keywords:  "do end fn else rescue catch after when and or not in",
		Literals:  "true false",
		Null:      "nil",
		Dots:      ".",
	},
	Grammar: scan.Simple(file),
	Tests:   scan.Tests{Calls: "describe test property", Needs: "ExUnit Case"},
	Semantics: &binding.Semantics{
		Family:   "elixir",
		Resolver: func(binding.Tree) binding.Resolver { return binding.ByName{} },
		Scopes:   binding.Scopes{By: binding.ByPackage},
		Subtypes: binding.Duck,
	},
	Conventions: convention.Conventions{
		Files: convention.Files{Sees: convention.AnyFile},
		Names: convention.Names{Endings: "?!", Marks: "@:"},
		Types: convention.Types{Unenforced: true},
	},
	IsTest: func(file string) bool { return strings.HasSuffix(file, "_test.exs") },
}

func heredoc(l *scan.Lexer) { readHeredoc(l, scan.Quote{Hole: "#{"}, l.Match()) }

// readHeredoc reads up to the line that begins with the quotes.
func readHeredoc(l *scan.Lexer, q scan.Quote, quotes string) {
	q.Heredoc(l, func(line string) int {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), quotes); ok {
			return len(line) - len(rest)
		}
		return 0
	})
}

// sigil reads ~r/a/ or the like. Only one with a small letter has interpolations.
func sigil(l *scan.Lexer) {
	opener := strings.TrimLeftFunc(l.Match()[1:], func(r rune) bool { return scan.IsLetter(byte(r)) })
	q := scan.Quote{Multiline: true}
	if !scan.IsCapital(l.Match()[1]) {
		q.Hole = "#{"
	}
	if len(opener) > 1 {
		readHeredoc(l, q, opener)
		return
	}
	q.Close = closers.Replace(opener)
	q.Read(l)
}

var closers = strings.NewReplacer("(", ")", "[", "]", "{", "}", "<", ">")

// character reads ?a, unless the question mark ends a name.
func character(l *scan.Lexer) {
	if last := l.Back(1); last.Kind == scan.Word && int(last.End) == l.Start {
		l.Tokens[len(l.Tokens)-1].End++
		l.Pos = l.Start + 1
		return
	}
	l.Literal(l.Start, l.Pos)
}

// prepare makes one Word of save!, one String of an atom and one Punct of a key,
// so that neither :end nor do: is taken for a keyword. A <<binary>> is a group.
func prepare(l *scan.Lexer) {
	kept := l.Tokens[:0]
	for _, t := range l.Tokens {
		if text := l.Text(t); t.Kind == scan.Punct && text == "<<" {
			t.Kind, t.Bracket = scan.Open, scan.Squares
		} else if t.Kind == scan.Punct && text == ">>" {
			t.Kind, t.Bracket = scan.Close, scan.Squares
		}
		if n := len(kept); n > 0 && t.Flags == 0 && absorbs(l, &kept[n-1], t) {
			kept[n-1].End = t.End
		} else {
			kept = append(kept, t)
		}
	}
	l.Tokens = kept
	l.WordBlocks("do fn", "end")
}

// absorbs reports whether t, which touches last, is part of it, and gives last its kind.
func absorbs(l *scan.Lexer, last *scan.Token, t scan.Token) bool {
	isAtom := last.Kind == scan.String && l.Src[last.Start] == ':'
	switch text := l.Text(t); {
	case text == "!" || text == "?":
		return last.Kind == scan.Word || isAtom
	case text == ":" && last.Kind == scan.Word:
		last.Kind = scan.Punct
	case t.Kind == scan.Word && l.Text(*last) == ":":
		last.Kind = scan.String
	default:
		return t.Kind == scan.Word && last.Kind == scan.String && l.Src[last.Start] == '~' // a sigil's modifiers
	}
	return true
}
