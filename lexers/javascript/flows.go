package javascript

// This file knows what libraries do with the objects that they are given.

import (
	"slices"
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

const errorMembers = "cause message name stack"

var objects = &binding.Objects{
	Treats: treatment,
	IsBuiltIn: func(name string) bool {
		isListed := scan.Among(name, globalNames) || strings.HasSuffix(name, "Stream") || strings.HasSuffix(name, "Observer")
		return isListed && !scan.Among(name, "globalThis global window self require module exports arguments Function")
	},
	Plain: map[string]string{
		"Error": errorMembers, "TypeError": errorMembers, "RangeError": errorMembers, "SyntaxError": errorMembers,
		"Function": "", "CallableFunction": "", "NewableFunction": "",
		"EventTarget": "addEventListener dispatchEvent removeEventListener when",
		"Event": `bubbles cancelBubble cancelable composed composedPath currentTarget defaultPrevented eventPhase initEvent isTrusted
			preventDefault returnValue srcElement stopImmediatePropagation stopPropagation target timeStamp type`,
	},
	Shapely: "Iterable IterableIterator Iterator AsyncIterable AsyncIterableIterator Generator AsyncGenerator ArrayLike ReadonlyMap ReadonlySet",
	Untyped: "javascript",
	Steps:   "next return throw", Iterates: "terator",
	Encoder: "toJSON",
	Loose:   "Partial Pick Omit",
	Members: `add anchor apply arguments at big bind blink bold call caller catch charAt charCodeAt clear codePointAt concat constructor
		copyWithin delete deref description difference drop endsWith entries every exec fill filter finally find findIndex findLast
		findLastIndex fixed flags flat flatMap fontcolor fontsize forEach get getOrInsert getOrInsertComputed groups has hasOwnProperty
		includes index indexOf indices input intersection isDisjointFrom isPrototypeOf isSubsetOf isSupersetOf isWellFormed italics
		join keys lastIndex lastIndexOf length link localeCompare map match matchAll name next normalize padEnd padStart pop
		propertyIsEnumerable prototype push raw reduce reduceRight repeat replace replaceAll return reverse search set shift size
		slice small some sort source splice split startsWith strike sub substr substring sup symmetricDifference take test then throw toArray
		toExponential toFixed toLocaleLowerCase toLocaleString toLocaleUpperCase toLowerCase toPrecision toReversed toSorted
		toSpliced toString toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart union unshift valueOf values with`,
}

func treatment(callee *facts.Expr) binding.Treatment {
	const (
		showers = `console expect assert t expectTypeOf expectType expectError expectAssignable assertType strictEqual equal ok
			deepEqual deepStrictEqual String Boolean Number isNaN`
		keepers = `Array Map Set WeakMap WeakSet WeakRef Promise Math Symbol structuredClone
			setTimeout setInterval setImmediate queueMicrotask describe it test suite beforeEach afterEach beforeAll afterAll
			vi jest sinon React useState useRef useMemo useCallback useEffect useReducer useContext createContext memo forwardRef`
	)
	root, name := rootOf(callee), nameOf(callee)
	switch {
	case root == "JSON" && name == "parse":
		return binding.Decodes
	case root == "JSON", name == "json":
		return binding.Encodes
	case root == "expect" && name != root:
		return binding.Keeps
	case root == "Array" && name == "isArray", root == "Object" && scan.Among(name, "is isFrozen getPrototypeOf"), scan.Among(root, showers),
		strings.HasSuffix(name, "Error"), scan.Among(name, "error warn log debug inspect"):
		return binding.Shows
	case root == "Object" && scan.Among(name, "assign freeze seal create setPrototypeOf"):
		return binding.Keeps
	case root == "Object", root == "Reflect", name == "spyOn":
		return binding.Enumerates
	case scan.Among(root, keepers), strings.HasPrefix(name, "mock"), strings.HasPrefix(name, "called"), scan.Among(name, "returns resolves withArgs"):
		return binding.Keeps
	}
	return binding.Reads
}

// rootOf returns the name that a chain of members and calls starts with.
func rootOf(x *facts.Expr) string {
	for x != nil && x.Op != facts.Name {
		x = x.X
	}
	return nameOf(x)
}

func nameOf(x *facts.Expr) string {
	if name := scan.Named(x); name != nil {
		return name.Name
	}
	return ""
}

// readArguments reads a call in which wanted says what is expected of each argument.
func (g *grammar) readArguments(c *scan.Cursor, callee *facts.Expr, wanted func(call, taken *facts.Expr) *facts.Expr) *facts.Expr {
	call, arguments := g.NewCall(callee), c.Group()
	for arguments.NoteList(call); !arguments.Done(); {
		arguments.Argument(call, func(taken *facts.Expr) *facts.Expr {
			value := arguments.ExprAs(wanted(call, taken))
			arguments.Until(",").Value()
			arguments.Next()
			return value
		})
	}
	return call
}

// comparison reads a test's call that holds one object against another, which must
// then have the same keys: expect(a).toEqual(b), deepEqual(a, b).
func (g *grammar) comparison(c *scan.Cursor, callee *facts.Expr) (*facts.Expr, bool) {
	const (
		whole   = "toEqual toStrictEqual toMatchObject toBe eql equal equals include containSubset"
		element = "toContainEqual toContain"
		pair    = "deepEqual deepStrictEqual notDeepEqual notDeepStrictEqual partialDeepStrictEqual like assertEquals"
	)
	name, subject := nameOf(callee), callee
	for subject != nil && subject.Op == facts.Member {
		subject = subject.X
	}
	isMatcher := subject != nil && subject.Op == facts.Call && nameOf(subject.X) == "expect" && len(subject.Args) > 0
	if !scan.Among(name, pair) && (!isMatcher || !scan.Among(name, whole+" "+element)) {
		return nil, false
	}
	return g.readArguments(c, callee, func(call, taken *facts.Expr) *facts.Expr {
		switch {
		case !isMatcher && len(call.Args) == 1:
			return orAnything(call.Args[0])
		case !isMatcher || len(call.Args) > 0:
			return taken
		case scan.Among(name, element):
			return orAnything(facts.Wrap(facts.Each, subject.Args[0]))
		}
		return orAnything(subject.Args[0])
	}), true
}

func orAnything(x *facts.Expr) *facts.Expr {
	if x == nil {
		return anything
	}
	return x
}

// passesOn reports whether a function gives back the objects that it is given.
func passesOn(owner, name string) bool {
	return scan.Among(owner+"."+name, "Object.assign Object.freeze Object.seal Promise.resolve expect.objectContaining expect.arrayContaining")
}

// passedOn reads a call of such a function, of which expected, or nil, is wanted.
func (g *grammar) passedOn(c *scan.Cursor, callee, expected *facts.Expr) *facts.Expr {
	call := g.readArguments(c, callee, func(call, _ *facts.Expr) *facts.Expr {
		if expected == nil && len(call.Args) > 0 {
			return call.Args[0]
		}
		return expected
	})
	switch {
	case call.N <= 0:
		return call
	case nameOf(callee) == "resolve":
		return promiseOf(call.Args[0])
	case call.N == 1:
		return call.Args[0]
	}
	return &facts.Expr{Op: facts.Both, Args: slices.Clone(call.Args)}
}

// noteHoles notes that the names in a template's holes are given to its tag.
func (g *grammar) noteHoles(template scan.Cursor, tag *facts.Expr) {
	call, n := &facts.Expr{Op: facts.Call, X: tag, N: -1}, 0
	for hole := range template.Groups(scan.Hole) {
		if n++; g.Deep && tag != nil && hole.Inside().IsName() {
			g.Flow(facts.Given, hole.Offset(), nameAt(hole.Inside()), facts.Part(facts.Argument, call, n))
		}
	}
}

// hasKey reads the `in object` that follows a key.
func (g *grammar) hasKey(c *scan.Cursor) {
	defer g.Nest(*c)()
	key := c.Before()
	c.Next()
	object := c.Operand()
	if name, ok := key.Unquote(); ok && name != "" {
		g.Refer(&facts.Expr{Op: facts.Member, Name: name, At: key.Offset() + 1, X: object}, facts.AsValue, facts.Quoted|facts.Uncertain)
	} else {
		g.Flow(facts.Picked, key.Offset(), object, nil)
	}
}
