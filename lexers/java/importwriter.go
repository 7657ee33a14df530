package java

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

var importWriter = convention.ImportWriter{
	Spell:     SpellImport(";"),
	IsBuiltin: func(name string) bool { return scan.Among(name, LangTypes) },
	Standard:  convention.Listed("import %s.%s;", StandardTypes+"\n"+collectionTypes),
}

// SpellImport returns the [convention.ImportWriter.Spell] of a language that writes
// `import a.b.C` and then end.
func SpellImport(end string) func(convention.Wanted) (convention.Spelling, bool) {
	return func(w convention.Wanted) (convention.Spelling, bool) {
		if w.Namespace() == w.Importer.Package {
			return convention.Spelling{}, true
		}
		statement := "import " + w.Namespace() + "." + w.Symbol.ShortName() + end
		return convention.Spelling{Statement: statement}, w.Namespace() != ""
	}
}

// LangTypes are the common types of java.lang.
const LangTypes = `ArithmeticException AssertionError AutoCloseable Boolean Byte CharSequence Character Class ClassCastException
	ClassLoader Cloneable Comparable Deprecated Double Enum Error Exception Float FunctionalInterface IllegalArgumentException
	IllegalStateException IndexOutOfBoundsException Integer InterruptedException Iterable Long Math Module NullPointerException
	Number NumberFormatException Object Override Package Process Record Runnable Runtime RuntimeException SafeVarargs
	SecurityException Short String StringBuilder SuppressWarnings System Thread ThreadLocal Throwable
	UnsupportedOperationException Void`

// StandardTypes are common types of the JDK that Kotlin has to import too.
const StandardTypes = `java.io: BufferedReader Closeable File IOException InputStream OutputStream Serializable UncheckedIOException
	java.math: BigDecimal BigInteger RoundingMode
	java.net: URI URL
	java.nio: ByteBuffer
	java.nio.charset: Charset StandardCharsets
	java.nio.file: Files Path Paths
	java.time: Clock Duration Instant LocalDate LocalDateTime LocalTime OffsetDateTime ZoneId ZonedDateTime
	java.util: Arrays Collections Locale Objects Optional Properties TreeMap TreeSet UUID
	java.util.concurrent: Callable CompletableFuture ConcurrentHashMap ExecutorService Executors Future TimeUnit
	java.util.concurrent.atomic: AtomicBoolean AtomicInteger AtomicLong AtomicReference
	java.util.regex: Matcher Pattern`

const collectionTypes = `java.util: ArrayDeque ArrayList Collection Comparator Deque EnumMap EnumSet HashMap HashSet Iterator
	java.util: LinkedHashMap LinkedHashSet LinkedList List Map NoSuchElementException PriorityQueue Queue Random Set StringJoiner
	java.util.function: BiConsumer BiFunction Consumer Function Predicate Supplier UnaryOperator
	java.util.stream: Collectors IntStream Stream`
