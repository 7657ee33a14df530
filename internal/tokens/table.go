package tokens

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"github.com/tiktoken-go/tokenizer/codec"
)

// A table maps tokens to their ranks by open addressing. A slot holds a rank
// in its low bits and the rest of the token's hash above them. With the bits
// that chose the slot that is nearly the whole hash, so the tokens themselves
// need not be stored.
type table []byte

const (
	rankBits  = 18
	slots     = 1 << rankBits
	tableSize = 8 * slots
	noRank    = slots - 1

	tableFile = "o200k.table"
	// tableHash is the same on every machine, and so tells both a damaged
	// file and one from another version. A test checks it.
	tableHash = 0x336e39357086f3a7
)

var (
	cacheDir   atomic.Pointer[string]
	vocabulary = sync.OnceValue(func() table {
		if dir := cacheDir.Load(); dir != nil {
			return cachedTable(filepath.Join(*dir, tableFile))
		}
		return buildTable()
	})
)

// CacheIn names the folder that keeps the table from one process to the next.
// Call it before any count. Without it the table is built anew.
func CacheIn(dir string) { cacheDir.Store(&dir) }

// find returns the slot that holds hash, or the empty one that would.
func (t table) find(hash uint64) (at, slot uint64) {
	for at = hash % slots; ; at = (at + 1) % slots {
		if slot = binary.LittleEndian.Uint64(t[8*at:]); slot == 0 || slot>>rankBits == hash>>rankBits {
			return at, slot
		}
	}
}

func (t table) rank(token string) uint32 {
	if _, slot := t.find(xxhash.Sum64String(token)); slot != 0 {
		return uint32(slot % slots)
	}
	return noRank
}

func buildTable() table {
	t, library := make(table, tableSize), codec.NewO200kBase()
	// Ranks have no gaps, and the commonest tokens, which come first, get the
	// slots that are quickest to find.
	for rank := uint(0); ; rank++ {
		token, err := library.Decode([]uint{rank})
		if err != nil {
			return t
		}
		hash := xxhash.Sum64String(token)
		at, _ := t.find(hash)
		binary.LittleEndian.PutUint64(t[8*at:], hash>>rankBits<<rankBits|uint64(rank))
	}
}

// cachedTable reads the file rather than mapping it, so that nothing done to
// the cache can harm a running server.
func cachedTable(path string) table {
	if t, err := readTable(path); err == nil && xxhash.Sum64(t) == tableHash {
		return t
	}
	t := buildTable()
	_ = writeTable(path, t) // the next process builds it again
	return t
}

func readTable(path string) (table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t := make(table, tableSize)
	_, err = io.ReadFull(f, t)
	return t, errors.Join(err, f.Close())
}

// writeTable writes in place. Rival writers write the same bytes, and readers
// reject a part, so there is no temporary file for an exit to leave behind.
func writeTable(path string, t table) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(t)
	return errors.Join(err, f.Close())
}
