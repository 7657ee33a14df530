package java

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
)

// Library lists the standard types and functions by their shapes.
func Library() map[binding.Shape]string {
	return map[binding.Shape]string{
		binding.Closed: `String Integer Long Short Byte Double Float Boolean Character Void Class StringBuilder StringBuffer
			BigDecimal BigInteger UUID Pattern Matcher Locale Instant Duration LocalDate LocalDateTime URI URL File`,
		binding.Sequence: `Iterable Iterator ListIterator Collection SequencedCollection List ArrayList LinkedList AbstractList
			Vector Stack CopyOnWriteArrayList Set HashSet LinkedHashSet SortedSet NavigableSet TreeSet EnumSet AbstractSet
			Queue Deque ArrayDeque PriorityQueue BlockingQueue LinkedBlockingQueue ConcurrentLinkedQueue Enumeration Stream
			Optional Future CompletableFuture CompletionStage ThreadLocal AtomicReference WeakReference SoftReference
			ImmutableList ImmutableSet Flux Mono Supplier`,
		binding.Pairs: `Map HashMap LinkedHashMap SortedMap NavigableMap TreeMap EnumMap IdentityHashMap WeakHashMap Hashtable
			AbstractMap ConcurrentMap ConcurrentHashMap ImmutableMap Entry`,
		binding.Callback: "Function BiFunction Consumer BiConsumer Predicate BiPredicate Callable UnaryOperator ToIntFunction",
		binding.Identity: "verify spy requireNonNull requireNonNullElse checkNotNull unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection",
		binding.Collects: "stream",
	}
}

// methods lists the methods of the standard collections by what they give.
func methods() map[binding.Result]string {
	return map[binding.Result]string{
		binding.Element: `get getFirst getLast getOrDefault next previous nextElement peek peekFirst peekLast poll pollFirst
			pollLast pop take element remove removeFirst removeLast first last elementAt put putIfAbsent computeIfAbsent
			orElse orElseGet orElseThrow join block`,
		binding.Same: `stream parallelStream iterator listIterator descendingIterator filter distinct limit skip takeWhile dropWhile
			toList subList reversed clone findFirst findAny`,
		binding.Compares: "sort sorted min max",
		binding.KeyFirst: "forEach",
		binding.Nothing:  "forEachOrdered forEachRemaining removeIf anyMatch allMatch noneMatch ifPresent mapToInt mapToLong mapToDouble flatMap thenAccept",
		binding.Mapped:   "map thenApply",
		binding.Keys:     "keySet",
		binding.Values:   "values",
		binding.Entries:  "entrySet",
		binding.First:    "getKey",
		binding.Second:   "getValue",
		binding.Invokes:  "apply call",
	}
}

// accessorNames returns the methods by which Java reaches a Kotlin property.
func accessorNames(s *facts.Symbol, foreign bool) []string {
	if !foreign || s.Kind != facts.Field && s.Kind != facts.Variable {
		return nil
	}
	name := s.ShortName()
	name = strings.ToUpper(name[:1]) + name[1:]
	return []string{"get" + name, "set" + name}
}

// PropertyName returns the name of the property that a getter or a setter is for.
func PropertyName(s *facts.Symbol) []string {
	name := s.ShortName()
	if s.Kind != facts.Method || len(name) <= len("get") {
		return nil
	}
	prefix, rest := name[:len("get")], name[len("get"):]
	isGetter, isSetter := prefix == "get" && len(s.Params) == 0, prefix == "set" && len(s.Params) == 1
	if !isGetter && !isSetter {
		return nil
	}
	return []string{strings.ToLower(rest[:1]) + rest[1:]}
}
