package refactor

// Where objects match types by their shapes, a function may take fewer arguments than it
// is given, and may become a member by being named in an object.

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
	"code-mcp/search/graph"
	"code-mcp/search/graph/bind"
)

// changeByPosition carries the change over to a relative whose list may be shorter or longer.
// It returns nil if the list is to stay, and false if that may be wrong.
func (s *resigning) changeByPosition(doc *rewrite.Document, member index.Decl) (*listChange, bool) {
	if doc.Deep().Detail.ParamsOf(doc.Symbol(member.Index)) == nil {
		return nil, false
	}
	c := &listChange{old: readParameters(doc, member.Index, s.style)}
	own, hasReceiver := c.old[receiversIn(c.old):], receiversIn(c.old) > 0
	if hasReceiver {
		c.new = []parameter{c.old[0]}
		c.new[0].was = 0
	}
	shift, skipped := len(c.new), receiversIn(s.own.old)
	model, wanted := s.own.reach()
	if !s.linesUp(own, model[min(skipped, len(model)):]) {
		return nil, false
	}
	needed, isWritten := shift, !member.Symbol().Has(facts.Unscoped) // an object's function is seldom called directly
	for _, p := range wanted {
		at := p.was - skipped
		switch {
		case p.isReceiver:
			continue
		case p.was >= 0 && at < len(own):
			p = carried(p, model[p.was], own[at])
			p.was, needed = at+shift, len(c.new)+1
		case p.was >= 0: // it only holds the place of an argument that the relative ignores
			p = placeholder(p, own)
		case slices.ContainsFunc(own, func(q parameter) bool { return q.name == p.name }):
			return nil, false
		case isWritten && (p.isRequired() || len(own) >= len(model)-skipped):
			needed = len(c.new) + 1
		}
		c.new = append(c.new, p)
	}
	for n := max(len(model)-skipped, 0); n < len(own); n++ {
		c.new = append(c.new, own[n])
		c.new[len(c.new)-1].was, needed = n+shift, len(c.new)
	}
	c.new = c.new[:needed]
	return s.vetted(doc, member, c)
}

// reach returns the old list and the new one without the end that they have in common.
func (c *listChange) reach() (old, wanted []parameter) {
	old, wanted = c.old, c.new
	for len(old) > 0 && len(wanted) > 0 && wanted[len(wanted)-1].was == len(old)-1 && areAlike(wanted[len(wanted)-1:], old[len(old)-1:]) {
		old, wanted = old[:len(old)-1], wanted[:len(wanted)-1]
	}
	return old, wanted
}

// linesUp reports whether a relative's parameters are at the places of those that the change reaches.
func (s *resigning) linesUp(own, model []parameter) bool {
	for n, p := range own[:min(len(own), len(model))] {
		isElsewhere := p.name != model[n].name && slices.ContainsFunc(s.own.old, func(q parameter) bool { return q.name == p.name && len(q.binds) > 0 })
		if p.variadic != model[n].variadic || p.variadic && n+1 < len(model) || isElsewhere {
			return false
		}
	}
	// A last parameter that no call is to give may be meant to take what the relative is given there.
	last := len(s.own.new) - 1
	takesUp := last >= 0 && s.own.new[last].was < 0 && s.fills[s.own.new[last].name] == "" && len(own) > len(model)
	return !takesUp
}

// placeholder returns a parameter that is not used, and has a type if the others have.
func placeholder(p parameter, others []parameter) parameter {
	p.before, p.initial, p.was, p.binds, p.isPlaceholder = "", "", -1, nil, true
	if isPattern(p) {
		p.name = "unused"
	}
	if p.name = "_" + p.name; !slices.ContainsFunc(others, func(q parameter) bool { return q.after != "" }) {
		p.after = ""
	}
	p.written = p.name
	return p
}

// vetted returns a relative's change, as [resigning.changeByPosition] does, if it can be written there.
func (s *resigning) vetted(doc *rewrite.Document, member index.Decl, c *listChange) (*listChange, bool) {
	isUntyped, isMarked := doc.Language.Name == s.doc.Language.Binding().Objects.Untyped, false
	for i, p := range c.new {
		switch {
		case p.isPlaceholder && s.speaksForOthers(member), // its callers have no such argument
			isMarked && p.isRequired(),
			p.was < 0 && !isUntyped && s.doc.Language.Name == s.doc.Language.Binding().Objects.Untyped:
			return nil, false
		case isUntyped:
			c.new[i].after = ""
		}
		if p.was < 0 && member != s.decl {
			c.new[i].before = rest().FindString(p.before) // a modifier would make a field of it
		}
		isMarked = isMarked || p.optional && p.initial == ""
	}
	if isShorter := len(c.old) < len(s.own.old); isShorter && len(c.removed()) == 0 && areAlike(c.old, c.new) && slices.Equal(namesOf(c.old), namesOf(c.new)) {
		return nil, true
	}
	return c, true
}

var (
	rest = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.\.\.`) })
	// What stands before and after a value of which it is only asked whether it is there.
	testBefore = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:!|\btypeof |\bdelete |[=!]== ?)[\w$#.?!]*$`) })
	testAfter  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:&&|\?\s|[=!]==?\s|= *(?:undefined|null)\b)`) })
	asserted   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\)\.(?:to\.exist|toBeDefined|toBeTypeOf)\b`) })
	condition  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:if|while) *$`) })
	// ofType is what precedes a typeof that stands for the function's whole type.
	ofType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\btypeof [\w$.]*$`) })
)

// isNeverCalledBy reports whether a use that is no call cannot lead to one, or leads only to
// those that the trace has followed.
func (s *resigning) isNeverCalledBy(doc *rewrite.Document, ref graph.Reference) bool {
	if s.doc.Language.Binding().Objects == nil {
		return false
	}
	o := graph.Occurrence{File: ref.File, Source: doc.Source, Name: ref.Name, At: ref.At, Start: ref.At, Role: graph.Refers}
	if s.shapes != nil && s.shapes.Role(s.shapes.siteOf(o)) == bind.Key {
		return s.shapes.Has(s.shapes.siteOf(o)) && s.isOurVariable(o)
	}
	code := doc.Code()
	before, after := code[doc.LineStart(ref.At):ref.At], code[o.End():]
	if strings.HasPrefix(after, ".") && !s.constructs() && !scan.Among(word().FindString(after), s.doc.Language.Binding().Objects.Members) && !strings.HasPrefix(after, ".mock") {
		return true // it is asked for what was put on it
	}
	if asserted().MatchString(after) && regexp.MustCompile(`\bexpect\((?:typeof )?[\w$.]*$`).MatchString(before) {
		return true
	}
	if ofType().MatchString(before) && !testAfter().MatchString(after) {
		return regexp.MustCompile(`\bReturnType<typeof [\w$.]*$`).MatchString(before)
	}
	name := regexp.QuoteMeta(ref.Name)
	line := code[doc.LineStart(ref.At):min(len(code), o.End()+2*len(ref.Name)+len(" = this..bind(this)"))]
	if regexp.MustCompile(`^\s*this\.` + name + ` = this\.` + name + `\.bind\(this\)`).MatchString(line) {
		return true
	}
	group := doc.Deep().Detail.GroupAround(ref.At)
	isCondition := group != nil && condition().MatchString(code[doc.LineStart(group.Start):group.Start])
	endsOperand := doc.CodeAt(doc.NextCode(o.End())) == ')' || doc.CodeAt(doc.NextCode(o.End())) == '|'
	isAssigned := group != nil && regexp.MustCompile(`[^=!<>]=[^=]`).MatchString(code[group.Start:ref.At])
	return testAfter().MatchString(after) || testBefore().MatchString(before) && doc.CodeAt(o.End()) != '.' || isCondition && endsOperand && !isAssigned
}

// checkKin leaves the member's kin that have no list to change, and doubts the calls that
// the trace could not follow.
func (s *resigning) checkKin() {
	if s.shapes == nil {
		return
	}
	for _, e := range s.ledger {
		_, isRef := s.refs[place{e.File, e.Start}]
		if e.verdict == changed && !isRef && e.Role != graph.Declares && s.shapes.Has(s.shapes.siteOf(e.Occurrence)) {
			if ref := s.graph.Reference(e.Occurrence); !s.isNeverCalledBy(rewrite.NewDocument(e.Source), ref) {
				s.left.leave(s.workspace, string(related), ref)
			}
		}
	}
	if !s.isMember() && s.shapes.HasRole(bind.Key) && !s.isSeenToBeCalled() {
		s.doubt("an object has it, and may be handed to code that calls it")
	}
}
