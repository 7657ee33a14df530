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

// A step shows more of one row.
type step struct {
	row    int
	detail detail
}

// planSteps orders what a budget can buy. Overrides are named first, since no
// search for calls finds them. Production code is complete before a test is
// named, and within each, every row is named before any gets its text.
func (r *report) planSteps(most detail) {
	add := func(d detail, sections ...section) {
		for i, row := range r.rows {
			if slices.Contains(sections, row.section) {
				r.plan = append(r.plan, step{i, d})
			}
		}
	}
	add(named, overrides)
	add(named, inCode)
	for d := withText; d <= most; d++ {
		add(d, inCode, overrides)
	}
	for d := named; d <= most; d++ {
		add(d, typesAndValues, inTests)
	}
}

// details returns how much of each row the first n steps show.
func (r *report) details(n int) []detail {
	details := make([]detail, len(r.rows))
	for _, s := range r.plan[:min(n, len(r.plan))] {
		details[s.row] = s.detail
	}
	return details
}

// productionNamed names every row that is not a test's, and shows no more.
func (r *report) productionNamed() []detail {
	return r.details(r.count(inCode) + r.count(overrides))
}

func (r *report) count(s section) (n int) {
	for i := range r.rows {
		if r.rows[i].section == s {
			n++
		}
	}
	return n
}
