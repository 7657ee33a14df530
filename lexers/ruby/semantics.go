package ruby

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:   "ruby",
	Resolver: func(tree binding.Tree) binding.Resolver { return resolver{tree: tree} },
	Scopes:   binding.Scopes{By: binding.ByNamespace},
	Members: binding.Members{
		Declared: binding.InBlocks,
		Bare:     binding.ImplicitSelf,
		Order:    binding.DepthFirst,
		Statics:  binding.InMetaclass,
		New:      "new",
	},
	Subtypes: binding.Duck,
	Library:  standardLibrary,
}

var standardLibrary = binding.Library{
	New:    "new",
	Models: "ActiveRecord.Base ApplicationRecord",
	Protocol: `to_s to_str to_a to_ary to_h to_hash to_i to_int to_f to_sym to_proc to_json as_json to_param to_path to_io inspect
		hash eql? each call coerce succ deconstruct deconstruct_keys method_missing respond_to_missing? respond_to?
		initialize_copy initialize_dup initialize_clone marshal_dump marshal_load encode_with init_with pretty_print message`,
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed:   "String Symbol Integer Float Regexp",
			binding.Sequence: "Array Set Queue",
			binding.Table:    "Hash",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Nothing: "find_each any? all? none? one? count sum each_with_index each_with_object flat_map group_by partition to_h index_by",
			binding.Element: `first last pop shift sample fetch find detect min_by max_by find_by find_by! find_or_create_by
				find_or_create_by! find_or_initialize_by first! last! build create create!`,
			binding.Same: `each reverse_each select filter reject select! reject! compact uniq reverse sort_by shuffle take drop
				take_while drop_while to_a to_set lazy all where order reorder limit offset includes preload eager_load joins distinct`,
			binding.Compares: "sort",
			binding.Keys:     "keys",
			binding.Values:   "values",
			binding.Mapped:   "map collect filter_map",
		}
	}),
}
