package python

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:   "python",
	Resolver: func(tree binding.Tree) binding.Resolver { return &resolver{tree: tree} },
	Members: binding.Members{
		Bare:      binding.InClassBody,
		Order:     binding.DepthFirst,
		Subscript: "__getitem__",
		Iterators: "__iter__ __aiter__",
	},
	Subtypes: binding.Duck,
	Library:  standardLibrary,
}

var standardLibrary = binding.Library{
	ClosedGivesClosed: true,
	Protocol:          "read readline readinto write flush close seek tell fileno isatty keys filter",
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed: "str bytes bytearray int float bool complex range repr compile Pattern Path PurePath StringIO BytesIO",
			binding.Sequence: `List Set FrozenSet Deque deque Sequence MutableSequence Iterable Iterator Generator Collection
				AbstractSet MutableSet AsyncIterable AsyncIterator AsyncGenerator ContextManager AbstractContextManager
				AsyncContextManager AbstractAsyncContextManager Queue ContextVar`,
			binding.Table:    "dict Dict Mapping MutableMapping DefaultDict defaultdict OrderedDict ChainMap Counter",
			binding.Wrapper:  "Awaitable",
			binding.Identity: "copy deepcopy replace",
			binding.Collects: "list set frozenset tuple sorted reversed iter",
			binding.Numbers:  "enumerate",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Element: "get pop popleft setdefault __enter__ __aenter__ value exception",
			binding.Same:    "copy union difference intersection",
			binding.Keys:    "keys",
			binding.Values:  "values",
			binding.Entries: "items",
		}
	}),
}
