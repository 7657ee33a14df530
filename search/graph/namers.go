package graph

// This file finds the code that names a key, a table or a column. No scope leads
// from code to these, so it goes by how much of the name is written, and where.

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/index/words"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// IsNamedByText reports whether symbol i of a file is one that code reaches by a string.
func IsNamedByText(file *facts.File, i int) bool {
	return file.Symbols[i].Kind == facts.DataKey || isInSchema(file, i)
}

func isInSchema(file *facts.File, i int) bool {
	s := &file.Symbols[i]
	isAdded := s.Parent < 0 && s.Kind == facts.Field && slices.ContainsFunc(file.Symbols, func(t facts.Symbol) bool { return t.Kind == facts.Table })
	isColumn := s.Parent >= 0 && file.Symbols[s.Parent].Kind == facts.Table
	// Code reaches the field of a model or a message through what is generated from it.
	isInModel := s.Kind == facts.Field && s.Parent >= 0 && file.Symbols[s.Parent].Kind.IsType() && lexers.Named(file.Language).Standing == scan.Auxiliary
	return s.Kind == facts.Table || isAdded || isColumn || isInModel
}

// A wanted is the name of a key, a table or a column.
type wanted struct {
	// parts leave out the positions in lists.
	parts              []string
	inSchema, isParent bool
}

// isTelling reports whether the last part alone is no accident.
func (w wanted) isTelling() bool {
	name := w.last()
	return isCompound(name) || strings.ContainsAny(name, ".-") || name == strings.ToUpper(name)
}

func (w wanted) last() string { return w.parts[len(w.parts)-1] }

// Namers returns the mentions of symbol i of a file, for which [IsNamedByText]
// holds. The file need not be in the index.
func (g *Graph) Namers(ctx context.Context, home string, file *facts.File, i int, refs []Reference) (Sightings, error) {
	s := &file.Symbols[i]
	w := wanted{inSchema: isInSchema(file, i), isParent: i+1 < len(file.Symbols) && file.Symbols[i+1].Parent == i}
	w.parts = slices.DeleteFunc(s.Parts(), func(part string) bool { return strings.Trim(part, "0123456789") == "" })
	if s.Kind == facts.Table {
		w.parts = []string{s.ShortName()}
	}
	found, err := g.namers(ctx, w)
	found.Mentions = slices.DeleteFunc(found.Mentions, func(m Mention) bool {
		isBound := w.inSchema && m.File.Language == file.Language // the binder reads a schema's own language
		isItself := m.File.Path == home && s.Holds(m.At)
		return isBound || isItself
	})
	found.settle("", refs)
	return found, err
}

// Undeclared returns the mentions of a setting or a variable of the environment
// that no file declares. It finds none unless the name is written as one.
func (g *Graph) Undeclared(ctx context.Context, name string) (Sightings, error) {
	found, err := g.namers(ctx, wanted{parts: []string{name}})
	isVariable := name == strings.ToUpper(name) && name != strings.ToLower(name)
	isSetting := func(m Mention) bool { return m.isQuoted() && strings.Contains(name, ".") }
	isNamed := func(m Mention) bool { return isVariable || isSetting(m) }
	if !slices.ContainsFunc(found.Mentions, func(m Mention) bool { return m.Likely && isNamed(m) }) {
		return Sightings{}, err
	}
	found.settle("", nil)
	return found, err
}

func (g *Graph) namers(ctx context.Context, w wanted) (Sightings, error) {
	var found Sightings
	if len(w.parts) == 0 || strings.IndexFunc(w.last(), func(r rune) bool { return r > 0x7F || words.IsWordByte(byte(r)) }) < 0 {
		return found, nil
	}
	for _, f := range g.snap.Mentioning(w.last()) {
		source, err := g.snap.Source(f)
		if err != nil || ctx.Err() != nil {
			return found, ctx.Err()
		}
		for _, at := range words.Offsets(source.Text, w.last()) {
			o := Occurrence{File: f, Source: source, Name: w.last(), At: at, Start: at}
			switch o.Role = roleOfText(o); {
			case o.Role == InComment || o.Role == InDocument:
				found.Prose++
			case w.isPartOfAnother(o):
			case w.isMeantBy(o):
				found.Mentions = append(found.Mentions, Mention{o, true})
			case o.Role != Unread || w.isTelling():
				found.Mentions = append(found.Mentions, Mention{o, false})
			}
		}
	}
	return found, nil
}

// roleOfText is the role of a name that code cannot refer to: in code, it is Unread.
func roleOfText(o Occurrence) Role {
	switch {
	case !o.File.IsProgram() && isDocument(o.File):
		return InDocument
	case !o.File.IsProgram() || lexers.IsTemplate(o.File.Path):
		return InText
	case !spanAt(o.Source.Deep().Detail.Comments, o.At).Empty():
		return InComment
	case !spanAt(o.Source.Deep().Detail.Strings, o.At).Empty():
		return InString
	}
	return Unread
}

// around returns the text before and after the name, on its line.
func (o Occurrence) around() (before, after string) {
	const reach = 200
	text := o.Source.Text
	before, after = text[max(0, o.At-reach):o.At], text[o.End():min(len(text), o.End()+reach)]
	after, _, _ = strings.Cut(after, "\n")
	return strings.TrimPrefix(before[strings.LastIndexByte(before, '\n')+1:], textfile.BOM), after
}

func (o Occurrence) isQuoted() bool {
	before, after := o.around()
	return before != "" && after != "" && before[len(before)-1] == after[0] && strings.IndexByte("\"'`", after[0]) >= 0
}

// isPartOfAnother reports whether the name is only a piece of a longer key: menu.feeds in "menu.feeds.title".
func (w wanted) isPartOfAnother(o Occurrence) bool {
	before, after := o.around()
	goesOn := func(joiner byte) bool { return len(after) > 1 && after[0] == joiner && words.IsWordByte(after[1]) }
	followsHyphen := len(before) > 1 && before[len(before)-1] == '-' && words.IsWordByte(before[len(before)-2])
	isLeaf := !w.isParent && !w.inSchema
	hasMoreParts := isLeaf && goesOn('.') && endsQuoted().MatchString(after)
	isPart := goesOn('-') || followsHyphen || hasMoreParts
	return o.Role != Unread && isPart
}

var (
	endsQuoted   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.-]+["'}:]`) })
	inQuotedPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`["'][\w.-]*\w\.$`) })
	// joint matches what stands between the parts of a path: a.b, a:b, a["b"], a->b, get("a").get("b").
	joint = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`["']?[\])]?(?:\??\.|:|/|->|\[["':]|\.\w+\(["':]|, *["':])$`)
	})
	afterSQLWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:from|join|into|update|table|exists|references|on|truncate)\s+["'\x60\[]?(?:\w+\.)?$`)
	})
)

// written counts the parts of the name, from its last, that stand at an occurrence. It also returns what precedes them.
func (w wanted) written(before string) (parts int, rest string) {
	for parts = 1; parts < len(w.parts); parts++ {
		at := joint().FindStringIndex(before)
		if at == nil {
			break
		}
		rest, ok := strings.CutSuffix(before[:at[0]], w.parts[len(w.parts)-1-parts])
		isInWord := rest != "" && words.IsWordByte(rest[len(rest)-1])
		if !ok || isInWord {
			break
		}
		before = rest
	}
	return parts, before
}

func (w wanted) isMeantBy(o Occurrence) bool {
	before, after := o.around()
	parts, rest := w.written(before)
	name, isTelling := w.last(), w.isTelling()
	if w.inSchema {
		return w.isMeantInSchema(o, parts)
	}
	// Another file of data that has the key declares it too, as a second language does.
	isDeclared := o.Role == InText && !lexers.IsTemplate(o.File.Path) && strings.Trim(rest, " \t\"'") == "" &&
		strings.IndexAny(strings.TrimLeft(after, " \t\"'"), ":=") == 0 && name != strings.ToUpper(name)
	// In a string, a path that begins otherwise is another key. A namespace before a colon is not.
	hasOtherStart := o.Role != Unread && inQuotedPath().MatchString(rest)
	switch {
	case isDeclared:
		return false
	case o.Role == Unread && parts == 1: // as a member or a constant, and not as any variable
		isRead := shapeOf(o).isMember || name == strings.ToUpper(name)
		return isTelling && isRead
	case hasOtherStart: // but the file's own name may begin it: messages.welcome
		isNoAccident := parts > 1 || isTelling
		return parts == len(w.parts) && !strings.Contains(name, ".") && isNoAccident
	case parts > 1 || isTelling:
		return true
	}
	// A plain word counts as a whole string, if it is all of the key but for the language or profile on top.
	isPlaceholder := strings.HasSuffix(before, "${") || strings.HasSuffix(before, "#{")
	standsAlone := o.isQuoted() || isPlaceholder
	return len(w.parts) <= 2 && standsAlone
}

func (w wanted) isMeantInSchema(o Occurrence, parts int) bool {
	const statement = 400 // bytes
	text, isTelling := o.Source.Text, w.isTelling()
	before, _ := o.around()
	if len(w.parts) == 1 {
		isWholeString := o.isQuoted() && o.Role == InString
		return isTelling || afterSQLWord().MatchString(before) || isWholeString
	}
	table := w.parts[len(w.parts)-2]
	namesTable := func(text string) bool { return len(words.Offsets(text, table)) > 0 }
	isQuotedNearby := o.isQuoted() && namesTable(text)
	switch {
	case parts > 1:
		return true
	case o.Role == InString:
		literal := spanAt(o.Source.Deep().Detail.Strings, o.At)
		return namesTable(text[literal.Start:literal.End]) || isTelling || isQuotedNearby
	case o.Role == InText:
		isInStatement := strings.EqualFold(path.Ext(o.File.Path), ".xml") && namesTable(text[max(0, o.At-statement):min(len(text), o.At+statement)])
		return isTelling || isInStatement || o.Resembles(strings.TrimSuffix(table, "s"))
	}
	isMapped := strings.Contains(text, `"`+table+`"`) || strings.Contains(text, "'"+table+"'")
	return isTelling || isMapped || o.Resembles(strings.TrimSuffix(table, "s"))
}
