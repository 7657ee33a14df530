package review

import (
	"math"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/graph"
	"code-mcp/internal/target"
	"code-mcp/lexers/facts"
)

// staleCallers finds the users of a changed signature that were left as they were.
func staleCallers(r *review, report reporter) error {
	for _, c := range r.changes {
		for _, s := range c.Symbols {
			if s.Kind != Changed || !s.before.Kind.IsCallable() || !s.after.Kind.IsCallable() {
				continue
			}
			if change := compareSignatures(c, s); change.breaks || len(change.renamed) > 0 {
				if err := r.reportStale(c, change, report); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// A signatureChange is what a changed function means to its callers.
type signatureChange struct {
	SymbolChange
	breaks    bool // a call that was right may now be wrong
	reordered bool
	renamed   []string // otherwise, the former names of parameters
}

func compareSignatures(c *FileChange, s SymbolChange) signatureChange {
	change := signatureChange{SymbolChange: s}
	before, after := contract(c.before, s.before), contract(c.after, s.after)
	if slices.Equal(before, after) {
		return change
	}
	old, now := s.before.Params, s.after.Params
	for i := range min(len(old), len(now)) {
		moved := slices.ContainsFunc(now, func(p facts.Param) bool { return p.Name == old[i].Name })
		if old[i].Name != now[i].Name && moved {
			change.breaks, change.reordered = true, true
			return change
		}
		if at := slices.Index(before, old[i].Name); old[i].Name != now[i].Name && at >= 0 {
			before[at] = now[i].Name
			change.renamed = append(change.renamed, old[i].Name)
		}
	}
	change.breaks = !slices.Equal(before, after) && !onlyWidens(s, before, after)
	return change
}

// contract gives the words and signs of a signature that matter to a caller:
// its parameters and types, without the modifiers that say who may call it.
func contract(source *index.Source, s *facts.Symbol) []string {
	var parts []string
	for _, field := range strings.Fields(spaceSigns(s.Signature(source.Text))) {
		if !slices.Contains([]string{",", ";", "export", "default", "pub", "public", "protected", "private", "internal", "inline", "final", "override"}, field) {
			parts = append(parts, field)
		}
	}
	// A receiver is the method's own business.
	if at := slices.Index(parts, s.ShortName()); s.Owner != nil && at > 0 && parts[at-1] == ")" {
		return parts[at:]
	}
	return parts
}

func spaceSigns(text string) string {
	var spaced strings.Builder
	for _, r := range text {
		if strings.ContainsRune("()[]{}<>,;:=*&?|.-", r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return spaced.String()
}

// onlyWidens reports whether the signature only gained optional parameters,
// defaults, or types for parameters that had none.
func onlyWidens(s SymbolChange, before, after []string) bool {
	least, most := arity(s.before)
	newLeast, newMost := arity(s.after)
	if newLeast > least || newMost < most || slices.Contains(before, "async") != slices.Contains(after, "async") || !isSubsequence(before, after) {
		return false
	}
	untyped := len(s.before.Params) > 0 && !slices.ContainsFunc(s.before.Params, func(p facts.Param) bool { return p.Type != nil })
	return untyped || newLeast < least || len(s.after.Params) > len(s.before.Params)
}

func isSubsequence(part, whole []string) bool {
	for _, item := range whole {
		if len(part) > 0 && part[0] == item {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// arity gives the fewest and the most arguments that a function takes.
func arity(s *facts.Symbol) (least, most int) {
	most = len(s.Params)
	for _, p := range s.Params {
		if p.Variadic {
			most = math.MaxInt
		} else if !p.Optional {
			least++
		}
	}
	return least, most
}

func takes(s *facts.Symbol, arguments int) bool {
	least, most := arity(s)
	return least <= arguments && arguments <= most
}

func (r *review) reportStale(c *FileChange, change signatureChange, report reporter) error {
	f := r.snap.File(c.Path)
	usage, err := r.graph.Users(r.ctx, index.Decl{File: f, Facts: r.snap.Facts(f), Index: change.index})
	if err != nil {
		return err
	}
	signature := target.Signature(c.after, change.after, 100)
	for _, ref := range usage.Refs {
		source, err := r.snap.Source(ref.File)
		if err != nil {
			return err
		}
		if !r.isStale(change, ref, source) {
			continue
		}
		user, doubt := "top level", ""
		if ref.From.File != nil {
			user = ref.From.Symbol().Name
		}
		if !ref.Exact {
			doubt = " (possible caller)"
		}
		report(ref.File.Path, ref.Line, "%s%s not updated for %s", user, doubt, signature)
	}
	return nil
}

func (r *review) isStale(change signatureChange, ref graph.Reference, source *index.Source) bool {
	if ref.Relation == facts.AsImport || ref.Relation == facts.AsType || ref.Relation == facts.Extends || ref.Flags&(facts.Quoted|facts.Echo) != 0 {
		return false
	}
	// The wrong number of arguments is stale whatever else was done there.
	if n := argumentCount(source, ref.At); n >= 0 && takes(change.before, n) && !takes(change.after, n) {
		return true
	}
	call := callText(source, ref.At)
	edits := r.changeOf[ref.File.Path]
	switch {
	case !ref.Exact || edits.wrote(ref.Line, ref.Line+strings.Count(call, "\n")):
		return false
	case change.breaks:
		// A new type is often met further up in the caller, but a new order is not.
		return change.reordered || ref.From.File == nil || !edits.touches(ref.From.Symbol())
	}
	return slices.ContainsFunc(change.renamed, func(name string) bool { return isKeywordIn(call, name) })
}

// argumentCount is -1 unless the name at this offset is called with a known number.
func argumentCount(source *index.Source, at int) int {
	refs := source.Deep().Detail.Refs
	i, found := slices.BinarySearchFunc(refs, at, func(ref facts.Ref, at int) int { return ref.At - at })
	if !found || refs[i].Call == nil {
		return -1
	}
	return refs[i].Call.N
}

// callText runs from a name to the end of the line on which its brackets are closed.
func callText(source *index.Source, at int) string {
	detail, end := source.Deep().Detail, at
	for depth := 0; end < len(source.Text) && (depth > 0 || source.Text[end] != '\n'); end++ {
		switch c := source.Text[end]; {
		case c != '(' && c != ')' || inSpans(detail.Strings, end) || inSpans(detail.Comments, end):
		case c == '(':
			depth++
		default:
			depth--
		}
	}
	return source.Text[at:end]
}

// isKeywordIn reports whether a call passes an argument as name= or name:.
func isKeywordIn(call, name string) bool {
	return slices.ContainsFunc(occurrences(call, name), func(at int) bool {
		rest := strings.TrimLeft(call[at+len(name):], " ")
		return strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==") && !strings.HasPrefix(rest, "=>")
	})
}
