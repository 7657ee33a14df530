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
	Library:    vocabulary,
	Reflection: reflection,
	Metaclass:  `\(\s*(type|[\w.]*Meta(class)?)\s*[,)]`,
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
