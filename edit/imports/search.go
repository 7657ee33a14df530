package imports

import (
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A search finds the imports that could bind the free names of one file.
type search struct {
	workspace *workspace.Workspace
	doc       *rewrite.Document
	snapshot  *index.Snapshot
	graph     *graph.Graph
}

// A candidate is one way to bind a name.
type candidate struct {
	// statement is "" if the file needs none.
	statement string
	// origin tells candidates that give the same thing: its file, if that is in the
	// tree, or else its module.
	origin string
	inTree bool
	// votes counts the files that import it this way, and near is set if one of them
	// is in the importer's folder.
	votes int
	near  bool
}

// choicesFor returns a statement for each thing that a name may mean, or none if
// the file can name it as it is.
func (s *search) choicesFor(name freeName) (_ []string, err error) {
	if s.snapshot == nil {
		if s.snapshot, err = s.workspace.Index(); err != nil {
			return nil, err
		}
		s.graph = graph.New(s.snapshot)
	}
	declared := s.declarations(name)
	candidates := s.precedents(name, declared)
	if len(candidates) == 0 {
		candidates = s.standard(name)
	}
	candidates = append(candidates, declared...)
	if slices.ContainsFunc(candidates, s.isNeedless) {
		return nil, nil
	}
	if isFar := func(c candidate) bool { return !c.near }; slices.ContainsFunc(candidates, func(c candidate) bool { return c.near }) {
		candidates = slices.DeleteFunc(candidates, isFar)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.votes - a.votes })
	var choices []string
	seen := map[string]bool{}
	for _, c := range candidates {
		if !seen[c.origin] && !slices.Contains(choices, c.statement) {
			choices = append(choices, c.statement)
		}
		seen[c.origin] = true
	}
	return choices, nil
}

// standard returns the candidates of the standard library.
func (s *search) standard(name freeName) (found []candidate) {
	writer := s.doc.Conventions().Imports
	if writer.Standard != nil {
		for _, statement := range writer.Standard(name.text, name.member) {
			found = append(found, candidate{statement: statement, origin: statement})
		}
	}
	if writer.Implicit != nil {
		for _, statement := range writer.Implicit(name.text, name.member) {
			if !s.isWrittenOut(statement) {
				statement = ""
			}
			found = append(found, candidate{statement: statement, origin: statement})
		}
	}
	return found
}

// isWrittenOut reports whether files make an import each for itself, and none
// makes it for all.
func (s *search) isWrittenOut(statement string) (found bool) {
	for _, wanted := range s.doc.ParseImports(statement) {
		for _, file := range s.snapshot.Importing(wanted.Path) {
			for _, imp := range s.snapshot.Facts(file).Imports {
				if imp.Path == wanted.Path && imp.Flags&facts.Everywhere != 0 {
					return false
				}
				found = found || imp.Path == wanted.Path
			}
		}
	}
	return found
}

// isNeedless reports whether the file sees a candidate already, as it does one in
// a module of which it imports everything.
func (s *search) isNeedless(c candidate) bool {
	if c.statement == "" {
		return true
	}
	for _, have := range s.doc.Imports() {
		if have.Name != facts.All {
			continue
		}
		if slices.ContainsFunc(s.doc.ParseImports(c.statement), func(imp facts.Import) bool { return imp.Path == have.Path }) {
			return true
		}
	}
	return false
}

// declarations returns a candidate for each symbol of the tree, as the batch has
// left it, that the name could mean.
func (s *search) declarations(name freeName) []candidate {
	wanted := []string{name.text}
	if s.doc.Conventions().Imports.ModulesOnly { // a.B is the B of a package a, or a member of a variable a
		wanted = append(wanted, name.member)
	}
	var found []candidate
	for _, doc := range s.declarers(name, wanted) {
		for i := range doc.Symbols() {
			symbol := doc.Symbol(i)
			if !slices.Contains(wanted, symbol.ShortName()) || !isTopLevel(doc, symbol) {
				continue
			}
			spelling, ok := Spell(s.workspace, s.doc, doc, i)
			written, _, _ := strings.Cut(spelling.Qualifier+symbol.ShortName(), ".")
			isReachable := spelling.Statement == "" || s.isOnOffer(doc, symbol)
			if ok && isReachable && written == name.text {
				found = append(found, candidate{statement: spelling.Statement, origin: doc.Conventions().Files.ModuleOf(doc.Path), inTree: true})
			}
		}
	}
	return found
}

// isOnOffer reports whether a symbol is there to be imported. A plain variable that
// the batch did not touch is likelier to share its name by chance; if it is meant
// for others, some file sets a precedent.
func (s *search) isOnOffer(doc *rewrite.Document, symbol *facts.Symbol) bool {
	if offers := doc.Conventions().Imports.Offers; offers != nil && offers(symbol) {
		return true
	}
	isByChance := symbol.Kind == facts.Variable && !doc.Conventions().Imports.ModulesOnly && s.workspace.DraftOf(doc.Path) == nil
	return symbol.Has(facts.Exported) && !isByChance
}

// declarers returns the other files that may declare one of the wanted names. No
// code imports from a test but another test.
func (s *search) declarers(name freeName, wanted []string) []*rewrite.Document {
	var docs []*rewrite.Document
	for _, d := range s.workspace.Modified() {
		docs = append(docs, d.Current())
	}
	for _, file := range s.snapshot.DeclaringAny(wanted) {
		if d := s.workspace.DraftOf(file.Path); d != nil && d.IsModified() {
			continue
		}
		isElsewhere := path.Dir(file.Path) != path.Dir(s.doc.Path) && file.Package != name.text
		if isElsewhere && s.doc.Conventions().Imports.ModulesOnly {
			continue
		}
		if source, err := s.snapshot.Source(file); err == nil {
			docs = append(docs, rewrite.NewDocument(source))
		}
	}
	return slices.DeleteFunc(docs, func(doc *rewrite.Document) bool {
		isOutOfReach := lexers.IsTest(doc.Path) && !lexers.IsTest(s.doc.Path)
		return doc.Path == s.doc.Path || isOutOfReach || !doc.Language.SharesNamesWith(s.doc.Language)
	})
}

func isTopLevel(doc *rewrite.Document, symbol *facts.Symbol) bool {
	inModule := symbol.Parent < 0 || doc.Symbol(symbol.Parent).Kind == facts.Module
	return inModule && symbol.Owner == nil && !symbol.Has(facts.Reopens|facts.FileLocal)
}

// precedents returns the ways in which other files import the name.
func (s *search) precedents(name freeName, declared []candidate) []candidate {
	const mostRead = 60
	var found []candidate
	read := 0
	for _, file := range s.nearestFirst(s.snapshot.Mentioning(name.text)) {
		if read == mostRead {
			break
		}
		c, ok := s.precedentIn(file, name)
		if !ok {
			continue
		}
		read++
		if c.inTree && len(declared) == 1 { // whatever passes it on
			c.origin = declared[0].origin
		}
		if i := slices.IndexFunc(found, func(other candidate) bool { return other.statement == c.statement }); i >= 0 {
			found[i].votes++
		} else {
			found = append(found, c)
		}
	}
	return found
}

// nearestFirst returns the files of the importer's language, those in its folder first.
func (s *search) nearestFirst(files []*index.File) []*index.File {
	var near, far []*index.File
	for _, file := range files {
		switch {
		case !lexers.Named(file.Language).SharesNamesWith(s.doc.Language):
		case path.Dir(file.Path) == path.Dir(s.doc.Path):
			near = append(near, file)
		default:
			far = append(far, file)
		}
	}
	return append(near, far...)
}

func (s *search) precedentIn(file *index.File, name freeName) (candidate, bool) {
	writer := s.doc.Conventions().Imports
	binds := func(imp facts.Import) bool { return writer.NameOf(imp) == name.text && imp.Flags&facts.Unbound == 0 }
	stored := slices.IndexFunc(s.snapshot.Facts(file).Imports, binds)
	if stored < 0 {
		return candidate{}, false
	}
	source, err := s.snapshot.Source(file)
	if err != nil {
		return candidate{}, false
	}
	doc := rewrite.NewDocument(source)
	imports := doc.Imports()
	i := slices.IndexFunc(imports, binds)
	if i < 0 {
		return candidate{}, false
	}
	imp, link := imports[i], s.graph.Imports(file)[stored]
	statement, ok := Carry(doc, imp, s.workspace.PathOf(s.doc.Path))
	c := candidate{statement: statement, origin: imp.Path + " " + imp.Name, inTree: len(link.Files) > 0, votes: 1}
	if c.inTree {
		c.origin = doc.Conventions().Files.ModuleOf(link.Files[0].Path)
		ok = ok && c.origin != s.doc.Conventions().Files.ModuleOf(s.doc.Path)
	}
	// Two modules of one name are told apart by the member.
	usesMember := !writer.ModulesOnly || strings.Contains(doc.Text, name.text+"."+name.member)
	c.near = usesMember && path.Dir(file.Path) == path.Dir(s.doc.Path)
	isCertain := usesMember || !c.inTree
	isUsable := imp.Flags&facts.TypeOnly == 0 || name.isType
	return c, ok && isCertain && isUsable && len(s.doc.ParseImports(statement)) == 1
}
