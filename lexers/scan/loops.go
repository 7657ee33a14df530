package scan

import "code-mcp/lexers/facts"

func (v *values) Loops() []facts.Loop {
	var loops []facts.Loop
	var walk func(c Cursor, depth int)
	walk = func(c Cursor, depth int) {
		for ; !c.Done() && depth <= MaxDepth; c.Next() {
			var loop facts.Loop
			switch {
			case c.Kind() == Open:
				walk(c.Inside(), depth+1)
			case c.IsAny("for", "foreach") && c.Has(NewLine):
				loop = v.forLoop(c)
			case c.IsAny("each", "each_pair", "forEach") && c.After().Kind() == Open:
				loop = v.eachLoop(c)
			}
			if loop.List.Shape != facts.Absent {
				loops = append(loops, loop)
			}
		}
	}
	walk(v.cursor(facts.Span{End: len(v.src)}), 0)
	return loops
}

// forLoop reads for a in list, for k, a := range list, for (T a : list) and foreach (list as k => a).
func (v *values) forLoop(keyword Cursor) (loop facts.Loop) {
	head := keyword.After()
	body := head
	if head.Is("(") && !head.After().IsAny("in", ",") {
		head, body = head.Inside(), head.After()
	} else {
		for body.Next(); !body.Done() && !opensBody(body); {
			body.Next()
		}
		head = head.To(body)
	}
	word := head.Find("in", "of", "range", "as")
	if word.Done() {
		word = head.Find(":")
	}
	names, list := head.To(word), word.After()
	switch word.Text() {
	case "":
		return loop
	case "as":
		if names, list = list, names; !names.Find("=>").Done() {
			loop.Key, names = names.Text(), names.Find("=>").After()
		}
		nameItem(&loop, names)
	case "range":
		loop.Key, loop.Item = names.Text(), names.Find(",").After().Text()
	case ":":
		loop.Item = word.Before().Text()
	default:
		if nameItem(&loop, names); word.Is("in") {
			loop.Key = loop.Item
		}
	}
	loop.List, loop.Body = v.read(list, 0), bodyOf(keyword, body)
	return loop
}

// opensBody tells a loop's brace from a literal's, which follows its type with no space.
func opensBody(c Cursor) bool {
	isBlock := c.Is("{") && c.Has(Spaced) && !c.Before().IsAny("struct", "in")
	return isBlock || c.Is(":") || c.Has(NewLine)
}

// bodyOf returns the block at body, or else the lines that are indented below the keyword.
func bodyOf(keyword, body Cursor) facts.Span {
	end := body.After()
	for body.Kind() != Open && !end.Done() && (!end.Has(NewLine) || len(end.Indentation()) > len(keyword.Indentation())) {
		end.Next()
	}
	return body.To(end).Span()
}

// eachLoop reads list.each do |a|, list.forEach(a => …) and list.forEach { a -> … }.
func (v *values) eachLoop(method Cursor) (loop facts.Loop) {
	names := method.After().Inside()
	names.Accept("async")
	switch {
	case names.Accept("|"):
		names = names.Until("|")
	case names.Accept("function"), names.Is("("):
		names = names.Inside().firstItem() // an index may follow
	case names.After().IsAny("=>", "->"):
		names = names.One()
	default:
		return loop
	}
	nameItem(&loop, names)
	loop.List, loop.Body = v.Receiver(method.Offset()), method.After().One().Span()
	return loop
}

// nameItem reads the one name of an item, or the names that it is unpacked into.
func nameItem(loop *facts.Loop, names Cursor) {
	names.AcceptAny("const", "let", "var", "val")
	if names.Kind() == Open {
		names = names.Inside()
	} else if names.Find(",").Done() {
		loop.Item = names.Text()
		return
	}
	for name := range names.Split(",") {
		loop.Parts = append(loop.Parts, name.Text())
	}
}
