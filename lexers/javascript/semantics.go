package javascript

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family: "javascript",
	Resolver: func(tree binding.Tree) binding.Resolver {
		return &resolver{tree: tree, configs: map[string]*tsconfig{}, aliases: map[string][]alias{}}
	},
	Scopes:   binding.Scopes{By: binding.ByExport, Values: binding.ExceptInterfaces},
	Subtypes: binding.ByShape,
	Objects:  objects,
	Library:  standardLibrary,
}

var standardLibrary = binding.Library{
	Opaque:         "Promise.then Promise.finally PromiseLike.then",
	Protocol:       "toString toJSON valueOf then next return throw handleEvent",
	KeysAreMembers: true,
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed: `String Number Boolean Date RegExp URL URLSearchParams Uint8Array ArrayBuffer Buffer Math JSON
				console Object Reflect Symbol Headers Response Request FormData HTMLElement`,
			binding.Sequence: `Array ReadonlyArray Set ReadonlySet WeakSet Iterable IterableIterator Iterator Generator ArrayLike
				AsyncIterable AsyncIterableIterator AsyncGenerator WeakRef RefObject MutableRefObject useRef createRef Ref ref`,
			binding.Pairs:    "Map ReadonlyMap WeakMap",
			binding.Table:    "Record",
			binding.Wrapper:  "Promise PromiseLike Awaited Partial Required Readonly NonNullable Pick Omit Exclude Extract InstanceType PropsWithChildren",
			binding.Identity: "memo forwardRef useCallback freeze seal assign structuredClone reactive observer",
			binding.Produces: "useMemo",
			binding.Collects: "from",
			binding.Stateful: "useState",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.KeyLast:  "forEach",
			binding.Nothing:  "some every findIndex findLastIndex flatMap",
			binding.Compares: "sort toSorted",
			binding.Element:  "get at find findLast pop shift deref current value",
			binding.Same:     "filter slice splice concat reverse toReversed finally",
			binding.Folds:    "reduce reduceRight",
			binding.Stores:   "push unshift add set",
			binding.Keys:     "keys",
			binding.Values:   "values",
			binding.Entries:  "entries",
			binding.Mapped:   "map then",
		}
	}),
}
