package locate

import (
	"os"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// A Resolver finds targets in one repository.
type Resolver struct {
	Repo *index.Repo
	// Snapshot gives the fresh index. It is called only for a target that does
	// not name its file.
	Snapshot func() (*index.Snapshot, error)
	// PathsFirst makes a bare word that is a file or a folder mean only that,
	// although a symbol may have the same name.
	PathsFirst bool
	// Writing keeps a file's name from standing for its default export, which
	// may be less than the caller means: only the template of a component. It
	// also keeps a name with no path from standing for a key or a title.
	Writing bool
}

// Resolve returns the places that a target names: at least one, or an error.
func (r Resolver) Resolve(text string) ([]Match, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, fault.New(fault.BadArgument, "the target is empty")
	}
	if _, _, isLines := parseLines(strings.TrimPrefix(text, ":")); isLines && text[0] == ':' {
		return nil, fault.New(fault.BadArgument, "%s needs its file before the colon", text)
	}
	place, err := r.Locate(text)
	switch {
	case err != nil:
		return nil, err
	case place.Path == "":
		return r.unplaced(text)
	case isBareWord(text) && place.Selector == "" && !r.PathsFirst:
		return r.wordOrPath(text, place)
	}
	return r.within(place)
}

// A Place is a target split into a path that exists and what follows it.
type Place struct {
	// Path is relative to the root, or "" if the target starts with no path.
	Path     string
	IsFolder bool
	// Selector is a name, a line or a range, or "" for the path itself.
	Selector string
}

// Locate splits a target without reading any file. Paths and names can both
// hold colons, so the longest part that exists on disk is the path.
func (r Resolver) Locate(text string) (Place, error) {
	var refusal error
	for end := len(text); end > 0; end = strings.LastIndexByte(text[:end], ':') {
		written, selector := text[:end], text[end:]
		if isBareWord(written) && strings.HasPrefix(selector, "::") || isDrive(written, selector) {
			continue
		}
		path, err := r.Repo.Rel(written)
		if err != nil {
			if code := fault.Code(err); (code == fault.OutsideRoot || code == fault.Refused) && !isNamespaced(text) {
				refusal = err
			}
			continue
		}
		if info, err := os.Stat(r.Repo.Abs(path)); err == nil {
			return Place{Path: path, IsFolder: info.IsDir(), Selector: strings.TrimSpace(strings.TrimLeft(selector, ":"))}, nil
		}
	}
	return Place{}, refusal
}

// isDrive reports whether a split falls after the letter of C:\.
func isDrive(before, after string) bool {
	return len(before) == 1 && (strings.HasPrefix(after, `:\`) || strings.HasPrefix(after, ":/"))
}

// isNamespaced reports whether text is a name like \App\User, and so no path.
func isNamespaced(text string) bool {
	return strings.HasPrefix(text, `\`) && !strings.ContainsAny(text, "./")
}

func (r Resolver) within(place Place) ([]Match, error) {
	if !place.IsFolder {
		source, err := r.Repo.Read(place.Path)
		if err != nil {
			return nil, err
		}
		return In(source, place.Selector)
	}
	if place.Selector == "" {
		return []Match{{Form: Folder, Path: place.Path, Index: -1}}, nil
	}
	if _, _, isLines := parseLines(place.Selector); isLines {
		return nil, fault.New(fault.BadArgument, "%s is a folder, which has no lines", place.Path)
	}
	return r.anywhere(place.Selector, place.Path)
}

// wordOrPath resolves a word like "build", which a script, a folder and a
// function may all be called. A folder yields; a file is one more match.
func (r Resolver) wordOrPath(word string, place Place) ([]Match, error) {
	symbols, err := r.anywhere(word, ".")
	switch {
	case fault.Code(err) == fault.NotFound, err == nil && symbols[0].Symbol().Kind.IsTitle():
		return r.within(place)
	case err != nil || place.IsFolder:
		return symbols, err
	}
	if file, err := r.within(place); err == nil {
		return append(file, symbols...), nil
	}
	return symbols, nil // the file is no text: often the program built from them
}

// unplaced resolves a target that starts with no existing path.
func (r Resolver) unplaced(text string) ([]Match, error) {
	if path, ok := missingPath(text); ok {
		return nil, r.noSuchFile(path)
	}
	return r.anywhere(text, ".")
}

// anywhere resolves a name in all the indexed files under a folder.
func (r Resolver) anywhere(selector, folder string) ([]Match, error) {
	snapshot, err := r.Snapshot()
	if err != nil {
		return nil, err
	}
	written, ordinal := cutOrdinal(selector)
	for _, name := range spellings(written) {
		for _, means := range []rule{byTail, byOpenOwner, byModule} {
			found, err := declarations(snapshot, snapshot.DeclaringAny(facts.ShortNames(name)), folder, name, means)
			if err != nil {
				return nil, err
			}
			if len(found) > 0 {
				return matchesOf(choose(r.preferringCode(found), name, ordinal))
			}
		}
	}
	found, err := declarations(snapshot, snapshot.Declaring(facts.Default), folder, written, byFileName)
	if len(found) == 0 {
		found = titled(snapshot, folder, written)
	}
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, notInTree(snapshot, folder, written)
	case r.Writing:
		return nil, fault.New(fault.NotFound, "no symbol %s; nearest: %s", written, labels(found))
	}
	return matchesOf(choose(found, written, ordinal))
}

// preferringCode leaves out what a schema or a build file declares, if code has the
// name too. A reader still gets the types and tables, which that code may mirror.
func (r Resolver) preferringCode(all []candidate) []candidate {
	isAuxiliary := func(c candidate) bool { return c.source.Language.Standing == scan.Auxiliary }
	if !slices.ContainsFunc(all, func(c candidate) bool { return !isAuxiliary(c) }) {
		return all
	}
	return slices.DeleteFunc(all, func(c candidate) bool {
		isShape := c.symbol().Kind.IsType() || c.symbol().Kind == facts.Table
		return isAuxiliary(c) && (r.Writing || !isShape)
	})
}

// declarations returns the symbols that the name means in the files under a folder.
func declarations(snapshot *index.Snapshot, files []*index.File, folder, name string, means rule) ([]candidate, error) {
	var found []candidate
	for _, file := range files {
		if !isUnder(file.Path, folder) {
			continue
		}
		unread := &index.Source{Path: file.Path}
		if len(candidates(unread, snapshot.Facts(file), name, means)) == 0 {
			continue
		}
		source, err := snapshot.Source(file)
		if err != nil {
			return nil, err
		}
		found = append(found, candidates(source, source.Facts(), name, means)...)
	}
	return slices.DeleteFunc(found, func(c candidate) bool { return c.symbol().Kind.IsTitle() }), nil
}
