package workspace

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/textfile"
)

// journalName is the file in the root that exists while a batch is written. It is
// there, and not in a home, so that whichever process comes next finds it.
const journalName = ".code-mcp-journal"

// A journal has what it takes to undo a batch. Its paths are from the root.
type journal struct {
	Files []journalFile `json:"-"`
	Moves []journalMove
	// Folders are those that the batch makes, outermost first.
	Folders []string
}

// A journalFile is a file that gets new text, under its path before any move.
type journalFile struct {
	Path  string
	IsNew bool
	Old   storedText
	// Hash is that of the new text.
	Hash []byte
}

// storedText is bytes in any encoding. As a string it needs no copy of its draft's.
type storedText string

func (t storedText) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, []byte(t)), nil
}

func (t *storedText) UnmarshalText(encoded []byte) error {
	text, err := base64.StdEncoding.AppendDecode(nil, encoded)
	*t = storedText(text)
	return err
}

// A journalHead is the first line of a journal. Each file follows on a line of its
// own, so that no more than one is encoded at a time.
type journalHead struct {
	*journal
	FileCount int
}

func (j *journal) encode(out io.Writer) error {
	lines := json.NewEncoder(out)
	err := lines.Encode(journalHead{j, len(j.Files)})
	for i := 0; i < len(j.Files) && err == nil; i++ {
		err = lines.Encode(j.Files[i])
	}
	return err
}

func (j *journal) decode(in io.Reader) error {
	lines, head := json.NewDecoder(in), journalHead{journal: j}
	err := lines.Decode(&head)
	for i := 0; i < head.FileCount && err == nil; i++ {
		j.Files = append(j.Files, journalFile{})
		err = lines.Decode(&j.Files[i])
	}
	return err
}

type journalMove struct{ From, To string }

func hashOf(text []byte) []byte {
	sum := sha256.Sum256(text)
	return sum[:]
}

// save stores the journal. One that a kill cuts short does not parse, and nothing
// has been touched by then.
func (j *journal) save(repo *index.Repo) error {
	file, err := os.OpenFile(repo.Abs(journalName), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = j.encode(file)
	if isSingleStep := len(j.Files)+len(j.Moves) == 1; err == nil && !isSingleStep {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// Recover settles a batch that was cut short in a tree, and says how. It returns ""
// if there is none, and waits for one that is still being written.
func Recover(ctx context.Context, repo *index.Repo) (string, error) {
	if _, err := os.Lstat(repo.Abs(journalName)); err != nil {
		return "", nil
	}
	var lock Lock
	defer lock.Release()
	if err := lock.acquire(ctx, repo.Root); err != nil {
		return "", err
	}
	return recoverLocked(repo)
}

func recoverLocked(repo *index.Repo) (string, error) {
	path := repo.Abs(journalName)
	if info, err := os.Lstat(path); err != nil {
		return "", nil
	} else if !info.Mode().IsRegular() {
		return "", refuse("%s is not a journal; remove it", journalName)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", refuse("an edit was interrupted, and may be half made: %w", err)
	}
	var j journal
	if j.decode(bytes.NewReader(data)) != nil {
		return "an interrupted edit had written nothing", os.Remove(path)
	}
	if err := j.checkPaths(repo); err != nil {
		return "", refuse("%s cannot be trusted, remove it: %w", journalName, err)
	}
	j.sweep(repo)
	what := "an interrupted edit of " + j.subject()
	if j.isWritten(repo) {
		j.removeEmptied(repo)
		return what + " was finished", os.Remove(path)
	}
	changed, err := j.undo(repo)
	if err != nil {
		return "", refuse("%s is half made, and cannot be undone: %w", what, err)
	}
	if what += " was undone"; len(changed) > 0 {
		what += ", but for what has changed since: " + firstFew(changed)
	}
	return what, os.Remove(path)
}

// checkPaths refuses a journal that leads out of the tree or into git's data, as
// one that came with a repository might.
func (j *journal) checkPaths(repo *index.Repo) error {
	for _, path := range slices.Concat(j.paths(), j.Folders) {
		if rel, err := repo.Rel(path); err != nil {
			return err
		} else if !strings.EqualFold(rel, path) {
			return fmt.Errorf("%s is not a path from the root", path)
		}
	}
	for _, m := range j.Moves {
		if _, err := repo.Rel(m.To); err != nil || !filepath.IsLocal(m.To) {
			return fmt.Errorf("%s is not a path from the root", m.To)
		}
	}
	return nil
}

// paths returns the files that the batch changes or moves.
func (j *journal) paths() (paths []string) {
	for _, f := range j.Files {
		paths = append(paths, f.Path)
	}
	for _, m := range j.Moves {
		paths = append(paths, m.From)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (j *journal) subject() string { return firstFew(j.paths()) }

func firstFew(paths []string) string {
	const most = 3
	if len(paths) <= most {
		return strings.Join(paths, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
}

// isMade reports whether a move has happened. It goes by the names in the folder,
// since where case does not matter a.go is at A.go too.
func (m journalMove) isMade(repo *index.Repo) bool {
	if strings.EqualFold(m.From, m.To) {
		entries, _ := os.ReadDir(filepath.Dir(repo.Abs(m.To)))
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == path.Base(m.To) })
	}
	_, fromErr := os.Lstat(repo.Abs(m.From))
	_, toErr := os.Lstat(repo.Abs(m.To))
	return fromErr != nil && toErr == nil
}

// A state is what a file of the batch holds now.
type state uint8

const (
	stillOld state = iota
	written
	changedSince
)

func (f journalFile) state(repo *index.Repo) state {
	text, err := os.ReadFile(repo.Abs(f.Path))
	switch {
	case f.IsNew && errors.Is(err, fs.ErrNotExist):
		return stillOld
	case err != nil:
		return changedSince
	case bytes.Equal(hashOf(text), f.Hash):
		return written
	case !f.IsNew && storedText(text) == f.Old:
		return stillOld
	}
	return changedSince
}

// isWritten reports whether the last step of the batch was taken. Steps are taken
// in order, so all were, whatever has become of the files since.
func (j *journal) isWritten(repo *index.Repo) bool {
	if len(j.Moves) > 0 {
		return j.Moves[len(j.Moves)-1].isMade(repo)
	}
	return len(j.Files) > 0 && j.Files[len(j.Files)-1].state(repo) == written
}

// undo takes back the steps that were taken, the last first, so that it can itself
// be cut short and run again. It leaves the files that hold neither their old text
// nor their new, and returns them.
func (j *journal) undo(repo *index.Repo) (changed []string, err error) {
	for _, m := range slices.Backward(j.Moves) {
		if m.isMade(repo) {
			if err := textfile.Move(repo.Abs(m.To), repo.Abs(m.From)); err != nil {
				return nil, err
			}
		}
	}
	for _, f := range slices.Backward(j.Files) {
		switch state := f.state(repo); {
		case state == changedSince:
			changed = append(changed, f.Path)
		case state == written && f.IsNew:
			err = os.Remove(repo.Abs(f.Path))
		case state == written:
			err = f.restore(repo)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, folder := range slices.Backward(j.Folders) {
		_ = os.Remove(repo.Abs(folder)) // one that is in use by now may stay
	}
	slices.Reverse(changed)
	return changed, nil
}

// restore looks at the file again once the old text is staged, which takes time.
func (f journalFile) restore(repo *index.Repo) error {
	staged, err := textfile.Stage(repo.Abs(f.Path), []byte(f.Old))
	if err != nil {
		return err
	}
	if f.state(repo) != written {
		staged.Discard()
		return nil
	}
	return staged.Commit()
}

// sweep removes the text that is still staged.
func (j *journal) sweep(repo *index.Repo) {
	swept := map[string]bool{}
	for _, f := range j.Files {
		if folder := path.Dir(f.Path); !swept[folder] {
			swept[folder] = true
			textfile.Sweep(repo.Abs(folder))
		}
	}
}

// removeEmptied removes the folders that the moves have left empty.
func (j *journal) removeEmptied(repo *index.Repo) {
	for _, m := range j.Moves {
		folder := path.Dir(m.From)
		for folder != "." && isFolder(repo.Abs(folder)) && os.Remove(repo.Abs(folder)) == nil { // only an empty one goes
			folder = path.Dir(folder)
		}
	}
}

func isFolder(abs string) bool {
	info, err := os.Lstat(abs)
	return err == nil && info.IsDir()
}
