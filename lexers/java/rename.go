package java

import (
	"slices"
	"strings"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var renaming = convention.Rename{
	AsProperties: true,

	Derived:      derivedNames,
	Moves:        convention.FileOfType,
	Overrides:    mayOverride,
	Wire:         Wire,
	Inert:        Inert,
	ImpliedLabel: "value",
	Link:         convention.TagLink,
}

// Inert are the annotations that find a symbol whatever it is called.
const Inert = `Override Deprecated SuppressWarnings Nullable NonNull Before After BeforeClass AfterClass BeforeEach AfterEach
	BeforeAll AfterAll Rule Mock InjectMocks Nested RunWith ExtendWith Retention Target Documented Inherited Transactional
	PostConstruct PreDestroy GetMapping PostMapping PutMapping DeleteMapping PatchMapping RequestMapping ExceptionHandler`

// Wire knows the annotations of JPA, Jackson, JAXB, Gson, Moshi and Spring.
var Wire = convention.Wire{
	Marks:    `@(Entity|Embeddable|MappedSuperclass|Document|Table|Serializable|ConfigurationProperties|SerializedName|Json\w*|Xml\w+)\b`,
	Siblings: true,
	Pins:     `@(JsonProperty|SerializedName|SerialName|Json|Column|JoinColumn|XmlElement)\((\w+ *= *)?"|@(JsonIgnore|Transient)\b|\btransient\b`,
	Encoders: `\.(readValue|writeValue\w*|convertValue|fromJson|toJson)\(`,
}

func mayOverride(s convention.Declaration, base string) bool {
	if saysSo := s.Says(`@Override\b`) && !s.Inherited; saysSo {
		return true
	}
	members, isListed := libraryType(base)
	return s.Has(facts.Exported) && (!isListed || slices.Contains(members, s.ShortName()))
}

// derivedNames knows beans: a getter or setter gives a property, and a field gives
// accessors, which Lombok writes and Kotlin calls for.
func derivedNames(s convention.Declaration, name string) []string {
	if s.Kind == facts.Field {
		if !strings.Contains(s.Source, "lombok") {
			return nil
		}
		return Accessors(name)
	}
	for prefix, params := range map[string]int{"get": 0, "set": 1, "is": 0} {
		rest, ok := strings.CutPrefix(name, prefix)
		if ok && s.Kind == facts.Method && len(s.Params) == params && rest != "" && rest[0] < 'a' {
			return []string{strings.ToLower(rest[:1]) + rest[1:]}
		}
	}
	return []string{""}
}

// Accessors returns the names of the methods that go with a property.
func Accessors(name string) []string {
	name = strings.ToUpper(name[:1]) + name[1:]
	return []string{"get" + name, "set" + name, "is" + name, "with" + name}
}
