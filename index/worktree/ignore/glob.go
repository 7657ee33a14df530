package ignore

import "strings"

// A segment is the part of a pattern between two slashes.
type segment struct {
	atoms    []atom
	anyDepth bool // the segment is **
}

// An atom matches one byte, or any run of bytes if it is a star.
type atom struct {
	set     *byteSet // nil for a literal
	literal byte
	star    bool
}

type byteSet [4]uint64

var everyByte = byteSet{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

func (s *byteSet) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }

func (s *byteSet) addRange(from, to byte) {
	for c := int(from); c <= int(to); c++ {
		s[c>>6] |= 1 << (c & 63)
	}
}

// parseGlob fails for a pattern that git never matches: one with an unclosed
// bracket, an unknown class or a final backslash.
func parseGlob(glob string, foldCase bool) (segments []segment, ok bool) {
	var atoms []atom
	for glob != "" {
		var a atom
		if a, glob, ok = parseAtom(glob, foldCase); !ok {
			return nil, false
		}
		if a.literal == '/' {
			segments, atoms = append(segments, newSegment(atoms)), nil
		} else {
			atoms = append(atoms, a)
		}
	}
	segments = append(segments, newSegment(atoms))
	if segments[len(segments)-1].anyDepth && len(segments) > 1 {
		// a/** matches what is inside a, but not a.
		segments = append(segments, segment{atoms: []atom{{star: true}}})
	}
	return segments, true
}

func newSegment(atoms []atom) segment {
	for _, a := range atoms {
		if !a.star {
			return segment{atoms: atoms}
		}
	}
	return segment{atoms: atoms, anyDepth: len(atoms) > 1}
}

func parseAtom(glob string, foldCase bool) (a atom, rest string, ok bool) {
	switch glob[0] {
	case '*':
		return atom{star: true}, glob[1:], true
	case '?':
		return atom{set: &everyByte}, glob[1:], true
	case '[':
		a.set, rest, ok = parseBracket(glob[1:], foldCase)
		return a, rest, ok
	}
	a.literal, rest, ok = parseLiteral(glob)
	if foldCase {
		a.literal = lower(a.literal)
	}
	return a, rest, ok
}

func parseLiteral(glob string) (c byte, rest string, ok bool) {
	glob = strings.TrimPrefix(glob, `\`)
	if glob == "" {
		return 0, "", false
	}
	return glob[0], glob[1:], true
}

// parseBracket reads what follows a [, up to and including the ].
func parseBracket(glob string, foldCase bool) (set *byteSet, rest string, ok bool) {
	negated := strings.HasPrefix(glob, "!") || strings.HasPrefix(glob, "^")
	if negated {
		glob = glob[1:]
	}
	set = new(byteSet)
	for first := true; first || !strings.HasPrefix(glob, "]"); first = false {
		if glob, ok = parseMember(glob, set); !ok {
			return nil, "", false
		}
	}
	for c := byte('A'); foldCase && c <= 'Z'; c++ {
		if set.has(c) {
			set.addRange(lower(c), lower(c))
		}
	}
	if negated {
		*set = byteSet{^set[0], ^set[1], ^set[2], ^set[3]}
	}
	return set, glob[1:], true
}

// parseMember adds one byte, range or [:class:] to set.
func parseMember(glob string, set *byteSet) (rest string, ok bool) {
	if inner, isClass := strings.CutPrefix(glob, "[:"); isClass {
		name, after, _ := strings.Cut(inner, "]")
		if name, isClass = strings.CutSuffix(name, ":"); isClass {
			ranges := classRanges(name)
			for i := 0; i < len(ranges); i += 2 {
				set.addRange(ranges[i], ranges[i+1])
			}
			return after, ranges != ""
		}
	}
	from, rest, ok := parseLiteral(glob)
	set.addRange(from, from)
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
		var to byte
		to, rest, ok = parseLiteral(rest[1:])
		set.addRange(from, to)
	}
	return rest, ok
}

// classRanges gives a POSIX class as pairs of first and last byte.
func classRanges(name string) string {
	return map[string]string{
		"alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f",
		"digit": "09", "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~",
		"space": "\t\n\r\r  ", "upper": "AZ", "xdigit": "09AFaf",
	}[name]
}

func (s *segment) lastBytes() (set byteSet) {
	if len(s.atoms) == 0 {
		return set
	}
	switch a := s.atoms[len(s.atoms)-1]; {
	case a.star:
		return everyByte
	case a.set != nil:
		return *a.set
	default:
		set.addRange(a.literal, a.literal)
		return set
	}
}

// match reports whether s matches one name. Only the latest star is ever
// retried, so no pattern takes exponential time.
func (s *segment) match(name string) bool {
	next, star, starAt := 0, -1, 0
	for at := 0; at < len(name); {
		switch {
		case next < len(s.atoms) && s.atoms[next].star:
			star, starAt = next, at
			next++
		case next < len(s.atoms) && s.atoms[next].accepts(name[at]):
			next++
			at++
		case star >= 0:
			starAt++
			next, at = star+1, starAt
		default:
			return false
		}
	}
	for next < len(s.atoms) && s.atoms[next].star {
		next++
	}
	return next == len(s.atoms)
}

func (a *atom) accepts(c byte) bool {
	if a.set != nil {
		return a.set.has(c)
	}
	return a.literal == c
}

// matchPath is match one level up: names for bytes, and ** for the star.
func matchPath(segments []segment, path string) bool {
	next, star, starPath := 0, -1, ""
	for path != "" {
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case next < len(segments) && segments[next].anyDepth:
			star, starPath = next, path
			next++
		case next < len(segments) && segments[next].match(name):
			next, path = next+1, rest
		case star >= 0:
			_, starPath, _ = strings.Cut(starPath, "/")
			next, path = star+1, starPath
		default:
			return false
		}
	}
	return next == len(segments)
}
