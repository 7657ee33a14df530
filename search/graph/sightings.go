package graph

// This file gathers for a reader all that names a symbol and is no reference to it.

import (
	"context"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// maxScanned is the most files of code that are scanned only for their strings.
const maxScanned = 300

// Sightings are the mentions of a symbol.
type Sightings struct {
	// Mentions has the likeliest first.
	Mentions []Mention
	// Prose counts the occurrences in comments and documents.
	Prose int
	// Unsearched counts the files of code that were left out, for a name that is too common.
	Unsearched int
}

// Sightings returns the mentions of d that are not on the line of one of its references.
func (g *Graph) Sightings(ctx context.Context, d index.Decl, refs []Reference) (Sightings, error) {
	if IsNamedByText(d.Facts, d.Index) {
		return g.Namers(ctx, d.File.Path, d.Facts, d.Index, refs)
	}
	s := d.Symbol()
	if s.Has(facts.Nested) || !s.Kind.IsIdentifier() {
		return Sightings{}, nil
	}
	files, unsearched := g.worthSearching(s.ShortName(), refs)
	all, err := g.occurrencesIn(ctx, files, s.ShortName(), lexers.Named(d.File.Language))
	if err != nil {
		return Sightings{}, err
	}
	found := Sightings{Unsearched: unsearched}
	for _, o := range all {
		switch isOwn := o.File == d.File && s.Holds(o.At); {
		case isOwn && !s.Kind.IsType():
		case o.Role == InComment || o.Role == InDocument:
			if !isOwn {
				found.Prose++
			}
		case o.Role == Unread || o.Role == InString || o.Role == InText:
			found.Mentions = append(found.Mentions, Mention{o, g.MayMean(o, d)})
		}
	}
	properties, err := g.PropertyMentions(ctx, d)
	found.Mentions = append(found.Mentions, properties...)
	g.doubtPlainWords(found.Mentions, d)
	found.settle(s.OwnerName(), refs)
	return found, err
}

// doubtPlainWords takes back the likelihood of a member's mentions where a
// reader would not look: a rename must heed more than is worth reading. A plain
// word is a template's own variable unless it follows a receiver, and a receiver
// that is called after another type with such a member is of that type.
func (g *Graph) doubtPlainWords(mentions []Mention, d index.Decl) {
	owner := d.Symbol().OwnerName()
	if owner == "" || len(mentions) == 0 {
		return
	}
	rivals := map[string]bool{}
	for _, other := range g.binder.Declarations(d.File, d.Symbol().ShortName()) {
		rivals[folded(other.Symbol().OwnerName())] = true
	}
	for _, ref := range slices.Concat(g.Implementers(d), g.Overridden(d)) {
		delete(rivals, folded(ref.From.Symbol().OwnerName()))
		delete(rivals, folded(ref.To.Symbol().OwnerName()))
	}
	delete(rivals, folded(owner))
	delete(rivals, "")
	home, _, _ := strings.Cut(d.File.Path, ".")
	for i, m := range mentions {
		if !m.Likely || m.Role != InText {
			continue
		}
		shape := shapeOf(m.Occurrence)
		before, _ := m.around()
		isOnSomething := shape.isMember || shape.isHandler || shape.isCalled || strings.HasSuffix(before, ".") || strings.Contains(before, "*{")
		isOwnTemplate := strings.HasPrefix(m.File.Path, home+".")
		isPlain := lexers.IsTemplate(m.File.Path) && !isCompound(m.Name) && !isOnSomething && !isOwnTemplate
		mentions[i].Likely = !isPlain && !rivals[folded(shape.qualifier)]
	}
}

func folded(name string) string { return string(words.AppendFolded(nil, name)) }

// worthSearching returns the files that have a name more often than they refer to it.
func (g *Graph) worthSearching(name string, refs []Reference) (files []*index.File, unsearched int) {
	counts := map[*index.File]int{}
	for _, ref := range refs {
		counts[ref.File]++
	}
	var code []*index.File
	for _, f := range g.snap.Mentioning(name) {
		if !f.IsProgram() || lexers.IsTemplate(f.Path) {
			files = append(files, f)
		} else if source, err := g.snap.Source(f); err == nil && len(words.Offsets(source.Text, name)) > counts[f] {
			code = append(code, f)
		}
	}
	if len(code) > maxScanned {
		return files, len(code)
	}
	return append(files, code...), 0
}

// PropertyMentions returns where templates have the property that an accessor stands for.
func (g *Graph) PropertyMentions(ctx context.Context, d index.Decl) ([]Mention, error) {
	name := lexers.PropertyName(d.Symbol().ShortName())
	language := lexers.Named(d.File.Language)
	if name == "" || d.Symbol().Kind != facts.Method || !language.Conventions.Rename.AsProperties {
		return nil, nil
	}
	templates := slices.DeleteFunc(slices.Clone(g.snap.Mentioning(name)), func(f *index.File) bool { return !lexers.IsTemplate(f.Path) })
	all, err := g.occurrencesIn(ctx, templates, name, language)
	var mentions []Mention
	for _, o := range all {
		if o.Role == InText && g.MayMean(o, d) {
			mentions = append(mentions, Mention{o, true})
		}
	}
	return mentions, err
}

// settle keeps one mention for each line that has no reference, the likeliest first.
func (s *Sightings) settle(owner string, refs []Reference) {
	ranks := map[place]int{}
	for _, m := range s.Mentions {
		rank := 0
		for _, isAgainst := range []bool{!m.Likely, m.File.Test, !m.Resembles(owner)} {
			if rank *= 2; isAgainst {
				rank++
			}
		}
		ranks[place{m.File, m.At}] = rank
	}
	slices.SortStableFunc(s.Mentions, func(a, b Mention) int { return ranks[place{a.File, a.At}] - ranks[place{b.File, b.At}] })
	taken := map[place]bool{}
	lineStart := func(text string, at int) int { return strings.LastIndexByte(text[:min(at, len(text))], '\n') }
	texts := map[*index.File]string{}
	for _, m := range s.Mentions {
		texts[m.File] = m.Source.Text
	}
	for _, ref := range refs {
		taken[place{ref.File, lineStart(texts[ref.File], ref.At)}] = true
	}
	s.Mentions = slices.DeleteFunc(s.Mentions, func(m Mention) bool {
		line := place{m.File, lineStart(m.Source.Text, m.At)}
		known := taken[line]
		taken[line] = true
		return known
	})
}

// Resembles reports whether the name stands on a receiver that is called much
// as the owner is: check.name or selected_check.name for Check.
func (o Occurrence) Resembles(owner string) bool {
	receiver, owner := folded(shapeOf(o).qualifier), folded(owner)
	endsAlike := owner != "" && strings.HasSuffix(receiver, owner)
	isShortFor := len(receiver) > 2 && strings.Contains(owner, receiver)
	return endsAlike || isShortFor
}
