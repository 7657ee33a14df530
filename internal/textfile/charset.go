package textfile

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Charset is an encoding other than UTF-8 that a file is known to be in. Such a
// file is converted whole when it is read and written, since the second byte of a
// character may look like a quote or a backslash. nil is no conversion.
type Charset struct {
	name     string
	encoding encoding.Encoding
}

func (c *Charset) String() string {
	if c == nil {
		return "UTF-8"
	}
	return c.name
}

// codePages are the names that Python and Ruby have for these, and no registry has.
var codePages = strings.NewReplacer("cp932", "shift-jis", "cp936", "gbk", "cp949", "euc-kr", "cp950", "big5", "latin-", "latin")

// CharsetNamed returns the charset of an IANA or WHATWG name, or nil for UTF-8.
func CharsetNamed(name string) (*Charset, error) {
	label := codePages.Replace(strings.ToLower(name))
	for _, label := range []string{label, strings.ReplaceAll(label, "_", "-")} {
		// IANA comes first: to a browser, Latin-1 and ASCII mean Windows-1252.
		found, _ := ianaindex.IANA.Encoding(label)
		if found == nil {
			found, _ = htmlindex.Get(label)
		}
		switch found {
		case nil, encoding.Replacement:
		case unicode.UTF8:
			return nil, nil
		default:
			return &Charset{name, found}, nil
		}
	}
	return nil, fmt.Errorf("%.40q is no known encoding", name)
}

// The mark is kept as a character, so that it is written back like any other.
var marked = map[string]*Charset{
	"\xff\xfe": {"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	"\xfe\xff": {"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\A(?:.*\n)?[ \t]*(?:#|//|/\*|--|;|%).*?coding[:=][ \t]*([-\w]+)`, // Python, Ruby, Emacs and Vim
		`\A<\?xml[^>]*\sencoding=["']([-\w]+)`,
		`\A@charset "([-\w]+)`,
		`\A\s*<(?s:.*?)<meta\s[^>]*charset=["']?([-\w]+)`,
	}, "|"))
})

// Declared returns the charset that a file says it is in, by a byte order mark or
// in its first lines, and whether it says.
func Declared(stored string) (charset *Charset, says bool) {
	const reach = 1024 // as HTML has it
	head := stored[:min(len(stored), reach)]
	if charset := marked[head[:min(len(head), 2)]]; charset != nil {
		return charset, true
	}
	if strings.HasPrefix(head, BOM) {
		return nil, true
	}
	if maySay := strings.Contains(head, "coding:") || strings.Contains(head, "coding=") || strings.Contains(head, "charset"); !maySay {
		return nil, false
	}
	match := declaration().FindStringSubmatch(head)
	if match == nil {
		return nil, false
	}
	name := strings.Join(match[1:], "")
	charset, err := CharsetNamed(name)
	// A declaration that could be read as ASCII is wrong if it says UTF-16.
	if spelt, _ := charset.Encode(name); err != nil || spelt != name {
		return nil, false
	}
	return charset, true
}

// Decode returns a whole file as UTF-8. It fails unless that would be written
// back as the same bytes, so that no edit can damage the rest of the file.
func (c *Charset) Decode(stored string) (string, error) {
	if c == nil {
		return stored, nil
	}
	text, err := c.encoding.NewDecoder().String(stored)
	if back, _ := c.Encode(text); err != nil || back != stored {
		return "", fmt.Errorf("not valid %s", c.name)
	}
	return text, nil
}

// Encode returns UTF-8 text as the file stores it, or an error that names the
// first character that it cannot hold.
func (c *Charset) Encode(text string) (string, error) {
	if c == nil {
		return text, nil
	}
	stored, done, err := transform.String(c.encoding.NewEncoder(), text)
	if err != nil {
		char, _ := utf8.DecodeRuneInString(text[done:])
		return "", fmt.Errorf("the file is %s, which cannot hold %q", c.name, char)
	}
	return stored, nil
}
