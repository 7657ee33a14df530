package rust

import (
	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

var semantics = &binding.Semantics{
	Family:   "rust",
	Resolver: newResolver,
	Scopes:   binding.Scopes{By: binding.ByPath, Reaches: reaches},
	Members:  binding.Members{Declared: binding.InBlocks, Subscript: "index"},
	Subtypes: binding.ByTrait,
	Library:  standardLibrary,
}

var standardLibrary = binding.Library{
	New:      "new with_capacity from default",
	Plain:    plainResults,
	Declares: func(method string) bool { return !vocabulary.Lacks(method, true) },
	Derived:  "parse parse_from try_parse try_parse_from from_args from try_from from_str deserialize",
	Opaque:   "Option Result Some Ok Mutex RwLock RefCell Cell OnceCell OnceLock Weak",
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed: "bool char str String u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 Formatter",
			binding.Sequence: `Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet FxHashSet Iterator IntoIterator
				DoubleEndedIterator ExactSizeIterator`,
			binding.Yields:   "Iter IterMut IntoIter",
			binding.Adapts:   "Peekable Rev Cloned Copied Fuse Skip StepBy",
			binding.Callback: "Into",
			binding.Pairs:    "HashMap BTreeMap IndexMap FxHashMap DashMap",
			binding.Wrapper:  "Option Result Some None Ok Mutex RwLock RefCell Cell OnceCell OnceLock Weak AsRef AsMut",
			binding.Identity: `Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop NonNull
				Future State Lazy LazyLock LazyCell`,
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Nothing: `for_each try_for_each any all position retain is_some_and is_ok_and is_none_or is_some is_none is_ok is_err
				sort_by_key sort_unstable_by_key dedup_by_key partition flat_map insert replace set map_or zip flatten`,
			binding.Compares: "sort_by sort_unstable_by dedup_by",
			binding.Found: `get get_mut first last first_mut last_mut front back front_mut back_mut pop pop_front pop_back peek next
				next_back nth find min_by_key max_by_key`,
			binding.Element: `remove swap_remove lock try_lock read write borrow_mut get_or_init get_or_insert_with upgrade into_inner
				entry get_unchecked get_unchecked_mut`,
			binding.Printed: "to_string",
			binding.Same: `filter rev skip take skip_while take_while step_by chain peekable to_vec
				as_slice as_mut_slice inspect by_ref fuse`,
			binding.Iterates: "iter iter_mut into_iter drain",
			binding.Invokes:  "into",
			binding.Keys:     "keys into_keys",
			binding.Values:   "values values_mut into_values",
			binding.Entries:  "enumerate",
			binding.Mapped:   "map filter_map",
			binding.Computed: "and_then find_map",
			binding.Itself: `clone cloned copied to_owned as_ref as_mut as_deref as_deref_mut default ok ok_or ok_or_else map_err
				inspect_err or_else context with_context or_default or_insert or_insert_with project`,
			binding.Unwrapped: try + " unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow",
		}
	}),
}

// reaches tells a name's kind by how it is written: a dot leads to a field or a
// method, :: to anything else, and ! to a macro.
func reaches(x *facts.Expr, called bool, s *facts.Symbol) bool {
	switch {
	case s.Has(facts.Expands):
		return true
	case x.Form == facts.AsMacro || s.Kind == facts.Macro:
		return x.Form == facts.AsMacro && s.Kind == facts.Macro
	case x.Op != facts.Member:
		return true
	case x.Form == facts.Scoped:
		return s.Kind != facts.Field
	case called:
		return s.Kind == facts.Method && !s.Has(facts.Static)
	}
	return s.Kind == facts.Field
}
