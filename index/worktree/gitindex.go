package worktree

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io/fs"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v6/plumbing"
	"github.com/go-git/go-git/v6/plumbing/format/config"
	"github.com/go-git/go-git/v6/plumbing/format/index"
)

// go-git decodes the entries of git's index. What is ours here is the split
// index, whose "link" extension it does not know as of version 6.0.0-beta.1.

var errDamagedIndex = errors.New("git's index is damaged")

// readIndex returns the bytes of git's index: none before the first git add.
func (r *repository) readIndex() ([]byte, error) {
	data, err := readRegular(filepath.Join(r.gitDir, "index"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// indexEntries decodes the result of readIndex. A path can come more than once.
func (r *repository) indexEntries(data []byte, format config.ObjectFormat) ([]*index.Entry, error) {
	if data == nil {
		return nil, nil
	}
	entries, err := decodeIndex(data, format)
	if err != nil {
		return nil, err
	}
	sharedFile, deletions := r.sharedIndex(data)
	if sharedFile == "" {
		return entries, nil
	}
	// A split index holds only its differences from a shared one. Entries
	// without a name refresh the file times of shared ones; we can do without.
	if data, err = readRegular(sharedFile); err != nil {
		return nil, err
	}
	shared, err := decodeIndex(data, format)
	if err != nil {
		return nil, err
	}
	forEachBit(deletions, len(shared), func(i int) { shared[i].Name = "" })
	return slices.DeleteFunc(append(shared, entries...), func(e *index.Entry) bool { return e.Name == "" }), nil
}

func decodeIndex(data []byte, format config.ObjectFormat) ([]*index.Entry, error) {
	const countAt, headerSize = 8, 12
	if len(data) < headerSize {
		return nil, errDamagedIndex
	}
	count := int(binary.BigEndian.Uint32(data[countAt:]))
	// The decoder also fails on what follows the entries in a sparse or split
	// index. Having every entry is all that matters here.
	var decoded index.Index
	hash := plumbing.NewHasher(format, plumbing.AnyObject, 0).Hash // only its size is used
	_ = index.NewDecoder(bytes.NewReader(data), hash, index.WithSkipHash()).Decode(&decoded)
	if decoded.Version == 0 || len(decoded.Entries) != count {
		return nil, errDamagedIndex
	}
	return decoded.Entries, nil
}

// sharedIndex finds the "link" extension of a split index, and returns the
// file that it names and the bitmap of the entries deleted from that file.
func (r *repository) sharedIndex(data []byte) (path string, deletions []byte) {
	files, _ := os.ReadDir(r.gitDir) // unlisted means not split
	for _, f := range files {
		name, ok := strings.CutPrefix(f.Name(), "sharedindex.")
		id, err := hex.DecodeString(name)
		if !ok || err != nil {
			continue
		}
		if at := bytes.LastIndex(data, id); at >= 8 && string(data[at-8:at-4]) == "link" {
			if int(binary.BigEndian.Uint32(data[at-4:])) > len(id) {
				deletions = data[at+len(id):]
			}
			return filepath.Join(r.gitDir, f.Name()), deletions
		}
	}
	return "", nil
}

// forEachBit visits the set bits below limit of an EWAH bitmap: a series of
// marker words, each giving a run of equal words and a count of literal ones.
func forEachBit(bitmap []byte, limit int, visit func(int)) {
	if len(bitmap) < 8 {
		return
	}
	words := bitmap[8:min(8+8*uint64(binary.BigEndian.Uint32(bitmap[4:])), uint64(len(bitmap)))]
	at, literals := 0, uint64(0)
	emit := func(word uint64) {
		for ; word != 0 && at+bits.TrailingZeros64(word) < limit; word &= word - 1 {
			visit(at + bits.TrailingZeros64(word))
		}
		at += 64
	}
	for ; len(words) >= 8; words = words[8:] {
		word := binary.BigEndian.Uint64(words)
		if literals > 0 {
			emit(word)
			literals--
			continue
		}
		for run := uint32(word >> 1); run > 0 && at < limit; run-- {
			emit(-(word & 1))
		}
		literals = word >> 33
	}
}
