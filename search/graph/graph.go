// Package graph answers who uses what: the users of a symbol, what it uses, and
// which files import which.
//
// No edge is stored. The index says which files mention a name; those are
// scanned again, and package bind says what each mention means. So an answer
// cannot be stale, and costs in proportion to how common the name is.
package graph

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"weak"

	"golang.org/x/sync/errgroup"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/lexers"
	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph/bind"
)

// A Graph answers for one snapshot. It is not safe for concurrent use.
type Graph struct {
	snap    *index.Snapshot
	binder  *bind.Binder
	tree    *tree
	bridges []bridge.Bridge
	heirs   map[index.Decl][]index.Decl // the subtypes of types
	matches map[string][]Match          // by the pattern
}

// New returns the graph of a snapshot. It does no work until it is asked.
func New(snap *index.Snapshot) *Graph {
	g := &Graph{snap: snap, binder: bind.New(snap), heirs: map[index.Decl][]index.Decl{}, matches: map[string][]Match{}}
	g.tree = &tree{g, map[*index.File]weak.Pointer[bridge.File]{}}
	g.bridges = lexers.Bridges(g.tree)
	return g
}

// A Reference is one place where a name is used.
type Reference struct {
	File     *index.File
	At, Line int
	Name     string // as it is written, which may be an alias
	// From is the symbol around the name; its File is nil at the top level.
	From index.Decl
	// To is what the name stands for; its File is nil if that is not in the tree.
	To       index.Decl
	Relation facts.Relation
	Exact    bool
	Flags    facts.RefFlags
	// External names what is meant outside the tree.
	External string
	// Unbound is set if the name is neither declared nor imported. It may be built in.
	Unbound bool
}

// Usage is a list of references, in the order of their files and offsets.
type Usage struct {
	Refs []Reference
	// Unseen says, in words, where more may be hiding.
	Unseen []string
	// Untold are the names that are called on receivers of unknown type, and could
	// mean too many symbols to list.
	Untold []string
	// remote is the one of them that nothing speaks for, if there is one. A rename
	// must heed it, but to a reader it is noise.
	remote string
}

// Caveats returns those of Unseen that a reader should be told.
func (u Usage) Caveats() []string {
	return slices.DeleteFunc(slices.Clone(u.Unseen), func(note string) bool { return note == u.remote })
}

func (g *Graph) reference(f *index.File, at, line int, name string, relation facts.Relation) Reference {
	r := Reference{File: f, At: at, Line: line, Name: strings.Clone(name), Relation: relation} // or it would hold the text
	r.From, _ = g.enclosing(f, at)
	return r
}

func (g *Graph) enclosing(f *index.File, at int) (index.Decl, bool) {
	stored := g.snap.Facts(f)
	i := stored.Running(at)
	if i < 0 {
		return index.Decl{}, false
	}
	return index.Decl{File: f, Facts: stored, Index: i}, true
}

// declaration returns a reference that stands at the name of d.
func declaration(d index.Decl, relation facts.Relation, to index.Decl, exact bool) Reference {
	s := d.Symbol()
	return Reference{File: d.File, At: s.NameAt, Line: s.Line, Name: s.ShortName(), From: d, To: to, Relation: relation, Exact: exact}
}

func sortReferences(refs []Reference) {
	slices.SortStableFunc(refs, func(a, b Reference) int {
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.At-b.At)
	})
}

// scan returns a deep scan of f, or nil if f cannot be read.
func (g *Graph) scan(f *index.File) *facts.File {
	source, err := g.snap.Source(f)
	if err != nil {
		return nil
	}
	return source.Deep()
}

// deep is scan for a file that the binder will be asked about.
func (g *Graph) deep(f *index.File) *facts.File {
	deep := g.scan(f)
	g.binder.Use(f, deep)
	return deep
}

// eachDeep scans the files in parallel and visits them in order, with nil for
// one that cannot be read. It holds only a batch of them at a time.
func (g *Graph) eachDeep(ctx context.Context, files []*index.File, visit func(*index.File, *facts.File)) error {
	for len(files) > 0 {
		batch := files[:batchLength(files)]
		files = files[len(batch):]
		scans := make([]*facts.File, len(batch))
		if err := inParallel(ctx, batch, func(i int, f *index.File) { scans[i] = g.scan(f) }); err != nil {
			return err
		}
		for i, f := range batch {
			g.binder.Use(f, scans[i])
			visit(f, scans[i])
		}
	}
	return nil
}

// inParallel does some work for each file, until the context ends.
func inParallel(ctx context.Context, files []*index.File, work func(int, *index.File)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, f := range files {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil { // or it would end the server
					err = fault.New(fault.Internal, "a bug in reading %s: %v", f.Path, cause)
				}
			}()
			if err = ctx.Err(); err == nil {
				work(i, f)
			}
			return err
		})
	}
	return group.Wait()
}

// batchLength returns how many of the first files are scanned together.
func batchLength(files []*index.File) int {
	n := 0
	for size := int64(0); n < len(files) && size < index.ScanWindow; n++ {
		size += files[n].Size
	}
	return n
}

// listFiles names the first few files and counts the rest.
func listFiles(files []*index.File) string {
	const few = 3
	var names []string
	for _, f := range files[:min(few, len(files))] {
		names = append(names, f.Path)
	}
	if len(files) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(files)-few)
	}
	return strings.Join(names, ", ")
}
