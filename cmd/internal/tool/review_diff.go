package tool

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/gate/review"
	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/internal/secret"
	"code-mcp/search/locate"
)

// diffWidth is the most of one changed line that is shown.
const diffWidth = 400

// A fileHunk is a run of changed lines, with its file.
type fileHunk struct {
	review.Hunk
	file *review.FileChange
}

// hunksOf returns the changed lines that are worth reading: none of a file that is gone or generated.
// Secrets are shown only for the paths that were named.
func hunksOf(snap *index.Snapshot, files []*review.FileChange, named []string) []fileHunk {
	var hunks []fileHunk
	for _, file := range files {
		if f := snap.File(file.Path); f == nil || f.Generated {
			continue
		}
		isMasked := file.HoldsSecrets() && !slices.Contains(named, file.Path)
		for _, hunk := range file.Hunks() {
			for i, line := range hunk.Lines {
				if isMasked {
					line = line[:1] + secret.Mask(line[1:])
				}
				hunk.Lines[i] = locate.Clip(line, diffWidth)
			}
			hunks = append(hunks, fileHunk{hunk, file})
		}
	}
	return hunks
}

// withDiff gives the changes the lines of the first n hunks. It returns those
// as text, and the changes that the text does not show in full.
func (v reviewView) withDiff(n int) (all []changedSymbol, text string, rest []changedSymbol) {
	type key struct{ path, name string }
	lines, isCut := map[key]string{}, map[key]bool{}
	for i, h := range v.hunks {
		if k := (key{h.file.Path, h.Name}); i < n {
			lines[k] += strings.Join(h.Lines, "\n") + "\n"
		} else {
			isCut[k] = true
		}
	}
	all = slices.Clone(v.changes)
	for i := range all {
		k := key{all[i].Path, all[i].Name}
		if all[i].Diff = lines[k]; all[i].Diff == "" || isCut[k] {
			rest = append(rest, all[i])
		}
		delete(lines, k)
	}
	for _, h := range v.hunks[:n] { // the lines outside the symbols of a file
		if k := (key{h.file.Path, ""}); lines[k] != "" {
			all = append(all, changedSymbol{Path: k.path, Change: h.file.Kind, Diff: lines[k]})
			delete(lines, k)
		}
	}
	text = hunkLines(v.hunks[:n])
	if n < len(v.hunks) {
		text += fmt.Sprintf("[cut: %d more runs of changed lines]\n", len(v.hunks)-n)
	}
	return all, text, rest
}

// hunkLines heads each run with its line, and with its file and symbol where those change.
func hunkLines(hunks []fileHunk) string {
	var text strings.Builder
	var previous fileHunk
	for _, h := range hunks {
		if h.file != previous.file {
			text.WriteString(reply.Inline(h.file.Path) + kindMark(h.file.Kind) + "\n")
			previous = fileHunk{}
		}
		heading := fmt.Sprintf("@%d", h.Line)
		isSameSymbol := h.Name == previous.Name && h.Kind == previous.Kind
		if h.Name != "" && !isSameSymbol {
			heading += " " + reply.Inline(h.Name)
		}
		text.WriteString(heading + "\n" + strings.Join(h.Lines, "\n") + "\n")
		previous = h
	}
	return text.String()
}

func kindMark(kind review.Kind) string {
	if kind == review.Changed {
		return ""
	}
	return " (" + string(kind) + ")"
}
