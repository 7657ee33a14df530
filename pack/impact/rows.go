package impact

import (
	"fmt"
	"strings"

	"code-mcp/index"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// A printer turns the rows of a report into lines. It says nothing twice: a
// title, a path and the name of a user each stand above all the rows that share them.
type printer struct {
	*report
	lines    []string
	previous row
	// shownTo is the last line of the previous row's file that a passage has shown.
	shownTo int
	// used are the symbols that an outward report has listed.
	used map[place]bool
	// cut counts the rows that lack each level of detail.
	cut map[detail]int
}

func (p *printer) add(line string) { p.lines = append(p.lines, line) }

func (p *printer) print(r row, d detail) {
	hasPassage := d == withContext && r.passage != nil
	if p.used[r.shown] && !hasPassage {
		return
	}
	if title := r.title(); title != p.previous.title() {
		p.add(title + ":")
		p.previous = row{}
	}
	if r.repeats(p.previous) && !hasPassage {
		return
	}
	// A test that does not name the target has no line that could need a change.
	if isDistantTest := r.section == inTests && r.Depth > 1 && !r.isFile; isDistantTest && !hasPassage {
		d = named
	} else {
		p.countCut(r, d)
	}
	if d >= withText {
		r.Text = r.detail()
	}
	switch {
	case r.isFile:
		p.add(r.fileText(p.out))
	case r.section == typesAndValues:
		p.printName(r)
	case r.section == inTests && d == named:
		p.printNumber(r)
	case r.section == overrides && !hasPassage:
		p.add(join(fmt.Sprintf("%s:%d %s%s", r.Path, r.Line, r.From, testMark(r.shown.file)), ": ", p.difference(r.Text)))
	default:
		p.printUnderPath(r, hasPassage)
	}
	if p.previous = r; p.out && !r.isFile {
		p.used[r.shown] = true
	}
}

func (p *printer) countCut(r row, d detail) {
	if p.cut == nil {
		p.cut = map[detail]int{}
	}
	switch {
	case r.isFile, r.relation == facts.AsImport, r.section == typesAndValues:
	case d == named:
		p.cut[withText]++
	case d == withText && r.passage != nil:
		p.cut[withContext]++
	}
}

// printName puts all the types and values of one file on one line.
func (p *printer) printName(r row) {
	if r.shown.file != p.previous.shown.file {
		p.add(r.shown.file.Path + ": " + r.shown.name)
		return
	}
	name := r.shown.name
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && strings.HasPrefix(p.previous.shown.name+".", name[:dot+1]) {
		name = name[dot:] // its owner has just been named
	}
	p.lines[len(p.lines)-1] += " " + name
}

// printNumber puts all the lines of one file on one line. The name of a test costs more than its number tells.
func (p *printer) printNumber(r row) {
	if r.shown.file != p.previous.shown.file || p.previous.Text != "" {
		p.add(fmt.Sprint(r.Path, ":", r.Line))
		return
	}
	p.lines[len(p.lines)-1] += fmt.Sprint(" ", r.Line)
}

// difference returns the line of an override, unless it only repeats the target's.
func (p *printer) difference(text string) string {
	symbol := p.match.Symbol()
	_, own, _ := strings.Cut(locate.LineText(p.match.Source, symbol.NameAt, lineWidth), symbol.ShortName())
	_, other, _ := strings.Cut(text, symbol.ShortName())
	if symbol.Kind.IsType() || strings.TrimRight(own, " {;:") == strings.TrimRight(other, " {;:") {
		return ""
	}
	return text
}

func (p *printer) printUnderPath(r row, hasPassage bool) {
	isNewFile := r.shown.file != p.previous.shown.file
	if isNewFile {
		p.add(r.shown.file.Path)
		p.shownTo = 0
	}
	who := strings.TrimSpace(r.shown.name + r.relationMark() + r.chain(p.out))
	isSameUser := !isNewFile && who != "" && who == strings.TrimSpace(p.previous.shown.name+p.previous.relationMark()+p.previous.chain(p.out))
	switch {
	case p.out && !p.used[r.shown]:
		p.add(fmt.Sprintf("%d %s", r.shown.line, r.signature()))
	case p.out:
	case hasPassage && !isSameUser && who != "":
		p.add(who + ":")
	case hasPassage:
	case r.relation == facts.AsImport:
		p.add(fmt.Sprintf("%d import%s", r.Line, r.chain(false)))
	case isSameUser && r.Text != "":
		p.add(fmt.Sprintf(" %d %s", r.Line, r.Text))
	default:
		p.add(join(fmt.Sprint(r.Line), " ", join(who, ": ", r.Text)))
	}
	if hasPassage {
		p.printPassage(r)
	}
}

func (p *printer) printPassage(r row) {
	if p.out { // the path above is that of what is used, and not of these lines
		p.add("at " + r.Path + ":")
		p.shownTo = 0
	}
	for line := range strings.Lines(r.passage().numbered(p.shownTo)) {
		p.add(strings.TrimSuffix(line, "\n"))
	}
	p.shownTo = max(p.shownTo, r.passage().last())
}

// signature is the text of an outward row.
func (r row) signature() string {
	if r.Text == "" {
		return r.shown.name + r.relationMark() + r.chain(true)
	}
	return r.Text + r.relationMark() + r.chain(true)
}

func (r row) title() string {
	var parts []string
	switch {
	case r.section == overrides && r.relation == facts.Implements:
		parts = append(parts, "implementations")
	case r.section == overrides:
		parts = append(parts, "overrides")
	case r.section == typesAndValues:
		parts = append(parts, "types and values")
	case r.section == inTests:
		parts = append(parts, "tests")
	}
	if r.Depth > 1 {
		parts = append(parts, fmt.Sprintf("depth %d", r.Depth))
	}
	if r.Evidence == possible {
		parts = append(parts, possible)
	}
	if r.packageOnly {
		parts = append(parts, "importing its package, without naming its top-level symbols")
	}
	return strings.Join(parts, ", ")
}

// repeats reports whether the row would print what the one before it did.
func (r row) repeats(previous row) bool {
	if r.isFile {
		return r.shown.name == previous.shown.name
	}
	looksAlike := r.relationMark() == previous.relationMark() && (r.relation == facts.AsImport) == (previous.relation == facts.AsImport)
	return r.shown == previous.shown && looksAlike
}

// chain leads from the row to the target. The nearest step is enough to find the
// rest on an earlier line.
func (r row) chain(out bool) string {
	switch {
	case len(r.Via) == 0:
		return ""
	case out:
		return " ← " + r.Via[0]
	}
	return " → " + r.Via[0]
}

func (r row) fileText(out bool) string {
	if out {
		return join(r.shown.name+r.chain(out), ": ", r.Text)
	}
	return join(fmt.Sprintf("%s:%d%s", r.Path, r.Line, r.chain(out)), ": ", r.Text)
}

// relationMark names the relations that a line's text does not show.
func (r row) relationMark() string {
	if isOverride(r.relation) || r.relation == facts.AsBridge {
		return " (" + r.Relation + ")"
	}
	return ""
}

func testMark(file *index.File) string {
	if file.Test {
		return " (test)"
	}
	return ""
}
