package dart

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:   "dart",
	Resolver: newResolver,
	Scopes:   binding.Scopes{By: binding.ByExport, Values: binding.ExceptInterfaces},
	Members:  binding.Members{Declared: binding.InBlocks, Bare: binding.ImplicitSelf, Subscript: "[]"},
	Library:  standardLibrary,
}

var standardLibrary = binding.Library{
	Opaque:   "Future.then Future.catchError Future.whenComplete Future.timeout",
	Protocol: "toString hashCode noSuchMethod call toJson compareTo iterator moveNext current",
	Shapes:   binding.Lookup(library),
	Results:  binding.Lookup(methods),
}
