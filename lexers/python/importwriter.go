package python

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var importWriter = convention.ImportWriter{
	Spell: spellImport, Repath: repath, IsBuiltin: isBuiltinName, Standard: standardImports,
	SearchPath: "sys.path site.addsitedir",
	IsStandard: func(module string) bool { return scan.Among(module, standardModules) },
	// What a package's __init__ imports, it offers.
	WorksUnnamed: func(_ facts.Import, file, _ string) bool { return path.Base(file) == "__init__.py" },
}

// spellImport follows the importer: relative within a package if it has such
// imports, and otherwise from the folder that holds the outermost package.
func spellImport(w convention.Wanted) (convention.Spelling, bool) {
	module, root := convention.FolderFor("__init__")(w.Declarer.Path), importRoot(w)
	name := strings.TrimPrefix(module, root)
	top, _, isInPackage := strings.Cut(name, "/")
	isRelative := func(imp facts.Import) bool { return strings.HasPrefix(imp.Path, ".") }
	if isInPackage && strings.HasPrefix(w.Importer.Path, root+top+"/") && slices.ContainsFunc(w.Importer.Imports, isRelative) {
		name = relativeModule(w.Importer.Path, module)
	}
	statement := "from " + strings.ReplaceAll(name, "/", ".") + " import " + w.Symbol.Name
	return convention.Spelling{Statement: statement}, !strings.ContainsAny(name, "- ")
}

// importRoot returns the folder that the declarer is imported from, with its
// slash, or "" for the root.
func importRoot(w convention.Wanted) string {
	own := path.Dir(w.Declarer.Path)
	outermost := ""
	for folder := own; folder != "."; folder = path.Dir(folder) {
		_, isPackage := w.Read(folder + "/__init__.py")
		// A package needs no __init__, but then only an import shows that it is one.
		leadsHere := func(imp facts.Import) bool { return strings.HasPrefix(imp.Path, path.Base(folder)+".") }
		if isPackage || slices.ContainsFunc(slices.Concat(w.Importer.Imports, w.Declarer.Imports), leadsHere) {
			outermost = folder
		} else if outermost != "" {
			break
		}
	}
	switch {
	case outermost != "":
		return strings.TrimSuffix(outermost, path.Base(outermost))
	case own == path.Dir(w.Importer.Path): // scripts side by side
		return strings.TrimSuffix(w.Declarer.Path, path.Base(w.Declarer.Path))
	case strings.HasPrefix(w.Declarer.Path, "src/"):
		return "src/"
	}
	return ""
}

// relativeModule spells the way from a file to a module's path, as in ..a.b.
func relativeModule(file, module string) string {
	way := convention.RelativePath(file, module) + "/"
	rest := strings.Trim(strings.TrimLeft(way, "./"), "/")
	return strings.Repeat(".", 1+strings.Count(way, "../")) + strings.ReplaceAll(rest, "/", ".")
}

func repath(module, from, to string) (string, bool) {
	rest := strings.TrimLeft(module, ".")
	if rest == module {
		return module, true
	}
	ups := strings.Repeat("../", len(module)-len(rest)-1)
	target := path.Join(path.Dir(from), ups, strings.ReplaceAll(rest, ".", "/"))
	top := func(file string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(file, "src/"), "/")
		return name
	}
	isOnePackage := top(target) == top(to) || path.Dir(from) == path.Dir(to)
	return relativeModule(to, target), isOnePackage
}

func isBuiltinName(name string) bool {
	return strings.HasPrefix(name, "__") || scan.Among(name, builtinNames)
}

func standardImports(name, member string) []string {
	const moduleMembers = "datetime date time timedelta timezone tzinfo UTC MINYEAR MAXYEAR"
	isClass := name == "datetime" && !scan.Among(member, moduleMembers)
	switch {
	case isClass:
		return []string{"from datetime import datetime"}
	case member != "" && scan.Among(name, standardModules):
		return []string{"import " + name}
	}
	return convention.Listed("from %s import %s", standardNames)(name, member)
}

const builtinNames = `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex
	delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input
	int isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print property range repr
	reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip Ellipsis NotImplemented BaseException
	Exception ExceptionGroup GeneratorExit KeyboardInterrupt StopAsyncIteration StopIteration SystemExit ArithmeticError
	AssertionError AttributeError BrokenPipeError BufferError ConnectionError ConnectionRefusedError ConnectionResetError EOFError
	EnvironmentError FileExistsError FileNotFoundError IOError ImportError IndexError InterruptedError IsADirectoryError KeyError
	LookupError MemoryError ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError OverflowError
	PermissionError RecursionError ReferenceError RuntimeError SyntaxError SystemError TimeoutError TypeError UnicodeDecodeError
	UnicodeEncodeError UnicodeError ValueError ZeroDivisionError Warning DeprecationWarning FutureWarning RuntimeWarning UserWarning`

// standardModules leaves out the packages whose parts need imports of their own.
const standardModules = `abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cmath codecs collections
	configparser contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib enum errno fnmatch fractions functools
	gc getpass gettext glob gzip hashlib heapq hmac inspect io ipaddress itertools json keyword locale logging lzma math mimetypes
	mmap multiprocessing numbers operator os pathlib pickle pkgutil platform posixpath pprint queue random re secrets select shlex
	shutil signal socket sqlite3 ssl stat statistics string struct subprocess sys sysconfig tarfile tempfile textwrap threading
	time timeit tomllib traceback types typing unicodedata unittest uuid warnings weakref zipfile zlib zoneinfo`

const standardNames = `abc: ABC ABCMeta abstractmethod
	collections: ChainMap Counter OrderedDict defaultdict deque namedtuple
	concurrent.futures: ProcessPoolExecutor ThreadPoolExecutor
	contextlib: ExitStack asynccontextmanager contextmanager suppress
	copy: deepcopy
	dataclasses: asdict dataclass field
	datetime: date timedelta timezone
	decimal: Decimal
	enum: Enum IntEnum StrEnum auto
	fractions: Fraction
	functools: cache cached_property lru_cache partial reduce wraps
	io: BytesIO StringIO
	itertools: chain groupby islice
	pathlib: Path PurePath
	typing: TYPE_CHECKING Annotated Any Callable ClassVar Dict Final Generator Generic Iterable Iterator List Literal Mapping
	typing: NamedTuple NoReturn Optional Protocol Self Sequence Set Tuple Type TypeVar TypedDict Union cast overload
	unittest.mock: MagicMock Mock
	urllib.parse: urlencode urljoin urlparse urlsplit
	uuid: UUID uuid4`
