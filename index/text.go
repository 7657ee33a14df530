package index

import (
	"bytes"
	"io"
	"unicode/utf8"
	"unsafe"

	"code-mcp/internal/textfile"
)

// The largest file that a [TextReader] reads, and its reason to refuse.
const (
	maxTextSize    = 256 << 20
	tooLargeToRead = "over 256 MB"
)

// sniffed is how much of its start tells what a file is.
const sniffed = 8000

// Binary is the Skipped of a file that holds no text.
const Binary = binary

// A TextReader reads files for a search of their lines, one after another into
// one buffer. It also reads the text that the index skips: large, minified
// and bundled. It is for one goroutine.
type TextReader struct {
	Repo   *Repo
	buffer bytes.Buffer
}

// Read returns the text of f as UTF-8, valid until the next call, or else the
// reason why it has none. A file that has vanished is empty.
func (r *TextReader) Read(f *File) (text, skipped string) {
	switch f.Skipped {
	case "", tooLarge, minified, bundled, unscanned, utf16:
	default:
		return "", f.Skipped
	}
	text, err := r.read(f)
	switch {
	case isMissing(err):
		return "", ""
	case err != nil:
		return "", skipReason(err)
	}
	text, _ = r.Repo.decode(f.Path, text)
	switch {
	case whyNotText(text[:min(len(text), sniffed)]) == utf16:
		return "", utf16
	case f.isWrapped():
		return NewSource(f.Path, text).Text, ""
	case !utf8.ValidString(text):
		return textfile.Detect(text).Decode(text), ""
	}
	return text, ""
}

// read looks at the start of a file before it reads the rest.
func (r *TextReader) read(f *File) (string, error) {
	file, err := openFile(r.Repo.Abs(f.Path))
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	r.buffer.Reset()
	if f.Skipped == tooLarge {
		if _, err := io.CopyN(&r.buffer, file, sniffed); err != nil {
			return "", err
		}
		if whyNotText(r.buffer.String()) == binary {
			return "", notText(binary)
		}
	}
	if f.Size > maxTextSize {
		return "", notText(tooLargeToRead)
	}
	r.buffer.Grow(int(f.Size) + bytes.MinRead)
	_, err = r.buffer.ReadFrom(io.LimitReader(file, maxTextSize))
	return unsafe.String(unsafe.SliceData(r.buffer.Bytes()), r.buffer.Len()), err
}
