package graph

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/internal/secret"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A Mention is an occurrence of a symbol's name that the binder has tied to
// nothing: in a template, a configuration file, a string, or unread code.
type Mention struct {
	Occurrence
	// Likely is set if it may mean the symbol. See [Graph.MayMean].
	Likely bool
}

// Mentions returns the mentions of d's name, the likely ones first, and counts
// its occurrences in comments and documents.
func (g *Graph) Mentions(ctx context.Context, d index.Decl) (mentions []Mention, prose int, err error) {
	all, err := g.Occurrences(ctx, d.Symbol().ShortName(), lexers.Named(d.File.Language))
	var unlikely []Mention
	for _, o := range all {
		switch o.Role {
		case InComment, InDocument:
			prose++
		case Unread, InString, InText:
			if g.MayMean(o, d) {
				mentions = append(mentions, Mention{o, true})
			} else {
				unlikely = append(unlikely, Mention{o, false})
			}
		}
	}
	return append(mentions, unlikely...), prose, err
}

// Text returns the occurrence's line as UTF-8, cut to the words around the name. It
// shows no secret.
func (o Occurrence) Text() string {
	const reach = 50
	text := o.Source.Text
	start, end := max(textfile.LineStart(text, o.At), o.At-reach), min(textfile.LineEnd(text, o.At), o.End()+reach)
	if secret.Holds(o.File.Path, text) {
		return strings.TrimSpace(secret.Mask(text[textfile.LineStart(text, o.At):textfile.LineEnd(text, o.At)]))
	}
	return strings.TrimSpace(strings.ToValidUTF8(text[start:end], ""))
}

// MayMean reports whether a program may take a mention for d, which nothing can
// tell for sure. Three things decide: whether the language lets text reach such a
// symbol; whether the text has the shape of code and not of a sentence; and, for
// a word as plain as "name", whether anything nearby points at d.
func (g *Graph) MayMean(o Occurrence, d index.Decl) bool {
	s, language := d.Symbol(), lexers.Named(d.File.Language)
	if o.Role == Unread {
		return true
	}
	if o.Role == InText && !lexers.IsTemplate(o.File.Path) && strings.HasPrefix(strings.TrimLeft(o.Source.Text[textfile.LineStart(o.Source.Text, o.At):o.At], " \t"), "# ") {
		return false // the comment of a script or a configuration
	}
	shape := shapeOf(o)
	if o.Role == InString && g.binder.Generates(o.File) && o.Source.Language == language {
		return shape.isMember || shape.isCalled || isCompound(o.Name) || s.Kind.IsType()
	}
	isOwnCode := o.Role == InString && o.Source.Language.SharesNamesWith(language)
	isAnnotation := isOwnCode && inAnnotation(o.Source, o.At) && !shape.isMessage
	isOwnValue := o.File == d.File && s.Kind.IsValue() && s.Holds(o.At) && o.At > s.NameAt                    // A = "A"
	isOwnLabel := isOwnCode && !isAnnotation && (shape.namesArgument || !shape.isLookedUp && isInNamesake(o)) // log("save")
	isTest := isOwnCode && s.Has(facts.Test) && s.Kind.IsCallable()                                           // only its runner calls it
	isInReach := !isTest && language.Conventions.Rename.TextReaches(s)
	if isReached := isInReach || isAnnotation; isOwnValue || isOwnLabel || !isReached {
		return false
	}
	owner := s.OwnerName()
	isMember := owner != "" || s.Has(facts.Unscoped)
	isTelling := isCompound(o.Name) || s.Kind.IsType()
	isLoose := language.Conventions.Types.Unenforced || language.Conventions.Types.Structural != nil // any code can pick a member by a string
	isNearOwner := owner != "" && isNear(o, owner)
	isToolSetting := strings.HasPrefix(o.File.Path, ".") || path.Base(o.File.Path) == "pom.xml" || scan.Among(path.Ext(o.File.Path), ".csproj .props .sln")
	switch {
	case o.File == d.File && o.IsFilledFromScope():
		return true
	case shape.qualifier != "" && slices.Contains(qualifiersOf(d), shape.qualifier):
		mayBeExpected := isOwnCode && o.File.Test && owner != "" && language.Conventions.Types.Unenforced // the runtime prints it so
		return shape.alone || o.Role == InText || isAnnotation || mayBeExpected
	case o.Role == InString && !isOwnCode:
		return shape.alone && isCompound(o.Name)
	case o.Role == InText && (isToolSetting || isTranslation(o.File)):
		return shape.alone && isCompound(o.Name)
	case o.Role == InText && isInForeignScript(o, language):
		return false
	case o.Role == InText, isAnnotation:
		if shape.inHole || shape.isMember || shape.isHandler {
			return isMember || isTelling
		}
		if shape.alone {
			return isTelling || isNearOwner
		}
		return shape.isCalled && isCompound(o.Name)
	case shape.alone && shape.qualifier != "":
		return isCompound(o.Name)
	case shape.alone && shape.isLookedUp:
		return true
	case isMember && !s.Has(facts.Exported) && !isLoose:
		return false // only a look-up by name gets past its privacy
	case shape.alone:
		mayPick := isLoose && isMember && followsObject(o)
		return isTelling || isNearOwner || mayPick
	case shape.inHole && shape.isMember:
		return isMember
	}
	// A test may expect a message that the runtime makes from the name, or run a string.
	return o.File.Test && isTelling && language.Conventions.Types.Unenforced
}

// serverHole is the start of what a template fills in, up to a name inside it.
var serverHole = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[$#*]\{|\{[{%])[^}]*$|<[%?][^>]*$|[$@]!?\w[\w.()]*$`)
})

// isInForeignScript reports whether an occurrence is in a page's script, which cannot
// reach the language, and not in a hole that the server fills in there.
func isInForeignScript(o Occurrence, language *lexers.Language) bool {
	const longest, reach = 16 << 10, 200
	before := o.Source.Text[max(0, o.At-longest):o.At]
	opened := strings.LastIndex(before, "<script")
	if opened <= strings.LastIndex(before, "</script") || lexers.Detect("page.js", nil).SharesNamesWith(language) {
		return false
	}
	isInTag := !strings.Contains(before[opened:], ">")
	return !isInTag && !serverHole().MatchString(before[max(0, len(before)-reach):])
}

// isTranslation reports whether a file holds words for people, in which a plain name is an accident.
func isTranslation(f *index.File) bool {
	isLocales := func(folder string) bool { return scan.Among(folder, "locale locales translations i18n l10n intl") }
	return !lexers.IsTemplate(f.Path) && slices.ContainsFunc(strings.Split(path.Dir(f.Path), "/"), isLocales)
}

// A shape is how a name stands in its string, or on its line of a template.
type shape struct {
	alone     bool   // it is the whole value, or a part of one without spaces: "a.name", "-name"
	qualifier string // the word before it in such a path
	inHole    bool   // it is between the braces of a template: {{ name }}, ${name}
	isMember  bool   // it follows a receiver: a.name, a->name
	isCalled  bool
	isHandler bool // it is the value of an event's attribute: @click="name"
	// isLookedUp is set for an argument of a call that sounds like reflection: getattr(a, "name").
	isLookedUp bool
	// isMessage is set for the text of an annotation that is meant for a reader.
	isMessage bool
	// namesArgument is set for the text of a check, as in requireNonNull(a, "a").
	namesArgument bool
}

// The text before a name is matched against these, up to its end.
var shapePatterns = sync.OnceValue(func() (p struct{ qualifier, hole, value, handler, lookUp, message, check *regexp.Regexp }) {
	p.lookUp = regexp.MustCompile(`(?i)(?:attr|field|method|property|member|valueof|send|invoke|patch|object|spy|stub|mock|enum\.|forname|respond_to|coroutine|toaction)[\w.?]*(?:<.*>)?\([^()]*(?:\([^()]*\))?[^()]*$`)
	p.message = regexp.MustCompile(`\b(?:Obsolete|[dD]eprecated|Ignore|Disabled|DisplayName|Description)\((?:\w+ *= *(?:"[^"]*", *)?)*$`)
	p.check = regexp.MustCompile(`(?:No[nt]Null|Argument\w*Exception)\((?:[^"()]|\([^()]*\))*$`)
	p.qualifier = regexp.MustCompile(`([\pL\pN_]+|[)\]])(?:\??\.|::?|->|\\+|[#@$])$`)
	p.hole = regexp.MustCompile(`(?:\{[^{}]*|<%[^%]*)$`)
	p.value = regexp.MustCompile(`(?:^|["'>=:\[,]|- )\s*[^\s"'<>]*$`)
	p.handler = regexp.MustCompile(`(?:[@:(*\[]|\b[oO]n|\b[a-z]+-)[\w.:-]+[)\]]?=(?:["'][^"']*)?$`)
	return p
})

func shapeOf(o Occurrence) shape {
	const reach = 200
	text, patterns := o.Source.Text, shapePatterns()
	around := facts.Span{Start: textfile.LineStart(text, o.At), End: textfile.LineEnd(text, o.At)}
	if o.Role == InString {
		around = spanAt(o.Source.Deep().Detail.Strings, o.At)
	}
	before, after := text[max(around.Start, o.At-reach):o.At], text[o.End():max(o.End(), min(around.End, o.End()+reach))]
	s := shape{inHole: patterns.hole.MatchString(before), isCalled: strings.HasPrefix(after, "("), isHandler: patterns.handler.MatchString(before)}
	if match := patterns.qualifier.FindStringSubmatch(before); match != nil {
		s.qualifier, s.isMember = match[1], !strings.HasSuffix(before, ":")
	}
	followsHyphen := strings.HasSuffix(before, "-") && len(before) > 1 && words.IsWordByte(before[len(before)-2])
	if followsHyphen || strings.HasPrefix(after, "-") {
		return shape{} // a part of a longer word: first-name
	}
	if o.Role == InString {
		isCaption := after == `="` && strings.HasPrefix(strings.TrimLeft(text[around.End:], " "), "+") // "size=" + size
		s.alone = !strings.ContainsAny(before+after, " \t\n/") && !strings.HasPrefix(after, `\n`) && !isCaption
		lead := text[max(textfile.LineStart(text, around.Start), around.Start-reach):around.Start]
		s.isLookedUp, s.isMessage = patterns.lookUp.MatchString(lead), patterns.message.MatchString(lead)
		s.namesArgument = patterns.check.MatchString(lead)
	} else {
		rest := strings.TrimLeft(after, " \t")
		opensQuote := rest != after && strings.IndexAny(rest, `"'`) == 0 && strings.IndexAny(rest[1:], " \t/>,]") != 0 && len(rest) > 1
		endsValue := rest == "" || strings.IndexByte(`"'<,]:=.`, rest[0]) >= 0 && !opensQuote
		s.alone = endsValue && patterns.value.MatchString(before)
	}
	return s
}

// qualifiersOf returns the words that may stand before d's name in a path to it.
func qualifiersOf(d index.Decl) []string {
	if owner := d.Symbol().OwnerName(); owner != "" {
		return []string{owner}
	}
	base := path.Base(d.File.Path)
	return []string{strings.TrimSuffix(base, path.Ext(base)), path.Base(path.Dir(d.File.Path)), strings.TrimPrefix(path.Ext("."+d.File.Package), ".")}
}

// isCompound reports whether a name has several words, and so is no accident.
func isCompound(name string) bool {
	name = strings.Trim(name, "_")
	lower := strings.IndexFunc(name, unicode.IsLower)
	hasHump := lower >= 0 && strings.ContainsFunc(name[lower:], unicode.IsUpper)
	return hasHump || strings.Contains(name, "_")
}

// inAnnotation reports whether an offset is among a symbol's decorators, where a
// macro or a framework may read it as code.
func inAnnotation(source *index.Source, at int) bool {
	deep := source.Deep()
	i := deep.Enclosing(at)
	return i >= 0 && at < deep.Symbols[i].Head
}

// wholeScope is code that hands over all the names of a module or an object.
var wholeScope = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\*\*|% *|format_map\()(?:(?:globals|locals|vars)\(|[\w.]+\.__dict__)`)
})

// IsFilledFromScope reports whether an occurrence is the hole of a string, in a file
// that fills some in by their names: "{name}".format(**globals()).
func (o Occurrence) IsFilledFromScope() bool {
	before := o.Source.Text[:o.At]
	isHole := strings.HasSuffix(before, "{") || strings.HasSuffix(before, "%(")
	return o.Role == InString && isHole && wholeScope().MatchString(o.Source.Text)
}

// isInNamesake reports whether an occurrence is in the body of a function of its
// name. Where calls are checked, no function needs a string to reach itself.
func isInNamesake(o Occurrence) bool {
	deep, types := o.Source.Deep(), o.Source.Language.Conventions.Types
	i := deep.Enclosing(o.At)
	return i >= 0 && !types.Unenforced && types.Structural == nil && deep.Symbols[i].Kind.IsCallable() && deep.Symbols[i].ShortName() == o.Name
}

// isNear reports whether the name of an owner stands in the function around an
// occurrence, or if there is none, in its file. Inside the owner it need not.
func isNear(o Occurrence, owner string) bool {
	text := o.Source.Text
	if o.Role == InString {
		deep := o.Source.Deep()
		if i := deep.Enclosing(o.At); i >= 0 && deep.Symbols[i].Kind.IsCallable() {
			text = deep.Symbols[i].Name + " " + text[deep.Symbols[i].Start:deep.Symbols[i].End]
		}
	}
	return len(words.Offsets(text, owner)) > 0
}

// followsObject reports whether a string is a call's argument after a name, as
// it is in getattr(a, "b").
func followsObject(o Occurrence) bool {
	detail := o.Source.Deep().Detail
	before := strings.TrimRight(o.Source.Text[:spanAt(detail.Strings, o.At).Start], " \t\r\n")
	before, hasComma := strings.CutSuffix(before, ",")
	group := detail.GroupAround(o.At)
	return hasComma && words.IsWordByte(before[len(before)-1]) && group != nil && group.Bracket == facts.Parens
}
