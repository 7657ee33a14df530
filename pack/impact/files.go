package impact

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// A dependency is one file's need of another.
type dependency struct {
	from, to *index.File
	line     int // in from
	relation facts.Relation
	names    []string
	// wholeFolder marks one file of a package that is imported as a whole.
	wholeFolder bool
	// packageOnly marks an importer of such a package that seems to want its other files.
	packageOnly bool
	// guessed marks a name that may as well mean another file.
	guessed bool
}

// walkFiles follows imports breadth first, from a file or from those in a folder.
func (w *walker) walkFiles(ctx context.Context, r *report) error {
	files, err := w.filesOf(r.match)
	if err != nil {
		return err
	}
	chains := map[*index.File][]string{}
	for _, file := range files {
		chains[file] = nil
	}
	for depth := 1; depth <= w.Depth && len(files) > 0; depth++ {
		var next []*index.File
		for _, file := range files {
			if err := ctx.Err(); err != nil || w.isFull(r, depth) {
				return err
			}
			for _, d := range w.dependencies(ctx, r, file) {
				other := d.from
				if r.out {
					other = d.to
				}
				if _, known := chains[other]; !known {
					chains[other] = append([]string{other.Path}, chains[file]...)
					r.rows, next = append(r.rows, fileRow(d, r.out, chains[file], depth)), append(next, other)
				}
			}
		}
		files = next
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	switch isScanned := r.match.Source == nil || r.match.Source.Language.IsIndexed(); {
	case !isScanned && (r.out || len(r.rows) == 0):
		r.unseen = []string{"it is not code that is scanned, so only imports of it from scanned files count"}
	case !r.out && len(r.rows) == 0:
		r.unseen = append(r.unseen, w.unseenImporters()...)
	}
	return nil
}

func (w *walker) filesOf(match locate.Match) ([]*index.File, error) {
	if match.Form == locate.Folder {
		files := slices.DeleteFunc(slices.Clone(w.snapshot.Under(match.Path)), func(f *index.File) bool { return f.Language == "" })
		if len(files) == 0 {
			return nil, fault.New(fault.NotFound, "no indexed source under %s", match)
		}
		return files, nil
	}
	file, err := match.Indexed(w.snapshot)
	return []*index.File{file}, err
}

func (w *walker) unseenImporters() []string {
	unseen := []string{"imports by a computed path, from configuration or from outside this tree"}
	partial := 0
	for _, file := range w.snapshot.Files() {
		if file.Partial {
			partial++
		}
	}
	if partial > 0 {
		unseen = append(unseen, fmt.Sprintf("%s that scanned only in part", count(partial, "file")))
	}
	return unseen
}

// dependencies returns the needs of a file, or the needs for it, one for each
// other file.
func (w *walker) dependencies(ctx context.Context, r *report, file *index.File) []dependency {
	var all []dependency
	if !r.out {
		for _, link := range w.graph.Importers(file) {
			d := dependency{from: link.From, to: file, line: link.Import.Line, relation: facts.AsImport, names: namesOf(link)}
			d.packageOnly = isFolder(link.Files) && r.match.Form == locate.File && !w.namesTopLevel(link.From, file)
			all = append(all, d)
		}
		all = slices.Concat(all, w.peersUsing(file), w.usesThroughPrototypes(ctx, file), joined(w.graph.JoinsTo(file)))
		return merge(append(all, w.strangersUsing(r, file, all)...))
	}
	for _, link := range w.graph.Imports(file) {
		switch {
		case link.External:
			r.addExternal(link.Import.Path)
		case len(link.Files) == 0 && !slices.Contains(r.unseen, "where "+link.Import.Path+" leads"):
			r.unseen = append(r.unseen, "where "+link.Import.Path+" leads")
		}
		for _, to := range link.Files {
			all = append(all, dependency{
				from: file, to: to, line: link.Import.Line, relation: facts.AsImport, names: namesOf(link), wholeFolder: isFolder(link.Files),
			})
		}
	}
	if peers := w.graph.Peers(file); len(peers) > 0 {
		all = append(all, w.usesIn(file, peers)...)
	}
	return merge(slices.Concat(all, w.usesByName(file), joined(w.graph.JoinsFrom(file))))
}

// joined returns the needs that strings make, each under the name of the symbol that holds it.
func joined(joins []graph.FileJoin) []dependency {
	var all []dependency
	for _, join := range joins {
		d := dependency{from: join.File, to: join.Target, line: join.Line, relation: join.Relation, guessed: !join.Exact}
		if join.From.File != nil {
			d.names = []string{join.From.Symbol().Name}
		}
		all = append(all, d)
	}
	return all
}

func namesOf(link graph.Link) []string {
	if name := link.Import.Name; name != "" && name != facts.Whole {
		return []string{name}
	}
	return nil
}

func isFolder(files []*index.File) bool {
	return len(files) > 1 && !slices.ContainsFunc(files, func(f *index.File) bool { return path.Dir(f.Path) != path.Dir(files[0].Path) })
}

// namesTopLevel reports whether a file holds the name of a top-level symbol
// that another exports.
func (w *walker) namesTopLevel(file, other *index.File) bool {
	return slices.ContainsFunc(w.snapshot.Facts(other).Symbols, func(s facts.Symbol) bool {
		return s.Has(facts.Exported) && !s.IsQualified() && slices.Contains(w.snapshot.Mentioning(s.Name), file)
	})
}

// merge keeps the first dependency between two files, with the names of all.
func merge(all []dependency) []dependency {
	var merged []dependency
	positions := map[[2]*index.File]int{}
	for _, d := range all {
		at, known := positions[[2]*index.File{d.from, d.to}]
		switch {
		case !known:
			positions[[2]*index.File{d.from, d.to}], merged = len(merged), append(merged, d)
		case len(d.names) > 0 && !slices.Contains(merged[at].names, d.names[0]):
			merged[at].names = append(merged[at].names, d.names[0])
		}
	}
	return merged
}

func fileRow(d dependency, out bool, chain []string, depth int) row {
	r := newRow(d.from, d.line, d.relation, !d.guessed, depth)
	r.Via, r.isFile, r.packageOnly = chain, true, d.packageOnly
	r.shown = place{d.from, d.line, d.from.Path}
	if out {
		r.To, r.shown, r.section = d.to.Path, place{d.to, 0, d.to.Path}, inCode
	}
	if d.wholeFolder {
		r.shown.name = cmp.Or(strings.TrimSuffix(d.to.Path, path.Base(d.to.Path)), "./")
	}
	r.detail = func() string { return locate.Some(d.names, maxNames) }
	return r
}
