package python

import "code-mcp/lexers/convention"

// computedName is the arguments of a function such as getattr, up to a name that is no plain string.
const computedName = `\([^,]*,\s*(\w|["'][^"']*["']\s*[^\s,)])`

var reflection = &convention.Reflection{
	Namers:     "getattr hasattr setattr delattr __setattr__ __getattribute__ __delattr__ object spy",
	Testers:    "hasattr",
	Pickers:    "attrgetter methodcaller",
	Patchers:   "patch setattr delattr",
	Listers:    "getmembers dir",
	Keyed:      "get pop setdefault",
	Wrappers:   "wraps update_wrapper cast __doc__",
	Parameters: "parametrize",
	Makers: fakers + ` namedtuple NamedTuple make_dataclass type Enum IntEnum StrEnum Flag IntFlag add_argument add_option
		add_subparsers set_defaults patch object`,
	Fakers: fakers,

	Describers: "__repr__ __str__",
	NameHook:   "__set_name__",
	Fallback:   "__getattr__",
	IsMangled:  isMangled,

	Lists: `\b(__dict__|vars\(|dir\(|getmembers|asdict|_asdict|__getstate__|(attrgetter|methodcaller)\([^"']|` +
		`(getattr|hasattr|setattr|__setattr__)` + computedName + `)`,
	Takes:      `\b(__dict__|vars\(|getmembers|getattr` + computedName + `)`,
	Globals:    `\b(globals\(|locals\(|modules\[|import_module|__import__)`,
	OwnGlobals: `\b(globals\(\)(\[[^]]*\] *[^= ]|\.(values|items|get)\b)|modules\[__name__\])`,
	Makes: `\b(__dict__(\.update|\.setdefault| *=[^=]|\[[^]]*\] *=[^=])|vars\(\w+\)\.update|(Namespace|SimpleNamespace|Mock|MagicMock)\(\*\*|` +
		`(namedtuple|make_dataclass|Enum|setattr|__setattr__)\([^,()]*,\s*[^"'\s(\[]|type\([^(),]*,)`,
	Options: `\b(add_argument|add_option)\(`,
	Runs:    `\b(eval\(|exec\(|exec_\(|timeit|executable|runpy|makepyfile|DocTestParser)`,
	Names:   `\.(__name__|__qualname__)`,

	Affixes:   `(?:startswith|endswith|removeprefix|removesuffix)\(\(?`,
	Unrelated: `(\b(kwargs|kwds|kw)(\.(get|pop|setdefault)\(|\[)|\.group\(|\braise (NotImplemented|Value|Type|Runtime)Error\()$`,

	Protocol:    `\bProtocol\b[^:]*\)`,
	Enumeration: `(Enum|Flag)\s*[,)]`,
	ByName:      `^(\[|\.__members__|\._member_)`,
}

const fakers = "Namespace SimpleNamespace Mock MagicMock AsyncMock NonCallableMock configure_mock multiple stub"
