// Package textfile reads and writes text files as people save them: with a
// byte order mark, CRLF, or bytes that are not UTF-8. Source is always held as
// stored, so that offsets stay true; only the parts shown or written are converted.
package textfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/encoding/charmap"
)

// BOM is the byte order mark of UTF-8.
const BOM = "\xef\xbb\xbf"

// Encoding is how a file stores characters outside ASCII.
type Encoding uint8

// The encodings that can be told from a file's bytes.
const (
	UTF8        Encoding = iota // perhaps with a few stray Latin-1 bytes
	Latin1                      // also any other legacy encoding, whose bytes it preserves
	Windows1252                 // Latin-1 with curly quotes and the euro sign
	UTF16                       // or UTF-32; never decoded or written
)

func (e Encoding) String() string {
	return [...]string{"UTF-8", "Latin-1", "Windows-1252", "UTF-16"}[e]
}

// Format is how a file is saved.
type Format struct {
	Encoding Encoding
	BOM      bool   // starts with the UTF-8 mark
	Newline  string // the line ending that most lines have; "\n" if none does
}

// Detect returns the format of a whole file.
func Detect(src string) Format {
	format := Format{Encoding: detectEncoding(src), BOM: strings.HasPrefix(src, BOM), Newline: "\n"}
	if 2*strings.Count(src, "\r\n") > strings.Count(src, "\n") {
		format.Newline = "\r\n"
	}
	return format
}

func detectEncoding(src string) Encoding {
	switch {
	case strings.HasPrefix(src, "\xff\xfe"), strings.HasPrefix(src, "\xfe\xff"):
		return UTF16
	case strings.HasPrefix(src, BOM), utf8.ValidString(src):
		return UTF8
	}
	legacy, stray, valid := Latin1, 0, 0
	for at := 0; at < len(src); {
		r, size := utf8.DecodeRuneInString(src[at:])
		if size > 1 {
			valid++
		} else if r == utf8.RuneError {
			stray++
			if src[at] < 0xa0 {
				legacy = Windows1252
			}
		}
		at += size
	}
	if valid >= stray {
		return UTF8
	}
	return legacy
}

// Decode returns part of the file as valid UTF-8. Line endings and a byte
// order mark stay as they are.
func (f Format) Decode(part string) string {
	storedAsUTF8 := f.Encoding == UTF8 || isASCII(part)
	if storedAsUTF8 && utf8.ValidString(part) {
		return part
	}
	var text strings.Builder
	for at := 0; at < len(part); {
		char, size := f.DecodeChar(part[at:])
		text.WriteRune(char)
		at += size
	}
	return text.String()
}

// DecodeChar returns the first character of part, which must not be empty, and
// the number of bytes that store it.
func (f Format) DecodeChar(part string) (char rune, size int) {
	char, size = utf8.DecodeRuneInString(part)
	if isMultibyte := size > 1 && f.Encoding == UTF8; isMultibyte || char < utf8.RuneSelf {
		return char, size
	}
	if char = charmap.Windows1252.DecodeByte(part[0]); char == utf8.RuneError {
		char = rune(part[0])
	}
	return char, 1
}

// Encode returns UTF-8 text as the file stores it, or an error that names the
// first character that the file cannot hold. Line endings stay as they are.
func (f Format) Encode(text string) (string, error) {
	switch {
	case f.Encoding == UTF16:
		return "", fmt.Errorf("the file is %s, which is not written", f.Encoding)
	case !utf8.ValidString(text):
		return "", fmt.Errorf("the text is not valid UTF-8")
	case f.Encoding == UTF8 || isASCII(text):
		return text, nil
	}
	stored := make([]byte, 0, len(text))
	for _, r := range text {
		b, ok := byte(r), r <= 0xff
		if !ok && f.Encoding == Windows1252 && r != utf8.RuneError {
			b, ok = charmap.Windows1252.EncodeRune(r)
		}
		if !ok {
			return "", fmt.Errorf("the file is %s, which cannot hold %q", f.Encoding, r)
		}
		stored = append(stored, b)
	}
	return string(stored), nil
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Hash is the short digest of a span's stored bytes that slice prints and edit
// expects. It leaves out a byte order mark and a final line ending, so lines
// hash alike with or without them.
func Hash(span string) string {
	span = strings.TrimPrefix(span, BOM)
	span = strings.TrimSuffix(strings.TrimSuffix(span, "\n"), "\r")
	return fmt.Sprintf("%08x", uint32(xxhash.Sum64String(span)))
}
