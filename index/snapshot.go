package index

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"code-mcp/index/codec"
	"code-mcp/lexers/facts"
)

// A Snapshot is the index at one moment. Later updates do not change it. It is
// safe for concurrent use, and what it returns is shared and must not be changed.
type Snapshot struct {
	// Partial is set while indexing goes on. Pending files are then missing.
	Partial bool
	Pending int
	// Changed counts the files that this refresh found added, edited or removed.
	Changed int

	repo  *Repo
	state *state
	parts []*Part
	files []*File

	facts    sync.Map // *File to *facts.File
	sources  sync.Map // *File to *Source
	lookups  sync.Map // words.Query to []*File
	outdated atomic.Bool
	damage   atomic.Pointer[error]
}

func (r *Repo) snapshot() *Snapshot {
	state, data := r.store.load()
	s := &Snapshot{repo: r, state: state, files: state.files}
	for i, m := range state.members {
		s.parts = append(s.parts, &Part{m, s, data[i]})
	}
	return s
}

// hide leaves out the files that p would replace or remove.
func (s *Snapshot) hide(p *plan) {
	dead := p.dead()
	for _, part := range s.parts {
		part.dead = part.dead.with(dead[part.segment])
	}
	s.files = p.current
}

// Close releases the snapshot's open files.
func (s *Snapshot) Close() {
	for _, part := range s.parts {
		_ = part.data.Close()
	}
}

// Repo returns the project that this is a snapshot of.
func (s *Snapshot) Repo() *Repo { return s.repo }

// Outdated reports whether an answer from a new snapshot might be better: a
// file changed before [Snapshot.Source] read it, or [Snapshot.Err] is set.
func (s *Snapshot) Outdated() bool { return s.outdated.Load() }

// Err returns an error if part of the index could not be read, which makes any
// answer from this snapshot incomplete. The next refresh builds that part again.
func (s *Snapshot) Err() error {
	if err := s.damage.Load(); err != nil {
		return *err
	}
	return nil
}

// Files returns every file, the skipped ones included, sorted by path.
func (s *Snapshot) Files() []*File { return s.files }

func (s *Snapshot) search(path string) (int, bool) {
	return slices.BinarySearchFunc(s.files, path, func(f *File, path string) int { return strings.Compare(f.Path, path) })
}

// File returns the file at a clean slash path, or nil.
func (s *Snapshot) File(path string) *File {
	if at, ok := s.search(path); ok {
		return s.files[at]
	}
	return nil
}

// Under returns the files at any depth in a folder; all of them for "" or ".".
func (s *Snapshot) Under(dir string) []*File {
	if dir = strings.TrimSuffix(dir, "/"); dir == "" || dir == "." {
		return s.files
	}
	start, _ := s.search(dir + "/")
	end, _ := s.search(dir + string(rune('/'+1)))
	return s.files[start:end:end]
}

// Facts returns the stored declarations of f, always as the same pointer. To cut
// a file's text, use the facts of its [Source], which agree with that text.
func (s *Snapshot) Facts(f *File) *facts.File {
	known, ok := s.facts.Load(f)
	if !ok {
		known, _ = s.facts.LoadOrStore(f, s.readFacts(f))
	}
	return known.(*facts.File)
}

func (s *Snapshot) readFacts(f *File) *facts.File {
	at := slices.IndexFunc(s.parts, func(part *Part) bool { return part.segment == f.segment })
	if f.Language == "" || at < 0 {
		return &facts.File{}
	}
	var file *facts.File
	block, err := codec.ReadBlock(s.parts[at].data, f.facts)
	if err == nil {
		file, err = codec.DecodeFacts(block)
	}
	if err != nil {
		s.parts[at].Discard(err)
		return &facts.File{Language: f.Language}
	}
	return file
}

// Source reads f from disk, once for each snapshot. Unless the file has changed
// since the refresh, its Facts are those of [Snapshot.Facts] and cost no scan.
func (s *Snapshot) Source(f *File) (*Source, error) {
	if known, ok := s.sources.Load(f); ok {
		return known.(*Source), nil
	}
	source, err := s.readSource(f)
	if err != nil {
		return nil, err
	}
	known, _ := s.sources.LoadOrStore(f, source)
	return known.(*Source), nil
}

func (s *Snapshot) readSource(f *File) (*Source, error) {
	if f.Skipped != "" {
		return s.repo.Read(f.Path)
	}
	source, err := s.repo.readSource(f.Path)
	if err != nil || source.hash() != f.hash {
		s.outdated.Store(true)
		return s.repo.Read(f.Path) // checks the path, which may have become a symlink
	}
	if f.Language != "" {
		source.stored = func() *facts.File { return s.Facts(f) }
	}
	return source, nil
}

// Parts returns the segments, for the reader of their [Companion] folders.
func (s *Snapshot) Parts() []*Part { return s.parts }
