package review

import (
	"fmt"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
	"code-mcp/search/locate"
)

// staleCallers finds the users of a changed signature that were left as they were.
func staleCallers(r *review, report reporter) error {
	for _, c := range r.changes {
		for _, s := range c.Symbols {
			if s.Kind != Changed || !s.before.Kind.IsCallable() || !s.after.Kind.IsCallable() {
				continue
			}
			// One of several overload signatures says little: another may fit.
			if s.after.Has(facts.Prototype) && s.Name != s.after.Name {
				continue
			}
			if change, differs := compareSignatures(c, s); differs {
				f := r.snap.File(c.Path)
				d := index.Decl{File: f, Facts: r.snap.Facts(f), Index: s.index}
				if err := r.reportStale(d, change, locate.Signature(c.after, s.after, 100), report); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// reportStale gives a finding for each use that is surely broken. Most survive
// a change of types, so all that may not share one finding.
func (r *review) reportStale(d index.Decl, change signatureChange, signature string, report reporter) error {
	usage, err := r.graph.Users(r.ctx, d)
	if err != nil {
		return err
	}
	var doubtful []graph.Reference
	for _, ref := range usage.Refs {
		if !dependsOnSignature(ref, d) {
			continue
		}
		source, err := r.snap.Source(ref.File)
		if err != nil {
			return err
		}
		use, edits := useAt(source, ref.At), r.changeOf[ref.File.Path]
		untouched := ref.Exact && !edits.wrote(ref.Line, ref.Line+use.moreLines)
		switch {
		case change.miscounts(use) || untouched && change.breaks(use):
			report(ref.File.Path, ref.Line, "%s not updated for %s", userOf(ref), signature)
		// A new type is often met further up in the caller.
		case untouched && change.retyped && ref.Relation != facts.AsValue && (ref.From.File == nil || !edits.touches(ref.From.Symbol())):
			doubtful = append(doubtful, ref)
		}
	}
	if len(doubtful) > 0 {
		users := userOf(doubtful[0])
		if len(doubtful) > 1 {
			users += fmt.Sprintf(" and %d more", len(doubtful)-1)
		}
		report(doubtful[0].File.Path, doubtful[0].Line, "%s not updated for the new types of %s", users, signature)
	}
	return nil
}

func dependsOnSignature(ref graph.Reference, d index.Decl) bool {
	// A function in an object literal is one of many that a possible call may mean.
	if parent := d.Symbol().Parent; !ref.Exact && parent >= 0 && d.Facts.Symbols[parent].Kind.IsValueOrMacro() {
		return false
	}
	return ref.Relation != facts.AsImport && ref.Relation != facts.AsType && ref.Relation != facts.Extends &&
		ref.Flags&(facts.Quoted|facts.Echo) == 0
}

func userOf(ref graph.Reference) string {
	user := "top level"
	if ref.From.File != nil {
		user = ref.From.Symbol().Name
	}
	if !ref.Exact {
		user += " (possible caller)"
	}
	return user
}

// miscounts reports whether a call's number of arguments was right and is now wrong.
func (c signatureChange) miscounts(u use) bool {
	return u.arguments >= 0 && takes(c.before, u.arguments) && !takes(c.after, u.arguments)
}

// breaks reports whether a use that was right must now be wrong.
func (c signatureChange) breaks(u use) bool {
	if u.arguments < 0 {
		return c.async || c.narrows() || c.shifted >= 0 && len(c.before.Params) == len(c.after.Params)
	}
	return c.async || c.shifted >= 0 && c.shifted < u.arguments-len(u.keywords) ||
		slices.ContainsFunc(u.keywords, func(name string) bool { return slices.Contains(c.gone, name) })
}

// A use is how a name is called.
type use struct {
	arguments int      // -1 if it is not called, or with a number that is not known
	keywords  []string // the arguments that are passed as name= or name:
	moreLines int      // that its arguments take up
}

func useAt(source *index.Source, at int) use {
	detail, u := source.Deep().Detail, use{arguments: -1}
	i, found := slices.BinarySearchFunc(detail.Refs, at, func(ref facts.Ref, at int) int { return ref.At - at })
	if found && detail.Refs[i].Call != nil {
		u.arguments = detail.Refs[i].Call.N
	}
	if call := detail.CallAt(at); call != nil {
		for _, argument := range call.Args {
			if argument.Label != "" {
				u.keywords = append(u.keywords, argument.Label)
			}
		}
	}
	u.moreLines = strings.Count(source.Text[at:endOfUse(source, at)], "\n")
	return u
}

// endOfUse returns where the brackets that follow a name on its line close. The
// first parentheses are its arguments, and end it.
func endOfUse(source *index.Source, at int) int {
	groups, end := source.Deep().Detail.Groups, at
	first, _ := slices.BinarySearchFunc(groups, at, func(g facts.Group, at int) int { return g.Start - at })
	for _, group := range groups[first:] {
		if group.Start < end {
			continue
		}
		if strings.Contains(source.Text[end:group.Start], "\n") {
			break
		}
		if end = group.End; group.Bracket == facts.Parens {
			break
		}
	}
	return end
}
