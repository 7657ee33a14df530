package index

import (
	"slices"
	"strings"

	"code-mcp/index/words"
)

// Look-ups by word return files sorted by path. Words are compared by hash, so
// very rarely a file is returned that does not have the word.

// Declaring returns the files with a symbol that has this short name.
func (s *Snapshot) Declaring(shortName string) []*File {
	return s.Lookup(words.Query{Word: shortName, Role: words.Declared})
}

// DeclaringAny returns the files with a symbol that has one of these short names.
func (s *Snapshot) DeclaringAny(shortNames []string) []*File {
	var files []*File
	for _, name := range shortNames {
		files = append(files, s.Declaring(name)...)
	}
	slices.SortFunc(files, byPath)
	return slices.Compact(files)
}

// Mentioning returns the files that hold every word of text, in code, strings
// or comments. Text with no word, such as an operator, may be in any source file.
func (s *Snapshot) Mentioning(text string) []*File {
	all := wordsOf(text)
	if all[0] == "" {
		return slices.DeleteFunc(slices.Clone(s.files), func(f *File) bool { return f.Language == "" })
	}
	return s.withAll(all, words.Mentioned)
}

// MentionCount is the number of files that [Snapshot.Mentioning] would return.
func (s *Snapshot) MentionCount(text string) int {
	all := wordsOf(text)
	if len(all) > 1 || all[0] == "" {
		return len(s.Mentioning(text))
	}
	count := 0
	s.each(words.Query{Word: all[0], Role: words.Mentioned}, func(*File) { count++ })
	return count
}

// Importing returns the files that have every word of text in the path or name
// of some import. Text with no word finds the paths that have none, such as "..".
func (s *Snapshot) Importing(text string) []*File {
	return s.withAll(wordsOf(text), words.Imported)
}

// Lookup returns the files that answer q.
func (s *Snapshot) Lookup(q words.Query) []*File {
	if known, ok := s.lookups.Load(q); ok {
		return known.([]*File)
	}
	var files []*File
	s.each(q, func(f *File) { files = append(files, f) })
	slices.SortFunc(files, byPath)
	files = slices.Clip(slices.Compact(files))
	s.lookups.Store(q, files)
	return files
}

// Names returns, sorted, the distinct short names of symbols that pass keep. It
// visits every name in the project, so keep should be quick and pass few.
func (s *Snapshot) Names(keep func(shortName string) bool) []string {
	var names []string
	for _, part := range s.parts {
		err := part.words.EachName(part.data, func(name string) {
			if keep(name) && part.declares(name) {
				names = append(names, strings.Clone(name))
			}
		})
		if err != nil {
			part.Discard(err)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *Part) declares(name string) bool {
	found := p.dead == ""
	if !found {
		p.each(words.Query{Word: name, Role: words.Declared}, func(*File) { found = true })
	}
	return found
}

func (s *Snapshot) each(q words.Query, visit func(*File)) {
	for _, part := range s.parts {
		part.each(q, func(f *File) {
			if s.added == nil || s.File(f.Path) == f {
				visit(f)
			}
		})
	}
	for _, f := range s.added {
		visit(f)
	}
}

func (p *Part) each(q words.Query, visit func(*File)) {
	err := p.words.Find(p.data, q, func(number int) {
		if f := p.File(number); f != nil {
			visit(f)
		}
	})
	if err != nil {
		p.Discard(err)
	}
}

func (s *Snapshot) withAll(all []string, role words.Role) []*File {
	files := s.Lookup(words.Query{Word: all[0], Role: role})
	for _, word := range all[1:] {
		others := s.Lookup(words.Query{Word: word, Role: role})
		files = slices.DeleteFunc(slices.Clone(files), func(f *File) bool {
			_, found := slices.BinarySearchFunc(others, f, byPath)
			return !found
		})
	}
	return files
}

func byPath(a, b *File) int { return strings.Compare(a.Path, b.Path) }
