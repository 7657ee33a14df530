package csharp

// This file finds the code in a Razor page. Markup and code nest in each other,
// and only brackets and tags say where either ends.

import (
	"strings"

	"code-mcp/internal/textfile"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// An island is a stretch of a page that is not markup.
type island struct {
	facts.Span
	kind islandKind
}

type islandKind uint8

const (
	noIsland   islandKind = iota
	expression            // with the @ or the quote before it
	statements            // whose brackets may close in a later island
	remark
)

const (
	directives = "using namespace model inherits inject layout implements typeparam addTagHelper removeTagHelper rendermode preservewhitespace"
	controls   = "if for foreach while do switch try lock using"
	voidTags   = "area base br col embed hr img input link meta source track wbr"
)

type islandFinder struct {
	src     string
	at      int
	depth   int
	islands []island
}

func findIslands(src string) []island {
	f := &islandFinder{src: src}
	for f.at < len(src) {
		f.markup()
	}
	return f.islands
}

func wordEnd(src string, at int) int {
	for at < len(src) && scan.IsLetter(src[at]) {
		at++
	}
	return at
}

func (f *islandFinder) rest() string { return f.src[min(f.at, len(f.src)):] }

func (f *islandFinder) follows(text string) bool { return strings.HasPrefix(f.rest(), text) }

func (f *islandFinder) word() string { return f.src[f.at:wordEnd(f.src, f.at)] }

func (f *islandFinder) skipTo(text string) {
	skipped, _, _ := strings.Cut(f.rest(), text)
	f.at += len(skipped)
}

func (f *islandFinder) add(kind islandKind, start int) {
	if f.at = min(f.at, len(f.src)); start < f.at {
		f.islands = append(f.islands, island{facts.Span{Start: start, End: f.at}, kind})
	}
}

// markup moves past one byte of it, or past the code that begins there.
func (f *islandFinder) markup() {
	start := f.at
	switch isAfterWord := start > 0 && scan.IsLetter(f.src[start-1]) && f.src[:start] != textfile.BOM; {
	case f.src[start] == '-' && f.follows(`-for="`) && !f.follows(`-for="@`) && f.isTagHelper():
		f.at += len("-for=")
		f.attributeValue()
	case f.src[start] != '@':
		f.at++
	case f.follows("@@"):
		f.at += 2
	case f.follows("@*"):
		f.at += 2
		f.skipTo("*@")
		f.at += 2
		f.add(remark, start)
	case isAfterWord && !f.follows("@("): // an address
		f.at++
	default:
		f.at++
		f.transition(start)
	}
}

func (f *islandFinder) isTagHelper() bool {
	return strings.HasSuffix(f.src[:f.at], " asp") || strings.HasSuffix(f.src[:f.at], " asp-validation")
}

// transition reads what follows the @ at start.
func (f *islandFinder) transition(start int) {
	word := f.word()
	after := strings.TrimLeft(f.src[f.at+len(word):min(len(f.src), f.at+len(word)+80)], " \t\r\n")
	isSpaced := strings.HasPrefix(f.src[f.at+len(word):], " ")
	key := len(f.rest()) - len(strings.TrimLeft(f.rest(), "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-:"))
	switch {
	case key > 0 && strings.HasPrefix(f.rest()[key:], `="`): // @onclick="Save"
		name := f.rest()[:key]
		if f.at += key + 1; !strings.HasSuffix(name, ":event") && !strings.HasSuffix(name, ":format") && !f.follows(`"@`) {
			f.attributeValue()
		}
	case f.follows("{"), scan.Among(word, controls) && strings.IndexAny(after, "({") == 0:
		f.code(statements, f.at)
	case scan.Among(word, "code functions") && strings.HasPrefix(after, "{"):
		f.code(expression, start)
	case isSpaced && scan.Among(word, directives):
		f.skipTo("\n")
		f.add(expression, start)
	case isSpaced && scan.Among(word, "page section attribute"):
		f.at += len(word)
	default:
		f.implicit(start)
	}
}

// implicit reads an expression that has no spaces outside its brackets.
func (f *islandFinder) implicit(start int) {
	if f.follows("await ") {
		f.at += len("await ")
	}
	isExplicit := f.follows("(")
	f.at = wordEnd(f.src, f.at)
	for more := f.at > start+1 || isExplicit; more; {
		dot := f.at
		if f.follows("?.") || f.follows("!.") {
			dot++
		}
		switch {
		case f.follows("(") || f.follows("["):
			f.group()
			more = !isExplicit
		case strings.HasPrefix(f.src[dot:], ".") && wordEnd(f.src, dot+1) > dot+1:
			f.at = wordEnd(f.src, dot+1)
		default:
			more = false
		}
	}
	if f.at > start+1 {
		f.add(expression, start)
	}
}

// attributeValue reads code from a quote to the next one outside of brackets.
func (f *islandFinder) attributeValue() {
	start := f.at
	for f.at++; f.at < len(f.src) && !f.follows(`"`); {
		if strings.IndexByte("([{", f.src[f.at]) >= 0 {
			f.group()
		} else {
			f.at++
		}
	}
	f.add(expression, start)
}

// group moves past a bracket and all that it holds.
func (f *islandFinder) group() {
	for depth := 0; f.at < len(f.src); {
		if depth += f.token(); depth <= 0 {
			return
		}
	}
}

// token moves past a string, a comment or one byte of C#, and returns the change in the depth of brackets.
func (f *islandFinder) token() int {
	b := f.src[f.at]
	switch f.at++; {
	case b == '"' || b == '\'':
		isVerbatim := f.at > 1 && f.src[f.at-2] == '@'
		for ; f.at < len(f.src) && f.src[f.at] != b; f.at++ {
			if f.src[f.at] == '\n' && !isVerbatim {
				break
			}
			if f.src[f.at] == '\\' && !isVerbatim {
				f.at++
			}
		}
		f.at = min(f.at+1, len(f.src))
	case b == '/' && f.follows("/"):
		f.skipTo("\n")
	case b == '/' && f.follows("*"):
		f.skipTo("*/")
	case b == '(' || b == '[' || b == '{':
		return 1
	case b == ')' || b == ']' || b == '}':
		return -1
	}
	return 0
}

// code reads a block, or a statement that ends in one, with the markup in it.
func (f *islandFinder) code(kind islandKind, start int) {
	if f.depth++; f.depth > scan.MaxDepth {
		f.at = len(f.src)
	}
	defer func() { f.depth-- }()
	beginsStatement := false
	for depth := 0; f.at < len(f.src); {
		b := f.src[f.at]
		if f.beginsMarkup(beginsStatement) {
			f.add(kind, start)
			f.nested()
			kind, start = statements, f.at
			continue
		}
		isComment := f.follows("//")
		if depth += f.token(); b > ' ' && !isComment {
			beginsStatement = strings.IndexByte("{};:", b) >= 0
		}
		if b == '}' && depth <= 0 && !f.goesOn() {
			break
		}
	}
	f.add(kind, start)
}

func (f *islandFinder) beginsMarkup(beginsStatement bool) bool {
	isTag := f.follows("<") && wordEnd(f.src, f.at+1) > f.at+1
	isCode := f.follows("@") && !f.follows(`@"`) && !f.follows("@$")
	if f.follows("@<") || f.follows("@*") {
		return true
	}
	leavesCode := isTag || isCode
	return beginsStatement && leavesCode
}

// goesOn reports whether another clause of the statement follows its block.
func (f *islandFinder) goesOn() bool {
	next := len(f.src) - len(strings.TrimLeft(f.rest(), " \t\r\n"))
	return scan.Among(f.src[next:wordEnd(f.src, next)], "else catch finally")
}

// nested reads markup inside code: a line after @:, one expression, or an element.
func (f *islandFinder) nested() {
	switch {
	case f.follows("@:"):
		for f.at += 2; f.at < len(f.src) && f.src[f.at] != '\n'; {
			f.markup()
		}
	case f.follows("@<"):
		f.at++
		f.element()
	case f.follows("@"):
		f.markup()
	default:
		f.element()
	}
}

func (f *islandFinder) element() {
	f.at++
	name := f.word()
	for depth, inTag := 1, true; depth > 0 && f.at < len(f.src); {
		switch b := f.src[f.at]; {
		case b != '<' && b != '>':
		case inTag && b == '>':
			if inTag = false; f.src[f.at-1] == '/' || scan.Among(name, voidTags) {
				depth--
			}
		case f.follows("</"+name) && wordEnd(f.src, f.at+2) == f.at+2+len(name):
			depth--
			f.skipTo(">")
		case f.follows("<"+name) && wordEnd(f.src, f.at+1) == f.at+1+len(name):
			depth, inTag = depth+1, true
		}
		if f.at < len(f.src) {
			f.markup()
		}
	}
}
