package template

import (
	"strings"

	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

const (
	// landmarks are the elements that are symbols if they have an id.
	landmarks = "article aside dialog footer form header main nav section table template"
	void      = "area base br col embed hr img input link meta source track wbr"
)

// element reads the tag that may begin at an offset, and returns where to go on.
// That is inside it, since its attributes may hold a template's tags.
func (r *reader) element(at int) int {
	w := words{src: r.Src, at: at + 1}
	isEnd := strings.HasPrefix(r.Src[w.at:], "/")
	if isEnd {
		w.at++
	}
	start := w.at
	for !w.done() && isNameByte(w.src[w.at]) {
		w.at++
	}
	name := strings.ToLower(r.Src[start:w.at])
	switch {
	case name == "" || at < r.tagEnd:
	case isEnd && len(r.open) > 0:
		w.skip("")
		r.end("</"+name, facts.Span{Start: at, End: min(w.at+1, len(r.Src))})
	case !isEnd:
		r.openingTag(at, name, w)
	}
	return max(start, at+1)
}

func isNameByte(b byte) bool { return isLetterOr("-:", b) }

func (r *reader) openingTag(at int, name string, w words) {
	var title word
	var includes []word
	for w.skip("/"); !w.done() && w.src[w.at] != '>' && w.src[w.at] != '<'; w.skip("/") {
		key, value := w.attribute()
		switch dialect, key := cutDialect(key); {
		case dialect && key == "fragment":
			title = value
			title.text, _, _ = strings.Cut(value.text, "(")
			title.text = strings.TrimRight(title.text, " ")
		case dialect && scan.Among(key, "insert replace include decorate decorator"):
			includes = append(includes, r.fragment(value))
		case strings.ContainsAny(value.text, "{$<"):
		case key == "id" && title.text == "" && scan.Among(name, landmarks):
			title = value
		case key == "src" && name == "script", key == "href" && name == "link" && strings.HasSuffix(value.text, ".css"):
			if !strings.Contains(value.text, "//") {
				includes = append(includes, value)
			}
		}
	}
	tag := facts.Span{Start: at, End: min(w.at+1, len(r.Src))}
	r.tagEnd = w.at
	for _, path := range includes {
		r.include(path, tag)
	}
	isEmpty := scan.Among(name, void) || strings.HasSuffix(r.Src[:tag.End], "/>")
	switch {
	case title.text != "":
		if r.declare(facts.Section, title, tag, "</"+name); isEmpty {
			r.end("</"+name, tag)
		}
	case !isEmpty && r.awaits(name):
		r.begin("</"+name, at)
	}
}

// awaits reports whether an open element has this name, so that the
// end of another one like it must be told from its own.
func (r *reader) awaits(name string) bool {
	const mostSearched = 50
	for _, c := range r.open[max(0, len(r.open)-mostSearched):] {
		if c.closer[0] == '<' && c.closer[2:] == name {
			return true
		}
	}
	return false
}

// attribute reads a key, and its value if that is quoted.
func (w *words) attribute() (key string, value word) {
	const longestValue = 2000
	start := w.at
	for w.at++; !w.done() && w.src[w.at] > ' ' && strings.IndexByte(`=<>/`, w.src[w.at]) < 0; {
		w.at++
	}
	if key = w.src[start:w.at]; !w.follows("=") {
		return key, word{}
	}
	if w.skip("="); w.follows(`"`) || w.follows("'") {
		quoted := words{w.src[:min(len(w.src), w.at+longestValue)], w.at}
		value = quoted.next()
		w.at = quoted.at
	}
	return key, value
}

// cutDialect takes the prefix of Thymeleaf or its layout dialect off a key.
func cutDialect(key string) (isDialect bool, rest string) {
	for _, prefix := range []string{"th:", "layout:", "data-th-", "data-layout-"} {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			return true, rest
		}
	}
	return false, key
}

// fragment reads ~{template :: name(arguments)}, and returns the template.
func (r *reader) fragment(value word) word {
	w := words{r.Src[:value.at+len(value.text)], value.at}
	w.skip("~{")
	start := w.at
	for !w.done() && isLetterOr("-/.", w.src[w.at]) {
		w.at++
	}
	path := word{text: r.Src[start:max(start, w.at)], at: start}
	if w.follows("::") {
		w.skip(":")
		if name := w.name(); name.text != "" && scan.IsLetter(name.text[0]) {
			r.refer(name, facts.Member, facts.AsCall)
		}
	}
	if path.text == "this" {
		return word{}
	}
	return path
}
