package swift

import (
	"cmp"
	"slices"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// place returns the parameter of each argument. Labels come in the order of the
// parameters, and only one with a default value may be passed over.
func place(params []facts.Param, args []*facts.Expr) (positions []int, fits bool) {
	next := 0
	for i, arg := range args {
		var at int
		switch label := binding.LabelOf(arg); {
		case label == "" && i > 0 && params[next-1].Variadic:
			positions = append(positions, next-1)
			continue
		case label == facts.Trailing:
			at = trailingParam(params[next:], args[i+1:])
		default:
			at = slices.IndexFunc(params[next:], func(p facts.Param) bool { return p.Name == cmp.Or(label, facts.NoLabel) })
		}
		if at < 0 || slices.ContainsFunc(params[next:next+at], isRequired) {
			return nil, false
		}
		positions, next = append(positions, next+at), next+at+1
	}
	return positions, !slices.ContainsFunc(params[next:], isRequired)
}

// trailingParam returns the parameter that takes a closure without a label,
// given the closures after it.
func trailingParam(params []facts.Param, later []*facts.Expr) int {
	if len(later) > 0 {
		next := slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == binding.LabelOf(later[0]) })
		params = params[:max(0, next)]
	}
	if at := slices.IndexFunc(params, isRequired); at >= 0 {
		return at
	}
	if at := slices.IndexFunc(params, func(p facts.Param) bool { return p.Type != nil && p.Type.Op == facts.Func }); at >= 0 {
		return at
	}
	return len(params) - 1
}

func isRequired(p facts.Param) bool { return !p.Optional && !p.Variadic }
