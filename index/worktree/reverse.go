package worktree

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v6"
)

// A reverse index lists a pack's objects in the order of their offsets. git stores
// one beside each pack only since 2.41. Where there is none, go-git would make it
// from all of the pack's index, at over 100 bytes for each object of the history.
// Reading only the offsets takes a sixth of that. See gitformat-pack(5).

var errPackIndex = errors.New("a pack's index is not of version 2, or is damaged")

// A derivedFile is an open file that reads as other bytes.
type derivedFile struct {
	billy.File
	content *bytes.Reader
}

func (f derivedFile) Read(p []byte) (int, error)             { return f.content.Read(p) }
func (f derivedFile) ReadAt(p []byte, at int64) (int, error) { return f.content.ReadAt(p, at) }
func (f derivedFile) Seek(to int64, from int) (int64, error) { return f.content.Seek(to, from) }

// deriveReverse opens the reverse index of a pack, named without its extension.
func (v objectView) deriveReverse(pack string) (billy.File, error) {
	idx, err := v.Open(pack + ".idx")
	if err != nil {
		return nil, err
	}
	var content []byte
	info, err := idx.Stat()
	if err == nil {
		hash := strings.TrimPrefix(filepath.Base(pack), packPrefix)
		content, err = reverseIndex(idx, info.Size(), hex.DecodedLen(len(hash)))
	}
	if err != nil {
		return nil, errors.Join(err, idx.Close())
	}
	return derivedFile{idx, bytes.NewReader(content)}, nil
}

// reverseIndex returns the .rev file for an .idx file of this size. It leaves out
// the checksums at the end, which go-git does not read.
func reverseIndex(idx io.ReaderAt, size int64, hashSize int) ([]byte, error) {
	offsets, err := packOffsets(idx, size, int64(hashSize))
	if err != nil {
		return nil, err
	}
	order := make([]uint32, len(offsets))
	for i := range order {
		order[i] = uint32(i)
	}
	slices.SortFunc(order, func(a, b uint32) int { return cmp.Compare(offsets[a], offsets[b]) })
	const version, sha1Size = 1, 20
	hashID := uint32(1)
	if hashSize != sha1Size {
		hashID = 2
	}
	header, _ := binary.Append([]byte("RIDX"), binary.BigEndian, []uint32{version, hashID})
	return binary.Append(header, binary.BigEndian, order)
}

// packOffsets returns where each object lies in the pack, in the order of the index.
func packOffsets(idx io.ReaderAt, size, hashSize int64) ([]uint64, error) {
	const (
		magic   = "\xfftOc\x00\x00\x00\x02"
		names   = len(magic) + 256*4 // after the fan-out table, which ends in the count
		isLarge = 1 << 31            // the rest then leads into a table of 64-bit offsets
	)
	head := make([]byte, names)
	if _, err := idx.ReadAt(head, 0); err != nil || string(head[:len(magic)]) != magic {
		return nil, errPackIndex
	}
	count := int64(binary.BigEndian.Uint32(head[names-4:]))
	start := int64(names) + count*(hashSize+4) // past the names and their checksums
	if start+4*count > size {
		return nil, errPackIndex
	}
	tables := make([]byte, size-start)
	if _, err := idx.ReadAt(tables, start); err != nil {
		return nil, err
	}
	offsets, large := make([]uint64, count), tables[4*count:]
	for i := range offsets {
		offsets[i] = uint64(binary.BigEndian.Uint32(tables[4*i:]))
		if offsets[i] >= isLarge {
			at := 8 * (offsets[i] - isLarge)
			if at+8 > uint64(len(large)) {
				return nil, errPackIndex
			}
			offsets[i] = binary.BigEndian.Uint64(large[at:])
		}
	}
	return offsets, nil
}
