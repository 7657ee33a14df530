package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"code-mcp/index/words"
	"code-mcp/internal/fault"
	"code-mcp/internal/testrepo"
)

// A spy is a companion that counts the files it is given, and can hold them up.
type spy struct {
	added  atomic.Int64
	before func(*File)
}

func (s *spy) options() Options { return Options{Companion: func() Companion { return s }} }

func (s *spy) Write(string) error { return nil }

func (s *spy) Add(f *File, _ *words.Vocabulary, _ []words.Use) {
	if s.added.Add(1); s.before != nil {
		s.before(f)
	}
}

func manyFiles(t *testing.T, count int) *Repo {
	repo := newRepo(t, "")
	for i := range count {
		testrepo.Write(t, repo.Root, fmt.Sprintf("f%02d.go", i), goFile(fmt.Sprint("F", i)))
	}
	return repo
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOneChangedFileCostsOneScan(t *testing.T) {
	repo, s := manyFiles(t, 20), &spy{}
	before := refreshWith(t, repo, s.options())
	expect(t, "changed at first", before.Changed, 20)
	expect(t, "changed when nothing did", refreshWith(t, repo, s.options()).Changed, 0)

	testrepo.Write(t, repo.Root, "f03.go", goFile("Other"))
	must(t, os.Remove(repo.Abs("f04.go")))
	after := refreshWith(t, open(t, repo.Root), s.options())
	expect(t, "changed", after.Changed, 2)
	expect(t, "files scanned", s.added.Load(), 21)
	expect(t, "new name", paths(after.Declaring("Other")), "f03.go")
	expect(t, "old names", paths(after.Mentioning("F3"))+paths(after.Declaring("F4")), "")
	expect(t, "the older snapshot", paths(before.Declaring("F3")), "f03.go")

	must(t, os.Chtimes(repo.Abs("f05.go"), time.Time{}, time.Now().Add(-time.Hour)))
	expect(t, "changed by a touch", refreshWith(t, repo, s.options()).Changed, 0)
}

func TestAnyRunOfChangesEqualsAFreshIndex(t *testing.T) {
	repo, random := manyFiles(t, 10), rand.New(rand.NewPCG(7, 7))
	for step := range 120 {
		name := fmt.Sprintf("f%02d.go", random.IntN(40))
		if random.IntN(5) == 0 {
			must(t, os.RemoveAll(repo.Abs(name)))
		} else {
			testrepo.Write(t, repo.Root, name, goFile(fmt.Sprint("G", step%17)))
		}
		snapshot := fresh(t, repo)
		if len(snapshot.parts) > 10 {
			t.Fatalf("%d segments after %d changes", len(snapshot.parts), step)
		}
		snapshot.Close()
	}
	folders, err := os.ReadDir(filepath.Join(repo.Dir(), segmentsName))
	if err != nil || len(folders) > 10+maxRetired {
		t.Errorf("%d segment folders, %v", len(folders), err)
	}
	expect(t, "contents", contents(fresh(t, repo)), contents(refreshWith(t, repo, Options{Rebuild: true})))
}

func TestChangeWithinOneClockTickIsSeenByContent(t *testing.T) {
	repo := newRepo(t, "-- a.go --\n"+goFile("Aaa"))
	snapshot := fresh(t, repo)
	listing, err := repo.list(t.Context())
	must(t, err)
	snapshot.state.members[0].checked = listing[0].ModTime
	expect(t, "work before the change", len(repo.compare(snapshot.state, listing, false).scan), 0)
	// The old listing stands for a clock that has not moved.
	testrepo.Write(t, repo.Root, "a.go", goFile("Bbb"))
	expect(t, "work after it", len(repo.compare(snapshot.state, listing, false).scan), 1)
}

func TestFileThatVanishesMidScanIsLeftOut(t *testing.T) {
	repo := manyFiles(t, 3)
	s := &spy{before: func(*File) { _ = os.Remove(repo.Abs("f01.go")) }}
	expect(t, "files", paths(refreshWith(t, repo, s.options()).Files()), "f00.go f02.go")
}

func TestUnreadableFileIsSkippedUntilItIsNot(t *testing.T) {
	repo := manyFiles(t, 2)
	must(t, os.Chmod(repo.Abs("f00.go"), 0))
	if _, err := os.ReadFile(repo.Abs("f00.go")); err == nil {
		t.Skip("this user can read anything")
	}
	expect(t, "reason", fresh(t, repo).File("f00.go").Skipped, unreadable)
	must(t, os.Chmod(repo.Abs("f00.go"), 0o644))
	expect(t, "afterwards", paths(fresh(t, repo).Declaring("F0")), "f00.go")
}

func TestInterruptedIndexResumes(t *testing.T) {
	repo := manyFiles(t, 30)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := &spy{before: func(f *File) {
		if f.Path == "f11.go" {
			cancel()
		}
	}}
	if _, err := repo.Refresh(ctx, s.options()); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	repo.Close()
	stored, ok := repo.Stored()
	if !ok || !stored.Partial {
		t.Fatal("the first files were not kept as a partial index")
	}
	stored.Close()
	resumed := refreshWith(t, open(t, repo.Root), s.options())
	expect(t, "files", len(resumed.Files()), 30)
	expect(t, "files scanned in all", s.added.Load(), 30)
}

func TestDeadlineGivesAPartialSnapshotAndIndexingGoesOn(t *testing.T) {
	repo, s, release := manyFiles(t, 3), &spy{}, make(chan struct{})
	refreshWith(t, repo, s.options())
	testrepo.Write(t, repo.Root, "f01.go", goFile("Renamed"))
	s.before = func(*File) { <-release }

	options, reports := s.options(), 0
	options.Deadline = time.Now().Add(3 * progressInterval)
	options.Progress = func(_, total int) { reports += total }
	partial := refreshWith(t, repo, options)
	close(release)
	expect(t, "partial", partial.Partial, true)
	expect(t, "pending", partial.Pending, 1)
	expect(t, "files", paths(partial.Files()), "f00.go f02.go")
	expect(t, "the replaced name", paths(partial.Declaring("F1")), "")
	expect(t, "progress was reported", reports > 0, true)

	expect(t, "the new name", paths(refreshWith(t, repo, s.options()).Declaring("Renamed")), "f01.go")
	expect(t, "files scanned in all", s.added.Load(), 4)
}

func TestReaderDoesNotWaitForTheLock(t *testing.T) {
	repo := manyFiles(t, 2)
	fresh(t, repo)
	unlock, err := repo.store.lock(t.Context())
	must(t, err)
	defer unlock()
	expect(t, "files", len(fresh(t, open(t, repo.Root)).Files()), 2)
}

func TestSegmentsWithoutACompanionAreBuiltAgain(t *testing.T) {
	repo, s := manyFiles(t, 4), &spy{}
	fresh(t, repo)
	expect(t, "changed", refreshWith(t, repo, s.options()).Changed, 0)
	expect(t, "files given to the companion", s.added.Load(), 4)
}

func TestDamageThatKeepsTheSealIsCaughtByChecksums(t *testing.T) {
	repo := manyFiles(t, 3)
	snapshot := fresh(t, repo)
	want, data := contents(snapshot), filepath.Join(repo.store.segmentDir(snapshot.parts[0].id), dataName)
	snapshot.Close()
	bytes, err := os.ReadFile(data)
	must(t, err)
	bytes[snapshot.File("f01.go").facts.Start+3] ^= 1
	must(t, os.WriteFile(data, bytes, 0o600))
	must(t, os.Chtimes(data, time.Time{}, time.Unix(sealTime, 0)))

	damaged := fresh(t, repo)
	damaged.Facts(damaged.File("f01.go"))
	if damaged.Err() == nil || !damaged.Outdated() {
		t.Error("the damage went unseen")
	}
	expect(t, "the next snapshot", contents(fresh(t, repo)), want)
}

func TestIndexOfAnotherProgramIsRebuilt(t *testing.T) {
	repo, ours := manyFiles(t, 3), version
	version = func() string { return "another" }
	fresh(t, repo)
	version = ours
	if _, ok := repo.Stored(); ok {
		t.Error("it was taken for ours")
	}
	expect(t, "changed", fresh(t, repo).Changed, 3)
}

func TestIndexRemovedDuringAnUpdateIsBuiltAgain(t *testing.T) {
	repo, s := manyFiles(t, 3), &spy{}
	s.before = func(*File) {
		if s.added.Load() == 2 {
			_ = os.RemoveAll(repo.Dir())
		}
	}
	expect(t, "found", paths(refreshWith(t, repo, s.options()).Declaring("F0")), "f00.go")
}

func TestCacheThatCannotBeWrittenIsAClearError(t *testing.T) {
	root := testrepo.New(t, "-- a.go --\n"+goFile("A"))
	testrepo.Write(t, os.Getenv("CODE_MCP_HOME"), "indexes", "a file in the way")
	_, err := open(t, root).Refresh(t.Context(), Options{})
	if fault.Code(err) != "cache" || !strings.Contains(err.Error(), "CODE_MCP_HOME") {
		t.Errorf("got %v", err)
	}
}

func TestCacheInsideTheRootIsNotIndexed(t *testing.T) {
	root := testrepo.New(t, "-- a.go --\n"+goFile("A"))
	t.Setenv("CODE_MCP_HOME", filepath.Join(root, "cache"))
	fresh(t, open(t, root))
	expect(t, "files", paths(fresh(t, open(t, root)).Files()), "a.go")
}

func TestIndexOfARemovedRootIsSwept(t *testing.T) {
	kept := newRepo(t, "-- a.go --\n"+goFile("A"))
	gone := open(t, t.TempDir())
	fresh(t, kept)
	fresh(t, gone).Close()
	must(t, os.Remove(gone.Root))
	fresh(t, open(t, t.TempDir()))
	if _, err := os.Stat(gone.Dir()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the index of the removed root: %v", err)
	}
	expect(t, "changed in the other", fresh(t, kept).Changed, 0)
}

func FuzzDecodeManifest(f *testing.F) {
	f.Add((&manifest{members: []member{{id: "a", seals: []seal{{"data", 1, 2}}}}, retired: []string{"b"}}).encode("/root"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m := decodeManifest(data, "/root"); m != nil && decodeManifest(m.encode("/root"), "/root") == nil {
			t.Fatal("what was decoded does not encode")
		}
	})
}
