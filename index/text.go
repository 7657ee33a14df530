package index

import (
	"bufio"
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

// Sum adds up a count over the lines of f, which it gives in pieces of whole lines.
// It is [TextReader.Read] for a caller who keeps none, and so need not hold a large file.
func (r *TextReader) Sum(f *File, count func(lines string) int) (sum int, skipped string) {
	if f.Skipped == tooLarge && f.Size <= maxTextSize && !f.isWrapped() {
		if sum, ok := r.sumOfPieces(f, count); ok {
			return sum, ""
		}
	}
	text, skipped := r.Read(f)
	return count(text), skipped
}

// sumOfPieces fails unless f is plain UTF-8. Any other is decoded as a whole.
func (r *TextReader) sumOfPieces(f *File, count func(lines string) int) (sum int, ok bool) {
	file, err := openFile(r.Repo.Abs(f.Path))
	if err != nil {
		return 0, false
	}
	defer func() { _ = file.Close() }()
	pieces := bufio.NewScanner(io.LimitReader(file, maxTextSize))
	pieces.Buffer(make([]byte, MaxFileSize), 16*MaxFileSize) // a longer line ends the attempt
	pieces.Split(wholeLines)
	for isFirst := true; pieces.Scan(); isFirst = false {
		text := unsafe.String(unsafe.SliceData(pieces.Bytes()), len(pieces.Bytes()))
		if isFirst && !startsPlain(text) || !utf8.ValidString(text) {
			return 0, false
		}
		sum += count(text)
	}
	return sum, pieces.Err() == nil
}

func startsPlain(text string) bool {
	charset, _ := textfile.Declared(text)
	return charset == nil && whyNotText(text[:min(len(text), sniffed)]) == ""
}

// wholeLines is the [bufio.SplitFunc] that takes all the lines which there are.
func wholeLines(data []byte, atEnd bool) (advance int, piece []byte, err error) {
	if advance = bytes.LastIndexByte(data, '\n') + 1; atEnd {
		advance = len(data)
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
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
