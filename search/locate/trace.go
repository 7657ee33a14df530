package locate

// This file reads stack traces. It knows the shapes that frames take and no
// runtime: a frame is a path with a line, and the words around them.

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"code-mcp/index"
	"code-mcp/internal/fault"
)

const (
	maxFrames = 100
	// maxFrameLine is the length past which a line is a message, and no frame.
	maxFrameLine = 2000
)

// framePlace captures a path and a line, as in
//
//	File "/app/a b.py", line 3
//	at f (/app/a.js:3:9)
//	#0 /app/a.php(3): f()
//	at F() in C:\app\a.cs:line 3
var framePlace = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"([^"]+)", line (\d+)|((?:\b[A-Za-z]:)?(?:[/\\]\(\w+\)|[^\s"'():])+\.[A-Za-z]\w*)(?:\?[^\s:]*)?(?::|:line |\()(\d+)`)
})

// frameSigns tell one line of a trace from a list of targets.
var frameSigns = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:at |File "|from |#\d+ |--> )| \+0x|panicked at |\d:in |\.\w+\(\w+\.\w+:\d+\)`)
})

// libraryFolders matches the folders that package managers and runtimes own.
var libraryFolders = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(?:node_modules|(?:site|dist)-packages|pkg/mod|\.cargo|\.rustup|rustc|gems|vendor|libexec|local/go|lib/(?:go|python|ruby)[-\d.]*)/`)
})

// IsTrace reports whether text is a stack trace, or a line of one.
func IsTrace(text string) bool {
	text = strings.TrimSpace(text)
	looksLikeOne := strings.Contains(text, "\n") || frameSigns().MatchString(text)
	return looksLikeOne && framePlace().MatchString(text)
}

// A frame is one place that a trace names.
type frame struct {
	path string // as written, with slashes
	line int
	// about is the rest of its line, or the line before if that is where the function stands.
	about string

	// file is the one in the tree that it may mean, and root what precedes their common ending.
	file *index.File
	root string
	// sure is set if the path or the function leaves no doubt, and fits if the path alone is enough.
	sure, fits bool
}

func parseFrames(text string) []frame {
	var frames []frame
	previous := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line[:min(len(line), maxFrameLine)])
		at := framePlace().FindStringSubmatchIndex(line)
		if at == nil {
			previous = line
			continue
		}
		if at[2] < 0 {
			at = slices.Delete(at, 2, 6)
		}
		f := frame{path: path.Clean(slashed(line[at[2]:at[3]])), about: line[:at[0]] + " " + line[at[1]:]}
		f.line, _ = number(line[at[4]:at[5]])
		if isBare := at[0] == 0 || line[:at[0]] == "at "; isBare {
			f.about += " " + previous
		}
		frames, previous = append(frames, f), ""
	}
	return frames
}

// names reports whether the frame has this word beside its place.
func (f *frame) names(word string) bool {
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.Contains(strings.FieldsFunc(f.about, isBreak), strings.TrimFunc(word, isBreak))
}

// namedIn reports whether the frame names a function of a file, and whether its line lies in one such.
func (f *frame) namedIn(snapshot *index.Snapshot, file *index.File) (declared, inside bool) {
	symbols := snapshot.Facts(file).Symbols
	for i := range symbols {
		if s := &symbols[i]; f.names(s.ShortName()) {
			declared = declared || s.Kind.IsCallable()
			holdsLine := s.StartLine <= f.line && f.line <= s.EndLine
			inside = inside || holdsLine
		}
	}
	return declared, inside
}

// isOfAnotherPackage knows a frame that gives a package in place of folders:
// at org.shop.Cart.total(Cart.java:12).
func (f *frame) isOfAnotherPackage(file *index.File) bool {
	before, _, isCall := strings.Cut(f.about, "( )")
	if !isCall || strings.Contains(f.path, "/") || file.Package == "" {
		return false
	}
	qualified := before[strings.LastIndexAny(before, " /")+1:]
	rest, isWithin := strings.CutPrefix(qualified, file.Package+".")
	return !isWithin || strings.Count(rest, ".") > 1
}

// place finds the file whose path ends most like the frame's. The program may
// have run elsewhere, so the two can begin differently.
func (f *frame) place(snapshot *index.Snapshot, namesakes []*index.File) {
	if rel, err := snapshot.Repo().Rel(f.path); err == nil && isOnDisk(snapshot.Repo().Abs(rel)) {
		if file := snapshot.File(rel); file == nil || !f.isOfAnotherPackage(file) {
			f.file, f.root, f.sure = file, strings.TrimSuffix(f.path, rel), true
			return
		}
	}
	best, isTie := 0, false
	for _, file := range namesakes {
		if f.isOfAnotherPackage(file) {
			continue
		}
		ending := commonEnding(f.path, file.Path)
		root, parts := strings.TrimSuffix(f.path, ending), strings.Count(ending, "/")+1
		_, inside := f.namedIn(snapshot, file)
		isInstalled, isWhole := libraryFolders().MatchString("/"+root), ending == file.Path
		isEnding := strings.Trim(root, "./") == ""
		// The project may itself be installed, but then all of its path is there.
		isInstalledCopy := parts > 1 && (isWhole || strings.HasSuffix(root, "-packages/"))
		mayBeOurs := !isInstalled || isInstalledCopy
		isConfirmed := inside && mayBeOurs
		sure := isEnding || isConfirmed
		score := 2 * parts
		if inside {
			score++
		}
		if score >= best {
			isTie = score == best
		}
		if score > best {
			best, f.file, f.root, f.sure, f.fits = score, file, root, sure, isWhole && !isInstalled
		}
	}
	if isTie {
		f.file = nil
	}
}

func isOnDisk(abs string) bool {
	_, err := os.Stat(abs)
	return err == nil
}

// commonEnding returns the last parts that two paths share.
func commonEnding(a, b string) string {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	n := 0
	for n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n] {
		n++
	}
	return strings.Join(x[len(x)-n:], "/")
}

// ownFrames returns the frames that lie in the tree, each once.
func ownFrames(snapshot *index.Snapshot, frames []frame) []frame {
	namesakes := map[string][]*index.File{}
	for _, file := range snapshot.Files() {
		namesakes[path.Base(file.Path)] = append(namesakes[path.Base(file.Path)], file)
	}
	frames = distinctFrames(frames, func(f frame) string { return fmt.Sprint(f.path, f.about, f.line) })
	roots := map[string]bool{}
	for i := range frames {
		f := &frames[i]
		if f.place(snapshot, namesakes[path.Base(f.path)]); f.file != nil && f.sure {
			roots[f.root] = true
		}
	}
	// Once it is known where the program ran, that decides the doubtful frames.
	frames = slices.DeleteFunc(frames, func(f frame) bool {
		isLikely := roots[f.root] || len(roots) == 0 && f.fits
		isOwn := f.sure || isLikely
		return f.file == nil || !isOwn
	})
	return distinctFrames(frames, func(f frame) string { return fmt.Sprint(f.file.Path, ":", f.line) })
}

func distinctFrames(frames []frame, key func(frame) string) []frame {
	seen := map[string]bool{}
	return slices.DeleteFunc(frames, func(f frame) bool {
		known := seen[key(f)]
		seen[key(f)] = true
		return known
	})
}

// resolveTrace returns a result for each of the project's frames: the symbol
// around its line.
func (r Resolver) resolveTrace(text string) []Result {
	snapshot, err := r.Snapshot()
	if err != nil {
		return []Result{{Target: "the trace", Err: err}}
	}
	all := parseFrames(text)
	total := len(all)
	frames := ownFrames(snapshot, all)
	if len(frames) == 0 {
		return []Result{{Target: "the trace", Err: fault.New(fault.NotFound, "no frame of the trace is in this project; it has %d", total)}}
	}
	var results []Result
	for _, f := range frames[:min(len(frames), maxFrames)] {
		result := Result{Target: fmt.Sprintf("%s:%d", f.file.Path, f.line)}
		result.Matches, result.Err = r.within(Place{Path: f.file.Path, Selector: fmt.Sprint(f.line)})
		declared, inside := f.namedIn(snapshot, f.file)
		for i := range result.Matches {
			if result.Matches[i].Moved = declared && !inside; strings.Contains(text, "\n") {
				result.Matches[i].Frame = f.line
			}
		}
		results = append(results, result)
	}
	if rest := len(frames) - maxFrames; rest > 0 {
		results = append(results, Result{Target: "the trace", Err: fault.New(fault.Refused, "%d more frames, past the limit of %d", rest, maxFrames)})
	}
	return results
}

// isStrayFrame reports whether a target that did not resolve may be a place
// that another machine printed. A file that is on this one means itself.
func isStrayFrame(text string) bool {
	frames := parseFrames(text)
	if _, last, _ := parseLines(text[strings.LastIndexByte(text, ':')+1:]); len(frames) != 1 || last > 0 {
		return false
	}
	isHere := filepath.IsAbs(frames[0].path) && isOnDisk(frames[0].path)
	return !isHere && !strings.HasPrefix(frames[0].path, "../")
}
