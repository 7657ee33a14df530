package words

import (
	"encoding/binary"
	"io"

	"github.com/cespare/xxhash/v2"

	"code-mcp/index/codec"
)

// A key stands for a word in a table: a hash of its folded form above a hash of
// its exact spelling, so that one bucket holds all the spellings of a word.
type key uint64

const (
	keyBits        = 56
	spellingBits   = 16
	wordsPerBucket = 16
)

func keyOf(word string) key {
	var buffer [64]byte
	folded := xxhash.Sum64(AppendFolded(buffer[:0], word))
	return key(folded<<spellingBits|xxhash.Sum64String(word)>>(64-spellingBits)) & (1<<keyBits - 1)
}

// A Table locates a stored hash table from words to files. A look-up costs two
// small reads, however large the table is.
type Table struct {
	BucketBits int
	Directory  int64        // the offset of the buckets' offsets
	Names      codec.Extent // the declared names, spelt out
	Spellings  codec.Extent
}

func (t Table) bucket(k key) uint32 { return uint32(k >> (keyBits - t.BucketBits)) }

// A Query asks for the files in which a word has a role.
type Query struct {
	Word        string
	Role        Role
	AnySpelling bool // ignore ASCII case and underscores
}

// Find calls found with the number of each file that answers q, once for each
// spelling. Words are compared by hash, so a rare file may be found in error.
func (t Table) Find(in io.ReaderAt, q Query, found func(file int)) error {
	want := keyOf(q.Word)
	var bounds [8]byte
	if _, err := in.ReadAt(bounds[:], t.Directory+4*int64(t.bucket(want))); err != nil {
		return err
	}
	bucket, err := codec.ReadBlock(in, codec.Extent{
		Start: int64(binary.LittleEndian.Uint32(bounds[:4])),
		End:   int64(binary.LittleEndian.Uint32(bounds[4:])),
	})
	if err != nil {
		return err
	}
	entries := codec.NewDecoder(bucket)
	for entries.More() {
		k, postings := key(entries.Uint()), entries.Text()
		if k != want && (!q.AnySpelling || k>>spellingBits != want>>spellingBits) {
			continue
		}
		for file, d := 0, codec.NewDecoder(postings); d.More(); {
			posting := d.Uint()
			file += int(posting >> roleBits)
			if Role(posting)&q.Role != 0 {
				found(file)
			}
		}
	}
	return entries.Finish()
}

// EachName calls visit with every name that some file declares.
func (t Table) EachName(in io.ReaderAt, visit func(name string)) error {
	block, err := codec.ReadBlock(in, t.Names)
	if err != nil {
		return err
	}
	d := codec.NewDecoder(block)
	for d.More() {
		visit(d.Text())
	}
	return d.Finish()
}
