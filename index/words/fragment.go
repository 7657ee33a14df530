package words

import (
	"io"
	"iter"
	"strings"

	"code-mcp/index/codec"
)

// Spellings are all the words of a table, folded, each ending in a newline. The
// table itself knows only hashes, so these lead from part of a word to the whole.
type Spellings string

func spell(v *Vocabulary) []byte {
	all := make([]byte, 0, len(v.text)+v.Len())
	for id := range v.Len() {
		all = append(AppendFolded(all, v.Word(ID(id))), '\n')
	}
	return all
}

// ReadSpellings reads the table's words.
func (t Table) ReadSpellings(in io.ReaderAt) (Spellings, error) {
	block, err := codec.ReadBlock(in, t.Spellings)
	return Spellings(block), err
}

// Containing yields the folded words that hold fragment in any spelling.
func (s Spellings) Containing(fragment string) iter.Seq[string] {
	fragment = Fold(fragment)
	return func(yield func(string) bool) {
		for rest := string(s); rest != ""; {
			at := strings.Index(rest, fragment)
			if at < 0 {
				return
			}
			start, end := strings.LastIndexByte(rest[:at], '\n')+1, at+strings.IndexByte(rest[at:], '\n')
			if !yield(rest[start:end]) {
				return
			}
			rest = rest[end+1:]
		}
	}
}
