package index

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// A Source is the text of one file, as stored, at one moment. Its facts always
// agree with its text. It is safe for concurrent use.
//
// Of a file in a known charset, Text is converted to UTF-8. Of a language with a
// Wrapper, as a notebook's is, it is what the file holds.
type Source struct {
	Path     string
	Text     string
	Language *lexers.Language // nil for text that we do not scan

	charset  *textfile.Charset
	wrapped  string             // the file, if Text was unwrapped from it
	stored   func() *facts.File // the index's facts, if they are of this text
	scanOnce sync.Once
	shallow  *facts.File
	deep     memo[facts.File]
}

// NewSource returns the source that a file at path would be if it held text.
func NewSource(path, text string) *Source {
	language := lexers.Detect(path, []byte(text[:min(len(text), 256)]))
	if language == nil || language.Wrapper == nil {
		return &Source{Path: path, Text: text, Language: language}
	}
	if inner, ok := language.Wrapper.Unwrap(text); ok {
		return &Source{Path: path, Text: inner, Language: language, wrapped: text}
	}
	return &Source{Path: path, Text: text, Language: lexers.Named(language.Wrapper.Broken)}
}

func (f *File) isWrapped() bool {
	language := lexers.Named(f.Language)
	return language != nil && language.Wrapper != nil
}

// WithText returns the source that this one would be with another Text.
func (s *Source) WithText(text string) *Source {
	if named := lexers.Detect(s.Path, nil); named != nil && named.Wrapper != nil {
		return &Source{Path: s.Path, Text: text, Language: s.Language, charset: s.charset, wrapped: s.wrapped}
	}
	next := NewSource(s.Path, text)
	next.charset = s.charsetFor(text)
	return next
}

// Stored returns the bytes of a file that holds the Text.
func (s *Source) Stored() (string, error) {
	if s.wrapped == "" {
		return s.charset.Encode(s.Text)
	}
	whole, err := s.Language.Wrapper.Wrap(s.wrapped, s.Text)
	if err != nil {
		return "", err
	}
	return s.charset.Encode(whole)
}

// WithoutKeys returns a source of data or a document as plain text, and any other as it is.
func (s *Source) WithoutKeys() *Source {
	if s.Language == nil || s.Language.IsIndexed() {
		return s
	}
	return &Source{Path: s.Path, Text: s.Text}
}

// Facts returns the file's declarations; none for text that we do not scan.
func (s *Source) Facts() *facts.File {
	s.scanOnce.Do(func() {
		if s.stored != nil {
			s.shallow = s.stored()
		} else {
			s.shallow = s.scan()
		}
	})
	return s.shallow
}

func (s *Source) scan() *facts.File {
	if s.Language == nil {
		return &facts.File{}
	}
	return s.Language.Scan(s.Text)
}

// Deep returns the same symbols as [Source.Facts], with a Detail that is never nil.
// It is the same pointer for as long as a caller holds that one; otherwise the text
// may be scanned again.
func (s *Source) Deep() *facts.File {
	return s.deep.get(func() (*facts.File, int) {
		if s.Language == nil {
			return &facts.File{Detail: &facts.Detail{}}, 0
		}
		return s.Language.ScanDeep(s.Text), deepScanFactor * len(s.Text)
	})
}

// Read reads one file from disk, without the index. A missing file gives an
// error that has the code not_found and is [fs.ErrNotExist].
func (r *Repo) Read(path string) (*Source, error) {
	rel, err := r.Rel(path)
	if err != nil {
		return nil, err
	}
	source, err := r.readSource(rel)
	if err != nil {
		return nil, readError(rel, err)
	}
	return source, nil
}

// readSource reads a text file whose path needs no checking.
func (r *Repo) readSource(path string) (*Source, error) {
	stored, err := readBytes(r.Abs(path))
	if err != nil {
		return nil, err
	}
	reason := whyNotText(stored)
	if reason != "" && reason != utf16 {
		return nil, notText(reason)
	}
	source := r.SourceOf(path, stored)
	if source.charset != nil {
		reason = whyNotText(source.Text)
	}
	if reason != "" {
		return nil, notText(reason)
	}
	return source, nil
}

// hash changes with the file, and with how it is read.
func (s *Source) hash() uint64 { return xxhash.Sum64String(cmp.Or(s.wrapped, s.Text)) }

func readError(path string, err error) error {
	if reason, ok := errors.AsType[notText](err); ok {
		return fault.New(fault.Refused, "%s is %s", path, string(reason))
	}
	if isMissing(err) {
		return fault.New(fault.NotFound, "%s: %w", path, fs.ErrNotExist)
	}
	return fault.New(fault.Refused, "cannot read %s: %w", path, cause(err))
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// notText is why a file is not read, in words that follow "it is".
type notText string

func (n notText) Error() string { return string(n) }

// openFile does not wait for a writer, as opening a FIFO otherwise would.
func openFile(abs string) (*os.File, error) {
	return os.OpenFile(abs, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// readBytes returns the bytes of a regular file within the size limit.
func readBytes(abs string) (string, error) {
	file, err := openFile(abs)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", notText("a folder")
	case !info.Mode().IsRegular():
		return "", notText("not a regular file")
	case info.Size() > MaxFileSize:
		return "", notText(tooLarge)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(file, MaxFileSize+1)); err != nil {
		return "", err
	}
	// Nothing else holds the bytes, so they need no copy to be a string.
	return unsafe.String(unsafe.SliceData(buffer.Bytes()), buffer.Len()), nil
}
