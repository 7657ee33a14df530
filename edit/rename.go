package edit

import (
	"slices"
	"strings"
	"unicode"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// A renaming gives one symbol a new name throughout the tree.
type renaming struct {
	*batch
	graph    *graph.Graph
	decl     index.Decl
	symbol   *facts.Symbol
	from, to string
	// decls are the symbol and the other declarations that carry its name.
	decls []index.Decl
	// refs are all the references to them.
	refs []graph.Reference
	// splices are by file, at the offsets of the files as they are on disk.
	splices map[*index.File][]splice
	// doubts are the reasons, other than places, why it may be incomplete.
	doubts []string
	// left are the places that it did not change but may have had to, by reason.
	left map[string][]graph.Reference
}

// rename makes the rename that a request asks for.
func (b *batch) rename(rec *record, r request) error {
	if rec.Form != locate.Symbol || rec.seen != rec.original {
		return refuse("rename needs a symbol that is on disk, and %s is none", rec.Match)
	}
	symbol := rec.original.symbol(rec.Index)
	n := &renaming{batch: b, symbol: symbol, from: symbol.ShortName(), splices: map[*index.File][]splice{}, left: map[string][]graph.Reference{}}
	n.to = strings.TrimPrefix(strings.TrimSpace(r.text), strings.TrimSuffix(symbol.Name, n.from))
	_, now, err := rec.now(r)
	if err != nil {
		return err
	}
	if n.to == n.from {
		rec.last = rec.first
		return rec.add(rec.current().unchanged(span{}, now))
	}
	for _, step := range []func(*record) error{n.checkNames, n.gather, n.checkConflicts, n.apply, n.checkResult} {
		if err := step(rec); err != nil {
			return err
		}
	}
	rec.renaming = n
	return n.audit(rec)
}

// checkNames refuses a symbol that has no name of its own to change, and a new
// name that cannot be one.
func (n *renaming) checkNames(rec *record) error {
	p, symbol := rec.original, n.symbol
	// Some languages allow these at an end of a name; the scan will tell which.
	letters := strings.TrimRight(strings.TrimLeft(n.to, "#@"), "?!=")
	isForeign := func(r rune) bool {
		return r != '_' && r != '$' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	switch {
	case n.spelledAt(p.Text, symbol.NameAt) < 0 || symbol.Has(facts.Embedded) || p.Language.IsKeyword(n.from) && !symbol.Kind.IsCallable():
		return refuse("%s has no name of its own to change", symbol.Name)
	case symbol.Kind == facts.Module && symbol.Body.Start == 0:
		return refuse("%s is named after its file, which a rename does not move", symbol.Name)
	case strings.Trim(letters, "_") == "" || strings.ContainsFunc(letters, isForeign) || unicode.IsDigit([]rune(letters)[0]):
		return refuse("%q is not a name", brief(n.to))
	case p.Language.IsKeyword(n.to):
		return refuse("%s is a keyword of %s", n.to, p.Language.Name)
	case strings.HasPrefix(n.to, "#") != strings.HasPrefix(n.from, "#"), strings.Count(n.to, "@") != strings.Count(n.from, "@"):
		return refuse("renaming %s to %s would change who can use it", n.from, n.to)
	}
	return p.checkSound()
}

// gather finds the declarations and the references, and what each becomes.
func (n *renaming) gather(rec *record) error {
	snapshot, err := n.index()
	if err != nil {
		return err
	}
	var ok bool
	if n.decl, ok = declIn(snapshot, rec.draft, rec.Index); !ok {
		return refuse("%s is not in the index, so the users of %s are not known", rec.Path, n.symbol.Name)
	}
	n.graph = graph.New(snapshot)
	n.declare(n.decl)
	for next := 0; next < len(n.decls); next++ {
		usage, err := n.graph.Users(n.ctx, n.decls[next])
		if err != nil {
			return err
		}
		n.doubt(usage.Unseen...)
		for _, ref := range usage.Refs {
			if err := n.refer(ref); err != nil {
				return err
			}
		}
	}
	return snapshot.Err()
}

// declare adds a declaration and its twins.
func (n *renaming) declare(d index.Decl) {
	isKnown := func(other index.Decl) bool { return other.File == d.File && other.Index == d.Index }
	if slices.ContainsFunc(n.decls, isKnown) || strings.TrimPrefix(d.Symbol().ShortName(), "~") != n.from {
		return
	}
	n.decls = append(n.decls, d)
	if source, err := n.snapshot.Source(d.File); err == nil {
		if at := n.spelledAt(source.Text, d.Symbol().NameAt); at >= 0 {
			n.put(d.File, at, n.to)
		} else {
			n.leave(leftPossible, referenceAt(d))
		}
	}
	for _, twin := range n.graph.Twins(d) {
		n.declare(twin)
	}
}

// spelledAt returns where the old name is written at an offset of text, which
// may be after a mark, as in ~A or $a. It returns -1 if it is not.
func (n *renaming) spelledAt(text string, at int) int {
	for _, start := range []int{at, at + 1} {
		if start < len(text) && isWordAt(text[start:], 0, n.from) && (start == at || strings.ContainsRune("~$@:`", rune(text[at]))) {
			return start
		}
	}
	return -1
}

// put plans to write text in the place of the old name, once.
func (n *renaming) put(file *index.File, at int, text string) {
	if !n.isPlanned(file, at) {
		n.splices[file] = append(n.splices[file], splice{span{Start: at, End: at + len(n.from)}, text})
	}
}

// isPlanned reports whether the name at an offset, or after a mark there, changes.
func (n *renaming) isPlanned(file *index.File, at int) bool {
	return slices.ContainsFunc(n.splices[file], func(s splice) bool { return s.Holds(at) || s.Start == at+1 })
}

// The reasons why a place is left to the caller.
const (
	leftPossible  = "possible references"
	leftOverrides = "overrides and implementations"
	leftExamples  = "examples that are named after it"
	leftStrings   = "strings that name it"
)

// refer decides what becomes of one reference.
func (n *renaming) refer(ref graph.Reference) error {
	source, err := n.snapshot.Source(ref.File)
	if err != nil {
		return err
	}
	n.refs = append(n.refs, ref)
	at := n.spelledAt(source.Text, ref.At)
	switch {
	case ref.Relation == facts.AsBridge:
		if ref.Name == n.from || strings.HasSuffix(ref.Name, "|"+n.from) {
			n.leave(leftStrings, ref)
		}
	case ref.Flags&facts.Aliased != 0:
	case ref.Relation == facts.Overrides || ref.Relation == facts.Implements && !n.symbol.Kind.IsType():
		n.leave(leftOverrides, ref)
	case at < 0 || !ref.Exact:
		n.leave(leftPossible, ref)
	default:
		n.put(ref.File, at, n.spelling(ref))
		// A field that is named after its type goes with it.
		file := n.snapshot.Facts(ref.File)
		if i := file.Enclosing(ref.At); i >= 0 && file.Symbols[i].Has(facts.Embedded) && file.Symbols[i].NameAt == ref.At {
			n.declare(index.Decl{File: ref.File, Facts: file, Index: i})
		}
	}
	return nil
}

// spelling returns what an exact reference becomes. One word that is both a key
// and a variable is spelt out, so that the other half keeps its name.
func (n *renaming) spelling(ref graph.Reference) string {
	isMember := n.symbol.Kind == facts.Field || n.symbol.Kind == facts.Method
	switch {
	case ref.Flags&facts.Destructured != 0, ref.Flags&facts.Shorthand != 0 && isMember:
		return n.to + ": " + n.from
	case ref.Flags&facts.Shorthand != 0:
		return n.from + ": " + n.to
	}
	return n.to
}

func (n *renaming) leave(reason string, ref graph.Reference) {
	n.left[reason] = append(n.left[reason], ref)
}

func (n *renaming) doubt(reasons ...string) {
	for _, reason := range reasons {
		if !slices.Contains(n.doubts, reason) {
			n.doubts = append(n.doubts, reason)
		}
	}
}

// checkConflicts refuses a name that is taken, on disk or by the batch.
func (n *renaming) checkConflicts(rec *record) error {
	renamed := slices.DeleteFunc(slices.Clone(n.refs), func(ref graph.Reference) bool { return !n.isPlanned(ref.File, ref.At) })
	for i, d := range n.decls {
		if i > 0 && !d.Symbol().Has(facts.Embedded) {
			continue
		}
		if err := n.graph.Conflict(d, n.to, renamed); err != nil {
			return refuse("cannot rename %s to %s: %w", n.symbol.Name, n.to, err)
		}
	}
	name := strings.TrimSuffix(n.symbol.Name, n.from) + n.to
	for _, d := range n.drafts {
		if countNamed(d.current(), name, n.symbol.Kind) > countNamed(d.original, name, n.symbol.Kind) && d.current().Language == rec.original.Language {
			return refuse("cannot rename %s to %s: an earlier edit of the batch declares that name in %s", n.symbol.Name, n.to, d.real)
		}
	}
	return nil
}

// apply makes the splices in every file, the symbol's own first.
func (n *renaming) apply(rec *record) error {
	for _, file := range n.files() {
		d, err := n.open(file.Path, false)
		if err != nil {
			return err
		}
		c, err := n.changeOf(d, file)
		if err != nil {
			return err
		}
		if d == rec.draft {
			rec.last = len(d.trail)
			c.subject = c.successor(rec.since.symbol(rec.Index))
		}
		if err := d.add(c); err != nil {
			return err
		}
	}
	return nil
}

// files returns the files that change, in order.
func (n *renaming) files() []*index.File {
	return slices.DeleteFunc(slices.Clone(n.snapshot.Files()), func(f *index.File) bool { return len(n.splices[f]) == 0 })
}

// changeOf moves a file's splices past the batch's earlier edits. It drops
// those in text that the batch has written anew.
func (n *renaming) changeOf(d *draft, file *index.File) (*change, error) {
	if source, err := n.snapshot.Source(file); err != nil || source.Text != d.original.Text || n.snapshot.Outdated() {
		return nil, stale(file.Path)
	}
	var splices []splice
	for _, s := range n.splices[file] {
		text, err := d.original.format.Encode(s.text)
		if err != nil {
			return nil, refuse("%s: %w", file.Path, err)
		}
		at, kept := d.byteAt(s.Start)
		if kept && n.spelledAt(d.current().Text, at) == at {
			splices = append(splices, splice{span{Start: at, End: at + len(n.from)}, text})
		}
	}
	c := d.current().change(splices...)
	c.renames = true
	return c, nil
}

// checkResult refuses a name that does not scan as one, or that changes what
// the symbol is or who can see it.
func (n *renaming) checkResult(rec *record) error {
	c := rec.trail[rec.last]
	if c.before == c.after {
		return rec.overlap()
	}
	if c.subject < 0 || c.after.format.Decode(c.after.symbol(c.subject).ShortName()) != n.to {
		return refuse("%s is not a name for a %s in %s", n.to, n.symbol.Kind, c.after.Language.Name)
	}
	now := c.after.symbol(c.subject)
	switch {
	case (now.Kind == facts.Constructor) != (n.symbol.Kind == facts.Constructor):
		return refuse("under the name %s, the %s would be a %s", n.to, n.symbol.Kind, now.Kind)
	case now.Has(facts.Implicit) && !n.symbol.Has(facts.Implicit):
		return refuse("the name %s has a meaning of its own in %s", n.to, c.after.Language.Name)
	case n.symbol.Has(facts.Test) && !now.Has(facts.Test):
		c.notes = append(c.notes, "no longer a test")
	case now.Has(facts.Exported) && !n.symbol.Has(facts.Exported):
		c.notes = append(c.notes, "now exported")
	case n.symbol.Has(facts.Exported) && !now.Has(facts.Exported):
		c.notes = append(c.notes, "no longer exported")
		return n.checkUnexported(c.after.Language.Conventions.Names.PrivateByConvention)
	}
	return nil
}

// checkUnexported refuses to hide a symbol from its users. Where privacy is
// only a convention, they can still name it.
func (n *renaming) checkUnexported(byConvention bool) error {
	if byConvention {
		return nil
	}
	if n.symbol.Kind == facts.Field || n.symbol.Kind == facts.Method {
		n.doubt("reflection no longer sees it")
	}
	peers := n.graph.Peers(n.decl.File)
	for _, ref := range n.refs {
		if ref.Exact && ref.File != n.decl.File && !slices.Contains(peers, ref.File) {
			return refuse("%s would not be exported, and %s:%d uses it", n.to, ref.File.Path, ref.Line)
		}
	}
	return nil
}
