package cpp

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A head is what the declarators of one declaration share.
type head struct {
	start      scan.Cursor
	typeParams []facts.Param
	traits     traits
	base       base
	tag        *tag // the type that is defined here, if any
	// abstract is set where nothing is named, as in a cast.
	abstract bool
}

// A base is the type that a declaration begins with.
type base struct {
	form     baseForm
	at       scan.Cursor // the keyword, the name or the inside of the group
	spelling spelling
	value    *facts.Expr // once it has been read
}

type baseForm uint8

const (
	noBase baseForm = iota
	namedBase
	macroBase // the argument of API(int)
	builtinBase
	taggedBase
	typeOfBase
)

// isSure reports whether the base cannot be a macro that stands before the type.
func (b base) isSure() bool {
	return b.form > macroBase || b.form == namedBase && b.spelling == ordinary
}

// A declarator is one declared name and what it adds to the base type.
type declarator struct {
	name
	named     bool
	group     scan.Cursor // the inside of the parentheses after the name
	hasGroup  bool
	levels    int  // of pointers and arrays
	pointer   bool // it has a *, so that a const before it is not its own
	reference bool
	expiring  bool // the reference is an &&
	callback  bool // it points to a function
}

// A run reads the words of a declaration up to the end of its first, or next,
// declarator. Macros may stand among them, so each name is weighed as the
// declared one and the best is kept.
type run struct {
	*grammar
	*head
	declarator
	score    int
	before   base // the type, if the best name so far is the declared one
	branches int  // the conditionals that began in the run and have not ended
}

func (g *grammar) declarator(c *scan.Cursor, h *head) declarator {
	none := c.To(*c)
	r := run{grammar: g, head: h, declarator: declarator{name: name{none, none}, group: none}}
	for !c.Done() && r.step(c) {
	}
	if r.named {
		h.base = r.before
	}
	return r.declarator
}

// step reads one part, and reports whether more may follow.
func (r *run) step(c *scan.Cursor) bool {
	switch c.Kind() {
	case scan.Word:
		return r.word(c)
	case scan.Open:
		return r.bracket(c)
	case scan.String:
		return c.Before().Is("extern") && c.Take().Kind() == scan.String
	}
	switch c.Text() {
	case "*", "^":
		r.levels, r.pointer, r.named = r.levels+1, true, false
	case "&", "&&":
		r.reference, r.expiring, r.named = true, c.Is("&&"), false
	case "...":
	case "::", "~":
		if !c.After().Is("*") {
			return r.candidate(c)
		}
	default:
		return false
	}
	c.Next()
	return true
}

func (r *run) word(c *scan.Cursor) bool {
	class, traits := classify(*c)
	switch {
	case class == other:
	case traits == isConst && r.levels == 0 && c.Is("const"):
		r.traits |= isConst | hasConstBase
	case traits&r.traits == isLong:
		r.traits |= isLongLong
	default:
		r.traits |= traits
	}
	switch class {
	case qualifier:
		r.pointer = r.pointer && traits != isConst
		c.Next()
	case builtin:
		if r.base.form != builtinBase || c.IsAny("char", "double") {
			r.setBase(builtinBase, *c)
		}
		if c.Take().Is("_BitInt") {
			r.values(c.Group())
		}
	case tagWord:
		r.named = false
		r.tagged(c, r.head)
		return r.tag == nil || !c.Has(scan.NewLine) || !beginsDeclaration(*c)
	case attribute, typeOf:
		if c.Skip(); !opens(*c, scan.Parens) {
			break
		}
		if inside := c.Group(); class == typeOf {
			r.setBase(typeOfBase, inside)
		} else {
			r.attribute(inside)
		}
	default:
		return r.candidate(c)
	}
	return true
}

func (r *run) setBase(form baseForm, at scan.Cursor) {
	r.base, r.named = base{form: form, at: at}, false
}

func (r *run) bracket(c *scan.Cursor) bool {
	switch {
	case isDirective(*c):
		r.directive(c)
	case isAttribute(*c):
		r.attribute(c.Group())
	case opens(*c, scan.Squares):
		if !r.named && c.Before().IsAny("auto", "&", "&&") {
			return false // a structured binding
		}
		r.values(c.Group())
		r.levels++
		r.score = settled
	case opens(*c, scan.Parens) && r.base.form != noBase && isNested(*c):
		r.nested(c)
		return false
	default:
		return false
	}
	return true
}

// directive keeps the start of the declaration out of a conditional that ends
// before its name, unless that would leave a type's body outside it.
func (r *run) directive(c *scan.Cursor) {
	switch word := c.Group().Text(); {
	case strings.HasPrefix(word, "if"):
		r.branches++
	case r.branches > 0 && word == "endif":
		r.branches--
	case r.branches == 0 && r.tag == nil && (word == "endif" || strings.HasPrefix(word, "el")) && (!r.named || !r.before.isSure()):
		r.start = *c
	}
}

// isNested reports whether the group at c holds a declarator, as in (*f)(int).
func isNested(c scan.Cursor) bool {
	inside := c.Group()
	if opens(c, scan.Parens) || opens(c, scan.Squares) && !isAttribute(c) {
		return !inside.Done() && inside.Find(",").Done()
	}
	return inside.Is("*") && c.Before().Kind() == scan.Close && opens(inside.After().After(), scan.Parens)
}

func (r *run) nested(c *scan.Cursor) {
	defer r.Nest(*c)()
	inside := c.Group()
	inner := r.grammar.declarator(&inside, &head{base: base{form: builtinBase}, abstract: r.abstract})
	r.name, r.named, r.group, r.hasGroup, r.before = inner.name, inner.named, inner.group, inner.hasGroup, r.base
	for opens(*c, scan.Squares) {
		r.values(c.Group())
		r.levels++
	}
	switch {
	case !opens(*c, scan.Parens):
	case inner.levels == 0 && !inner.reference && !inner.hasGroup:
		r.group, r.hasGroup = c.Group(), true
	default:
		r.callback, r.pointer = true, inner.pointer
		r.signature(c.Group())
		r.trailer(c)
	}
}

// settled is the score of a name that no later one can beat.
const settled = 9

// candidate weighs the name at c as the declared one, and as the type.
func (r *run) candidate(c *scan.Cursor) bool {
	n, ok := r.skipName(c)
	if !ok {
		return false
	}
	spelling := spellingOf(n.last.Text())
	if r.abstract || c.Is("::") || opens(*c, scan.Parens) && !n.isSpecial() && isNested(*c) {
		r.offerBase(base{form: namedBase, at: n.whole, spelling: spelling})
		return true
	}
	hasGroup, group := opens(*c, scan.Parens), n.last.End()
	if hasGroup {
		group = c.Group()
	}
	score := r.weigh(n, spelling, hasGroup, group)
	if !r.named || score > r.score || score == r.score && !r.hasGroup && spelling == spellingOf(r.last.Text()) && !isAttributeMacro(n.last.Text()) {
		r.name, r.named, r.group, r.hasGroup, r.score, r.before = n, true, group, hasGroup, score, r.base
	}
	if hasGroup {
		r.offerBase(base{form: macroBase, at: group})
	} else {
		r.offerBase(base{form: namedBase, at: n.whole, spelling: spelling})
	}
	return !hasGroup || score < settled-2
}

// offerBase makes b the type, unless a likelier one is known.
func (r *run) offerBase(b base) {
	if r.base.form == noBase || r.base.form <= macroBase && r.levels == 0 && r.base.value == nil && b.spelling >= r.base.spelling && b.spelling != underscored {
		r.base = b
	}
}

// weigh scores a name by its spelling, by whether a type stands before it, and
// by whether parameters follow.
func (r *run) weigh(n name, spelling spelling, hasGroup bool, group scan.Cursor) int {
	if hasGroup && (n.isSpecial() || r.isConstructor(n)) {
		return settled
	}
	score := int(spelling)
	switch {
	case r.base.isSure() || r.levels > 0 || r.reference:
		score += 4
	case r.base.form != noBase:
		score += 2
	}
	switch {
	case !hasGroup:
	case r.shapeOf(group) == parameters:
		score += 3
	case spelling == ordinary:
		score++
	default:
		score -= 2
	}
	return score
}

func (g *grammar) isConstructor(n name) bool {
	if !n.isQualified() {
		return n.last.Is(g.in.class)
	}
	owners := n.owners()
	return n.last.Is(owners[strings.LastIndexByte(owners, '.')+1:])
}

// beginsDeclaration reports whether the word can only begin a new declaration,
// so that the semicolon before it is missing.
func beginsDeclaration(c scan.Cursor) bool {
	class, traits := classify(c)
	return class == builtin || class == tagWord || traits&(isStatic|isExtern|isTypedef) != 0 ||
		c.IsAny("template", "namespace", "using", "public", "protected", "private", "virtual") && (!isName(c) || c.After().Is(":"))
}

// attribute reads the inside of an attribute. Its own words name nothing, but
// their arguments may: cleanup(f).
func (g *grammar) attribute(c scan.Cursor) {
	if !g.Deep {
		return
	}
	if c.Kind() != scan.Open {
		c.Value()
		return
	}
	for c = c.Inside(); !c.Done(); {
		if c.Kind() == scan.Open {
			c.Group().Value()
		} else {
			c.Skip()
		}
	}
}
