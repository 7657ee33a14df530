package php

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:    "php",
	Resolver:  func(tree binding.Tree) binding.Resolver { return resolver{tree: tree} },
	Scopes:    binding.Scopes{By: binding.ByPackage, Values: binding.ExceptFunctions, Fallback: globalNamespace},
	Calls:     binding.Calls{OwnNames: true},
	Members:   binding.Members{Behind: methodsBehind},
	Spellings: eloquentNames,
	Library:   standardLibrary,
}

var standardLibrary = binding.Library{
	Models:   "Illuminate.Database.Eloquent.Model Illuminate.Foundation.Auth.User",
	Protocol: "jsonSerialize getIterator count offsetGet offsetSet offsetExists offsetUnset current key next rewind valid",
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			// Of one type argument or two, the last is the element.
			binding.Table:    "Collection ArrayCollection LazyCollection Traversable Iterator IteratorAggregate ArrayIterator ArrayObject",
			binding.Identity: "array_filter array_reverse array_slice array_unique array_values tap",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Element: "first last pop shift current firstWhere find findOrFail firstOrFail firstOrCreate firstOrNew updateOrCreate create",
			binding.Same:    "all filter reject reverse sortBy sortByDesc take unique values where getIterator query with whereIn orderBy latest",
		}
	}),
}

// globalNamespace is searched after a file's own, and none between the two.
func globalNamespace(namespace string) []string {
	if namespace == "" {
		return nil
	}
	return []string{""}
}
