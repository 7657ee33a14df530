package refactor

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/edit/rewrite"
	"code-mcp/index"
	"code-mcp/lexers/facts"
)

func (m *moving) sortedHosts() (hosts []*host) {
	for _, at := range slices.Sorted(maps.Keys(m.hosts)) {
		hosts = append(hosts, m.hosts[at])
	}
	return hosts
}

// add makes a change that no caller wrote.
func (h *host) add(changes ...*rewrite.Change) error {
	return h.Add(rewrite.History(changes).AsMechanical()...)
}

// since leads from the state that was planned on to the current one.
func (h *host) since() rewrite.History { return h.History[h.changes:] }

// write makes all that was planned. A piece is respelt where it stands, and then moved.
func (m *moving) write() error {
	hosts := m.sortedHosts()
	for _, h := range hosts {
		if err := m.respellInPlace(h); err != nil {
			return err
		}
	}
	texts := map[*piece]string{}
	for _, p := range slices.Backward(m.pieces) {
		var err error
		if m.firstOfStatement(p) != p {
			continue
		}
		if texts[p], err = m.takeOut(p); err != nil {
			return err
		}
	}
	for _, p := range m.pieces {
		if first := m.firstOfStatement(p); first != p {
			p.placed = first.placed
		} else if err := m.putIn(p, texts[p]); err != nil {
			return err
		}
		c := p.to.History[p.placed]
		if p.index = arrival(c, p); p.index < 0 {
			return refuse("%s would not be a declaration in %s", p.Symbol().Name, p.to.Path)
		}
		if p.order != nil {
			p.order.Draft, p.order.Change, c.Subject = p.to.Draft, c, p.index
		}
	}
	for _, p := range m.pieces {
		if err := m.expose(p); err != nil {
			return err
		}
	}
	for _, d := range m.opened {
		if err := m.open(d); err != nil {
			return err
		}
	}
	for _, h := range hosts {
		if err := m.mendImports(h); err != nil {
			return err
		}
		if h.file == nil || h.Path != h.file.Path {
			if err := m.declareFile(h); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *moving) count() {
	m.Files, m.Places = len(m.movedFiles()), len(m.pieces)+len(m.movedFiles())
	for _, h := range m.hosts {
		staysPut := h.file == nil || h.Path == h.file.Path
		if m.Places += len(h.splices) + len(h.redirects) + min(1, len(h.needs)); len(h.since()) > 0 && h.Current() != h.doc && staysPut {
			m.Files++
		}
	}
	m.Files = max(1, m.Files) // the index need not have what was moved
}

func (m *moving) respellInPlace(h *host) error {
	if len(h.splices) > 0 {
		if err := h.add(h.doc.Apply(h.splices...)); err != nil {
			return err
		}
	}
	for _, r := range h.redirects {
		if err := h.redirect(r); err != nil {
			return err
		}
	}
	for _, entry := range h.unlisted {
		entry.At, _ = h.since().Offset(entry.At)
		if err := h.add(withoutEntry(h.Current(), entry)); err != nil {
			return err
		}
	}
	return nil
}

// redirect replaces an import by another where it stands, since the order of imports
// may matter. A redirect without a name only adds its statement below.
func (h *host) redirect(r redirect) error {
	doc := h.Current()
	at, _ := h.since().Offset(r.Item.End - 1)
	i := slices.IndexFunc(doc.Deep().Imports, func(imp facts.Import) bool { return imp.Item.Holds(at) })
	if i < 0 {
		return refuse("%s:%d: the import could not be changed", h.Path, r.Line)
	}
	imp, parsed := doc.Deep().Imports[i], doc.ParseImports(r.statement)
	indent := doc.IndentAt(imp.Statement.Start)
	isAlone := !slices.ContainsFunc(doc.Deep().Imports, func(other facts.Import) bool { return other.Statement == imp.Statement && other.Item != imp.Item })
	canJoin := len(parsed) > 0 && r.Name != "" && indent == "" && slices.ContainsFunc(doc.Imports(), func(other facts.Import) bool {
		isAlike := other.Path == parsed[0].Path && other.Flags == parsed[0].Flags && other.Name != facts.All
		return isAlike && other.Statement != imp.Statement && doc.IndentAt(other.Statement.Start) == ""
	})
	var changes rewrite.History
	var err error
	switch {
	case r.statement == "":
	case canJoin || h.hasPackages():
		if len(parsed) > 0 && parsed[0].Path == imp.Path {
			return nil
		}
		if changes, err = doc.AddImports(r.statement); err != nil {
			return err
		}
	case isAlone && r.Name != "":
		return h.add(doc.Apply(doc.Narrowed(imp.Statement, doc.Inserting(imp.Statement.Start, r.statement).Text)))
	case len(parsed) > 0 && r.Name != "" && doc.SortsAbove(parsed[0], imp):
		changes = rewrite.History{doc.Apply(doc.Inserting(doc.LineStart(imp.Statement.Start), indent+r.statement+"\n"))}
	default:
		changes = rewrite.History{doc.Apply(doc.Inserting(doc.LineEnd(imp.Statement.End), "\n"+indent+r.statement))}
	}
	if err := h.add(changes...); err != nil || r.Name == "" {
		return err
	}
	imp.Item = changes.Span(imp.Item)
	if changes, err = h.Current().DropImports([]facts.Import{imp}); err != nil {
		return err
	} else if len(changes) == 0 {
		return refuse("%s:%d: the import could not be changed", h.Path, r.Line)
	}
	return h.add(changes...)
}

// withoutEntry removes a name from a list, and a statement that only listed it.
func withoutEntry(doc *rewrite.Document, ref facts.Ref) *rewrite.Change {
	entry := entrySpan(doc, ref)
	before, after := doc.PrevCode(entry.Start), doc.NextCode(entry.End)
	switch hasComma := doc.CodeAt(after) == ','; {
	case hasComma && !strings.ContainsRune("}])", rune(doc.CodeAt(doc.NextCode(after+1)))):
		entry.End = doc.NextText(after + 1)
	case doc.CodeAt(before) == ',' && hasComma:
		entry = facts.Span{Start: before + 1, End: after + 1}
	case doc.CodeAt(before) == ',':
		entry.Start = before
	case ref.Relation == facts.AsImport && ref.Flags&facts.Quoted == 0:
		return doc.DeleteLines(doc.WholeLines(doc.Brackets(entry)))
	default:
		entry = doc.Deep().Detail.GroupAround(ref.At).Inside
	}
	if group := doc.Deep().Detail.GroupAround(ref.At); group != nil && group.Bracket == facts.Parens && ref.Flags&facts.Quoted != 0 {
		rest := doc.Code()[group.Inside.Start:entry.Start] + doc.Code()[entry.End:group.Inside.End]
		if entry != group.Inside && !strings.Contains(rest, ",") { // ("a") is no tuple
			end := doc.PrevCode(group.Inside.End) + 1
			if end <= entry.End {
				return doc.Apply(rewrite.Splice{Span: entry, Text: ","})
			}
			return doc.Apply(rewrite.Splice{Span: entry}, rewrite.Insertion(end, ","))
		}
	}
	return doc.Apply(rewrite.Splice{Span: entry})
}

// firstOfStatement returns the piece that is moved for all those of its statement.
func (m *moving) firstOfStatement(p *piece) *piece {
	return m.pieces[slices.IndexFunc(m.pieces, func(q *piece) bool {
		return q == p || q.File == p.File && q.statement == p.statement && !p.statement.Empty()
	})]
}

// takeOut deletes a piece, and returns its text as UTF-8.
func (m *moving) takeOut(p *piece) (string, error) {
	own := m.host(p.File)
	doc, i := own.Current(), own.since().Symbol(p.Index)
	if i < 0 {
		return "", refuse("%s could not be followed through the changes to %s", p.Symbol().Name, own.Path)
	}
	if p.leavesImport {
		spelling, err := m.spell(own, p.Decl)
		if err != nil {
			return "", err
		}
		c, err := doc.InsertBeside(i, spelling.Statement, true)
		if err != nil {
			return "", err
		}
		if err := own.add(c); err != nil {
			return "", err
		}
		doc = own.Current()
	}
	if !p.statement.Empty() {
		whole := jointStatement(doc, i)
		if doc.NextCode(whole.End) >= doc.LineEnd(whole.End) {
			whole.End = doc.LineEnd(whole.End) // the comment beside it
		}
		return doc.Format.Decode(rewrite.ToLF(doc.Bytes(whole))), own.add(doc.DeleteStatement(whole))
	}
	c, err := doc.DeleteSymbol(i)
	if err != nil {
		return "", err
	}
	s := doc.Symbol(i)
	end := s.End
	if next := doc.NextText(end); doc.InComment(next) && doc.LineEnd(end) > next && doc.NextCode(end) > doc.LineEnd(end) {
		end = doc.LineEnd(end) // the comment beside it
	}
	indent := doc.IndentAt(s.Start)
	text := rewrite.ToLF(indent + doc.Text[s.Start:s.Head] + p.keyword + doc.Text[s.Head:end])
	if p.keyword != "" && !slices.ContainsFunc(doc.Deep().Detail.Strings, func(in facts.Span) bool { return s.Contains(in) && strings.Contains(doc.Bytes(in), "\n") }) {
		text = strings.ReplaceAll(text, "\n"+indent, "\n")
	}
	if p.keyword != "" {
		text = text[len(indent):]
	}
	return doc.Format.Decode(text), own.add(c)
}

var licence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)copyright|licen[cs]e`) })

// putIn adds a piece to its new file: at the end, or above the code that needs it to load.
func (m *moving) putIn(p *piece, text string) error {
	h, source := p.to, m.host(p.File)
	doc := h.Current()
	text, err := doc.Format.Encode(text)
	if err != nil {
		return refuse("%s: %w", h.Path, err)
	}
	var c *rewrite.Change
	last := slices.IndexFunc(doc.Symbols(), func(s facts.Symbol) bool {
		return s.Parent < 0 && doc.NextCode(s.End) < len(doc.Text) && doc.CodeAt(doc.NextCode(s.End)) == '}'
	})
	switch user := m.firstUser(p); {
	case rewrite.IsBlank(doc.Text):
		c = doc.Apply(rewrite.Splice{Span: facts.Span{End: len(doc.Text)}, Text: framed(source, h, text)})
	case user >= 0:
		c, err = doc.InsertBeside(user, text, false)
	case last >= 0 && h.hasPackages(): // the file is one block
		c, err = doc.InsertBeside(last, text, true)
	default:
		c, err = doc.AppendToFile(text)
	}
	if err != nil {
		return err
	}
	p.placed = len(h.History)
	return h.add(c)
}

// arrival returns the symbol that a change has made of a piece, or -1.
func arrival(c *rewrite.Change, p *piece) int {
	return slices.IndexFunc(c.After.Symbols(), func(s facts.Symbol) bool {
		return s.Name == p.Symbol().Name && s.Kind == p.Symbol().Kind && c.Focus.Holds(s.NameAt)
	})
}

// framed returns the text of a new file with its first piece, under the source's licence.
func framed(source, h *host, text string) string {
	var head, foot string
	if frame := source.rules().Frame; frame != nil {
		head, foot = frame(source.was(), h.Package)
	}
	doc := source.doc
	if top := doc.LineStart(0); doc.InComment(top) {
		notice, isApart := doc.Text[top:doc.NextCode(top)], false
		for _, gap := range regexp.MustCompile(`\r?\n\r?\n`).FindAllStringIndex(notice, -1) {
			if isApart = !doc.InComment(top + gap[1] - 1); isApart { // a block comment may have blank lines
				notice = notice[:gap[0]]
				break
			}
		}
		notice = rewrite.ToLF(notice)
		headsFile := isApart || source.hasPackages()
		if headsFile && licence().MatchString(notice) && !strings.HasPrefix(notice, "#!") {
			head = strings.TrimSuffix(doc.Format.Decode(strings.TrimSpace(notice))+"\n\n"+head, "\n") + "\n"
		}
	}
	switch {
	case foot != "":
		head += "\n"
	case head != "":
		head = strings.TrimRight(head, "\n") + "\n\n"
	}
	return strings.ReplaceAll(head+text+"\n"+foot, "\n", doc.Inserting(0, "\n").Text)
}

// firstUser returns the first top-level symbol of a piece's new file that uses it, if
// order matters there and all that the piece uses stands above that. Otherwise it is -1.
func (m *moving) firstUser(p *piece) int {
	h, doc := p.to, p.to.Current()
	if h.file == nil || h.hasPackages() || h.rules().Cycles == nil {
		return -1
	}
	uses := slices.DeleteFunc(slices.Clone(doc.Deep().Detail.Refs), func(ref facts.Ref) bool {
		isServed := p.isHelper && m.isArrival(h, ref.Name) && !m.isArrival(h, outermost(doc, ref.At).Name)
		leadsToIt := ref.Name == p.Symbol().Name || isServed
		return !leadsToIt || !isBare(ref) || ref.Relation == facts.AsImport
	})
	if len(uses) == 0 {
		return -1
	}
	first := slices.IndexFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Parent < 0 && s.Holds(uses[0].At) && doc.IndentAt(s.Head) == "" })
	isDeclaredBelow := func(ref facts.Ref) bool {
		return isBare(ref) && runsAtLoad(m.host(p.File).doc, ref.At) && slices.ContainsFunc(doc.Symbols()[first:], func(s facts.Symbol) bool { return s.Name == ref.Name })
	}
	if first >= 0 && !slices.ContainsFunc(refsIn(m.host(p.File).doc, p.Symbol().Span), isDeclaredBelow) {
		return first
	}
	return -1
}

// isArrival reports whether a piece of this name goes to a host.
func (m *moving) isArrival(h *host, name string) bool {
	return slices.ContainsFunc(m.pieces, func(p *piece) bool { return p.to == h && p.Symbol().Name == name })
}

// outermost returns the top-level symbol around an offset, or an empty one.
func outermost(doc *rewrite.Document, at int) *facts.Symbol {
	if i := doc.Deep().Outermost(at); i >= 0 {
		return doc.Symbol(i)
	}
	return &facts.Symbol{}
}

func (m *moving) expose(p *piece) error {
	h := p.to
	isWanted := slices.ContainsFunc(m.pieces, func(twin *piece) bool {
		return m.exposed[twin.Decl] && twin.File == p.File && twin.Symbol().Name == p.Symbol().Name
	})
	i := h.History[p.placed+1:].Symbol(p.index)
	if !isWanted || h.rules().Expose == nil || i < 0 {
		return nil
	}
	return h.export(i, m.host(p.File))
}

// open exports a symbol that stays, in each of its declarations.
func (m *moving) open(d index.Decl) error {
	h := m.host(d.File)
	for _, twin := range m.companions(d, h) {
		if i := h.since().Symbol(twin.Index); i >= 0 {
			if err := h.export(i, h); err != nil {
				return err
			}
		}
	}
	return nil
}

// export lets other files import a symbol of the current document, in the way of source.
func (h *host) export(symbol int, source *host) error {
	doc := h.Current()
	if at, text := h.rules().Expose(source.was(), fileOf(doc), withKeyword(doc, symbol)); text != "" {
		return h.add(doc.Apply(doc.Inserting(at, rewrite.ToLF(text))))
	}
	return nil
}
