package graph

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// A search finds the users of one symbol. It begins with the files that mention
// the symbol's name, and widens to each alias that it meets.
type search struct {
	*sweep
	target   index.Decl
	language *binding.Semantics // the target's
}

// A sweep is what some searches share, so that each file is read and each name in
// it is bound once for them all.
type sweep struct {
	*Graph
	searches []*search

	names   map[string]bool      // what a target may be called in any file
	queue   map[*index.File]bool // the files still to read
	loaders map[*index.File]bool // files that import it as a default or a whole module
	spread  map[*index.File]bool // files whose importers are among the loaders
	found   map[place]Reference
	// respelt are the names that it goes by only in the files of one language.
	respelt map[spelling]bool
	unread  map[*index.File]bool
	partial map[*index.File]bool
}

type spelling struct{ language, name string }

type place struct {
	file *index.File
	at   int
}

// Users returns the references to d: uses, imports, overrides and bridges.
func (g *Graph) Users(ctx context.Context, d index.Decl) (Usage, error) {
	return g.UsersOfAny(ctx, []index.Decl{d})
}

// UsersOfAny is [Graph.Users] for declarations that go by one name, as a family
// does. A use of several is given once, for the one that it most surely means.
func (g *Graph) UsersOfAny(ctx context.Context, decls []index.Decl) (Usage, error) {
	w := &sweep{
		Graph: g, names: map[string]bool{}, respelt: map[spelling]bool{}, queue: map[*index.File]bool{}, loaders: map[*index.File]bool{},
		spread: map[*index.File]bool{}, found: map[place]Reference{}, unread: map[*index.File]bool{}, partial: map[*index.File]bool{},
	}
	for _, d := range decls {
		w.lookFor(d)
	}
	for len(w.queue) > 0 {
		files := sortedFiles(w.queue)
		clear(w.queue)
		if err := g.eachDeep(ctx, files, w.read); err != nil {
			return Usage{}, err
		}
	}
	usage := Usage{Refs: slices.Collect(maps.Values(w.found))}
	for _, s := range w.searches {
		bridges, err := g.bridgesTo(ctx, s.target)
		if err != nil {
			return Usage{}, err
		}
		usage.Refs = append(append(usage.Refs, g.Implementers(s.target)...), bridges...)
	}
	sortReferences(usage.Refs)
	for _, s := range w.searches {
		s.noteUnseen(&usage)
	}
	return usage, nil
}

// lookFor adds the search for a declaration.
func (w *sweep) lookFor(d index.Decl) {
	if d.Symbol().Kind == facts.TestBlock { // it runs when the function around it does
		if d.Index = d.Facts.Holder(d.Index); d.Index < 0 || !d.Symbol().Kind.IsCallable() {
			return
		}
	}
	if owner, ok := w.binder.Owner(d); ok && d.Symbol().Has(facts.Reopens) {
		d = owner
	}
	s := &search{w, d, bind.Semantics(d.File)}
	w.searches, w.queue[d.File] = append(w.searches, s), true
	s.begin()
	s.respell()
	s.addImporters()
}

func sortedFiles(set map[*index.File]bool) []*index.File {
	return slices.SortedFunc(maps.Keys(set), func(a, b *index.File) int { return strings.Compare(a.Path, b.Path) })
}

// begin chooses the names to look for, and the files to look in.
func (s *search) begin() {
	symbol := s.target.Symbol()
	owner, isMember := s.binder.Owner(s.target)
	isLocal := symbol.Has(facts.Nested) && !symbol.Has(facts.Unscoped) && !isMember
	switch {
	case symbol.Kind == facts.Constructor && symbol.Has(facts.Static): // it has a name of its own
		s.widen(symbol.ShortName())
	case symbol.Kind == facts.Constructor && s.language.Calls.By == binding.ByLabel:
		// Its type may be from outside the tree, and a caller may leave it out: .init(a: 1)
		s.widen(symbol.ShortName())
		s.widen(cmp.Or(symbol.OwnerName(), symbol.ShortName()))
	case symbol.Kind == facts.Constructor && isMember:
		// It is called by the name of its class, which every caller mentions.
		s.names[symbol.ShortName()], s.names[s.language.Members.New] = true, true
		s.widen(owner.Symbol().ShortName())
	case isLocal, symbol.Name == facts.Default:
		s.names[symbol.ShortName()] = true
	default:
		s.widen(symbol.ShortName())
	}
}

// respell adds the other names that a language has for the target.
func (s *search) respell() {
	for _, language := range lexers.All {
		user := language.Binding()
		if user.Family != s.language.Family || user.Spellings == nil {
			continue
		}
		for _, name := range user.Spellings(s.subject().Symbol(), user != s.language) {
			s.respelt[spelling{language.Name, name}] = true
			for _, f := range s.snap.Mentioning(name) {
				if f.Language == language.Name && s.mayReach(f) {
					s.queue[f] = true
				}
			}
		}
	}
}

// widen adds a name, and the files that mention it and could reach the target.
func (s *search) widen(name string) {
	if s.names[name] && name != s.target.Symbol().ShortName() {
		return
	}
	s.names[name] = true
	for _, f := range s.snap.Mentioning(name) {
		if bind.Semantics(f).Family == s.language.Family && s.mayReach(f) {
			s.queue[f] = true
		}
	}
}

// mayReach rules files out without scanning them, where the language allows.
func (s *search) mayReach(f *index.File) bool {
	symbol, home, scoping := s.target.Symbol(), s.target.File, s.language.Scopes.By
	switch {
	case f == home:
		return true
	case symbol.Has(facts.FileLocal):
		return scoping == binding.ByInclude && s.binder.Includes(f, home)
	case scoping != binding.ByFolder || sameFolder(f, home):
		return true
	case !symbol.Has(facts.Exported):
		return false
	case symbol.IsQualified() || symbol.Kind.IsType(): // an embedded type names a field
		return true
	}
	return slices.ContainsFunc(s.snap.Facts(f).Imports, func(imp facts.Import) bool {
		files, _, missing := s.binder.Files(f, imp)
		leadsHome := len(files) > 0 && sameFolder(files[0], home)
		return missing || leadsHome
	})
}

func sameFolder(f, other *index.File) bool { return path.Dir(f.Path) == path.Dir(other.Path) }

func (w *sweep) read(f *index.File, deep *facts.File) {
	if deep == nil {
		w.unread[f] = true
		return
	}
	if deep.Problem != nil {
		w.partial[f] = true
	}
	for _, s := range w.searches {
		s.learnNames(f, deep)
	}
	aliases, fields := map[string]bool{}, map[string]bool{}
	for _, s := range w.searches {
		maps.Copy(aliases, s.readImports(f, deep))
		if symbol := s.target.Symbol(); symbol.Kind == facts.Field {
			fields[symbol.ShortName()] = true
		}
	}
	for i := range deep.Detail.Refs {
		if ref := &deep.Detail.Refs[i]; w.names[ref.Name] || aliases[ref.Name] || w.respelt[spelling{f.Language, ref.Name}] {
			w.readRef(f, ref)
		}
	}
	if len(fields) > 0 {
		for _, label := range labelsIn(deep.Detail, func(name string, _ int) bool { return fields[name] }) {
			w.readRef(f, label)
		}
	}
	for _, s := range w.searches {
		s.readExports(f, deep)
	}
}

func (w *sweep) readRef(f *index.File, ref *facts.Ref) {
	meaning := w.binder.Ref(f, ref)
	for _, s := range w.searches {
		// A base leads a constructor's search on to the subclass, whatever else it is.
		if s.match(f, ref, meaning) && ref.Relation != facts.Extends {
			return
		}
	}
}

// subject is what the target is imported and exported as: a constructor travels
// with its class.
func (s *search) subject() index.Decl {
	if s.target.Symbol().Kind == facts.Constructor {
		if owner, ok := s.binder.Owner(s.target); ok {
			return owner
		}
	}
	return s.target
}

// match notes a reference if it may mean the target, and reports whether it surely
// does, by the target's own name.
func (s *search) match(f *index.File, ref *facts.Ref, meaning bind.Meaning) bool {
	if ref.Relation == facts.Overrides && f == s.target.File && ref.At == s.target.Symbol().NameAt {
		return false // a block does not override itself
	}
	target, ok := meaning.Means(s.target)
	if s.target.Symbol().Kind == facts.Constructor {
		// A subclass may be constructed by this constructor too.
		if base, extends := meaning.Means(s.subject()); extends && base.Exact && ref.Relation == facts.Extends {
			if subclass, ok := s.enclosing(f, ref.At); ok && !s.names[subclass.Symbol().ShortName()] {
				s.widen(subclass.Symbol().ShortName())
			}
		}
		mayConstruct := ref.Relation == facts.AsCall || target.Exact
		ok = ok && mayConstruct
	}
	if ok {
		r := s.reference(f, ref.At, ref.Line, ref.Name, ref.Relation)
		r.Flags = ref.Flags
		s.add(r, target)
	}
	return ok && target.Exact && !target.Aliased && ref.Name == s.target.Symbol().ShortName()
}

func (s *search) add(r Reference, target bind.Target) {
	if r.File.Installed() { // its own file is read for the names that it offers
		return
	}
	r.To, r.Exact = s.target, target.Exact
	if target.Aliased || r.Name != s.target.Symbol().ShortName() {
		r.Flags |= facts.Aliased
	}
	at := place{r.File, r.At}
	if known, ok := s.found[at]; !ok || known.To == s.target && r.Exact || r.Outranks(known) {
		s.found[at] = r
	}
}

// Outranks orders the references that one word makes to several declarations: an
// exact one by the declaration's own name, then by an alias, then a possible one.
func (r Reference) Outranks(other Reference) bool {
	isDirect := func(r Reference) bool { return r.Flags&facts.Aliased == 0 }
	return r.Exact && (!other.Exact || isDirect(r) && !isDirect(other))
}
