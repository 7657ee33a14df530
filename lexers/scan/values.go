package scan

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"code-mcp/lexers/facts"
)

// values is the [facts.Values] of one file. Few files are ever asked, so a deep
// scan drops its tokens, and the first question cuts them again.
type values struct {
	src    string
	words  *wordTable
	detail *facts.Detail
	tokens func() []Token
}

func (l *Language) values(src string, detail *facts.Detail) *values {
	return &values{src, l.table(), detail, sync.OnceValue(func() (tokens []Token) {
		lexer := l.takeLexer()
		defer l.returnLexer(lexer)
		l.lex(lexer, src, true)
		lexer.guard(func() {
			lexer.pair()
			tokens = slices.Clone(lexer.Tokens)
		})
		return tokens
	})}
}

// cursor returns the whole tokens and groups that lie in a span.
func (v *values) cursor(span facts.Span) Cursor {
	const unbounded = 1 << 40
	tokens := v.tokens()
	at := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].Start) >= span.Start })
	end := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].End) > span.End })
	return Cursor{&Parser{Src: v.src, tokens: tokens, words: v.words, fuel: unbounded}, int32(at), int32(max(at, end)), -1}
}

func (v *values) In(span facts.Span) facts.Value {
	c := v.cursor(span)
	if last := c.End().Before(); !c.Done() && last.Is(";") {
		c = c.To(last)
	}
	return v.keyed(c)
}

func (v *values) Items(collection facts.Value) []facts.Value {
	if collection.Shape != facts.Collection {
		return nil
	}
	var items []facts.Value
	for item := range v.cursor(facts.Span{Start: collection.At, End: collection.End}).Inside().Split(",") {
		items = append(items, v.keyed(item))
	}
	return items
}

func (v *values) Receiver(at int) facts.Value {
	c := v.cursor(facts.Span{Start: at, End: len(v.src)}).Before()
	if c.role()&dot == 0 {
		return facts.Value{}
	}
	for end := c; c.at > 0; {
		switch c = c.Before(); {
		case c.Kind() == Close:
			c.at = c.Token().pair
			return v.link(c.To(end))
		case c.role()&suffix == 0 && !c.Is("?"):
			return v.link(c.To(end))
		}
	}
	return facts.Value{}
}

func (v *values) Assigned(at int) facts.Value {
	within := facts.Span{Start: at, End: len(v.src)}
	if group := v.detail.GroupAround(at); group != nil {
		within.End = group.Inside.End
	}
	c := v.cursor(within)
	if c.at > 0 && int(c.p.tokens[c.at-1].End) > at { // the name follows a sigil
		c.at--
	}
	statement := c.firstItem()
	if value := statement.Find("=", ":="); !value.Done() {
		return v.read(value.After(), 0)
	}
	if entry := v.keyed(statement); entry.Key != "" {
		return entry
	}
	return facts.Value{}
}

func (v *values) Returned(function *facts.Symbol) []facts.Value {
	if function.Body.Start == 0 {
		c := v.cursor(facts.Span{Start: function.HeadEnd, End: function.End})
		c.AcceptAny("=>", "=")
		return []facts.Value{v.read(c.firstItem(), 0)}
	}
	body := v.cursor(function.Body)
	if results := v.returns(body, nil); results != nil {
		return results
	}
	for !body.Find(";").Done() { // the last expression may be the result
		body = body.Find(";").After()
	}
	return []facts.Value{v.read(body, 0)}
}

// returns adds the values of the return statements in a block. Those between
// parentheses are a lambda's.
func (v *values) returns(c Cursor, results []facts.Value) []facts.Value {
	for ; !c.Done(); c.Next() {
		if c.Is("return") {
			results = append(results, v.read(c.After().firstItem(), 0))
		} else if c.Kind() == Open && !c.Is("(") {
			results = v.returns(c.Inside(), results)
		}
	}
	return results
}

// firstItem returns the range up to the end of its first statement, or a comma.
func (c Cursor) firstItem() Cursor {
	start := c
	for last := c.Take(); !c.Done() && !c.IsAny(";", ",") && !breaksStatement(last, c); {
		last = c.Take()
	}
	return start.To(c)
}

// breaksStatement reports whether a line ends between two tokens that no operator joins.
func breaksStatement(last, next Cursor) bool {
	return next.Has(NewLine) && last.Kind() != Punct && next.role()&dot == 0 && !next.IsAny("+", ".", "?", ":")
}

// keyed reads a value with the key that it may have.
func (v *values) keyed(c Cursor) facts.Value {
	key, rest, isKeyed := c.label("=", ":")
	if c.Kind() == String && c.After().IsAny(":", "=>") {
		key, rest, isKeyed = v.text(c, 0).Text, c.After().After(), true
	}
	if !isKeyed {
		return v.read(c, 0)
	}
	value := v.read(rest, 0)
	value.Key = key
	return value
}

// read reads a concatenation, or the one operand that is there.
func (v *values) read(c Cursor, depth int) facts.Value {
	if c.Done() {
		return facts.Value{}
	}
	whole := facts.Value{Span: c.Span(), Shape: facts.Computed}
	joiner := "+"
	if v.words.role(".")&dot == 0 {
		joiner = "."
	}
	if isLambda(c) {
		whole.Shape = facts.Lambda
	}
	if then := c.Find("?").After(); v.words.Ternary && !isLambda(c) && depth <= MaxDepth && !then.Find(":").Done() {
		otherwise := then.Find(":")
		whole.Shape, whole.Parts = facts.Choice, []facts.Value{v.read(then.To(otherwise), depth+1), v.read(otherwise.After(), depth+1)}
		return whole
	}
	if depth > MaxDepth || isLambda(c) || !c.Find("==", "===").Done() {
		return whole
	}
	if c.Find(joiner).Done() {
		return v.operand(c, depth)
	}
	for part := range c.Split(joiner) {
		whole.Parts = append(whole.Parts, v.operand(part, depth))
	}
	whole.Shape = facts.Joined
	return whole
}

func isLambda(c Cursor) bool {
	beginsOne := c.IsAny("func", "function", "lambda", "async", "move", "delegate", "|", "||")
	beginsOne = beginsOne && !c.After().Done() && c.After().role()&dot == 0
	return beginsOne || !c.Find("=>").Done()
}

// operand reads a string, or a chain of names, calls and brackets.
func (v *values) operand(c Cursor, depth int) facts.Value {
	span := c.Span()
	for c.role()&prefix != 0 || c.Is("new") {
		if c.After().Done() {
			break
		}
		c.Next()
	}
	if cast := c.After().Find("as", "satisfies", "%"); !cast.Before().IsAny(".", "::", "->") { // what follows % fills a format
		c = c.To(cast)
	}
	var value facts.Value
	switch last, isChain := c.lastLink(); {
	case c.Kind() == String && last.Kind() == String:
		value = v.text(c, depth)
	case c.Is("(") && c.After().Done() && c.Inside().Find(",").Done():
		value = v.read(c.Inside(), depth+1)
		return value
	case isChain:
		value = v.link(last)
	default:
		value.Shape = facts.Computed
	}
	if value.Shape == facts.Collection {
		span.End = value.End
	}
	value.Span = span
	return value
}

// lastLink returns the range's last name, group or string, and whether only dots
// and brackets lead to it.
func (c Cursor) lastLink() (last Cursor, isChain bool) {
	last = c.Take()
	for afterDot := last.role()&dot != 0; !c.Done(); {
		if _, skipped := c.Generics(); skipped {
			continue
		}
		switch next := c.Take(); {
		case next.role()&dot != 0:
			afterDot = true
		case next.role()&suffix != 0, next.IsAny("!", "?") && !next.Has(Spaced):
		case next.Kind() == Open, afterDot, next.Kind() == String && last.Kind() == String, last.Is("[") && next.IsWord():
			last, afterDot = next, false
		default:
			return next, false
		}
	}
	return last, true
}

// link reads the name or the group at c as the end of a chain.
func (v *values) link(c Cursor) facts.Value {
	value := facts.Value{Span: c.To(c.After()).Span(), Shape: facts.Computed, At: c.Offset()}
	switch {
	case c.IsWord():
		value.Shape, value.Text = facts.Path, c.Text()
	case c.Kind() == String:
		return v.text(c.To(c.After()), 0)
	case c.Kind() != Open:
	case v.callWith(c) != nil:
		value.Shape, value.Call = facts.Result, v.callWith(c)
		value.Text, value.At = value.Call.Name(), value.Call.At
	case c.IsAny("(", "[") && !c.Has(Spaced) && c.Before().IsName(): // an index, or an import that is written as a call
	case c.Is("(") && c.Inside().Find(",").Done():
		return v.read(c.Inside(), MaxDepth-1)
	default:
		value.Shape = facts.Collection
	}
	return value
}

// callWith returns the call that has the group at c as its list or its block, or nil.
func (v *values) callWith(c Cursor) *facts.CallSite {
	const reach = 64 // a callee's name lies this close, type arguments and all
	opener, name := c.Token(), c
	for range reach {
		if call := v.detail.CallAt(name.Offset()); call != nil {
			n := len(call.Args)
			hasBlock := n > 0 && call.Args[n-1].Trailing && call.Args[n-1].Start == int(opener.Start)
			if call.List.Start == int(opener.End) || hasBlock {
				return call
			}
		}
		if name = name.Before(); name.Done() || name.IsAny(";", "=", "(", "{") {
			break
		}
		if name.Kind() == Close {
			name.at = name.Token().pair - 1
		}
		if name.at < 0 {
			break
		}
	}
	return nil
}

// text reads the strings that stand side by side at c.
func (v *values) text(c Cursor, depth int) facts.Value {
	value := facts.Value{Span: c.Span(), Shape: facts.Joined}
	for c.Kind() == String {
		parts, ok := v.pieces(c.Take().To(c), depth)
		if !ok {
			return facts.Value{Span: value.Span, Shape: facts.Computed}
		}
		value.Parts = append(value.Parts, parts...)
	}
	if len(value.Parts) == 1 {
		return value.Parts[0]
	}
	return value
}

// pieces returns the text and the interpolations of one string. It fails for
// what has no quotes, such as a regular expression.
func (v *values) pieces(c Cursor, depth int) (parts []facts.Value, ok bool) {
	opening, closing, ok := quotes(c.Text())
	for first := c.at; ok && c.at < c.end; {
		if c.Kind() == Open {
			parts = append(parts, v.read(c.Group(), depth+1))
			continue
		}
		text, t := c.Text(), c.Token()
		if c.at == first {
			text = text[len(opening):]
		}
		if c.at++; c.at == c.end {
			text = strings.TrimSuffix(text, closing)
		}
		span := facts.Span{Start: int(t.Start), End: int(t.End)}
		parts = append(parts, facts.Value{Span: span, Shape: facts.Literal, Text: text, At: span.Start})
	}
	return parts, ok
}

// quotes returns how the string that begins with text is opened, and what closes it.
func quotes(text string) (opening, closing string, ok bool) {
	const longestPrefix, wordList = 6, len("%w[")
	at := strings.IndexAny(text[:min(len(text), longestPrefix)], "\"'`")
	switch {
	case len(text) > wordList && text[0] == '%' && IsLetter(text[1]):
		return text[:wordList], text[len(text)-1:], true
	case at < 0 && strings.HasPrefix(text, ":"): // a symbol
		return ":", "", true
	case at < 0 || text[0] == '/':
		return "", "", false
	}
	quote := text[at : at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text[at:], triple) {
		quote = triple
	}
	return text[:at+len(quote)], quote + strings.Repeat("#", strings.Count(text[:at], "#")), true
}
