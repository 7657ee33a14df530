package index

import (
	"os"
	"runtime"
	"testing"
	"unsafe"
	"weak"
)

// forget collects all that only the queue of recent values keeps alive.
func forget() {
	recent.clear()
	runtime.GC()
}

func TestWhatACallerHoldsStaysTheSame(t *testing.T) {
	s := fresh(t, newRepo(t, project))
	f := s.File("a.go")
	source, _ := s.Source(f)
	stored, deep := s.Facts(f), source.Deep()
	forget()
	again, _ := s.Source(f)
	expect(t, "source", again, source)
	expect(t, "facts", again.Facts(), stored)
	expect(t, "deep scan", again.Deep(), deep)
}

func TestWhatNoOneHoldsIsReadAgain(t *testing.T) {
	repo := newRepo(t, project)
	s := fresh(t, repo)
	f := s.File("a.go")
	rewritten := s.Rewritten(nil, nil)
	source, _ := s.Source(f)
	stored, deep := weak.Make(s.Facts(f)), weak.Make(source.Deep())
	forget()
	expect(t, "facts and scan are collected", stored.Value() == nil && deep.Value() == nil, true)
	expect(t, "symbol", source.Deep().Symbols[0].Name, s.Facts(f).Symbols[0].Name)

	forget()
	if err := os.WriteFile(repo.Abs("a.go"), []byte(goFile("Changed")), 0o644); err != nil {
		t.Fatal(err)
	}
	source, _ = rewritten.Source(f)
	expect(t, "text", source.Text, goFile("Changed"))
	expect(t, "outdated", s.Outdated(), true)
}

func TestANameKeepsOneCopyOfItsText(t *testing.T) {
	s := fresh(t, newRepo(t, project))
	names := func() [2]*byte {
		source, _ := s.Source(s.File("a.go"))
		return [2]*byte{unsafe.StringData(source.Text), unsafe.StringData(source.Facts().Symbols[0].Name)}
	}
	first := names()
	forget()
	expect(t, "bytes", names(), first)
}

func TestTheQueueIsBounded(t *testing.T) {
	var q queue
	for range 100 {
		q.add(nil, recentSize/10)
	}
	expect(t, "small values", len(q.entries), 9)
	for range 100 {
		q.add(nil, recentSize)
	}
	expect(t, "large values", len(q.entries), 4)
}
