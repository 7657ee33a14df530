package kotlin

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/java"
)

var bindingRules = &binding.Rules{
	Family:       java.Family,
	Resolver:     java.NewResolver,
	Shared:       true,
	Members:      binding.Anywhere,
	ImplicitSelf: true,
	Overloads:    true,
	Subscript:    "get",
	Spellings:    propertyName,
	Protocol: `toString equals hashCode compareTo close invoke get set contains iterator next hasNext getValue setValue
		provideDelegate plus minus times div rem plusAssign minusAssign inc dec not unaryMinus rangeTo component1 component2`,
	Library: binding.Lookup(func() map[binding.Shape]string {
		shapes := java.Library()
		shapes[binding.Closed] += " Int Char UInt ULong Unit ByteArray IntArray Regex"
		shapes[binding.Sequence] += ` Array MutableList MutableSet MutableCollection MutableIterable Sequence Flow StateFlow
			SharedFlow MutableSharedFlow Deferred Result State MutableState LiveData MutableLiveData Channel emptyList
			emptySet arrayListOf ` + strings.Join(holders, " ")
		shapes[binding.Pairs] += " MutableMap Pair mapOf mutableMapOf hashMapOf emptyMap"
		shapes[binding.Identity] += " requireNotNull"
		shapes[binding.Produces] = "lazy remember rememberSaveable inject viewModels activityViewModels mockk"
		return shapes
	}),
	Method: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{
			binding.Element: `get getOrNull getOrElse getOrPut getOrDefault getOrThrow getValue firstOrNull last lastOrNull single
				singleOrNull find findLast random maxBy minBy maxByOrNull minByOrNull removeAt removeFirst removeLast next await receive`,
			binding.Same: `filter filterNot filterNotNull distinct distinctBy distinctUntilChanged drop dropLast dropWhile take takeLast
				takeWhile reversed shuffled sorted sortedBy sortedByDescending sortedWith subList toList toMutableList toSet
				toMutableSet toTypedArray asSequence asFlow asStateFlow asSharedFlow iterator orEmpty onEach onSuccess stateIn
				flowOn collectAsState collectAsStateWithLifecycle`,
			binding.Nothing: `forEach any all none count sumOf flatMap flatMapLatest groupBy associate associateBy associateWith
				partition indexOfFirst indexOfLast joinToString removeAll removeIf sortBy collect collectLatest update observe`,
			binding.Mapped: "map mapNotNull mapLatest",
			binding.First:  "first key",
			binding.Second: "second value",
		}
	}),
}

// propertyName returns the name by which Kotlin reads a Java getter or setter.
func propertyName(s *facts.Symbol, foreign bool) []string {
	name := s.ShortName()
	if !foreign || s.Kind != facts.Method || len(name) <= len("get") {
		return nil
	}
	if prefix, rest := name[:len("get")], name[len("get"):]; prefix == "get" && len(s.Params) == 0 || prefix == "set" && len(s.Params) == 1 {
		return []string{strings.ToLower(rest[:1]) + rest[1:]}
	}
	return nil
}
