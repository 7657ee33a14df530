package words

import (
	"encoding/binary"
	"math/bits"

	"code-mcp/index/codec"
)

// Role is a set of ways in which a file uses a word.
type Role uint8

// The roles.
const (
	Mentioned Role = 1 << iota // anywhere in the text
	Declared                   // as the short name of a symbol
	Imported                   // in the path or the name of an import

	roleBits = iota
	roleMask = 1<<roleBits - 1
)

// A Use is all that one file does with one word.
type Use struct {
	Word  ID
	Count uint32 // of mentions
	Roles Role
}

// A Batch collects the words of files, one file after another.
type Batch struct {
	Vocabulary *Vocabulary

	uses   []Use      // of the current file
	places []uint32   // by ID: where in uses the word last was
	files  [][]uint32 // for each ended file, its words' IDs and roles
}

// NewBatch returns a batch that is ready for its first file.
func NewBatch() *Batch { return &Batch{Vocabulary: NewVocabulary()} }

func (b *Batch) use(word string) *Use {
	id := b.Vocabulary.Add(word)
	if int(id) == len(b.places) {
		b.places = append(b.places, 0)
	}
	at := b.places[id]
	if int(at) >= len(b.uses) || b.uses[at].Word != id {
		at = uint32(len(b.uses))
		b.places[id] = at
		b.uses = append(b.uses, Use{Word: id})
	}
	return &b.uses[at]
}

// Mention adds every word of text to the current file and returns their number.
func (b *Batch) Mention(text string) int {
	total := 0
	for _, word := range All(text) {
		use := b.use(word)
		use.Count++
		use.Roles |= Mentioned
		total++
	}
	return total
}

// Mark gives name, which need not be one word, a role in the current file.
func (b *Batch) Mark(name string, role Role) { b.use(name).Roles |= role }

// EndFile moves on to the next file. It returns the uses of the one that ended,
// which are valid until the batch is next changed.
func (b *Batch) EndFile() []Use {
	uses := b.uses
	packed := make([]uint32, len(uses))
	for i, use := range uses {
		packed[i] = uint32(use.Word)<<roleBits | uint32(use.Roles)
	}
	b.files = append(b.files, packed)
	b.uses = uses[:0]
	return uses
}

// Write stores the batch as a table in which files go by their order of arrival.
func (b *Batch) Write(out *codec.BlockWriter) Table {
	postings := b.invert()
	table := Table{BucketBits: bits.Len(uint(b.Vocabulary.Len() / wordsPerBucket))}
	keys := make([]key, b.Vocabulary.Len())
	buckets := make([]uint32, len(keys))
	for id := range keys {
		keys[id] = keyOf(b.Vocabulary.Word(ID(id)))
		buckets[id] = table.bucket(keys[id])
	}
	members := group(1<<table.BucketBits, func(add func(bucket, id uint32)) {
		for id, bucket := range buckets {
			add(bucket, uint32(id))
		}
	})

	var directory []byte
	var block, list, names codec.Encoder
	for bucket := range uint32(1) << table.BucketBits {
		directory = binary.LittleEndian.AppendUint32(directory, uint32(out.Offset()))
		block.Bytes = block.Bytes[:0]
		for _, id := range members.of(bucket) {
			list.Bytes = list.Bytes[:0]
			if encodePostings(&list, postings.of(id))&Declared != 0 {
				names.Text(b.Vocabulary.Word(ID(id)))
			}
			block.Uint(uint64(keys[id]))
			block.Text(string(list.Bytes))
		}
		out.Write(block.Bytes)
	}
	directory = binary.LittleEndian.AppendUint32(directory, uint32(out.Offset()))
	table.Directory = out.Write(directory).Start
	table.Names = out.Write(names.Bytes)
	table.Spellings = out.Write(spell(b.Vocabulary))
	return table
}

// invert lists, for each word, the numbers of its files with their roles.
func (b *Batch) invert() groups {
	return group(b.Vocabulary.Len(), func(add func(word, posting uint32)) {
		for file, uses := range b.files {
			for _, use := range uses {
				add(use>>roleBits, uint32(file)<<roleBits|use&roleMask)
			}
		}
	})
}

// encodePostings stores each file as its distance from the one before, and
// returns all the roles that occur.
func encodePostings(e *codec.Encoder, postings []uint32) (roles Role) {
	var previous uint32
	for _, posting := range postings {
		e.Uint(uint64(posting - previous))
		previous = posting &^ roleMask
		roles |= Role(posting & roleMask)
	}
	return roles
}

// groups are lists of numbers, end to end.
type groups struct{ starts, values []uint32 }

func (g groups) of(n uint32) []uint32 { return g.values[g.starts[n]:g.starts[n+1]] }

// group sorts the values that each adds, in two passes, into count lists.
func group(count int, each func(add func(list, value uint32))) groups {
	starts := make([]uint32, count+2)
	each(func(list, _ uint32) { starts[list+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	values := make([]uint32, starts[count+1])
	each(func(list, value uint32) {
		values[starts[list+1]] = value
		starts[list+1]++
	})
	return groups{starts, values}
}
