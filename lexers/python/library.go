package python

import "code-mcp/lexers/convention"

// knownBases are the library's types that are often extended, and that find no
// method by a prefix.
var knownBases = []convention.Base{
	{
		Names: `dict Dict Mapping MutableMapping OrderedDict defaultdict collections.OrderedDict collections.defaultdict
			collections.UserDict collections.abc.Mapping collections.abc.MutableMapping`,
		Members: "clear copy data default_factory fromkeys get items keys move_to_end pop popitem setdefault update values",
	},
	{
		Names: `list List tuple Tuple deque Sequence MutableSequence Iterable Iterator Collection collections.deque
			collections.abc.Sequence collections.abc.MutableSequence collections.abc.Iterable collections.abc.Iterator`,
		Members: "append appendleft clear copy count extend extendleft index insert maxlen pop popleft remove reverse rotate sort",
	},
	{
		Names: "set Set frozenset AbstractSet MutableSet collections.abc.Set collections.abc.MutableSet",
		Members: `add clear copy difference difference_update discard intersection intersection_update isdisjoint issubset issuperset
			pop remove symmetric_difference symmetric_difference_update union update`,
	},
	{
		Names: "str bytes",
		Members: `capitalize casefold center count decode encode endswith expandtabs find format format_map fromhex hex index isalnum
			isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip
			maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines
			startswith strip swapcase title translate upper zfill`,
	},
	{
		Names: "int float numbers.Number numbers.Real numbers.Integral",
		Members: `as_integer_ratio bit_count bit_length conjugate denominator from_bytes from_number fromhex hex imag is_integer
			numerator real to_bytes`,
	},
	{
		Names: "datetime.datetime datetime.date datetime.time",
		Members: `astimezone combine ctime date day dst fold fromisocalendar fromisoformat fromordinal fromtimestamp hour isocalendar
			isoformat isoweekday max microsecond min minute month now replace resolution second strftime strptime time timestamp
			timetuple timetz today toordinal tzinfo tzname utcfromtimestamp utcnow utcoffset utctimetuple weekday year`,
	},
	{
		Names: "unittest.TestCase unittest.IsolatedAsyncioTestCase",
		Members: `assert[A-Z]* addAsyncCleanup addClassCleanup addCleanup addTypeEqualityFunc asyncSetUp asyncTearDown countTestCases debug
			defaultTestResult doClassCleanups doCleanups enterAsyncContext enterClassContext enterContext fail failureException id
			longMessage loop_factory maxDiff run runTest setUp setUpClass shortDescription skipTest subTest tearDown tearDownClass
			setup_class setup_method teardown_class teardown_method`,
	},
}
