package impact

// This file decides in which order rows are printed, and which of them a budget keeps.

import (
	"cmp"
	"slices"
	"strings"
)

// A section is a kind of row that text prints together, in this order.
type section uint8

const (
	inCode section = iota
	overrides
	// typesAndValues are what a symbol uses without running it.
	typesAndValues
	inTests
)

func compareRows(a, b row) int {
	return cmp.Or(
		cmp.Compare(a.section, b.section),
		a.Depth-b.Depth,
		strings.Compare(a.Evidence, b.Evidence),
		compareBools(a.packageOnly, b.packageOnly),
		compareBools(a.shown.file.Test, b.shown.file.Test),
		strings.Compare(a.shown.file.Path, b.shown.file.Path),
		a.shown.line-b.shown.line,
	)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// A detail is how much of a row is shown.
type detail uint8

const (
	leftOut detail = iota
	named
	withText
	withContext
)

// A step shows more of one row, or of one more file with mentions.
type step struct {
	row    int
	detail detail
}

// nextMention is the row of a step that is about mentions.
const nextMention = -1

// A view is how much of a report is shown.
type view struct {
	rows []detail
	// mentions counts the files with mentions that reach each level of detail.
	mentions [withContext]int
}

// planSteps orders what a budget can buy. Overrides are named first, since no
// search for calls finds them. Production code is complete before a test is
// named, and within each, every row is named before any gets its text.
func (r *report) planSteps(most detail, allMentions bool) {
	addMentions := func(d detail, n int) { r.plan = append(r.plan, slices.Repeat([]step{{nextMention, d}}, n)...) }
	worth := 0
	if r.mentions != nil {
		worth = r.mentions.Worth
	}
	add := func(d detail, sections ...section) {
		for i, row := range r.rows {
			if slices.Contains(sections, row.section) {
				r.plan = append(r.plan, step{i, d})
			}
		}
	}
	add(named, overrides)
	add(named, inCode)
	addMentions(named, worth)
	addMentions(withText, min(worth, fewQuoted))
	for d := withText; d <= most; d++ {
		add(d, inCode, overrides)
	}
	addMentions(withText, min(worth, maxQuoted)-min(worth, fewQuoted))
	for d := named; d <= most; d++ {
		add(d, typesAndValues, inTests)
	}
	if allMentions {
		addMentions(named, r.mentions.Len()-worth)
		addMentions(withText, r.mentions.Len())
	}
}

// viewAfter returns what the first n steps show.
func (r *report) viewAfter(n int) view {
	v := view{rows: make([]detail, len(r.rows))}
	for _, s := range r.plan[:min(n, len(r.plan))] {
		if s.row == nextMention {
			v.mentions[s.detail]++
		} else {
			v.rows[s.row] = s.detail
		}
	}
	return v
}

// productionNamed names every row that is not a test's, and shows no more.
func (r *report) productionNamed() view { return r.viewAfter(r.count(inCode) + r.count(overrides)) }

func (r *report) count(s section) (n int) {
	for i := range r.rows {
		if r.rows[i].section == s {
			n++
		}
	}
	return n
}
