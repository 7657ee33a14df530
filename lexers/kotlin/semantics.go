package kotlin

import (
	"strings"

	"code-mcp/lexers/binding"
	"code-mcp/lexers/java"
)

var semantics = &binding.Semantics{
	Family:    java.Family,
	Resolver:  java.NewResolver,
	Scopes:    binding.Scopes{By: binding.ByPackage, Values: binding.ExceptFunctions},
	Members:   binding.Members{Declared: binding.InExtensions, Bare: binding.ImplicitSelf, Subscript: "get"},
	Calls:     binding.Calls{By: binding.ByType},
	Spellings: propertyName,
	Library:   standardLibrary,
}

var standardLibrary = binding.Library{
	Protocol: `toString equals hashCode compareTo close invoke get set contains iterator next hasNext getValue setValue
		provideDelegate plus minus times div rem plusAssign minusAssign inc dec not unaryMinus rangeTo component1 component2`,
	Shapes: binding.Lookup(func() map[binding.Shape]string {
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
	Results: binding.Lookup(func() map[binding.Result]string {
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
