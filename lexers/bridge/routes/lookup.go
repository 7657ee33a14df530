package routes

import (
	"maps"
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
)

// A lookup finds the few routes that a request could mean, so that joining does
// not try every route for every call.
type lookup struct {
	routes []*Route
	// whole holds each pattern, and endings what is left of it after each base.
	whole, endings branch
	named          map[string][]*Route // by the last dotted part of the name
}

// A branch is a tree of the segments of patterns, in lower case.
type branch struct {
	texts  map[string]*branch
	sorted []string // the keys of texts, once asked for
	// one follows a segment with a parameter, and many one that takes any number.
	one, many *branch
	ends      []int // the routes whose pattern ends here
}

func newLookup(routes []*Route) *lookup {
	l := &lookup{routes: routes, named: map[string][]*Route{}}
	for i, r := range routes {
		for _, form := range r.allForms() {
			l.whole.add(form, i)
			for _, ending := range r.endings(form) {
				l.endings.add(ending, i)
			}
		}
		l.named[lastPart(r.name)] = append(l.named[lastPart(r.name)], r)
	}
	return l
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (b *branch) add(form []string, route int) {
	for _, part := range form {
		b = b.child(part)
	}
	b.ends = append(b.ends, route)
}

func (b *branch) child(part string) *branch {
	slot := &b.one
	switch key := strings.ToLower(part); {
	case isOpen(part) || strings.HasSuffix(part, "?}"):
		slot = &b.many
	case strings.Contains(part, "{"):
	case b.texts[key] != nil:
		return b.texts[key]
	default:
		if b.texts == nil {
			b.texts = map[string]*branch{}
		}
		b.texts[key] = &branch{}
		return b.texts[key]
	}
	if *slot == nil {
		*slot = &branch{}
	}
	return *slot
}

// mayFit returns, in their order, the routes that [fitting] would keep, and perhaps a few more.
func (l *lookup) mayFit(u url, anywhere bool) []*Route {
	s := search{segments: lowered(u.segments), seen: map[step]bool{}}
	if s.walk(step{&l.whole, 0}); anywhere {
		s.walk(step{&l.endings, 0})
	}
	slices.Sort(s.found)
	var routes []*Route
	for _, i := range slices.Compact(s.found) {
		routes = append(routes, l.routes[i])
	}
	return routes
}

// A search follows one URL down the branches.
type search struct {
	segments []string
	seen     map[step]bool
	found    []int
}

// A step is a branch, with the number of segments that led to it.
type step struct {
	*branch
	taken int
}

func (s *search) walk(at step) {
	if at.branch == nil || s.seen[at] {
		return
	}
	s.seen[at] = true
	for taken := at.taken; at.many != nil && taken <= len(s.segments); taken++ {
		s.walk(step{at.many, taken})
	}
	if at.taken == len(s.segments) {
		s.found = append(s.found, at.ends...)
		return
	}
	segment := s.segments[at.taken]
	s.walk(step{at.one, at.taken + 1})
	s.walk(step{at.texts[strings.TrimSuffix(segment, path.Ext(segment))], at.taken + 1})
	keys := []string{segment}
	if start, _, hasHole := strings.Cut(segment, bridge.Hole); hasHole {
		keys = at.startingWith(start)
	}
	for _, key := range keys {
		s.walk(step{at.texts[key], at.taken + 1})
	}
}

func (b *branch) startingWith(start string) []string {
	if b.sorted == nil {
		b.sorted = slices.Sorted(maps.Keys(b.texts))
	}
	first, _ := slices.BinarySearch(b.sorted, start)
	end := first
	for end < len(b.sorted) && strings.HasPrefix(b.sorted[end], start) {
		end++
	}
	return b.sorted[first:end]
}
