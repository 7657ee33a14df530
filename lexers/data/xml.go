package data

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

// XML is XML. Its elements are the keys, each with its start tag as signature.
// Those that repeat are told apart as any namesakes are.
var XML = &scan.Language{
	Name: "xml",
	Extensions: []string{
		".xml", ".xsd", ".xsl", ".xslt", ".wsdl", ".pom", ".plist", ".entitlements", ".storyboard", ".xib", ".fxml", ".xlf", ".xliff",
		".csproj", ".fsproj", ".vbproj", ".vcxproj", ".props", ".targets", ".nuspec", ".resx", ".xaml", ".axaml", ".slnx",
		"web.config", "Web.config", "app.config", "App.config", "packages.config", "nuget.config", "NuGet.config", "NuGet.Config",
	},
	Patterns: []string{"*.xml.dist"},
	Standing: scan.Content,
	Parse:    parseXML,
	Content:  &convention.Content{HasKeys: true, Check: staysValid(validXML), Opened: openedXML, Nests: true},
}

// newDecoder reads text, which is src or as long. It blanks out the XML declaration,
// since the library refuses one that names another encoding or version.
func newDecoder(src string, text []byte) *xml.Decoder {
	start := len(src) - len(strings.TrimPrefix(src, "\uFEFF"))
	if end := strings.Index(src, "?>"); end > 0 && strings.HasPrefix(src[start:], "<?xml") && isBlankAt(src, start+len("<?xml")) {
		start = end + len("?>")
	}
	copy(text, bytes.Repeat([]byte(" "), start))
	return xml.NewDecoder(bytes.NewReader(text))
}

func xmlMessage(err error) string {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return syntax.Msg
	}
	return err.Error()
}

func parseXML(o *scan.Outline) {
	// Only tags matter here, so the library is spared what it is strict about: names
	// outside ASCII, prefixes and entities.
	text := []byte(o.Src)
	for at, c := range text {
		if c >= utf8.RuneSelf || c == ':' || c == '&' {
			text[at] = 'a' + c%26
		}
	}
	decoder := newDecoder(o.Src, text)
	decoder.Strict = false
	var open []xml.Name
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		end := int(decoder.InputOffset())
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			o.Problem(end, xmlMessage(err))
			return
		}
		switch token := token.(type) {
		case xml.Comment:
			o.Comment(start, end)
		case xml.StartElement:
			s := openKey(o, tagName(o.Src[start:end]), start)
			s.NameAt, s.Body.Start, open = start+1, end, append(open, token.Name)
		case xml.EndElement:
			if len(open) == 0 || open[len(open)-1] != token.Name {
				o.Problem(start, o.Src[start:end]+" does not close the latest element")
			}
			for closed := !slices.Contains(open, token.Name); !closed; open = open[:len(open)-1] {
				closeElement(o, start, end)
				closed = open[len(open)-1] == token.Name
			}
		}
	}
	if s := o.Innermost(); s != nil {
		o.Problem(s.Head, "<"+s.ShortName()+"> is not closed")
	}
}

func tagName(tag string) string {
	if end := strings.IndexAny(tag, "/>"+blanks); end > 0 {
		return tag[1:end]
	}
	return tag[1:]
}

// closeElement ends an element with the end tag in a span, which is empty for <a/>.
func closeElement(o *scan.Outline, start, end int) {
	s := o.Innermost()
	if o.Line(s.Head) != o.Line(end-1) {
		s.HeadEnd = s.Body.Start
	}
	if s.Body.End = start; start == end {
		s.Body = facts.Span{}
	}
	o.Close(end)
}

// validXML adds to the library's checks those on a document as a whole.
func validXML(src string) *facts.Problem {
	decoder := newDecoder(src, []byte(src))
	depth, roots := 0, 0
	for {
		at := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && roots == 0 {
			return problemAt(src, at, "there is no root element")
		} else if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return problemAt(src, int(decoder.InputOffset()), xmlMessage(err))
		}
		switch token := token.(type) {
		case xml.Directive:
			decoder.Entity = entitiesIn(src)
		case xml.CharData:
			if depth == 0 && len(bytes.TrimSpace(token)) > 0 {
				return problemAt(src, at+len(token), "text outside the root element")
			}
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if depth++; depth == 1 {
				roots++
			}
			if roots > 1 {
				return problemAt(src, at, "a second root element")
			}
			if name := repeatedAttribute(token); name != "" {
				return problemAt(src, at, "the attribute "+name+" is there twice")
			}
		}
	}
}

// entitiesIn takes every entity that a document uses as declared by its DTD, which
// is never read.
func entitiesIn(src string) map[string]string {
	entities := map[string]string{}
	for rest := range strings.SplitSeq(src, "&") {
		if name, _, ok := strings.Cut(rest, ";"); ok {
			entities[name] = ""
		}
	}
	return entities
}

func repeatedAttribute(element xml.StartElement) string {
	seen := make(map[xml.Name]bool, len(element.Attr))
	for _, attribute := range element.Attr {
		if seen[attribute.Name] {
			return attribute.Name.Local
		}
		seen[attribute.Name] = true
	}
	return ""
}

// openedXML makes <a></a> of <a/>.
func openedXML(src string, element *facts.Symbol) (at facts.Span, text string, inside int) {
	if element.Body.Start > 0 {
		return element.Body, src[element.Body.Start:element.Body.End], len(strings.TrimRight(src[element.Body.Start:element.Body.End], blanks))
	}
	end := len(strings.TrimRight(src[:element.End-len("/>")], blanks))
	return facts.Span{Start: end, End: element.End}, "></" + tagName(src[element.Head:element.End]) + ">", len(">")
}
