package python

import (
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var renaming = convention.Rename{
	Derived:   mangledNames,
	Doubt:     doubtRename,
	Overrides: mayOverride,
	Getters:   "getattr hasattr __getattribute__", Selves: "self cls",
	Library: vocabulary,
	Reflection: &convention.Reflection{
		Namers:  "getattr hasattr setattr delattr __setattr__ __getattribute__ __delattr__ object spy",
		Testers: "hasattr", Pickers: "attrgetter methodcaller", Patchers: "patch setattr delattr",
		Keyed: "get pop setdefault", Describers: "__repr__ __str__", Fallback: "__getattr__",
		Wrappers: "wraps update_wrapper cast __doc__", Parameters: "parametrize", IsMangled: isMangled,
		Lists: `\b(__dict__|vars\(|dir\(|getmembers|asdict|_asdict|__getstate__|(attrgetter|methodcaller)\([^"']|` +
			`(getattr|hasattr|setattr|__setattr__)\([^,]*,\s*(\w|["'][^"']*["']\s*[^\s,)]))`,
		Globals:    `\b(globals\(|locals\(|modules\[|import_module|__import__)`,
		Takes:      `\b(__dict__|vars\(|getmembers|getattr\([^,]*,\s*(\w|["'][^"']*["']\s*[^\s,)]))`,
		OwnGlobals: `\b(globals\(\)(\[[^]]*\] *[^= ]|\.(values|items|get)\b)|modules\[__name__\])`,
		Makers: `namedtuple NamedTuple make_dataclass type Enum IntEnum StrEnum Flag IntFlag Namespace SimpleNamespace add_argument
			add_option add_subparsers set_defaults Mock MagicMock AsyncMock NonCallableMock configure_mock patch object multiple stub`,
		Fakers: "Namespace SimpleNamespace Mock MagicMock AsyncMock NonCallableMock configure_mock multiple stub", NameHook: "__set_name__",
		Protocol: `\bProtocol\b[^:]*\)`, Enumeration: `(Enum|Flag)\s*[,)]`, ByName: `^(\[|\.__members__|\._member_)`,
		Makes: `\b(__dict__(\.update|\.setdefault| *=[^=]|\[[^]]*\] *=[^=])|vars\(\w+\)\.update|(Namespace|SimpleNamespace|Mock|MagicMock)\(\*\*|` +
			`(namedtuple|make_dataclass|Enum|setattr|__setattr__)\([^,()]*,\s*[^"'\s(\[]|type\([^(),]*,)`,
		Options:   `\b(add_argument|add_option)\(`,
		Affixes:   `(?:startswith|endswith|removeprefix|removesuffix)\(\(?`,
		Unrelated: `(\b(kwargs|kwds|kw)(\.(get|pop|setdefault)\(|\[)|\.group\(|\braise (NotImplemented|Value|Type|Runtime)Error\()$`,
		Runs:      `\b(eval\(|exec\(|exec_\(|timeit|executable|runpy|makepyfile|DocTestParser)`,
		Names:     `\.(__name__|__qualname__)`,
	},
	Metaclass: `\(\s*(type|[\w.]*Meta(class)?)\s*[,)]`,
	Wire: convention.Wire{
		Marks:    `\b(BaseModel|BaseSettings|SQLModel|Model|Base|Schema|TypedDict|Struct|\w*Serializer|\w*Form)\b *[,)]`,
		Pins:     `\b(alias|db_column|data_key)=`,
		Encoders: `\basdict\(`,
	},
	Inert: `contextmanager asynccontextmanager lru_cache cache wraps overload abstractmethod final override deprecated
		parametrize skip skipif skipIf skipUnless xfail filterwarnings patch dataclass total_ordering unique runtime_checkable ` + descriptors,
	Link:   ":(?:class|meth|func|attr|exc|data|obj|const):`[~!]?\\.?",
	IsOwn:  convention.Underscored,
	Prompt: `>>> |\.\.\. `,
	Runner: convention.Runner{
		Name:        "doctest",
		Function:    "async def _():",
		OfComments:  `doctest-modules|with-doctest|testmod|DocTestSuite|-m doctest|ext\.doctest`,
		OfDocuments: `doctest-glob|testfile|DocFileSuite|-m doctest|ext\.doctest|[sS]ybil`,
	},
}

func isMangled(name string) bool {
	return strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__")
}

// mangledNames knows that __a in the class B is _B__a outside of it.
func mangledNames(s convention.Declaration, name string) []string {
	if owner := s.OwnerName(); owner != "" && isMangled(name) {
		return []string{"_" + strings.TrimLeft(owner, "_") + name}
	}
	var names []string
	for i := range s.File.Symbols {
		if member := &s.File.Symbols[i]; s.Kind == facts.Class && member.Qualifier() == s.Name && isMangled(member.ShortName()) {
			names = append(names, "_"+strings.TrimLeft(name, "_")+member.ShortName())
		}
	}
	return names
}

func doubtRename(s convention.Declaration, to string) string {
	if isMangled(to) && !strings.HasPrefix(s.ShortName(), "__") {
		return "inside a class " + to + " gets the class's name in front, so uses from elsewhere break"
	}
	if s.Kind == facts.Field && s.Parent().Kind == facts.Class && s.Parent().Says(`StrEnum\b`) && s.Says(`\bauto\(`) {
		return "its value is made from its name"
	}
	return ""
}
