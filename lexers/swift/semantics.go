package swift

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:   "swift",
	Resolver: newResolver,
	Scopes:   binding.Scopes{By: binding.ByPackage, Values: binding.ExceptFunctions},
	Members: binding.Members{
		Declared:  binding.InExtensions,
		Bare:      binding.ImplicitSelf,
		New:       "init",
		Subscript: "subscript",
	},
	Calls:   binding.Calls{By: binding.ByLabel, Place: place},
	Library: standardLibrary,
}

var standardLibrary = binding.Library{
	New: "init",
	Protocol: `subscript deinit callAsFunction hash encode description debugDescription makeIterator makeAsyncIterator next
		wrappedValue projectedValue appendInterpolation buildBlock buildExpression buildOptional buildEither buildArray`,
	Shapes:  binding.Lookup(library),
	Results: binding.Lookup(methods),
}
