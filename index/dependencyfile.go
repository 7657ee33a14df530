package index

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"code-mcp/index/codec"
	"code-mcp/lexers/facts"
)

// scansName is the folder, beside the segments, that keeps the scan of each file of
// a dependency that was ever asked for. A warm query would otherwise spend most of
// its time on them.
const scansName = "dependencies"

// An installedFile is where a dependency's file lies, and its scan once it is loaded.
type installedFile struct {
	place   string
	counted bool // toward MaxDependencyFiles

	once sync.Once
	scan storedScan
}

// A storedScan answers what most files are asked, without decoding their facts.
type storedScan struct {
	// stamp says which text it is of, and which program scanned it.
	stamp   string
	pkg     string
	partial bool
	names   string // the short names of its symbols, each between line breaks
	facts   string
}

func (f *installedFile) declares(shortName string) bool {
	return strings.Contains(f.scan.names, "\n"+shortName+"\n")
}

// load gives an installed file its scan.
func (r *Repo) load(f *File) {
	f.installed.once.Do(func() {
		source, err := f.readInstalled()
		if err != nil || f.Language == "" {
			f.Partial = err != nil
			return
		}
		f.Size, f.hash = int64(len(source.Text)), source.hash()
		stamp := fmt.Sprint(version(), " ", f.hash) // not its time, which npm sets to a constant
		kept := filepath.Join(r.Dir(), scansName, fmt.Sprintf("%016x", xxhash.Sum64String(f.installed.place)))
		scan, err := readScan(kept)
		if err != nil || scan.stamp != stamp {
			scan = newScan(source, stamp)
			scan.write(kept)
		}
		f.installed.scan, f.Package, f.Partial = scan, scan.pkg, scan.partial
		f.facts.End = int64(len(scan.facts)) // by which a snapshot weighs them
	})
}

func newScan(source *Source, stamp string) storedScan {
	var scanned *facts.File
	if whyBuildOutput(source.Path, source.Text) != minified {
		scanned = scanOrNil(source)
	}
	if scanned == nil {
		return storedScan{stamp: stamp, partial: true}
	}
	var names strings.Builder
	for i := range scanned.Symbols {
		names.WriteString("\n" + scanned.Symbols[i].ShortName())
	}
	return storedScan{stamp, scanned.Package, scanned.Problem != nil, names.String() + "\n", string(codec.AppendFacts(nil, scanned))}
}

func readScan(kept string) (scan storedScan, err error) {
	data, err := os.ReadFile(kept)
	if err != nil {
		return scan, err
	}
	block, err := codec.ReadBlock(bytes.NewReader(data), codec.Extent{End: int64(len(data))})
	if err != nil {
		return scan, err
	}
	d := codec.NewDecoder(block)
	scan.stamp, scan.pkg, scan.names, scan.facts = d.Text(), d.Text(), d.Text(), d.Text()
	d.Bits(&scan.partial)
	return scan, d.Finish()
}

// write keeps the scan if it can. One that is lost or torn is made again.
func (s storedScan) write(kept string) {
	var e codec.Encoder
	for _, text := range []string{s.stamp, s.pkg, s.names, s.facts} {
		e.Text(text)
	}
	e.Bits(s.partial)
	var data bytes.Buffer
	out := codec.NewBlockWriter(&data)
	if out.Write(e.Bytes); out.Flush() == nil && os.MkdirAll(filepath.Dir(kept), 0o700) == nil {
		_ = os.WriteFile(kept, data.Bytes(), 0o600)
	}
}

func (s *Snapshot) installedFacts(f *File) *facts.File {
	s.repo.load(f)
	if file, err := codec.DecodeFacts(f.installed.scan.facts); err == nil {
		return file
	}
	return &facts.File{Language: f.Language}
}

// installedSource shares its facts with the snapshot, unless the file has changed since they were made.
func (s *Snapshot) installedSource(f *File) (source *Source, isScanned bool, err error) {
	if source, err = f.readInstalled(); err != nil {
		return nil, false, err
	}
	if s.repo.load(f); f.installed.scan.facts != "" && f.hash == source.hash() {
		source.stored = func() *facts.File { return s.Facts(f) }
	}
	return source, source.stored != nil, nil
}

func (f *File) readInstalled() (*Source, error) {
	text, err := readBytes(f.installed.place)
	if reason := whyNotText(text); err == nil && reason != "" {
		err = notText(reason)
	}
	if err != nil {
		return nil, readError(f.Path, err)
	}
	return NewSource(f.Path, text), nil
}
