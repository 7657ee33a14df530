package bind

import (
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// A Binder answers for one state of the files. It is not safe for concurrent use.
type Binder struct {
	source    Files
	tree      *tree
	units     map[*index.File]*unit
	resolvers map[*binding.Semantics]binding.Resolver
	// twin is the binder with dependencies, or from there the one without.
	twin  *Binder
	reach *reach

	// What has been worked out already.
	declaring  map[string][]*index.File
	namesakes  map[namespaceKey][]decl // in any namespace
	namespaces map[namespaceKey][]decl
	members    map[memberKey][]decl
	bases      map[decl][]base
	owners     map[decl]*value
	everywhere map[projectKey][]imported
	// The size of the files still held: those asked about, and those scanned for a base.
	asked, borrowed int64

	// The state of the question in hand.
	visiting     map[visit]bool
	depth, steps int
}

// New returns a Binder for the files.
func New(source Files) *Binder {
	return &Binder{
		source: source, tree: &tree{source: source},
		units: map[*index.File]*unit{}, resolvers: map[*binding.Semantics]binding.Resolver{},
		declaring: map[string][]*index.File{}, namesakes: map[namespaceKey][]decl{}, namespaces: map[namespaceKey][]decl{},
		members: map[memberKey][]decl{}, bases: map[decl][]base{}, owners: map[decl]*value{},
		everywhere: map[projectKey][]imported{}, visiting: map[visit]bool{},
	}
}

// Semantics returns those of a file's language.
func Semantics(f *index.File) *binding.Semantics { return lexers.Named(f.Language).Binding() }

func (b *Binder) unit(f *index.File) *unit {
	u := b.units[f]
	if u != nil {
		return u
	}
	u = &unit{b: b, id: len(b.units), file: f, Semantics: Semantics(f)}
	if u.resolver = b.resolvers[u.Semantics]; u.resolver == nil {
		u.resolver = u.Resolver(b.treeOf(u.Family))
		b.resolvers[u.Semantics] = u.resolver
	}
	if u.Scopes.Shared() {
		u.namespace = u.resolver.Namespace(f.Path, f.Package)
	}
	b.units[f] = u
	return u
}

func (b *Binder) decl(d index.Decl) decl { return decl{b.unit(d.File), d.Index} }

func (b *Binder) filesDeclaring(name string) []*index.File {
	files, ok := b.declaring[name]
	if !ok {
		files = b.source.Declaring(name)
		b.declaring[strings.Clone(name)] = files
	}
	return files
}

// declarationsOf returns every symbol of this short name that from's language can name.
func (b *Binder) declarationsOf(from *unit, name string) []decl {
	key := namespaceKey{family: from.Family, name: name}
	found, ok := b.namesakes[key]
	if !ok {
		for _, f := range b.filesDeclaring(name) {
			if u := b.unit(f); u.Family == from.Family {
				found = append(found, u.shortNamed(name)...)
			}
		}
		key.name = strings.Clone(name) // or it would hold the text that it was cut from
		b.namesakes[key] = found
	}
	return slices.Clone(found)
}

// Use gives the binder a deep scan of f that the caller has made, and will ask about.
func (b *Binder) Use(f *index.File, deep *facts.File) {
	if u := b.turnTo(f); deep != nil && u.deep != deep {
		u.setDeep(deep)
	}
}

// turnTo begins a question about the code of f.
func (b *Binder) turnTo(f *index.File) *unit {
	u := b.unit(f)
	if b.steps = 0; !u.isAsked {
		b.releasePast(b.asked)
		u.isAsked, b.asked = true, b.asked+f.Size
	}
	return u
}

// turnToTypes begins a question about how types are related.
func (b *Binder) turnToTypes() {
	b.steps = 0
	b.releasePast(b.borrowed)
}

// releasePast lets go of all facts once the files of this size are too many to hold.
// Values lead from one file to the locals of another, so they all go too.
func (b *Binder) releasePast(size int64) {
	if size <= index.ScanWindow || b.depth > 0 {
		return
	}
	for _, u := range b.units {
		u.unitFacts = unitFacts{}
	}
	b.asked, b.borrowed = 0, 0
}

// Bounds on the work for one reference. Past them, a value is unknown.
const (
	maxDepth = 400
	maxSteps = 50_000
)

// enter counts one level of recursion, if there is room; the caller then leaves.
func (b *Binder) enter() bool {
	if b.steps++; b.depth >= maxDepth || b.steps > maxSteps {
		return false
	}
	b.depth++
	return true
}

func (b *Binder) leave() { b.depth-- }

// A visit is a look-up that is under way, and must not be begun again.
type visit struct {
	u      *unit
	name   string
	symbol int
}
