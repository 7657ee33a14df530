package bind

// Where types match by their shapes, nothing says which members must keep one name.
// A trace finds out. It follows each value from where it is to where it is wanted, and
// ties the members of one name that meet on the way, and the uses of each to it.

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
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
	isCut             bool
	isTag, picksByTag bool

	// What has been worked out already.
	shapes  map[string]*shape
	fitting map[[2]*shape]bool
	passed  map[[2]*shape]bool
	exposed map[exposing]bool
}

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
	isAlone   bool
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

func (t *Trace) follow(s scope, flow facts.Flow, text string) {
	at := Place{s.u.file, flow.At}
	isName := strings.HasPrefix(strings.TrimLeft(text[flow.At:min(len(text), flow.At+len(t.name)+1)], "\"'`"), t.name)
	switch flow.Kind {
	case facts.Keyed, facts.Described:
		if isName {
			t.followKey(s, at, flow)
		}
	case facts.Picked:
		t.pick(s, flow)
	case facts.Tagged:
		t.isTag = t.isTag || isName && strings.IndexByte("\"'`", text[min(len(text)-1, flow.At+len(t.name)+1)]) >= 0
	case facts.Matched:
		t.expose(t.b.eval(s, flow.Value, asValue), Exposure{Ways: Found | adopted})
	case facts.Instantiated:
		t.instantiate(s, flow.Value)
	default:
		if t.give(s, flow); flow.Value == scan.Scalar && isName {
			t.followString(s, at, flow.Wanted)
		}
	}
}

func (t *Trace) pick(s scope, flow facts.Flow) {
	object := t.b.eval(s, flow.Value, asValue)
	t.expose(object, Exposure{Ways: Picked})
	if isNamed := isOp(flow.Wanted, facts.Name) || isOp(flow.Wanted, facts.Member); isNamed && isUnknown(object) {
		t.picksByTag = t.picksByTag || slices.ContainsFunc(t.b.eval(s, flow.Wanted, asValue).choices(), func(key *value) bool { return key != scalar })
	}
}

// followKey ties a key to the members of the type that its object is written for.
func (t *Trace) followKey(s scope, at Place, flow facts.Flow) {
	home := t.shapeOf(t.b.eval(s, flow.Value, asValue))
	if !slices.ContainsFunc(t.named(home), func(m property) bool { return m.Place == at }) {
		return // its name only starts like this one
	}
	if flow.Kind == facts.Described {
		t.settle(at, Declared, home)
		return
	}
	if t.settle(at, Key, home); home.isOpen { // it is spread over what may have the member
		t.site(at).Ways |= Lost
	}
	if flow.Wanted == nil {
		return
	}
	wanted, beyond := t.destination(s, flow.Wanted, true)
	for _, pair := range t.pairs([]*value{home.value}, options(wanted), facts.Given) {
		t.tie(at, pair[1])
		t.site(at).isTyped = t.site(at).isTyped || pair[1].has(t.name)
		switch owner := t.ownerIn(pair[1], t.name); {
		case pair[1].has(t.name):
		case pair[1].isOpen:
			t.site(at).add(t.exposureIn(pair[1], beyond))
		case owner != "":
			t.site(at).add(Exposure{Ways: Handed, Library: owner})
		}
	}
	if len(options(wanted)) == 0 {
		t.site(at).add(beyond)
	}
}

// followString ties a string to the member that it names, where a key of its type is wanted.
func (t *Trace) followString(s scope, quote Place, wanted *facts.Expr) {
	for _, v := range options(t.b.eval(s, wanted, asValue)) {
		if !v.isKeyOf() {
			continue
		}
		for _, keyed := range options(v.arg(0)) {
			if holder := t.shapeOf(keyed); holder.has(t.name) {
				t.tie(quote, holder)
				t.site(quote).role = Use
			}
		}
	}
}

func (t *Trace) instantiate(s scope, generic *facts.Expr) {
	for i, arg := range t.b.evalAll(s, generic.Args) {
		switch named := t.b.eval(s, generic.X, asType).choices()[0]; {
		case named.is(symbol) && i < len(named.decl.symbol().TypeParams):
			if bound := t.b.eval(scope{u: named.decl.u}, named.decl.symbol().TypeParams[i].Type, asValue); bound != nil {
				t.pass(arg, bound, facts.Given, lost)
			}
		case named.is(external) && named.library() != binding.Unknown && (i == 0 || named.library() != binding.Wrapper):
		case t.from.Objects.Treats(generic.X) == binding.Encodes:
			t.expose(arg, Exposure{Ways: Found | Encoded})
		case named.is(external) && named.library() == binding.Wrapper: // a pattern for the first
			t.expose(arg, Exposure{Ways: Found | adopted})
		default:
			t.expose(arg, Exposure{Ways: Lost | Found})
		}
	}
}

func (t *Trace) give(s scope, flow facts.Flow) {
	given := t.b.eval(s, flow.Value, asValue)
	if (given == scalar || given == tagged) && !scan.Among(t.name, t.from.Objects.Members) || given.is(null) {
		return
	}
	wanted, beyond := t.destination(s, flow.Wanted, false)
	if given == nil {
		t.expose(wanted, t.exposureFrom(s, flow.Value))
		return
	}
	if wanted.is(null) {
		wanted = nil
	}
	if flow.Kind == facts.Asserted && wanted == nil {
		beyond = lost
	}
	t.pass(given, wanted, flow.Kind, beyond)
}

// pairs returns which choices of a value go to which of those that are wanted. One that
// is known to be of some wanted type goes to no other, and one that fits none was ruled
// out by a test.
func (t *Trace) pairs(given, wanted []*value, kind facts.FlowKind) [][2]*shape {
	var named, fitting, others [][2]*shape
	for _, v := range given {
		var own [][2]*shape
		for _, w := range wanted {
			own = append(own, [2]*shape{t.shapeOf(v), t.shapeOf(w)})
		}
		if kin := filter(own, func(p [2]*shape) bool { return p[0].isA(p[1]) || kind == facts.Asserted && p[1].isA(p[0]) }); len(kin) > 0 {
			named = append(named, kin...)
			continue
		}
		others = append(others, own...)
		fitting = append(fitting, filter(own, func(p [2]*shape) bool {
			return len(given)*len(wanted) == 1 || t.fits(p[0], p[1]) || kind == facts.Asserted && t.fits(p[1], p[0])
		})...)
	}
	if len(named)+len(fitting) == 0 {
		return others
	}
	return append(named, fitting...)
}

// isA reports whether a shape is, or is declared to be, the other.
func (s *shape) isA(other *shape) bool {
	return s == other || other.is(instance) && slices.ContainsFunc(s.parts, func(p *value) bool { return p.is(instance) && p.decl == other.decl })
}

// pass follows a value to where another is wanted. beyond is what becomes of it
// where nothing is known of that.
func (t *Trace) pass(given, wanted *value, kind facts.FlowKind, beyond Exposure) {
	if !t.b.enter() {
		t.isCut = true
		return
	}
	defer t.b.leave()
	for _, pair := range t.pairs(options(given), options(wanted), kind) {
		p, q := pair[0], pair[1]
		switch {
		case p == q:
		case q.isUnknown():
			t.expose(p.value, t.exposureIn(q, beyond))
		case p.isUnknown():
			t.expose(q.value, t.originIn(p))
		case !t.passed[pair]:
			t.passed[pair] = true
			t.passShape(p, q, kind)
		}
	}
}

func (s *shape) isUnknown() bool {
	return len(s.properties) == 0 && s.isOpen && all(s.parts, func(p *value) bool { return isOpaque(p) && !p.hasShape(binding.Table) || p.is(record) })
}

func (t *Trace) passShape(p, q *shape, kind facts.FlowKind) {
	pass := func(given, wanted *value) { t.pass(given, wanted, kind, lost) }
	if p.is(instance) && q.is(instance) && p.decl == q.decl {
		for i := range max(len(p.args), len(q.args)) {
			pass(p.arg(i), q.arg(i))
		}
		return
	}
	switch has, wants := slices.Contains(p.names(), t.name), q.has(t.name); {
	case has && wants:
		t.tie(Place{}, p, q)
	case has && t.ownerIn(q, t.name) != "":
		if owner := t.ownerIn(q, t.name); t.ownerIn(p, t.name) != "" || t.isPlain(q.value) || scan.Among(owner, t.from.Objects.Shapely) {
			t.mark(p, Exposure{Ways: Handed, Library: owner})
		}
	case wants && t.ownerIn(p, t.name) != "" && t.fits(p, q):
		t.mark(q, Exposure{Ways: Found, Library: t.ownerIn(p, t.name)})
	case has && q.isOpen:
		t.mark(p, t.exposureIn(q, lost))
	case wants && p.isOpen:
		t.mark(q, t.originIn(p))
	case wants && kind == facts.Asserted:
		t.mark(q, found)
	}
	table := t.b.inside(q.value, func(v *value) *value { return v })
	for _, name := range p.names() {
		if q.has(name) {
			pass(t.memberOf(p, name), t.memberOf(q, name))
		} else if table.hasShape(binding.Table) {
			pass(t.memberOf(p, name), element(table))
		}
	}
	for _, from := range p.parts {
		for _, to := range q.parts {
			t.passInside(from, to, pass)
		}
	}
}

// passInside follows what two collections hold, or what two functions take and give.
func (t *Trace) passInside(from, to *value, pass func(given, wanted *value)) {
	switch {
	case from.is(tuple) && to.is(tuple):
		for i := range min(len(from.args), len(to.args)) {
			pass(from.args[i], to.args[i])
		}
	case holdsValues(from) && holdsValues(to):
		if pass(element(from), element(to)); from.shape.IsMap() && to.shape.IsMap() {
			pass(from.arg(0), to.arg(0))
		}
	case arity(from) >= 0 && arity(to) >= 0:
		for n := range min(arity(from), arity(to)) {
			pass(t.b.parameter(to, n), t.b.parameter(from, n))
		}
		pass(t.b.returned(from), t.b.returned(to))
	}
}

func holdsValues(v *value) bool { return v.is(tuple) || v.is(collection) && v.shape != binding.Closed }

// arity returns how many parameters a function has, or -1 for any other value.
func arity(v *value) int {
	switch {
	case v.is(function) && v.expr != nil:
		return len(v.expr.Args)
	case v.is(function):
		return len(v.args)
	case v.is(symbol) && v.decl.symbol().Kind == facts.Class:
		return len(v.decl.u.b.paramsOf(v.decl))
	case v.isFunction():
		return len(v.decl.symbol().Params)
	}
	return -1
}
