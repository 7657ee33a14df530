package csharp

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:   "csharp",
	Resolver: newResolver,
	Scopes:   binding.Scopes{By: binding.ByNamespace, Values: binding.ExceptFunctions, Everywhere: "global using"},
	Members: binding.Members{
		Declared: binding.InExtensions, Bare: binding.ImplicitSelf, New: "new", Subscript: "this", Standard: isStandard, Untyped: "dynamic",
		Universal: "GetType ToString",
	},
	Calls:     binding.Calls{By: binding.ByType, Arity: true, Conversions: conversions},
	Spellings: attributeName,
	Library:   standardLibrary,
}

var standardLibrary = binding.Library{
	New:    "new",
	Opaque: "Task ValueTask Nullable FromResult",
	Protocol: `ToString Equals GetHashCode Dispose DisposeAsync GetEnumerator GetAsyncEnumerator MoveNext MoveNextAsync
		Deconstruct GetAwaiter GetResult OnCompleted Add CompareTo Invoke InvokeAsync Configure ConfigureServices
		Awake Start Update FixedUpdate LateUpdate OnEnable OnDisable OnDestroy OnGUI`,
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed: `string int bool long double decimal String Int32 Int64 Boolean Double Decimal Guid DateTime DateTimeOffset TimeSpan Uri Type
				StringBuilder CancellationToken nint nuint`,
			binding.Sequence: `IEnumerable IAsyncEnumerable IEnumerator IAsyncEnumerator IQueryable IOrderedEnumerable ICollection
				IReadOnlyCollection IList IReadOnlyList List LinkedList Collection ReadOnlyCollection ObservableCollection ISet
				HashSet SortedSet Queue Stack ConcurrentQueue ConcurrentBag ImmutableArray ImmutableList Span ReadOnlySpan
				Memory ReadOnlyMemory DbSet Cast OfType Lazy ThreadLocal AsyncLocal IOptions IOptionsSnapshot IOptionsMonitor`,
			binding.Pairs: `Dictionary IDictionary IReadOnlyDictionary SortedDictionary ConcurrentDictionary ImmutableDictionary
				FrozenDictionary KeyValuePair`,
			binding.Wrapper:  "Task ValueTask Nullable FromResult",
			binding.Callback: "Func Action Predicate",
			binding.Produces: "GetRequiredService GetService GetComponent CreateInstance Deserialize",
			binding.Identity: "Expression",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Element: `First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find FindAsync FirstAsync
				FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync MinBy MaxBy Peek Pop Dequeue Current CurrentValue Result
				GetResult GetValueOrDefault GetOrAdd`,
			binding.Same: `Where OrderBy OrderByDescending ThenBy ThenByDescending Distinct DistinctBy Skip Take SkipWhile TakeWhile
				Concat Union Except Reverse ToList ToArray ToHashSet ToListAsync ToArrayAsync AsEnumerable AsQueryable AsReadOnly
				AsSpan AsNoTracking Include FindAll GetEnumerator GetAsyncEnumerator ConfigureAwait GetAwaiter AsTask`,
			binding.Compares: "Sort",
			binding.Nothing: `Any All Count Sum Min Max Average ForEach RemoveAll Exists FindIndex SelectMany GroupBy ToDictionary
				ToLookup AnyAsync CountAsync`,
			binding.Stores:  "Add TryAdd TryGetValue TryRemove TryDequeue TryPop TryPeek Enqueue Push",
			binding.Mapped:  "Select ConvertAll",
			binding.First:   "Key Item1",
			binding.Second:  "Value",
			binding.Invokes: "Invoke",
		}
	}),
}
