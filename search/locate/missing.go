package locate

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/lexers"
)

// maxNearest bounds the suggestions in an error.
const maxNearest = 5

// missingPath returns the part of a target that can only have meant a path.
// A name like response.json or net/http.Client is left to be looked up.
func missingPath(text string) (string, bool) {
	drive := ""
	if len(text) > 2 && isDrive(text[:1], text[1:]) {
		drive, text = text[:2], text[2:]
	}
	written, selector, hasSelector := strings.Cut(text, ":")
	isQualified := strings.HasPrefix(selector, ":") || strings.HasSuffix(selector, ":") && isBareWord(written)
	hasFolder := strings.ContainsAny(written, `/\`)
	isSource := lexers.Detect(written, nil) != nil
	isPath := hasSelector && (!isQualified || isSource) || hasFolder && isSource ||
		strings.HasPrefix(written, "./") || strings.HasSuffix(written, "/") && !strings.Contains(written, "operator")
	return drive + written, isPath
}

// noSuchFile suggests paths from the index as last written: an error is not
// worth a walk of the tree.
func (r Resolver) noSuchFile(written string) error {
	snapshot, ok := r.Repo.Stored()
	if !ok {
		return fault.New(fault.NotFound, "no file %s", written)
	}
	defer snapshot.Close()
	return fault.New(fault.NotFound, "no file %s%s", written, suggest(nearestPaths(snapshot, written)))
}

func nearestPaths(snapshot *index.Snapshot, written string) []string {
	written = strings.ReplaceAll(written, `\`, "/")
	base := path.Base(written)
	var near ranking
	least := maxTypos
	for _, file := range snapshot.Files() {
		distance, ok := closeness(base, path.Base(file.Path))
		if !ok || distance > least || file.Path == written {
			continue
		}
		if distance < least {
			near, least = nil, distance
		}
		near.add(file.Path, levenshtein.ComputeDistance(written, file.Path))
	}
	return near.best()
}

func notInFile(source *index.Source, written string) error {
	if source.Language == nil {
		return fault.New(fault.NotFound, "no symbol %s: %s is not in a scanned language, so only its lines are targets", written, source.Path)
	}
	file := source.Facts()
	wanted := wantedWord(written)
	var near ranking
	for i := range file.Symbols {
		if distance, ok := closeness(wanted, file.Symbols[i].ShortName()); ok {
			near.add(Name(file, i), distance)
		}
	}
	caveat := ""
	if file.Problem != nil {
		caveat = fmt.Sprintf(" (partial: line %d: %s)", file.Problem.Line, file.Problem.Message)
	}
	return fault.New(fault.NotFound, "no symbol %s in %s%s%s", written, source.Path, caveat, suggest(near.best()))
}

func notInTree(snapshot *index.Snapshot, folder, written string) error {
	what := "symbol " + written
	nearest := nearestSymbols(snapshot, wantedWord(written))
	if strings.ContainsAny(written, `./\`) {
		what = "symbol or file " + written
		if paths := nearestPaths(snapshot, written); len(paths) > 0 {
			nearest = paths
		}
	}
	if folder != "." {
		what += " under " + folder
	}
	if snapshot.Partial {
		what += " so far (the index is still being built)"
	} else if skipped := skippedSources(snapshot); skipped > 0 {
		what += fmt.Sprintf(" (source files not indexed: %d)", skipped)
	}
	return fault.New(fault.NotFound, "no %s%s%s", what, mentions(snapshot, written), suggest(nearest))
}

// mentions says where an undeclared word occurs all the same: as a local, from
// a library, or in a language that we do not scan.
func mentions(snapshot *index.Snapshot, word string) string {
	isWord := strings.IndexFunc(word, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) < 0
	if !isWord || len(snapshot.Declaring(word)) > 0 {
		return ""
	}
	var paths []string
	for _, file := range snapshot.Mentioning(word) {
		paths = append(paths, file.Path)
	}
	if len(paths) == 0 {
		return ""
	}
	return "; the word occurs in " + Some(paths, 2)
}

func skippedSources(snapshot *index.Snapshot) int {
	count := 0
	for _, file := range snapshot.Files() {
		if file.Skipped != "" && lexers.Detect(file.Path, nil).IsIndexed() {
			count++
		}
	}
	return count
}

// nearestSymbols returns the targets of the symbols whose names are closest.
func nearestSymbols(snapshot *index.Snapshot, wanted string) []string {
	var near ranking
	isNear := func(name string) bool {
		_, ok := closeness(wanted, name)
		return ok
	}
	for _, name := range snapshot.Names(isNear) {
		distance, _ := closeness(wanted, name)
		near.add(name, distance)
	}
	var found []string
	for _, name := range near.best() {
		for _, file := range snapshot.Declaring(name) {
			stored := snapshot.Facts(file)
			for i := range stored.Symbols {
				if stored.Symbols[i].ShortName() != name {
					continue
				}
				if found = append(found, Label(file.Path, stored, i)); len(found) == maxNearest {
					return found
				}
			}
		}
	}
	return found
}

// wantedWord is the part of a written name that suggestions should resemble.
func wantedWord(written string) string {
	if name, _, _ := strings.Cut(written, "("); name != "" && strings.HasSuffix(written, ")") {
		written = name // a signature, as in put(int)
	}
	return written[strings.LastIndexAny(strings.TrimRight(written, `.:#\/`), `.:#\/`)+1:]
}

// maxTypos is the most edits that still count as a slip.
const maxTypos = 2

// closeness returns how far a name is from the wanted one, and whether that is
// near enough to suggest: a slip of the keys or of case, a part of the name, or a
// guess that begins rightly.
func closeness(wanted, name string) (int, bool) {
	extra := len(name) - len(wanted)
	if extra < -maxTypos {
		return 0, false
	}
	wanted, name = strings.ToLower(wanted), strings.ToLower(name)
	if extra <= maxTypos {
		if distance := levenshtein.ComputeDistance(wanted, name); distance <= min(maxTypos, len(wanted)/3) {
			return distance, true
		}
	}
	if len(wanted) > 3 && strings.Contains(name, wanted) {
		return maxTypos + max(extra, 1), true
	}
	const leastStart, farther = 6, 100
	if start := max(leastStart, len(wanted)*3/5); len(wanted) > start && extra <= maxTypos && strings.HasPrefix(name, wanted[:start]) {
		return farther + levenshtein.ComputeDistance(wanted, name), true
	}
	return 0, false
}

// A ranking collects names with their distances.
type ranking []ranked

type ranked struct {
	name     string
	distance int
}

func (r *ranking) add(name string, distance int) { *r = append(*r, ranked{name, distance}) }

func (r ranking) best() []string {
	slices.SortFunc(r, func(a, b ranked) int { return cmp.Or(a.distance-b.distance, strings.Compare(a.name, b.name)) })
	var names []string
	for _, entry := range slices.Compact(r) {
		if len(names) < maxNearest {
			names = append(names, entry.name)
		}
	}
	return names
}

func suggest(nearest []string) string {
	if len(nearest) == 0 {
		return ""
	}
	return "; nearest: " + strings.Join(nearest, ", ")
}

func labels(found []candidate) string {
	var all []string
	for _, c := range found[:min(len(found), maxListed)] {
		all = append(all, Label(c.source.Path, c.facts, c.index))
	}
	return strings.Join(all, ", ")
}
