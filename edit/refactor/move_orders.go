package refactor

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"code-mcp/edit/workspace"
	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/search/locate"
)

// An order is one move, as it was asked for.
type order struct {
	*Plan
	// draft and symbol, an index into its original, are unset for a file or a folder.
	draft  *workspace.Draft
	symbol int
	// from and to are paths from the root.
	from, to string
	// declaredIn is where the symbol goes if it only declares the file that moves.
	declaredIn string
	possible   bool
	// rename is the plan that gave it its new name, or nil.
	rename *Plan
}

// Add is the [Planner] that moves a symbol, a file or a folder to the path in the
// request's text. The plan is empty until [Moves.Finish].
func (ms *Moves) Add(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error) {
	written, name := strings.TrimSpace(r.Text), ""
	if at := strings.LastIndexByte(written, ':'); at > 1 {
		written, name = written[:at], written[at+1:]
	}
	to, err := w.Repo.Rel(written)
	if err != nil {
		return nil, err
	}
	o := &order{Plan: &Plan{Verb: "moved"}, from: r.Target.Path, to: to, possible: r.Possible}
	info, err := os.Stat(w.Repo.Abs(to))
	isDir := err == nil && info.IsDir()
	if isFolder := isDir || strings.HasSuffix(written, "/"); isFolder && r.Target.Form != locate.Folder {
		o.to = path.Join(to, path.Base(o.from))
	}
	switch {
	case r.Target.Form == locate.Lines:
		return nil, refuse("move needs a symbol, a file or a folder, and %s is none", r.Target)
	case r.Target.Form == locate.Symbol:
		err = o.takeSymbol(ctx, w, r, name)
	case name != "":
		return nil, refuse("only a symbol takes a new name; give just the new path of %s", o.from)
	default:
		err = o.takePath(ctx, w, r)
	}
	if err != nil {
		return nil, err
	}
	ms.orders = append(ms.orders, o)
	return o.Plan, nil
}

func unsupported(language *lexers.Language) error {
	return refuse("move does not support %s; append the code to the other file and delete it here", language.Name)
}

func (o *order) takeSymbol(ctx context.Context, w *workspace.Workspace, r Request, name string) error {
	doc := r.Draft.Original
	symbol, files := doc.Symbol(r.Target.Index), doc.Conventions().Files
	if doc.Conventions().Move == nil {
		return unsupported(doc.Language)
	}
	language := lexers.Detect(o.to, nil)
	switch {
	case symbol.Parent >= 0 || !symbol.Kind.IsIdentifier():
		return refuse("only a top-level symbol can move, and %s is none", symbol.Name)
	case language == nil || language.Conventions.Move != doc.Conventions().Move:
		return refuse("%s is not a %s file; give the destination as a file, or as path:NewName", o.to, doc.Language.Name)
	case o.to == w.PathOf(r.Draft.Real):
		return refuse("%s is in %s already", symbol.Name, o.to)
	}
	stem := strings.TrimSuffix(path.Base(o.to), path.Ext(o.to))
	if name == "" {
		name = symbol.ShortName()
	}
	if isTied := doc.Conventions().Rename.Moves != nil; isTied && files.IsNamedAfter(o.from, symbol) && stem != name {
		return refuse("%s must be in a file of its name; to rename it too, give %s:%s", name, o.to, stem)
	}
	if err := o.renameTo(ctx, w, r, name); err != nil {
		return err
	}
	// A file that is named after all that it holds goes as a whole.
	isAlone := !slices.ContainsFunc(doc.Symbols(), func(s facts.Symbol) bool { return s.Parent < 0 && s.NameAt != symbol.NameAt })
	_, exists := w.Read(o.to)
	isFree := !exists || w.SourceOf(o.to) == o.from
	if isAlone && isFree && stem == name && doc.Conventions().Move.Package != nil && symbol.Kind.IsType() {
		return w.Move(o.from, o.to)
	}
	o.draft, o.symbol = r.Draft, r.Target.Index
	return nil
}

func (o *order) renameTo(ctx context.Context, w *workspace.Workspace, r Request, name string) (err error) {
	if r.Text = name; name != r.Target.Symbol().ShortName() {
		o.rename, err = Rename(ctx, w, r)
	}
	return err
}

// takePath moves a file or a folder, and renames what is named after it.
func (o *order) takePath(ctx context.Context, w *workspace.Workspace, r Request) error {
	if o.from == "." || strings.HasPrefix(o.to+"/", o.from+"/") {
		return refuse("cannot move %s into itself", o.from)
	}
	snapshot, err := w.Index()
	if err != nil {
		return err
	}
	files := snapshot.Under(o.from)
	if r.Draft != nil {
		files = slices.DeleteFunc([]*index.File{snapshot.File(o.from)}, func(f *index.File) bool { return f == nil })
	}
	for _, file := range files {
		language := lexers.Named(file.Language)
		canMove := func(kin *lexers.Language) bool { return kin.Conventions.Move != nil && kin.SharesNamesWith(language) }
		if language != nil && language.Semantics != nil && !slices.ContainsFunc(lexers.All, canMove) {
			return unsupported(language)
		}
	}
	if len(files) > 0 {
		if isModule, err := o.takeModule(ctx, w, r, files[0]); isModule || err != nil {
			return err
		}
	}
	if r.Draft != nil && r.Draft.Original.Language != nil {
		doc := r.Draft.Original
		rules := doc.Conventions()
		for i := range doc.Symbols() {
			if rules.Move != nil && rules.Move.Package != nil && rules.Rename.Moves != nil && convention.AfterPublicType(o.from, doc.Symbol(i)) {
				r.Target.Form, r.Target.Index = locate.Symbol, i
				if err := o.renameTo(ctx, w, r, strings.TrimSuffix(path.Base(o.to), path.Ext(o.to))); err != nil {
					return err
				}
			}
		}
	}
	return w.Move(o.from, o.to)
}

// takeModule moves a file or a folder that a symbol in another file declares, by
// renaming and moving that symbol. inside is one of the files.
func (o *order) takeModule(ctx context.Context, w *workspace.Workspace, r Request, inside *index.File) (isModule bool, err error) {
	language := lexers.Named(inside.Language)
	if language == nil || language.Conventions.Move == nil || language.Conventions.Move.Above == "" {
		return false, nil
	}
	rules, extension := &language.Conventions, path.Ext(inside.Path)
	module := func(at string) (parent, name string) {
		file := strings.TrimSuffix(at, extension) + extension
		parent, _ = rules.Move.Parent(file, w.Read)
		return parent, path.Base(rules.Files.ModuleOf(file))
	}
	oldParent, oldName := module(o.from)
	parent, name := module(o.to)
	if oldParent == "" {
		return false, nil
	}
	if r.Draft, err = w.Open(oldParent); err != nil {
		return true, err
	}
	r.Target = locate.Match{Form: locate.Symbol, Path: oldParent, Source: r.Draft.Original.Source}
	r.Target.Index = slices.IndexFunc(r.Draft.Original.Symbols(), func(s facts.Symbol) bool { return s.Name == oldName && s.Kind == facts.Module })
	if r.Target.Index < 0 || parent == "" {
		return true, refuse("%s does not declare the module %s, or %s would be no module", oldParent, oldName, o.to)
	}
	if err := o.renameTo(ctx, w, r, name); err != nil {
		return true, err
	}
	// Its file and the folder of its own modules go together.
	from, to := rules.Files.ModuleOf(strings.TrimSuffix(o.from, extension)+extension), rules.Files.ModuleOf(strings.TrimSuffix(o.to, extension)+extension)
	for _, move := range [][2]string{{from, to}, {from + extension, to + extension}, {o.from, o.to}} {
		if _, err := os.Lstat(w.Repo.Abs(move[0])); err == nil {
			if err := w.Move(move[0], move[1]); err != nil {
				return true, err
			}
		}
	}
	if parent != oldParent {
		o.draft, o.symbol, o.declaredIn = r.Draft, r.Target.Index, parent
	}
	return true, nil
}
