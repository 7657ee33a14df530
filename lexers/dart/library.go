package dart

import "code-mcp/lexers/binding"

func library() map[binding.Shape]string {
	return map[binding.Shape]string{
		binding.Closed: "String int double num bool BigInt DateTime Duration Uri RegExp StringBuffer Symbol Uint8List",
		binding.Sequence: `Iterable Iterator List Set Queue ListQueue HashSet LinkedHashSet SplayTreeSet LinkedList
			UnmodifiableListView ListBase Stream BuiltList IList`,
		binding.Pairs:    "Map HashMap LinkedHashMap SplayTreeMap UnmodifiableMapView MapEntry BuiltMap IMap",
		binding.Wrapper:  "Future FutureOr",
		binding.Callback: "ValueChanged ValueSetter",
		binding.Produces: "read watch of", // as in context.read<Model>() and Provider.of<Model>(context)
	}
}

func methods() map[binding.Result]string {
	return map[binding.Result]string{
		binding.Element: `first last single firstOrNull lastOrNull singleOrNull firstWhere lastWhere singleWhere firstWhereOrNull
			lastWhereOrNull elementAt elementAtOrNull removeAt removeLast removeFirst putIfAbsent current`,
		binding.Same: `where toList toSet reversed skip take skipWhile takeWhile sublist getRange followedBy iterator nonNulls
			distinct asBroadcastStream catchError whenComplete timeout`,
		binding.Compares: "sort sorted",
		binding.KeyFirst: "forEach removeWhere updateAll",
		binding.Nothing:  "any every retainWhere indexWhere lastIndexWhere expand listen",
		binding.Mapped:   "map then asyncMap",
		binding.Keys:     "keys",
		binding.Values:   "values",
		binding.Entries:  "entries indexed",
		binding.First:    "key",
		binding.Second:   "value",
	}
}
