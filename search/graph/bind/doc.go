// Package bind follows a name in one file to the declaration that it means, as a
// compiler would, from the scopes, imports and types that are written in the
// source. It implements the strategies of package binding, and knows no language.
//
// Nothing is bound ahead of time. A [Binder] evaluates the one expression that it
// is asked about, and reads only the files that this leads it to. For the `save`
// of `repo.find(id).save()` it looks `repo` up, takes the member `find` of what
// that holds, calls it, and takes the member `save` of the result.
//
// # The model
//
// A unit is a file with its language's semantics, and a decl is one of its symbols.
//
// A value is what an expression is known to be: a symbol, an instance of a type, a
// module, a library collection, something external, or a union of these. nil is
// unknown, and anything done to it is unknown too. A value in doubt may not be
// what the name means, and makes a reference possible instead of exact. An
// external value is from outside the tree; it is untraced if it may still hand
// back something from inside.
//
// A want is what a name must be where it stands: a type, a value or a callee.
//
// Of several overloads, each argument is graded against its parameter, and one drops
// out only if another beats it whatever the unknown types are. Those left are in doubt.
//
// resolve gives the declaration that a name stands for, and eval goes on to what
// that holds. Work is bounded for each question; past the bound, values are unknown.
//
// # Where things are
//
//	bare names       lookup.go, namespaces.go, includes.go, libraries.go
//	imports          modules.go, exports.go, paths.go, macros.go
//	members          members.go, inherited.go, owners.go, extensions.go, indirect.go
//	types            types.go, hierarchy.go, generics.go, specializations.go, collections.go
//	calls            calls.go, overloads.go, labels.go, constructors.go, results.go
//	ranking          ranking.go, conversions.go, lambdas.go, qualifiers.go
//	two symbols      identity.go, spellings.go, subtypes.go
//	objects          trace.go, flows.go, passing.go, shapes.go, kin.go
//	where they go    exposure.go, destinations.go, origins.go
//	out of reach     crates.go, standard.go
//	the answers      meaning.go, possible.go, relations.go
package bind
