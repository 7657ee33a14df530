package worktree

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-git/go-billy/v6/osfs"

	"code-mcp/internal/testrepo"
)

// packed returns the objects folder of a repository with one pack, and that pack's
// path without its extension. Most of its offsets are stored in 64 bits.
func packed(t testing.TB) (objects, pack string) {
	root := testrepo.New(t, "-- a.txt --\na\n-- b/c.txt --\nc\n-- b/d.txt --\nd\n")
	testrepo.Commit(t, root)
	testrepo.Git(t, root, "repack", "-adq")
	objects = filepath.Join(root, ".git", objectsFolder)
	packs, _ := filepath.Glob(filepath.Join(objects, "pack", "*.pack"))
	pack = strings.TrimSuffix(packs[0], ".pack")
	_, _ = os.Remove(pack+".idx"), os.Remove(pack+".rev")
	testrepo.Git(t, root, "index-pack", "--rev-index", "--index-version=2,100", packs[0])
	return objects, pack
}

func TestAMissingReverseIndexIsThatOfGit(t *testing.T) {
	objects, pack := packed(t)
	want, err := os.ReadFile(pack + ".rev")
	if err != nil || os.Remove(pack+".rev") != nil {
		t.Fatal("git wrote no reverse index:", err)
	}
	view := objectView{osfs.New(filepath.Dir(objects)), []string{objects}}
	file, err := view.Open(filepath.Join(objectsFolder, "pack", filepath.Base(pack)+".rev"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	const checksums = 2 * 20
	if got, _ := io.ReadAll(file); !bytes.Equal(got, want[:len(want)-checksums]) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func FuzzReverseIndex(f *testing.F) {
	_, pack := packed(f)
	idx, _ := os.ReadFile(pack + ".idx")
	f.Add(idx)
	f.Add(idx[:len(idx)-60])
	f.Fuzz(func(t *testing.T, idx []byte) {
		if rev, _ := reverseIndex(bytes.NewReader(idx), int64(len(idx)), 20); len(rev) > len(idx) {
			t.Errorf("%d bytes from an index of %d", len(rev), len(idx))
		}
	})
}
