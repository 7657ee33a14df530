// Package schema joins what a schema declares to the code that implements it and
// the code that calls it, past whatever is generated between them: a protobuf
// RPC, and a GraphQL field.
//
// Each language spells a schema's name in its own case, so names are compared
// folded. A name alone proves nothing: each [dialect] says what else must hold.
package schema

import (
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A dialect is one language of schemas.
type dialect struct {
	language *scan.Language
	// keyword is in every schema that declares a member, whose kind is kind.
	keyword string
	kind    facts.Kind
	// prefixes may come before a member's name in that of its implementation.
	prefixes []string
	// mayImplement rules out a file by its text.
	mayImplement func(f *bridge.File, member bridge.Symbol) bool
	implements   func(t bridge.Tree, s, member bridge.Symbol) bool
	// calls reports whether a call of the member's name means it, and how surely. It may be nil.
	calls func(t bridge.Tree, call bridge.Term, member bridge.Symbol) (may, isSure bool)
}

type schema struct {
	dialect
	tree   bridge.Tree
	isUsed func() bool
	// members holds what each end that was given out is about.
	members map[bridge.End][]bridge.Symbol
	keys    map[*bridge.File]map[bridge.Symbol][]string
}

func newSchema(tree bridge.Tree, d dialect) bridge.Bridge {
	isUsed := sync.OnceValue(func() bool { return tree.Mentions(d.keyword, d.language) })
	return schema{d, tree, isUsed, map[bridge.End][]bridge.Symbol{}, map[*bridge.File]map[bridge.Symbol][]string{}}
}

func (b schema) isMember(s bridge.Symbol) bool {
	return s.File.Language == b.language && s.Facts().Kind == b.kind && s.Facts().IsQualified()
}

// declared returns the end that stands at a symbol's name.
func declared(s bridge.Symbol, role bridge.Role) bridge.End {
	return bridge.End{Role: role, Name: s.Facts().ShortName(), File: s.File, At: s.Facts().NameAt, Handler: s}
}

// Ends has a member both answer its callers and ask for its implementations.
func (b schema) Ends(s bridge.Symbol, role bridge.Role) []bridge.End {
	var ends []bridge.End
	add := func(e bridge.End, members []bridge.Symbol) {
		if len(members) > 0 {
			ends, b.members[e] = append(ends, e), members
		}
	}
	switch {
	case role != bridge.Answers && role != bridge.Asks, !b.isUsed():
	case b.isMember(s): // even of a schema that is generated from the code
		add(declared(s, role), []bridge.Symbol{s})
	case isGenerated(s.File):
	case role == bridge.Answers:
		add(declared(s, role), b.implementedBy(s))
	case b.calls != nil:
		calls := s.File.Detail().CallsIn(s.Facts().Span)
		for i := range calls {
			add(b.request(s.File.Result(&calls[i])))
		}
	}
	return ends
}

func (b schema) Partners(e bridge.End) []bridge.End {
	var ends []bridge.End
	for _, member := range b.members[e] {
		if e.Handler != member {
			ends = append(ends, declared(member, bridge.Answers))
		}
		if e.Handler == member || e.Role == bridge.Asks {
			ends = append(ends, b.implementations(member)...)
		}
		if e.Role == bridge.Answers {
			ends = append(ends, b.callers(member)...)
		}
	}
	for i := range ends {
		ends[i].Guessed = ends[i].Guessed || e.Guessed
	}
	return ends
}

// named returns the schemas' members that have a name, in any case.
func (b schema) named(name string) []bridge.Symbol {
	var found []bridge.Symbol
	for _, f := range b.mentioning(spellings(name), b.language) {
		for i := range f.Deep().Symbols {
			if s := (bridge.Symbol{File: f, Index: i}); b.isMember(s) && fold(s.Facts().ShortName()) == fold(name) {
				found = append(found, s)
			}
		}
	}
	return found
}

func (b schema) mentioning(words []string, language *scan.Language) []*bridge.File {
	var files []*bridge.File
	for _, word := range words {
		files = append(files, b.tree.Mentioning(word, language)...)
	}
	slices.SortFunc(files, func(x, y *bridge.File) int { return strings.Compare(x.Path, y.Path) })
	return slices.Compact(files)
}

// namesOf returns what a symbol may implement: its own name, that without a
// prefix, the strings that its annotations are given, and the keys that it is served under.
func (b schema) namesOf(s bridge.Symbol) []string {
	names := []string{s.Facts().ShortName()}
	for _, prefix := range b.prefixes {
		if rest, ok := strings.CutPrefix(names[0], prefix); ok && rest != "" {
			names = append(names, rest)
		}
	}
	for _, annotation := range s.Annotations() {
		names = append(names, literals(annotation)...)
	}
	return append(names, b.servedAs(s.File)[s]...)
}

// servedAs returns the keys that a file gives its functions in addService(Shop.service, {order: handle}).
func (b schema) servedAs(f *bridge.File) map[bridge.Symbol][]string {
	keys, known := b.keys[f]
	if known {
		return keys
	}
	keys = map[bridge.Symbol][]string{}
	b.keys[f] = keys
	flow, calls := bridge.Flow{Tree: b.tree}, f.Detail().Calls
	for i := range calls {
		if calls[i].Name() != "addService" || len(calls[i].Args) != 2 {
			continue
		}
		for _, item := range f.Result(&calls[i]).Args()[1].Items() {
			key := item.Key
			if item.Text == "bind" {
				item = item.Receiver()
			}
			if function, ok := flow.Callee(item); ok && key != "" {
				keys[function] = append(keys[function], key)
			}
		}
	}
	return keys
}

// literals returns the strings among a call's arguments and their items.
func literals(call bridge.Term) []string {
	var texts []string
	for _, argument := range call.Args() {
		for _, item := range argument.Items() {
			if item.Shape == facts.Literal && item.Text != "" {
				texts = append(texts, item.Text)
			}
		}
	}
	return texts
}

func (b schema) implementedBy(s bridge.Symbol) []bridge.Symbol {
	var members []bridge.Symbol
	if !mayRun(s) {
		return nil
	}
	for _, name := range b.namesOf(s) {
		for _, member := range b.named(name) {
			if !slices.Contains(members, member) && b.mayImplement(s.File, member) && b.implements(b.tree, s, member) {
				members = append(members, member)
			}
		}
	}
	return members
}

func mayRun(s bridge.Symbol) bool {
	return s.Facts().Kind.IsCallable() && !s.Facts().Has(facts.Abstract|facts.Prototype)
}

func (b schema) implementations(member bridge.Symbol) []bridge.End {
	name := member.Facts().ShortName()
	words := spellings(name)
	for _, prefix := range b.prefixes {
		words = append(words, spellings(prefix+"_"+snake(name))...)
	}
	files := slices.DeleteFunc(b.mentioning(words, nil), func(f *bridge.File) bool { return isGenerated(f) || !b.mayImplement(f, member) })
	var ends []bridge.End
	for _, f := range bridge.Scan(files) {
		for i := range f.Deep().Symbols {
			s := bridge.Symbol{File: f, Index: i}
			isNamed := func(own string) bool { return fold(own) == fold(name) }
			if f.Language != b.language && mayRun(s) && slices.ContainsFunc(b.namesOf(s), isNamed) && b.implements(b.tree, s, member) {
				ends = append(ends, declared(s, bridge.Answers))
			}
		}
	}
	return ends
}

// request returns the end that a call is, with the members that it may mean.
func (b schema) request(call bridge.Term) (bridge.End, []bridge.Symbol) {
	var sure, guessed []bridge.Symbol
	if call.Text != "" {
		for _, member := range b.named(strings.TrimSuffix(call.Text, "Async")) {
			if may, isSure := b.calls(b.tree, call, member); isSure {
				sure = append(sure, member)
			} else if may {
				guessed = append(guessed, member)
			}
		}
	}
	e := bridge.End{Role: bridge.Asks, Name: call.Text, File: call.File, At: call.At}
	if len(sure) == 0 {
		e.Guessed = true
		return e, guessed
	}
	// Copies of one schema are one; several services are a doubt.
	e.Guessed = slices.ContainsFunc(sure, func(s bridge.Symbol) bool { return s.Facts().Name != sure[0].Facts().Name })
	return e, sure
}

func (b schema) callers(member bridge.Symbol) []bridge.End {
	if b.calls == nil {
		return nil
	}
	name := member.Facts().ShortName()
	words := append(spellings(name), name+"Async")
	var ends []bridge.End
	for _, f := range bridge.Scan(slices.DeleteFunc(b.mentioning(words, nil), isGenerated)) {
		calls := f.Detail().Calls
		for i := range calls {
			if !slices.Contains(words, calls[i].Name()) {
				continue
			}
			if e, members := b.request(f.Result(&calls[i])); slices.Contains(members, member) {
				ends = append(ends, e)
			}
		}
	}
	return ends
}

// isGenerated also knows the compilers' files that do not say so.
func isGenerated(f *bridge.File) bool {
	return f.Generated || slices.ContainsFunc([]string{"_pb2", ".pb.", "_pb.", "_grpc."}, func(mark string) bool { return strings.Contains(f.Path, mark) })
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// snake spells GetHTTPUser as get_http_user.
func snake(name string) string {
	var out strings.Builder
	for i := range len(name) {
		afterLower := i > 0 && !scan.IsCapital(name[i-1]) && name[i-1] != '_'
		beforeLower := i > 0 && i+1 < len(name) && scan.IsCapital(name[i-1]) && !scan.IsCapital(name[i+1]) && name[i+1] != '_'
		beginsWord := afterLower || beforeLower
		if scan.IsCapital(name[i]) && beginsWord {
			out.WriteByte('_')
		}
		out.WriteByte(name[i])
	}
	return strings.ToLower(out.String())
}

// spellings returns a name in the cases that code generators give it.
func spellings(name string) []string {
	var pascal string
	for word := range strings.FieldsFuncSeq(snake(name), func(r rune) bool { return r == '_' }) {
		pascal += strings.ToUpper(word[:1]) + word[1:]
	}
	if pascal == "" {
		return nil
	}
	all := []string{
		name, snake(name), pascal, strings.ToLower(pascal[:1]) + pascal[1:], strings.ReplaceAll(pascal, "Id", "ID"),
		strings.ToLower(name[:1]) + name[1:], strings.ToUpper(name[:1]) + name[1:],
	}
	slices.Sort(all)
	return slices.Compact(all)
}
