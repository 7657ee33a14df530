package schema

import (
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/graphql"
	"code-mcp/lexers/scan"
)

// NewGraphQL returns the bridge from a GraphQL field to its resolver.
func NewGraphQL(tree bridge.Tree) bridge.Bridge {
	return newSchema(tree, dialect{
		language: graphql.Language, keyword: "type", kind: facts.Field, prefixes: []string{"resolve_", "resolve", "get", "Get"},
		mayImplement: func(f *bridge.File, field bridge.Symbol) bool { return f.Has(spellings(field.Facts().OwnerName())...) },
		implements:   resolves,
	})
}

const rootTypes = "Query Mutation Subscription"

// resolves reports whether a function that has the field's name is its resolver:
// by an annotation, or by the name of the class or the object that it is in.
func resolves(_ bridge.Tree, s, field bridge.Symbol) bool {
	typeName := field.Facts().OwnerName()
	for _, annotation := range s.Annotations() {
		if forType, isResolver := annotatedFor(s, annotation, typeName); isResolver {
			return forType
		}
	}
	owner, wanted := fold(s.Facts().OwnerName()), fold(typeName)
	isPrefixed := strings.HasPrefix(s.Facts().ShortName(), "resolve")
	switch suffix, ok := strings.CutPrefix(owner, wanted); {
	case !ok:
		return false
	case scan.Among(suffix, "resolver resolvers"):
		return true
	case scan.Among(suffix, "type root node"):
		return isPrefixed || s.File.Has("field :", "graphql", "GraphQL")
	case suffix != "":
		return false
	}
	// A class named after any other type is most likely its model.
	parent := s.Facts().Parent
	isInObject := s.Facts().Owner == nil
	if parent >= 0 {
		isInObject = !s.File.Deep().Symbols[parent].Kind.IsType()
	}
	return isPrefixed || isInObject || scan.Among(typeName, rootTypes)
}

// annotatedFor reports whether an annotation makes a resolver, and if so whether for this type.
func annotatedFor(s bridge.Symbol, annotation bridge.Term, typeName string) (forType, isResolver bool) {
	switch name := strings.TrimSuffix(strings.TrimPrefix(annotation.Text, "Dgs"), "Mapping"); {
	case scan.Among(name, rootTypes):
		return name == typeName, true
	case name == "field" && annotation.Receiver().Shape == facts.Path && len(literals(annotation)) > 0: // @query.field("user")
		return strings.TrimSuffix(fold(annotation.Receiver().Text), "type") == fold(typeName), true
	case !scan.Among(name, "Schema Batch Data ResolveField FieldResolver"):
		return false, false
	}
	// The type is named there, or on the class, or else is that of the first parameter.
	said := []string{annotation.Source()}
	if parent := s.Facts().Parent; parent >= 0 {
		for _, outer := range (bridge.Symbol{File: s.File, Index: parent}).Annotations() {
			said = append(said, outer.Source())
		}
	}
	if list := s.File.Detail().ParamsOf(s.Facts()); list != nil && len(list.Items) > 0 {
		said = append(said, s.File.Text[list.Items[0].Start:list.Items[0].End])
	}
	words := strings.FieldsFunc(strings.Join(said, " "), func(r rune) bool { return r < 0x80 && !scan.IsLetter(byte(r)) })
	return slices.Contains(words, typeName), true
}
