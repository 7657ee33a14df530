// Package words cuts text into identifiers and keeps, for a batch of files,
// the table that says which of them use each one.
//
// A [Vocabulary] numbers the distinct words. A [Batch] collects each file's
// [Use] of them, with its [Role]: mentioned, declared or imported. It is written
// as a [Table], which a [Query] reads from disk without loading it. The table
// holds hashes and no positions, so it only narrows the files: a caller confirms
// by reading them.
package words

import (
	"hash/maphash"
	"iter"
	"strings"
	"unsafe"

	"code-mcp/internal/textfile"
)

// wordBytes has a bit for each ASCII byte of a word: 0-9, then A-Z, _ and a-z.
var wordBytes = [4]uint64{0x03ff000000000000, 0x07fffffe87fffffe, 1<<64 - 1, 1<<64 - 1}

// IsWordByte reports whether c can be part of a word: an ASCII letter or
// digit, an underscore, or any byte outside ASCII.
func IsWordByte(c byte) bool { return wordBytes[c>>6]>>(c&63)&1 != 0 }

// All yields the words of text, each with its offset.
func All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 0; i < len(text); i++ {
			if !IsWordByte(text[i]) {
				continue
			}
			start := i
			for i++; i < len(text) && IsWordByte(text[i]); i++ {
			}
			if !yield(start, text[start:i]) {
				return
			}
		}
	}
}

// Offsets returns where word stands alone in text.
func Offsets(text, word string) []int {
	joins := func(at int) bool { return 0 <= at && at < len(text) && IsWordByte(text[at]) }
	var found []int
	for from := 0; word != ""; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		at := from + i
		startsWord := !joins(at-1) || text[:at] == textfile.BOM
		if from = at + len(word); startsWord && !joins(from) {
			found = append(found, at)
		}
	}
	return found
}

// AppendFolded appends word without its underscores and ASCII capitals, the
// form that read_file and ReadFile share.
func AppendFolded(to []byte, word string) []byte {
	end := len(to)
	to = append(to, word...)
	for i := range len(word) { // shaped to compile without branches
		c, capital, kept := word[i], 0, 0
		if c-'A' <= 'Z'-'A' {
			capital = 1
		}
		if c != '_' {
			kept = 1
		}
		to[end] = c | byte(capital<<5)
		end += kept
	}
	return to[:end]
}

// Fold returns what [AppendFolded] appends.
func Fold(word string) string { return string(AppendFolded(nil, word)) }

// An ID numbers a word in a [Vocabulary], from 0 in order of arrival.
type ID uint32

// A Vocabulary numbers distinct strings. Every word of every file passes
// through one, so it is a table without pointers rather than a map: the garbage
// collector has nothing to scan, and no file's text is kept alive.
type Vocabulary struct {
	seed  maphash.Seed
	slots []slot // open addressing; the length is a power of two
	ends  []uint32
	text  []byte // the words end to end; only ever appended to
}

type slot struct {
	hash uint32
	next ID // the word's ID plus one; 0 in an empty slot
}

// NewVocabulary returns an empty vocabulary.
func NewVocabulary() *Vocabulary {
	return &Vocabulary{seed: maphash.MakeSeed(), slots: make([]slot, 1024), ends: []uint32{0}}
}

// Len is the number of words.
func (v *Vocabulary) Len() int { return len(v.ends) - 1 }

// Word returns the word with this ID.
func (v *Vocabulary) Word(id ID) string {
	word := v.text[v.ends[id]:v.ends[id+1]]
	return unsafe.String(unsafe.SliceData(word), len(word))
}

// Add returns the ID of word, which is [Vocabulary.Len] if the word is new.
func (v *Vocabulary) Add(word string) ID {
	hash := uint32(maphash.String(v.seed, word))
	mask := uint32(len(v.slots) - 1)
	at := hash & mask
	for ; v.slots[at].next != 0; at = (at + 1) & mask {
		if s := v.slots[at]; s.hash == hash && v.Word(s.next-1) == word {
			return s.next - 1
		}
	}
	v.text = append(v.text, word...)
	v.ends = append(v.ends, uint32(len(v.text)))
	v.slots[at] = slot{hash, ID(v.Len())}
	if 2*v.Len() > len(v.slots) {
		v.grow()
	}
	return ID(v.Len() - 1)
}

func (v *Vocabulary) grow() {
	old := v.slots
	v.slots = make([]slot, 2*len(old))
	mask := uint32(len(v.slots) - 1)
	for _, s := range old {
		if s.next == 0 {
			continue
		}
		at := s.hash & mask
		for v.slots[at].next != 0 {
			at = (at + 1) & mask
		}
		v.slots[at] = s
	}
}
