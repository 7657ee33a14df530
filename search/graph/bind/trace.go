package bind

// Where types match by their shapes, nothing says which members must keep one name.
// A trace finds out. It follows each value from where it is to where it is wanted, and
// ties the members of one name that meet on the way, and the uses of each to it.

import (
	"slices"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A Trace is what the flows of some files show of the members of one name.
type Trace struct {
	b    *Binder
	from *unit
	name string
	// knows reports whether the library that a file imports by a path may have the name.
	// The path of the language's own is "".
	knows func(f *index.File, path string) bool

	// sites are the members, keys, uses and strings that have the name.
	sites map[Place]*site
	// isCut is set if a flow was too much work to follow.
	isCut bool
	steps int
	// isTag is set if a type or an enum has the name as a string, and picksByTag if such a
	// string may pick a member of an unknown value.
	isTag, picksByTag bool

	// What has been worked out already.
	shapes  map[string]*shape
	fitting map[[2]*shape]bool
	passed  map[[2]*shape]bool
	exposed map[exposing]bool
}

// maxTraceSteps bounds the work on all flows. Past it only those with the name are followed.
const maxTraceSteps = 5_000_000

// A site is one place with the name.
type site struct {
	Place
	role SiteRole
	// leader leads to the site that stands for all that are tied to this one.
	leader *site
	// home is the type or object that it is written in, and holders are the shapes
	// that were seen to have it.
	home    *shape
	holders []*shape
	// isTyped is set for a key of an object that is written for a known type.
	isTyped bool
	// isAlone is set until it is tied to another.
	isAlone bool
	// mayBeData is set for an open use whose receiver may come from outside the program.
	mayBeData bool
	Exposure
}

// SiteRole is what a place with a member's name is.
type SiteRole uint8

// The roles.
const (
	Unseen   SiteRole = iota // none of the others
	Declared                 // a member of a type, with a name or without
	Key                      // a key of an object
	Use                      // a use, whose receiver is known to have only tied members
	OpenUse                  // a use, whose receiver may have another too
	Foreign                  // a use, whose receiver is a library's
	Remote                   // a use, whose receiver comes out of a library
)

// Trace begins one, for a member of a file's language.
func (b *Binder) Trace(from *index.File, name string, knows func(f *index.File, path string) bool) *Trace {
	return &Trace{
		b: b, from: b.unit(from), name: name, knows: knows, sites: map[Place]*site{}, shapes: map[string]*shape{},
		fitting: map[[2]*shape]bool{}, passed: map[[2]*shape]bool{}, exposed: map[exposing]bool{},
	}
}

// Hold keeps the binder from letting go of any scan, until the result is called. The
// shapes of a trace lead into them.
func (b *Binder) Hold() (release func()) {
	b.depth++
	return b.leave
}

// Read follows the flows of a file, and the uses of the name in it.
func (t *Trace) Read(f *index.File, deep *facts.File, text string) {
	s := scope{u: t.b.turnTo(f)}
	for i := range deep.Symbols {
		if d := (decl{s.u, i}); deep.Symbols[i].ShortName() == t.name {
			t.b.steps = 0
			t.declare(d)
		}
	}
	for _, flow := range deep.Detail.Flows {
		t.b.steps = 0
		t.follow(s, flow, text)
		t.steps += t.b.steps
	}
	for _, ref := range deep.Detail.Refs {
		isKey := ref.Expr.Form == facts.AsKey && len(ref.Expr.Args) > 0
		if ref.Name == t.name && ref.Expr.Op == facts.Member && !isKey {
			t.b.steps = 0
			t.use(s, ref)
		}
	}
}

func (t *Trace) site(at Place) *site {
	s := t.sites[at]
	if s == nil {
		s = &site{Place: at, isAlone: true}
		s.leader, t.sites[at] = s, s
	}
	return s
}

func (s *site) root() *site {
	for s.leader != s {
		s.leader, s = s.leader.leader, s.leader
	}
	return s
}

// Tie says that two places must keep one name.
func (t *Trace) Tie(p, q Place) {
	one, other := t.site(p), t.site(q)
	if p != q {
		one.root().leader, one.isAlone, other.isAlone = other.root(), false, false
	}
}

// tie ties the members that some shapes have, and a place, if it is one.
func (t *Trace) tie(at Place, shapes ...*shape) {
	for _, s := range shapes {
		for _, m := range t.named(s) {
			if at.File == nil {
				at = m.Place
			}
			t.Tie(m.Place, at)
			if member := t.site(m.Place); !slices.Contains(member.holders, s) {
				member.holders = append(member.holders, s)
			}
		}
	}
}

func (t *Trace) declare(d decl) {
	owner, ok := t.b.ownerType(d)
	if !ok {
		return
	}
	home := &value{form: instance, decl: owner}
	if d.symbol().Has(facts.Static) {
		home.form = symbol
	}
	t.settle(d.place(), Declared, t.shapeOf(home))
}

func (t *Trace) settle(at Place, role SiteRole, home *shape) {
	s := t.site(at)
	s.role, s.home = role, home
	t.tie(at, home)
}

func (t *Trace) use(s scope, ref facts.Ref) {
	at, role := Place{s.u.file, ref.At}, Foreign
	receivers := t.b.eval(s, ref.Expr.X, asValue)
	isOpen, isMissed := len(options(receivers)) == 0, false
	for _, v := range options(receivers) {
		switch receiver := t.shapeOf(v); {
		case v.is(external) && v.of == nil && t.isOutside(v): // a library's namespace
		case len(t.named(receiver)) > 0:
			t.tie(at, receiver)
			role, isOpen = Use, isOpen || v.doubt
		case receiver.isOpen || v.hasShape(binding.Closed) && v.name != "" && !v.isKeyOf():
			isOpen = true
		case t.ownerIn(receiver, t.name) != "":
			isOpen = isOpen || slices.ContainsFunc(options(receivers), func(v *value) bool { return t.shapeOf(v).has(t.name) })
		default:
			isMissed = true // a test has ruled it out, or shown it to be of a subtype
		}
	}
	switch from := t.originOf(s, ref.Expr.X); {
	case role != Use && isOpen && t.isOfLibrary(from):
		role = Remote
	case isOpen || isMissed && role != Use:
		role, t.site(at).mayBeData = OpenUse, t.mayBeData(from)
	}
	if site := t.site(at); site.role == Unseen {
		site.role = role
	}
}

// IsWhole reports whether no flow was too much work to follow.
func (t *Trace) IsWhole() bool { return !t.isCut }

// Role returns what a place was found to be.
func (t *Trace) Role(at Place) SiteRole {
	if s := t.sites[at]; s != nil {
		return s.role
	}
	return Unseen
}

// MayBeData reports whether the receiver of an open use may be data from outside the program.
func (t *Trace) MayBeData(at Place) bool { return t.site(at).mayBeData }

// IsTag reports whether the name is also one of the strings of an enum or a union, and no such
// string is seen to pick a member of an unknown value.
func (t *Trace) IsTag() bool { return t.isTag && !t.picksByTag }

// Close says that an open use is known to be of the members that it is tied to.
func (t *Trace) Close(at Place) { t.site(at).role = Use }
