package rewrite

import (
	"slices"

	"code-mcp/lexers/facts"
)

// A destination is where new entries must come to stand.
type destination struct {
	// owner is an index into the document before the change, or -1 for the file.
	owner int
	// like is an entry of their sort, an item or a key. It may be nil.
	like *facts.Symbol
	// orItsOwn also allows a header that names another owner itself.
	orItsOwn bool
}

// pathsOf returns the path of each entry, with a blank for each position in a
// list, since those shift.
func pathsOf(d *Document) []string {
	paths := make([]string, len(d.Symbols()))
	for i := range paths {
		s := d.Symbol(i)
		if s.Parent >= 0 {
			paths[i] = paths[s.Parent]
		}
		if !s.Has(facts.Item) {
			paths[i] += s.ShortName()
		}
		paths[i] += "\x00"
	}
	return paths
}

// checkOthers refuses a change that leaves the file invalid, or that gives an entry
// which it did not write another path or value. Only entry edited, with its
// owners, may have grown or shrunk.
func (d keys) checkOthers(c *Change, edited int) error {
	if err := d.CheckValid(c.After); err != nil {
		return err
	}
	if err := (History{c}).Check(); err != nil {
		return err
	}
	type entry struct {
		nameAt int
		path   string
	}
	lengths := map[entry]int{}
	for i, path := range pathsOf(c.After) {
		s := c.After.Symbol(i)
		lengths[entry{s.NameAt, path}] = s.End - s.Head
	}
	for i, path := range pathsOf(d.Document) {
		s := d.Symbol(i)
		to, kept := c.follow(s.NameAt)
		if !kept || s.Has(facts.Implicit) {
			continue
		}
		length, stays := lengths[entry{to.Start, path}]
		if !stays {
			return refuse("%s:%s would get another owner, or vanish", d.Path, s.Name)
		}
		mayGrow := d.isInside(edited, i) || s.Body.Start == 0
		if length != s.End-s.Head && !mayGrow {
			return refuse("%s:%s would change too", d.Path, s.Name)
		}
	}
	return nil
}

// checkEntries accepts a change whose text has become entries at a destination and
// nothing else. The first is its subject.
func (d keys) checkEntries(c *Change, to destination) (*Change, error) {
	if err := d.checkOthers(c, to.owner); err != nil {
		return nil, err
	}
	ownerPath, ownerName, paths := "", d.Path, pathsOf(c.After)
	if to.owner >= 0 {
		ownerPath, ownerName = pathsOf(d.Document)[to.owner], d.Symbol(to.owner).Name
	}
	written := outermostSpelt(c.After, c.Focus)
	for _, i := range written {
		if !d.belongs(c.After, i, paths, ownerPath, to) && !d.namesItsOwner(c.After.Symbol(i), to) {
			return nil, refuse("the text would become %s, which is no entry of %s", c.After.Symbol(i).Name, ownerName)
		}
	}
	if len(written) == 0 || d.runsOn(c.After.Symbol(written[len(written)-1]), c.Focus) {
		return nil, refuse("the text is not an entry of %s; send it with its key, as a slice shows one", ownerName)
	}
	c.Subject = written[0]
	return c.trimFocus(), nil
}

// runsOn reports whether a new entry's value has taken in text after its own. A
// header may well come to hold those below it.
func (d keys) runsOn(s *facts.Symbol, written span) bool {
	isHeader := !d.Nests && s.Body.Start == 0
	return s.End > written.End && !isHeader
}

// outermostSpelt returns the outermost entries that are spelt out in a span.
func outermostSpelt(d *Document, in span) []int {
	var found []int
	for i := range d.Symbols() {
		s := d.Symbol(i)
		isInner := len(found) > 0 && d.isInside(i, found[len(found)-1])
		if in.Holds(s.NameAt) && !s.Has(facts.Implicit) && !isInner {
			found = append(found, i)
		}
	}
	return found
}

// belongs reports whether entry i is below the owner with that path, and below
// nothing else that is spelt out.
func (d keys) belongs(after *Document, i int, paths []string, ownerPath string, to destination) bool {
	for owner := after.Symbol(i).Parent; owner >= 0 && paths[owner] != ownerPath; owner = after.Symbol(i).Parent {
		if i = owner; !after.Symbol(i).Has(facts.Implicit) {
			return false
		}
	}
	isOfSort := to.like == nil || to.like.Has(facts.Item) == after.Symbol(i).Has(facts.Item)
	return isOfSort && (after.Symbol(i).Parent >= 0) == (ownerPath != "")
}

// namesItsOwner reports whether an entry is a header that may go where it says.
func (d keys) namesItsOwner(s *facts.Symbol, to destination) bool {
	isAllowed := to.orItsOwn || to.owner < 0
	return isAllowed && !d.Nests && s.Body.Start == 0
}

// checkReplacement is checkEntries for text in the place of entry i. A lone word
// is a value, although some formats would take it for a key without one.
func (d keys) checkReplacement(c *Change, i int) (*Change, error) {
	old := d.Symbol(i)
	c, err := d.checkEntries(c, destination{owner: old.Parent, like: old, orItsOwn: true})
	if err != nil {
		return nil, err
	}
	now := c.After.Symbol(c.Subject)
	if d.isLoneWord(now) && now.ShortName() != old.ShortName() {
		return nil, refuse("the text is not an entry to replace %s", old.Name)
	}
	return c, nil
}

// checkValue accepts a change that has made its text the value of entry i.
func (d keys) checkValue(c *Change, i int) (*Change, error) {
	if err := d.checkOthers(c, i); err != nil {
		return nil, err
	}
	c.trimFocus()
	c.Subject = slices.IndexFunc(c.After.Symbols(), func(s facts.Symbol) bool { return s.NameAt == d.Symbol(i).NameAt && s.Name == d.Symbol(i).Name })
	if c.Subject < 0 || !c.After.holdsOnly("", c.After.Symbol(c.Subject).End, c.Focus.End) || !c.After.holdsOnly("", c.Focus.End, c.After.Symbol(c.Subject).Body.End) {
		return nil, refuse("the text is not a value for %s", d.Symbol(i).Name)
	}
	c.Notes = []string{valueNote}
	return c, nil
}
