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

	// base is the snapshot that this one is [Snapshot.Rewritten] from, or nil.
	base      *Snapshot
	rewritten map[*File]*Source
	// added are the files that [Snapshot.Rearranged] made.
	added []*File

	contents sync.Map // *File to *content
	lookups  sync.Map // words.Query to []*File
	outdated atomic.Bool
	damage   atomic.Pointer[error]

	dependencies atomic.Pointer[Dependencies]
}

// content is what a snapshot has read of one file.
type content struct {
	facts  memo[facts.File]
	source memo[Source]
	// Each of these is used only while its memo makes a value.
	block, text lastRead
	// kept holds a source that is not the indexed one, since no hash would show
	// whether reading again gave the same.
	kept *Source
}

func (s *Snapshot) content(f *File) *content {
	known, ok := s.contents.Load(f)
	if !ok {
		known, _ = s.contents.LoadOrStore(f, &content{})
	}
	return known.(*content)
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

// Close releases the snapshot's open files, and what was read that no one holds.
func (s *Snapshot) Close() {
	recent.clear()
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

// Facts returns the stored declarations of f, as the same pointer for as long as a
// caller holds that one. To cut a file's text, use the facts of its [Source], which
// agree with that text.
func (s *Snapshot) Facts(f *File) *facts.File {
	source := s.rewritten[f]
	if source == nil && s.base != nil {
		return s.base.Facts(f)
	}
	c := s.content(f)
	return c.facts.get(func() (*facts.File, int) {
		size := decodedFactor * int(f.facts.End-f.facts.Start)
		if source != nil {
			return source.scan(), size
		}
		return s.readFacts(f, &c.block), size
	})
}

func (s *Snapshot) readFacts(f *File, last *lastRead) *facts.File {
	if f.Installed() {
		return s.installedFacts(f)
	}
	at := slices.IndexFunc(s.parts, func(part *Part) bool { return part.segment == f.segment })
	if f.Language == "" || at < 0 {
		return &facts.File{}
	}
	var file *facts.File
	block, err := codec.ReadBlock(s.parts[at].data, f.facts)
	if err == nil {
		file, err = codec.DecodeFacts(last.share(block))
	}
	if err != nil {
		s.parts[at].Discard(err)
		return &facts.File{Language: f.Language}
	}
	return file
}

// Source reads f from disk, unless a caller still holds what it gave before. If the
// file has not changed since the refresh, its Facts are those of [Snapshot.Facts]
// and cost no scan.
func (s *Snapshot) Source(f *File) (source *Source, err error) {
	if source = s.rewritten[f]; source != nil {
		return source, nil
	}
	if s.base != nil {
		return s.base.Source(f)
	}
	c := s.content(f)
	source = c.source.get(func() (*Source, int) {
		var isIndexed bool
		if source, isIndexed, err = s.readSource(f); err != nil {
			return nil, 0
		}
		if source.Text = c.text.share(source.Text); !isIndexed {
			c.kept = source
		}
		return source, len(source.Text)
	})
	return source, err
}

// readSource also reports whether the text is the one that was indexed.
func (s *Snapshot) readSource(f *File) (source *Source, isIndexed bool, err error) {
	if f.Installed() {
		return s.installedSource(f)
	}
	if f.Skipped == "" {
		if source, err = s.repo.readSource(f.Path); err == nil && source.hash() == f.hash {
			if f.Language != "" {
				source.stored = func() *facts.File { return s.Facts(f) }
			}
			return source, true, nil
		}
		s.outdated.Store(true)
	}
	source, err = s.repo.Read(f.Path) // checks the path, which may have become a symlink
	return source, false, err
}

// Parts returns the segments, for the reader of their [Companion] folders.
func (s *Snapshot) Parts() []*Part { return s.parts }
