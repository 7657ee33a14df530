package refactor

import (
	"path"
	"slices"
	"strings"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// A layout is the tree before the moves or after them, as files that load each other.
type layout struct {
	snapshot *index.Snapshot
	graph    *graph.Graph

	links     map[*index.File][]graph.Link
	documents map[*index.File]*rewrite.Document
	steps     map[routine][]step
	faults    map[*index.File][]earlyUse
	rings     map[*index.File]map[*index.File]bool
}

func newLayout(snapshot *index.Snapshot) *layout {
	return &layout{
		snapshot: snapshot, graph: graph.New(snapshot), links: map[*index.File][]graph.Link{}, documents: map[*index.File]*rewrite.Document{},
		steps: map[routine][]step{}, faults: map[*index.File][]earlyUse{}, rings: map[*index.File]map[*index.File]bool{},
	}
}

// rulesOf returns the conventions of a file that has a language.
func rulesOf(f *index.File) *convention.Conventions { return &lexers.Named(f.Language).Conventions }

func (l *layout) document(f *index.File) *rewrite.Document {
	if l.documents[f] == nil {
		source, err := l.snapshot.Source(f)
		if err != nil { // it is gone, and the snapshot outdated
			source = index.NewSource(f.Path, "")
		}
		l.documents[f] = rewrite.NewDocument(source)
	}
	return l.documents[f]
}

func (l *layout) importsOf(f *index.File) []graph.Link {
	if _, isKnown := l.links[f]; !isKnown {
		l.links[f] = l.graph.Imports(f)
		for i, link := range l.links[f] {
			if !namesModule(l.snapshot, link) {
				continue
			}
			if pkg := l.hider(link.Files[0]); pkg != nil && pkg != f {
				l.links[f][i].Files = []*index.File{pkg}
			}
		}
	}
	return l.links[f]
}

// hider returns the package that has something else under a module's name, or nil.
func (l *layout) hider(module *index.File) *index.File {
	files := l.withPackages(module)
	if len(files) < 2 {
		return nil
	}
	pkg, name := files[len(files)-2], path.Base(rulesOf(module).Files.ModuleOf(module.Path))
	stored := l.snapshot.Facts(pkg)
	isDeclared := slices.ContainsFunc(stored.Symbols, func(s facts.Symbol) bool { return s.Name == name })
	isImported := slices.ContainsFunc(l.graph.Imports(pkg), func(link graph.Link) bool {
		takesAll := link.Import.Name == facts.All && len(link.Files) > 0 && slices.ContainsFunc(l.snapshot.Facts(link.Files[0]).Symbols, func(s facts.Symbol) bool { return s.Name == name })
		return takesAll || link.Import.Alias == name && link.Import.Name != "" && !namesModule(l.snapshot, link)
	})
	if isDeclared || isImported {
		return pkg
	}
	return nil
}

// importersOf is [graph.Graph.Importers], without those that get a namesake from the package.
func (l *layout) importersOf(f *index.File) []graph.Link {
	return slices.DeleteFunc(l.graph.Importers(f), func(link graph.Link) bool {
		return namesModule(l.snapshot, link) && l.hider(f) != nil && l.hider(f) != link.From
	})
}

// The imports that count: those that load as their file does, or at any time.
const (
	atOnce = facts.TypeOnly | facts.Lazy
	ever   = facts.TypeOnly
)

func loadsAtOnce(imp facts.Import) bool { return imp.Flags&atOnce == 0 }

// loadedBy returns the source files that the imports of a file lead to.
func (l *layout) loadedBy(f *index.File, when facts.ImportFlags) (files []*index.File) {
	for _, link := range l.importsOf(f) {
		if link.Import.Flags&when == 0 {
			for _, to := range link.Files {
				files = append(files, l.withPackages(to)...)
			}
		}
	}
	return files
}

// withPackages returns what runs when a file is imported: the packages around it, and then itself.
func (l *layout) withPackages(f *index.File) []*index.File {
	if f.Language == "" || rulesOf(f).Move == nil {
		return nil
	}
	files := []*index.File{f}
	for folder := path.Dir(f.Path); rulesOf(f).Move.Initializer != "" && folder != "."; folder = path.Dir(folder) {
		if outer := l.snapshot.File(path.Join(folder, rulesOf(f).Move.Initializer)); outer != nil && outer != f {
			files = append(files, outer)
		}
	}
	slices.Reverse(files)
	return files
}

// reach returns all that importing a file loads.
func (l *layout) reach(f *index.File, when facts.ImportFlags) map[*index.File]bool {
	reached := map[*index.File]bool{}
	for queue := l.withPackages(f); len(queue) > 0; queue = queue[1:] {
		if !reached[queue[0]] {
			reached[queue[0]], queue = true, append(queue, l.loadedBy(queue[0], when)...)
		}
	}
	return reached
}

// ring returns a file with those that it loads and that load it.
func (l *layout) ring(f *index.File) map[*index.File]bool {
	if l.rings[f] != nil {
		return l.rings[f]
	}
	loaders := map[*index.File][]*index.File{}
	for from := range l.reach(f, ever) {
		for _, to := range slices.Concat(l.withPackages(from), l.loadedBy(from, ever)) {
			loaders[to] = append(loaders[to], from)
		}
	}
	ring := map[*index.File]bool{}
	for queue := []*index.File{f}; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !ring[next] {
			ring[next], l.rings[next], queue = true, ring, append(queue, loaders[next]...)
		}
	}
	return ring
}

// isTakenFrom reports whether other files may have a name through one of a file's imports.
func (l *layout) isTakenFrom(f *index.File, imp facts.Import) bool {
	if imp.Flags&facts.Reexported == 0 || f == nil {
		return false
	}
	offerers := []*index.File{f}
	for i := 0; i < len(offerers); i++ {
		for _, link := range l.importersOf(offerers[i]) {
			doc, through := l.document(link.From), link.Import.Alias+"."+imp.Alias
			if link.Import.Flags&facts.Rooted != 0 {
				through = link.Import.Path + "." + imp.Alias
			}
			if link.Import.Name != facts.All {
				if link.Import.Name == imp.Alias || strings.Contains(doc.Text, through) {
					return true
				}
			} else if _, hasItsOwn := importOf(doc, facts.Ref{Name: imp.Alias, At: -1}); !hasItsOwn && !slices.Contains(offerers, link.From) {
				if offerers = append(offerers, link.From); strings.Contains(doc.Text, imp.Alias) {
					return true
				}
			}
		}
	}
	return false
}
