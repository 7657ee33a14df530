package review

import (
	"math"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
)

// A signatureChange is what a changed function means to its callers.
type signatureChange struct {
	before, after *facts.Symbol
	// shifted is the first position that now means another parameter, or -1.
	shifted int
	gone    []string // the names of parameters that it no longer has
	async   bool     // it began or ceased to be asynchronous
	retyped bool     // a type changed in a way that a caller may have to follow
}

func compareSignatures(c *FileChange, s SymbolChange) (change signatureChange, differs bool) {
	change = signatureChange{before: s.before, after: s.after, shifted: -1}
	before, after := contract(c.before, s.before), contract(c.after, s.after)
	if slices.Equal(before, after) {
		return change, false
	}
	change.async = slices.Contains(before, "async") != slices.Contains(after, "async")
	for i, old := range s.before.Params {
		switch now := slices.IndexFunc(s.after.Params, func(p facts.Param) bool { return p.Name == old.Name }); {
		case old.Name == "" || old.Name == "_" || old.Variadic:
		case now < 0:
			change.gone = append(change.gone, old.Name)
			// A new name alone is no new type.
			if at := slices.Index(before, old.Name); at >= 0 && i < len(s.after.Params) {
				before[at] = s.after.Params[i].Name
			}
		case now != i && change.shifted < 0:
			change.shifted = min(i, now)
		}
	}
	enforced := !c.after.Language.Conventions.Types.Unenforced
	change.retyped = enforced && !slices.Equal(before, after) && !change.onlyWidens(before, after)
	return change, true
}

// contract gives the words and signs of a signature that matter to a caller:
// not the modifiers that say who may call it.
func contract(source *index.Source, s *facts.Symbol) []string {
	parts := slices.DeleteFunc(strings.Fields(spaceSigns(s.Signature(source.Text))), func(part string) bool {
		return part == "," || part == ";" || source.Language.Conventions.IsModifier(part)
	})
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

// onlyWidens reports whether all that the signature gained is optional: a
// parameter, a field, a default, an alternative, or a type where it had none.
func (c signatureChange) onlyWidens(before, after []string) bool {
	var gained []string
	for _, part := range after {
		if len(before) > 0 && before[0] == part {
			before = before[1:]
		} else {
			gained = append(gained, part)
		}
	}
	if len(before) > 0 {
		return false
	}
	untyped := len(c.before.Params) > 0 && !slices.ContainsFunc(c.before.Params, func(p facts.Param) bool { return p.Type != nil })
	return untyped || len(c.after.Params) > len(c.before.Params) ||
		slices.ContainsFunc(gained, func(part string) bool { return part == "?" || part == "|" || part == "=" })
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

// narrows reports whether some number of arguments that was right is now wrong.
func (c signatureChange) narrows() bool {
	least, most := arity(c.before)
	return !takes(c.after, least) || !takes(c.after, most)
}
