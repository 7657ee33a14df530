package routes

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// function returns the symbol that runs for a handler, and the calls that wrap it.
func (b *builder) function(t bridge.Term, depth int) (s bridge.Symbol, wrappers []string, ok bool) {
	if depth > deepest || !b.flow.Spend() {
		return s, nil, false
	}
	switch t.Shape {
	case facts.Collection:
		if items := t.Items(); len(items) > 0 && !isOptions(t) {
			return b.function(items[len(items)-1], depth+1)
		}
	case facts.Path:
		return b.namedFunction(t, depth)
	case facts.Result:
		if scan.Among(t.Text, "as_view as_asgi bind") {
			return b.function(t.Receiver(), depth+1)
		}
		if at := b.wrappedIn(t.Args(), depth); at >= 0 {
			if isConversion := t.Text == "HandlerFunc"; !isConversion {
				wrappers = []string{t.Text}
			}
			for _, other := range t.Args()[at+1:] {
				if _, isFunction := b.flow.Callee(other); isFunction || strings.HasSuffix(other.Source(), "...") {
					wrappers = append(wrappers, describe(other))
				}
			}
			s, inner, ok := b.function(t.Args()[at], depth+1)
			return s, append(wrappers, inner...), ok
		}
		if s, ok = b.flow.Callee(t); ok { // it makes the handler
			return s, nil, true
		}
		if s, ok = b.classOf(t); ok { // its instance is one
			return s, nil, true
		}
		if sources := b.flow.Sources(t); len(sources) == 1 {
			return b.function(sources[0], depth+1)
		}
	}
	return s, nil, false
}

// wrappedIn returns which argument is the handler, or -1: the last that may be,
// unless only another is named like one, and so the last is middleware.
func (b *builder) wrappedIn(arguments []bridge.Term, depth int) int {
	found := -1
	for i, argument := range slices.Backward(arguments) {
		if !b.isWrapped(argument, depth) {
			continue
		}
		if isNamedHandler(argument) || argument.Shape == facts.Lambda && found < 0 {
			return i
		}
		found = max(found, i)
	}
	return found
}

func isNamedHandler(t bridge.Term) bool {
	name := strings.ToLower(t.Text)
	return strings.Contains(name, "handl") || strings.HasSuffix(name, "view") || name == "bind"
}

// isWrapped reports whether an argument is the handler that its call wraps, and
// not what a call that makes a handler needs, such as a database.
func (b *builder) isWrapped(argument bridge.Term, depth int) bool {
	_, isFunction := b.flow.Callee(argument)
	isNamedSo := isNamedHandler(argument)
	switch argument.Shape {
	case facts.Path:
		return isFunction || isNamedSo
	case facts.Result:
		if isNamedSo {
			return true
		}
		return depth < deepest && slices.ContainsFunc(argument.Args(), func(t bridge.Term) bool { return b.isWrapped(t, depth+1) })
	}
	takesNoRequest := strings.HasPrefix(argument.Source(), "func()")
	return argument.Shape == facts.Lambda && !takesNoRequest
}

// classOf returns the type that a term names or calls.
func (b *builder) classOf(t bridge.Term) (bridge.Symbol, bool) {
	if targets := b.tree.Targets(t.File, t.At); len(targets) > 0 && targets[0].Facts().Kind.IsType() {
		return targets[0], true
	}
	return bridge.Symbol{}, false
}

func (b *builder) namedFunction(t bridge.Term, depth int) (bridge.Symbol, []string, bool) {
	if s, ok := b.flow.Callee(t); ok {
		return s, nil, true
	}
	if s, ok := b.classOf(t); ok {
		return s, nil, true
	}
	targets := b.tree.Targets(t.File, t.At)
	for _, source := range b.flow.Sources(t) {
		if source.Callback {
			continue
		}
		if s, wrappers, ok := b.function(source, depth+1); ok {
			return s, wrappers, true
		}
		// A constant that wraps a function: const show = guarded(() => …)
		wrapsLambda := slices.ContainsFunc(source.Args(), func(a bridge.Term) bool { return a.Shape == facts.Lambda })
		isFunction := wrapsLambda || source.Shape == facts.Lambda
		if len(targets) > 0 && isFunction {
			return targets[0], nil, true
		}
	}
	return bridge.Symbol{}, nil, false
}

// classNamed returns the class whose file or qualified name ends as the parts do.
func (b *builder) classNamed(parts []string, language *scan.Language) (bridge.Symbol, bool) {
	var best bridge.Symbol
	shortest, tail := 0, "."+strings.Join(parts, ".")
	for _, s := range b.tree.Declaring(parts[len(parts)-1]) {
		full := "." + s.File.Deep().Package + "." + s.Facts().Name
		isClass := s.Facts().Kind.IsType() && !s.File.Test && s.File.Language.SharesNamesWith(language)
		isNearer := best.File == nil || len(full) < shortest
		if isClass && strings.HasSuffix(full, tail) && isNearer {
			best, shortest = s, len(full)
		}
	}
	return best, best.File != nil
}

// ancestors returns a class with those of the project that it extends, and the names
// of all that it does, however far up.
func (b *builder) ancestors(class bridge.Symbol) (own []bridge.Symbol, names []string) {
	const most = 32
	own = []bridge.Symbol{class}
	for i := 0; i < len(own) && i < most; i++ {
		for _, base := range own[i].Facts().Bases {
			if base = scan.Named(base); base == nil {
				continue
			}
			names = append(names, base.Name)
			for _, target := range b.tree.Targets(own[i].File, base.At) {
				if target.Facts().Kind.IsType() && !slices.Contains(own, target) {
					own = append(own, target)
				}
			}
		}
	}
	return own, names
}

// members returns the symbols directly inside a class.
func members(class bridge.Symbol) []bridge.Symbol {
	var found []bridge.Symbol
	symbols := class.File.Deep().Symbols
	for i := class.Index + 1; i < len(symbols) && class.Facts().Holds(symbols[i].Start); i++ {
		if symbols[i].Parent == class.Index {
			found = append(found, bridge.Symbol{File: class.File, Index: i})
		}
	}
	return found
}
