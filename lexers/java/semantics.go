package java

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:    Family,
	Resolver:  NewResolver,
	Scopes:    binding.Scopes{By: binding.ByPackage, Values: binding.ExceptFunctions},
	Members:   binding.Members{Bare: binding.ImplicitSelf, Behind: fieldsBehind, Standard: isStandard, Universal: "getClass toString"},
	Calls:     binding.Calls{By: binding.ByType, OwnNames: true},
	Spellings: spellings,
	Library:   standardLibrary,
}

var standardLibrary = binding.Library{
	Protocol: `toString equals hashCode clone finalize readObject writeObject readResolve writeReplace readObjectNoData
		compareTo close iterator`,
	Shapes:  binding.Lookup(Library),
	Results: binding.Lookup(methods),
}
