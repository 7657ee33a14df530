package index

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/cespare/xxhash/v2"

	"code-mcp/index/codec"
	"code-mcp/index/words"
)

// A segment is a folder that holds a batch of files and never changes. Its data
// file has a block of facts for each file, the table of words, and last the
// table of files, which is all that is kept in memory.
type segment struct {
	words words.Table
	files []File // sorted by path

	verified atomic.Bool // the companion's checksums were found right
}

// The contents of a segment's folder.
const (
	dataName      = "data"
	companionName = "search"
)

func (s *segment) writeTable(out *codec.BlockWriter) codec.Extent {
	var e codec.Encoder
	e.Int(s.words.BucketBits)
	e.Int64(s.words.Directory)
	e.Extent(s.words.Names)
	e.Extent(s.words.Spellings)
	e.Len(len(s.files))
	for i := range s.files {
		s.files[i].encode(&e)
	}
	return out.Write(e.Bytes)
}

func readSegment(data io.ReaderAt, table codec.Extent) (*segment, error) {
	block, err := codec.ReadBlock(data, table)
	if err != nil {
		return nil, err
	}
	d := codec.NewDecoder(block)
	s := &segment{words: words.Table{BucketBits: d.Int(), Directory: d.Int64(), Names: d.Extent(), Spellings: d.Extent()}}
	s.files = make([]File, d.Len())
	for i := range s.files {
		f := &s.files[i]
		f.decode(d)
		f.segment, f.number = s, i
	}
	return s, d.Finish()
}

// A seal shows, for the price of a stat, that nothing has cut or rewritten one
// of a segment's files: each is dated sealTime when it is finished.
type seal struct {
	name string // a slash path in the segment's folder
	size int64
	sum  uint64 // of a companion's file; the data file has its own checksums
}

// sealTime is an even second in the past, which every file system can store.
const sealTime = 1_000_000_000

func sealFolder(dir string) ([]seal, error) {
	var seals []seal
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		s := seal{name: name, size: info.Size()}
		if s.sum, err = s.checksum(dir); err != nil {
			return err
		}
		seals = append(seals, s)
		return os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Unix(sealTime, 0))
	})
	return seals, err
}

func (s seal) intact(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, s.name))
	return err == nil && info.Size() == s.size && info.ModTime().Unix() == sealTime
}

func (s seal) checksum(dir string) (uint64, error) {
	if s.name == dataName {
		return 0, nil
	}
	file, err := openFile(filepath.Join(dir, s.name))
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	digest := xxhash.New()
	_, err = io.Copy(digest, file)
	return digest.Sum64(), err
}

// breakSeal does its best; in a read-only cache the damage is reported each time.
func breakSeal(dir string) {
	_ = os.Chtimes(filepath.Join(dir, dataName), time.Time{}, time.Now())
}
