package cpp

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

func semantics(calls binding.Calls, values func(*facts.Symbol) bool) *binding.Semantics {
	return &binding.Semantics{
		Family: "c",
		Resolver: func(tree binding.Tree) binding.Resolver {
			return &resolver{tree: tree, found: map[include][]string{}}
		},
		Scopes: binding.Scopes{By: binding.ByInclude, Values: values},
		Members: binding.Members{
			Declared:  binding.OutOfLine,
			Bare:      binding.ImplicitSelf,
			Subscript: "operator[]",
			Iterators: "operator-> begin",
		},
		Calls:   calls,
		Linked:  binding.Linked{Extensions: ".s .asm .ld .lds .def .inc .y .l"},
		Library: standardLibrary,
	}
}

var standardLibrary = binding.Library{
	Protocol: `begin end cbegin cend swap what lock unlock try_lock allocate deallocate
			await_ready await_suspend await_resume get_return_object initial_suspend final_suspend
			return_value return_void yield_value unhandled_exception SetUp TearDown SetUpTestSuite TearDownTestSuite`,
	Pointers: true,
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed: `bool string basic_string wstring string_view size_t ssize_t ptrdiff_t intptr_t uintptr_t
					int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t`,
			binding.Sequence: `vector array deque list forward_list set multiset unordered_set span queue stack priority_queue
					initializer_list optional expected unique_ptr shared_ptr weak_ptr atomic reference_wrapper
					QList QVector QSet QPointer QScopedPointer QSharedPointer`,
			binding.Pairs:    "map multimap unordered_map unordered_multimap flat_map flat_hash_map",
			binding.Callback: "function move_only_function function_ref",
			binding.Identity: "move forward as_const exchange",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Element: "at front back top value value_or load emplace_back",
			binding.First:   "first",
			binding.Second:  "second",
			binding.Same:    "begin end cbegin cend rbegin rend find lower_bound upper_bound data get release lock subspan",
		}
	}),
}
