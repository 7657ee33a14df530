package index

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"github.com/cespare/xxhash/v2"

	"code-mcp/index/codec"
)

// format numbers the layout of the store.
const format = 1

// version tells this program from any other, since any change to a scanner may
// change what is stored. The head of an executable holds its build ID.
var version = sync.OnceValue(func() string {
	digest := xxhash.New()
	if info, ok := debug.ReadBuildInfo(); ok {
		_, _ = fmt.Fprint(digest, info.Main.Version, info.Settings)
	}
	if path, err := os.Executable(); err == nil {
		if file, err := os.Open(path); err == nil {
			_, _ = io.CopyN(digest, file, 32<<10)
			_ = file.Close()
		}
	}
	return fmt.Sprintf("code-mcp index %d %016x", format, digest.Sum64())
})

// A manifest says which segments make up the index.
type manifest struct {
	members []member
	// unfinished is set until an update has stored its last segment.
	unfinished bool
	// retired are the latest small segments to have left. They stay on disk a
	// little longer, for readers that have just loaded an older manifest.
	retired []string
}

// A member is a segment as one manifest sees it.
type member struct {
	id        string // the name of its folder
	table     codec.Extent
	seals     []seal
	companion bool   // whether it was built with one
	encoding  string // the project's setting when it was built
	dead      bitset // the files that were since replaced or removed
	checked   int64  // when its files were last known to hold what it says

	*segment // nil until loaded
}

// A bitset is a set of small numbers. Being a string, it can be shared.
type bitset string

func (b bitset) has(n int) bool { return n/8 < len(b) && b[n/8]>>(n%8)&1 != 0 }

func (b bitset) with(numbers []int) bitset {
	bits := []byte(b)
	for _, n := range numbers {
		for len(bits) <= n/8 {
			bits = append(bits, 0)
		}
		bits[n/8] |= 1 << (n % 8)
	}
	return bitset(bits)
}

func (m *manifest) encode(root string) []byte {
	var e codec.Encoder
	e.Text(version())
	e.Text(root)
	e.Bits(m.unfinished)
	e.Len(len(m.members))
	for _, member := range m.members {
		e.Text(member.id)
		e.Extent(member.table)
		e.Bits(member.companion)
		e.Text(member.encoding)
		e.Text(string(member.dead))
		e.Int64(member.checked)
		e.Len(len(member.seals))
		for _, seal := range member.seals {
			e.Text(seal.name)
			e.Int64(seal.size)
			e.Uint(seal.sum)
		}
	}
	e.Len(len(m.retired))
	for _, id := range m.retired {
		e.Text(id)
	}
	var file bytes.Buffer
	out := codec.NewBlockWriter(&file)
	out.Write(e.Bytes)
	_ = out.Flush() // a buffer takes all
	return file.Bytes()
}

// decodeManifest returns nil for bytes that are damaged, or that were written
// by another program or for another root.
func decodeManifest(file []byte, root string) *manifest {
	block, err := codec.ReadBlock(bytes.NewReader(file), codec.Extent{End: int64(len(file))})
	d := codec.NewDecoder(block)
	if err != nil || d.Text() != version() || d.Text() != root {
		return nil
	}
	m := &manifest{}
	d.Bits(&m.unfinished)
	m.members = make([]member, d.Len())
	for i := range m.members {
		member := &m.members[i]
		member.id, member.table = d.Text(), d.Extent()
		d.Bits(&member.companion)
		member.encoding = d.Text()
		member.dead, member.checked = bitset(d.Text()), d.Int64()
		for range d.Len() {
			member.seals = append(member.seals, seal{d.Text(), d.Int64(), d.Uint()})
		}
		if !filepath.IsLocal(member.id) {
			return nil
		}
	}
	for range d.Len() {
		m.retired = append(m.retired, d.Text())
	}
	if d.Finish() != nil {
		return nil
	}
	return m
}
