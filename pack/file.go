package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/reply"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

const (
	signatureWidth = 200
	// valueWidth is for fields, constants and variables, whose heads may hold a value.
	valueWidth = 80
	// How many imports, exports and importers an outline lists at most, and
	// how many when it is short of room for the symbols' names.
	maxImports, maxImporters, fewRelations = 40, 10, 3
)

// A fileOutline is the section for a file, or for a symbol or lines in it. Its
// steps add each symbol's name, the shallowest first, and then the signatures.
type fileOutline struct {
	match     locate.Match
	entries   []entry // in source order
	tooDeep   int     // symbols below the depth that was asked for
	importers *Importers
}

type entry struct {
	index, depth int
	parent       int // in entries, or -1
	// The steps that add its name and its signature.
	nameStep, signatureStep int
	folded                  int // how many keys below it are only counted
}

func newFileOutline(match locate.Match, options OutlineOptions) *fileOutline {
	o := &fileOutline{match: match}
	if importers, ok := options.Importers[match.Path]; ok && match.Form == locate.File {
		o.importers = &importers
	}
	symbols, span := match.Source.Facts().Symbols, match.Span()
	depths, positions := make([]int, len(symbols)), make([]int, len(symbols))
	for i := range symbols {
		symbol := &symbols[i]
		inside := symbol.Start < span.End && symbol.End > span.Start
		if match.Form == locate.Symbol {
			inside = i == match.Index || symbol.Parent >= 0 && depths[symbol.Parent] > 0
		}
		if !inside && match.Form != locate.File {
			continue
		}
		e := entry{index: i, parent: -1}
		if symbol.Parent >= 0 && depths[symbol.Parent] > 0 {
			e.depth, e.parent = depths[symbol.Parent], positions[symbol.Parent]
		}
		depths[i], positions[i] = e.depth+1, len(o.entries)
		if limit := options.Depth; limit > 0 && e.depth >= limit && (match.Form != locate.Symbol || e.depth > limit) {
			o.tooDeep++
			continue
		}
		o.entries = append(o.entries, e)
	}
	if options.brief && options.Depth == 0 {
		o.foldKeys()
	}
	o.orderSteps()
	return o
}

func (o *fileOutline) symbol(e *entry) *facts.Symbol { return &o.match.Source.Facts().Symbols[e.index] }

func (o *fileOutline) orderSteps() {
	order := make([]*entry, len(o.entries))
	for i := range o.entries {
		order[i] = &o.entries[i]
	}
	// A value ranks with the members one level down, so still before its own.
	level := func(e *entry) int { return 2*e.depth + when(isValue(o.symbol(e)), 3) }
	levels := make(map[*entry]int, len(order))
	for _, e := range order {
		if levels[e] = level(e); e.parent >= 0 {
			levels[e] = max(levels[e], levels[&o.entries[e.parent]])
		}
	}
	slices.SortStableFunc(order, func(a, b *entry) int { return levels[a] - levels[b] })
	for step, e := range order {
		e.nameStep = step + 1
	}
	interest := func(s *facts.Symbol) int { return when(isValue(s), 2) + when(!s.Has(facts.Exported), 1) }
	slices.SortStableFunc(order, func(a, b *entry) int { return interest(o.symbol(a)) - interest(o.symbol(b)) })
	for step, e := range order {
		e.signatureStep = len(order) + 2 + step
	}
}

func isValue(symbol *facts.Symbol) bool {
	return symbol.Kind == facts.Field || symbol.Kind == facts.Variable || symbol.Kind == facts.Constant
}

func when(condition bool, n int) int {
	if condition {
		return n
	}
	return 0
}

// steps has one between the names and the signatures, which lengthens the lists
// of imports and importers.
func (o *fileOutline) steps() int { return 2*len(o.entries) + 1 }

func (o *fileOutline) write(n int, out *outlineReply) {
	n = min(max(n, when(o.match.Form == locate.Symbol, 1)), o.steps())
	if out.asJSON {
		out.Files = append(out.Files, o.data(n))
		return
	}
	out.text.WriteString(reply.Inline(o.heading()) + "\n")
	if o.match.Form == locate.File && n > 0 {
		o.writeRelations(&out.text, n > len(o.entries))
	}
	hidden := make([]int, len(o.entries))
	for i, e := range slices.Backward(o.entries) {
		if hidden[i] += e.folded; e.nameStep > n && e.parent >= 0 {
			hidden[e.parent] += hidden[i] + 1
		}
	}
	var lines []string
	for i := range o.entries {
		if e := &o.entries[i]; e.nameStep <= n {
			lines = append(lines, o.line(e, e.signatureStep <= n, hidden[i]))
		}
	}
	out.text.WriteString(strings.Join(slices.Compact(lines), "")) // `a, b int` is one line
	names, signatures := o.omitted(n)
	switch {
	case signatures > 0 && names > 0:
		fmt.Fprintf(&out.text, "[cut: signatures and %s]\n", count(names, "symbol"))
	case signatures > 0:
		fmt.Fprintf(&out.text, "[cut: %s]\n", count(signatures, "signature"))
	default:
		out.text.WriteString(reply.More(names, "symbols"))
	}
}

// omitted counts the symbols that n steps leave out, and those that they show
// without a signature.
func (o *fileOutline) omitted(n int) (names, signatures int) {
	named := min(n, len(o.entries))
	return len(o.entries) - named + o.tooDeep, named - max(n-len(o.entries)-1, 0)
}

func (o *fileOutline) heading() string {
	source := o.match.Source
	if o.match.Form != locate.File {
		return source.Path + partialNote(source)
	}
	heading := source.Path + " " + count(o.match.EndLine, "line") + partialNote(source)
	switch {
	case source.Language == nil:
		return heading + "; not a scanned language, so no symbols"
	case len(source.Facts().Symbols) == 0:
		return heading + "; no symbols"
	}
	return heading
}

func (o *fileOutline) line(e *entry, withSignature bool, hidden int) string {
	source, symbol := o.match.Source, o.symbol(e)
	text := symbol.Name
	if e.parent >= 0 {
		text = strings.TrimPrefix(text, o.symbol(&o.entries[e.parent]).Name+".")
	}
	switch {
	case withSignature:
		text = signatureOf(source, symbol)
	case symbol.Kind.IsType() || symbol.Kind == facts.Module:
		text = symbol.Kind.String() + " " + locate.Decode(source, text)
	default:
		text = locate.Decode(source, text)
	}
	if hidden > 0 {
		text += fmt.Sprintf(" +%d", hidden)
	}
	return fmt.Sprintf("%s%s %s\n", strings.Repeat(" ", e.depth), locate.LineRange(symbol.StartLine, symbol.EndLine), text)
}

func signatureOf(source *index.Source, symbol *facts.Symbol) string {
	if isValue(symbol) || symbol.Kind == facts.DataKey {
		return locate.Signature(source, symbol, valueWidth)
	}
	return locate.Signature(source, symbol, signatureWidth)
}

func (o *fileOutline) writeRelations(out *strings.Builder, roomy bool) {
	importLimit, importerLimit := fewRelations, fewRelations
	if roomy {
		importLimit, importerLimit = maxImports, maxImporters
	}
	source := o.match.Source
	writeList(out, "imports", importsOf(source), importLimit)
	writeList(out, "exports", exportsOf(source.Facts()), importLimit)
	switch importers := o.importers; {
	case importers == nil:
	case len(importers.Paths) == 0:
		fmt.Fprintf(out, "importers: %s\n", cmp.Or(importers.Caveat, "none found"))
	case importers.Caveat != "":
		writeList(out, "importers ("+importers.Caveat+")", importers.Paths, importerLimit)
	default:
		writeList(out, "importers", importers.Paths, importerLimit)
	}
}

// writeList prints the first items on one line, or nothing if there are none.
func writeList(out *strings.Builder, title string, items []string, limit int) {
	if len(items) > 0 {
		out.WriteString(title + ": " + reply.Inline(locate.Some(items, limit)) + "\n")
	}
}

// importsOf returns the modules that a file imports, each once.
func importsOf(source *index.Source) []string {
	var modules []string
	for _, item := range source.Facts().Imports {
		modules = append(modules, locate.Decode(source, item.Path))
	}
	return distinct(modules)
}

// exportsOf returns the exported names that no symbol's signature shows.
func exportsOf(file *facts.File) []string {
	var names []string
	for _, export := range file.Exports {
		switch value := export.Value; {
		case value == nil || value.Op != facts.Name || value.Name == export.Name:
			names = append(names, export.Name)
		case export.Name == facts.Whole:
			names = append(names, value.Name)
		default:
			names = append(names, export.Name+"="+value.Name)
		}
	}
	// Where every import is visible to importers, as in Python, that is news
	// only of a file that has nothing else.
	isChosen := len(file.Symbols) == 0 || slices.ContainsFunc(file.Imports, func(item facts.Import) bool {
		return item.Scope.Empty() && item.Flags&(facts.Reexported|facts.Unbound) != facts.Reexported
	})
	for _, item := range file.Imports {
		switch {
		case !isChosen || item.Flags&facts.Reexported == 0:
		case item.Name == facts.All && item.Alias == "":
			names = append(names, item.Path+"/*")
		default:
			names = append(names, cmp.Or(item.Alias, item.Name))
		}
	}
	return distinct(slices.DeleteFunc(names, func(name string) bool { return name == facts.Whole || name == "" }))
}

// distinct drops the repeats and keeps the order.
func distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
