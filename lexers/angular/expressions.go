package angular

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// keywords are no names: those of expressions, and the keys of the built-in directives.
const keywords = "true false null undefined typeof void in of track else then"

// expressions reads up to and past a closer. It returns the value, if all that it read is one chain.
func (r *reader) expressions(closer string, depth int) *facts.Expr {
	var value *facts.Expr
	parts, previous := 0, byte(0)
	for r.blanks(); r.at < len(r.src) && !r.accept(closer); r.blanks() {
		b := r.src[r.at]
		switch {
		case b == '=' && parts == 0: // of a declaration
			r.at++
			continue
		case r.startsName():
			if declared, isDeclared := r.declaration(); isDeclared {
				r.locals[declared] = value
			} else if !r.skipKey(previous) {
				value = r.chain(depth)
				parts++
			}
		case r.accept("||"):
			parts++
		case b == '|':
			r.at++
			r.blanks()
			r.word() // a pipe
			parts++
		default:
			r.punctuation(depth)
			parts++
		}
		if previous = b; parts > 1 {
			value = nil
		}
	}
	return value
}

func (r *reader) startsName() bool {
	return r.at < len(r.src) && isNameByte(r.src[r.at]) && !scan.IsDigit(r.src[r.at])
}

// declaration reads `as name` or `let name`, if that is next.
func (r *reader) declaration() (name string, ok bool) {
	if !r.accept("as ") && !r.accept("let ") {
		return "", false
	}
	r.blanks()
	if name = r.word(); r.accept(" = ") || r.accept("=") {
		r.word() // a variable of the directive
	}
	return name, true
}

// skipKey moves past the key of an object or of a directive, if one is next:
// { active: on }, `; trackBy: byID`, `; index as i`.
func (r *reader) skipKey(previous byte) bool {
	start := r.at
	r.word()
	r.blanks()
	rest := r.src[r.at:]
	isKey := strings.IndexByte("{,;", previous) >= 0 && strings.HasPrefix(rest, ":") || previous == ';' && strings.HasPrefix(rest, "as ")
	if !isKey {
		r.at = start
	}
	return isKey
}

// punctuation moves past a string, a number, an operator, or parentheses with what they hold.
func (r *reader) punctuation(depth int) {
	b := r.src[r.at]
	switch r.at++; {
	case b == '\'' || b == '"' || b == '`':
		r.skipPast(string(b))
	case scan.IsDigit(b):
		r.word()
	case b == '(' && depth < scan.MaxDepth:
		r.expressions(")", depth+1)
		r.suffixes(nil, depth)
	}
}

// chain reads a name with the members, calls and indexes that follow it.
func (r *reader) chain(depth int) *facts.Expr {
	if !r.startsName() {
		return nil
	}
	at, name := r.at, r.word()
	x, isLocal := r.locals[name]
	switch {
	case scan.Among(name, keywords):
		return nil
	case name == "this":
		x = r.component
	case name[0] == '$': // $event, $index
	case isLocal:
		r.member(r.component, name, at)
	default:
		x = r.member(r.component, name, at)
	}
	return r.suffixes(x, depth)
}

func (r *reader) suffixes(x *facts.Expr, depth int) *facts.Expr {
	for links := 0; depth < scan.MaxDepth; links++ {
		if links > scan.MaxDepth {
			x = nil
		}
		switch r.blanks(); {
		case r.accept("?.") || r.accept("!.") || r.accept("."):
			if r.blanks(); r.startsName() {
				at := r.at
				x = r.member(x, r.word(), at)
			}
		case r.accept("("):
			if last := len(r.refs) - 1; last >= 0 && r.refs[last].Expr == x {
				r.refs[last].Relation = facts.AsCall
			}
			r.expressions(")", depth+1)
			x = facts.Part(facts.Call, x, -1)
		case r.accept("["):
			r.expressions("]", depth+1)
			x = facts.Wrap(facts.Index, x)
		default:
			return x
		}
	}
	return nil
}

func (r *reader) member(owner *facts.Expr, name string, at int) *facts.Expr {
	x := &facts.Expr{Op: facts.Member, Name: name, At: at, X: owner}
	r.refs = append(r.refs, facts.Ref{Name: name, At: at, Expr: x})
	return x
}
