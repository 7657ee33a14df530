package facts

import (
	"slices"
	"strings"
)

// A symbol's name is a path of parts: its owners, then its own. Symbol.Name
// joins them with dots, but a key or a title may hold dots too, so only these
// functions can take it apart.

// NameAs names the symbol with one part, which may hold dots, below its owner.
// owner is nil at the top level.
func (s *Symbol) NameAs(owner *Symbol, part string) {
	prefix, inner := "", []int(nil)
	if owner != nil {
		prefix, inner = owner.Name+".", slices.Clip(owner.InnerDots)
	}
	for at := range len(part) {
		if part[at] == '.' {
			inner = append(inner, len(prefix)+at)
		}
	}
	s.Name, s.InnerDots = prefix+part, inner
}

// separates reports whether the byte of the name at offset stands between two parts.
func (s *Symbol) separates(offset int) bool {
	return s.Name[offset] == '.' && !slices.Contains(s.InnerDots, offset)
}

// partBefore returns where the part that ends at offset begins.
func (s *Symbol) partBefore(offset int) int {
	dot := strings.LastIndexByte(s.Name[:offset], '.')
	for dot >= 0 && !s.separates(dot) {
		dot = strings.LastIndexByte(s.Name[:dot], '.')
	}
	return dot + 1
}

// Parts returns the names of the owners, the outermost first, and then its own.
func (s *Symbol) Parts() []string {
	var parts []string
	for end := len(s.Name); end >= 0; {
		start := s.partBefore(end)
		parts, end = append(parts, s.Name[start:end]), start-1
	}
	slices.Reverse(parts)
	return parts
}

// ShortName is the name without its owners.
func (s *Symbol) ShortName() string { return s.Name[s.partBefore(len(s.Name)):] }

// Qualifier is the name of its owners: the name without its last part.
func (s *Symbol) Qualifier() string { return s.Name[:max(0, s.partBefore(len(s.Name))-1)] }

// IsQualified reports whether the name has more than one part.
func (s *Symbol) IsQualified() bool { return s.partBefore(len(s.Name)) > 0 }

// OwnerName is the short name of its nearest owner, or "".
func (s *Symbol) OwnerName() string {
	end := len(s.Qualifier())
	return s.Name[s.partBefore(end):end]
}

// HasTail reports whether tail is the name, or its last few parts.
func (s *Symbol) HasTail(tail string) bool {
	rest, ok := strings.CutSuffix(s.Name, tail)
	return ok && (rest == "" || s.separates(len(rest)-1))
}

// ShortNames returns what the last part of a name that a user wrote may be,
// the shortest first: c, b.c and a.b.c for a.b.c.
func ShortNames(written string) []string {
	const most = 12 // a part with more dots is found by its file
	var names []string
	for end := len(written); end >= 0 && len(names) < most; {
		end = strings.LastIndexByte(written[:end], '.')
		names = append(names, written[end+1:])
	}
	return names
}
