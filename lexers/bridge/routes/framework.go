package routes

import (
	"slices"
	"strconv"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// frameworks returns every one that is known, by family of languages. They are made when they are
// needed, so that start-up pays nothing.
func frameworks() [][]*framework {
	return [][]*framework{
		golangFrameworks(), pythonFrameworks(), scriptFrameworks(), jvmFrameworks(),
		csharpFrameworks(), phpFrameworks(), rubyFrameworks(), rustFrameworks(),
	}
}

// A framework describes how one library is told of routes. Each string of names
// is a list with spaces between them.
type framework struct {
	language *scan.Language
	// markers are texts of which a project that uses it has at least one.
	markers []string
	// isUsed stands in for markers where no source file need name the framework.
	isUsed func(bridge.Tree) bool
	// folders hold handlers, and actions are methods that may be handlers, although
	// no registration names them.
	folders, actions string

	// apps, parts and routers are the calls that make a router: one that is served,
	// one that must be mounted, and one that may be either. A name may have its
	// receiver before it, as in chi.NewRouter.
	apps, parts, routers string
	// global is the name of a router that is always there.
	global string
	// facade is the name that stands for the router around it. implicit is set if
	// that router needs no name.
	facade   string
	implicit bool
	// calls are the methods of a router, and the functions that make one.
	calls map[string]rule
	// marks are the annotations of a class or a function.
	marks map[string]rule

	// keepsSlash is set if /a and / make /a/, and not /a.
	keepsSlash bool
	// addsNoSlash is set if /user and s make /users.
	addsNoSlash bool
	// inOrder is set if middleware applies only to what is registered after it.
	inOrder bool

	// read finds the routes that no rule can describe.
	read func(*builder, *framework)
	// finish may change or drop each route that a rule has found.
	finish func(*builder, *Route, place) bool
}

// An action is what a call or an annotation does.
type action uint8

const (
	// groups gives a router whose routes share a prefix or middleware, as its
	// result or to a function among its arguments. After a route, it adds to that.
	groups   action = iota
	handles         // registers a handler
	mounts          // puts another router under a prefix; anything else is middleware
	guards          // adds middleware to the router
	strips          // wraps a router so that it does not see a prefix
	rootedAt        // gives the whole application a prefix
	excludes        // marks a class whose routes are another server's
)

// A rule says what a call does, and which of its arguments are what.
type rule struct {
	does action
	// method is that of its routes; "" for any, or for what methods says.
	method string

	path, methods, handler, middleware, name, controller, namespace arg
	// optional is set if another argument may stand where the path would.
	optional bool
	// replaces is set if a mount's prefix takes the place of the router's own.
	replaces bool
	// takesRouter is set if a router may stand where the handler would, and is then mounted.
	takesRouter bool
	// wraps is set for middleware that applies to what was registered before it.
	wraps bool
	// expand registers the routes of a call that stands for several.
	expand func(*builder, bridge.Term, place)
}

// An arg says where a call's argument is, as a list of any of: its position
// from 0; "last"; "1..." for all from that position on; a label, which may
// also be a key in an object among the arguments; and "itself" for the call.
type arg string

// of returns the arguments that it means in a call. A position counts only if
// no label was found.
func (a arg) of(call bridge.Term) []bridge.Term {
	if a == "" {
		return nil
	}
	var plain, labelled []bridge.Term
	for _, argument := range call.Args() {
		if argument.Key != "" {
			labelled = append(labelled, argument)
		} else if plain = append(plain, argument); argument.Shape == facts.Collection {
			labelled = append(labelled, argument.Items()...)
		}
	}
	labelled = slices.DeleteFunc(labelled, func(t bridge.Term) bool { return t.Key == "" || !scan.Among(t.Key, string(a)) })
	if len(labelled) > 0 {
		return labelled
	}
	for word := range strings.FieldsSeq(string(a)) {
		number, isOpen := strings.CutSuffix(word, "...")
		switch at, err := strconv.Atoi(number); {
		case word == "itself":
			written := call.File.Result(call.Call)
			if n := len(call.Call.Args); n > 0 && call.Call.Args[n-1].Trailing {
				written.End = call.Call.Args[n-1].Start
			}
			return []bridge.Term{written}
		case word == "last" && len(plain) > 0:
			return plain[len(plain)-1:]
		case err != nil || at >= len(plain):
		case isOpen:
			return slices.DeleteFunc(plain[at:], isOptions)
		case !isOptions(plain[at]):
			return plain[at : at+1]
		}
	}
	return nil
}

// isOptions reports whether a term is an object with keys, and not a list.
func isOptions(t bridge.Term) bool {
	return t.Shape == facts.Collection && slices.ContainsFunc(t.Items(), func(item bridge.Term) bool { return item.Key != "" })
}

// first is of for one argument, which is Absent if the call has none.
func (a arg) first(call bridge.Term) bridge.Term {
	if terms := a.of(call); len(terms) > 0 {
		return terms[0]
	}
	return call.With(facts.Value{})
}

// items is of, with the items of each list in its place.
func (a arg) items(call bridge.Term) []bridge.Term {
	var items []bridge.Term
	for _, t := range a.of(call) {
		items = append(items, t.Items()...)
	}
	return items
}

// httpMethods are the ones that routers have a function for.
const httpMethods = "GET POST PUT PATCH DELETE HEAD OPTIONS"

// verbs adds a rule for each HTTP method, under the name that spell gives it.
func verbs(spell func(method string) string, r rule, rules map[string]rule) map[string]rule {
	for method := range strings.FieldsSeq(httpMethods) {
		r.does, r.method = handles, method
		rules[spell(method)] = r
	}
	return rules
}

func upper(method string) string { return method }

// titled spells GET as Get, between two texts.
func titled(before, after string) func(string) string {
	return func(method string) string { return before + method[:1] + strings.ToLower(method[1:]) + after }
}

// methodsIn returns the HTTP methods that terms spell or name: "GET", :get, http.MethodGet.
func methodsIn(terms []bridge.Term) []string {
	var methods []string
	for _, t := range terms {
		if t.Shape != facts.Literal && t.Shape != facts.Path {
			continue
		}
		for word := range strings.FieldsSeq(strings.ToUpper(t.Text)) {
			if word = strings.TrimLeft(strings.TrimPrefix(word, "METHOD"), "_"); IsMethod(word) {
				methods = append(methods, word)
			}
		}
	}
	return methods
}

// IsMethod reports whether a word in capitals is an HTTP method.
func IsMethod(word string) bool { return scan.Among(word, httpMethods+" TRACE CONNECT") }

// makes reports whether a call is one of those in a list of constructors. A
// class that is named after one counts, as a project's own subclass is.
func makes(list string, call bridge.Term) bool {
	for written := range strings.FieldsSeq(list) {
		owner, name, isQualified := strings.Cut(written, ".")
		if isQualified && name == call.Text && call.Receiver().Text == owner {
			return true
		}
		isSubclass := scan.IsCapitalised(owner) && owner != "Router" && strings.HasSuffix(call.Text, owner)
		isNamed := owner == call.Text || isSubclass
		if !isQualified && isNamed {
			return true
		}
	}
	return false
}
