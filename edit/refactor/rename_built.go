package refactor

// A program may put a name together as it runs: getattr(self, "visit_" + kind).
// The whole name then stands nowhere, but its start or its end does.

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"code-mcp/index"
	"code-mcp/index/words"
	"code-mcp/lexers/facts"
	"code-mcp/search/graph"
)

// What stands before and after the part of a string that something is joined to.
const (
	quote        = "[\"'`]"
	joinedAfter  = `(?:["'] *[+.] *[\w$]|[$#]?\{|%s|\$\w)`
	joinedBefore = `(?:[\w)] *[+.] *["']|\}|%s)`
)

// accountForBuilt leaves open the strings from which the name may be built.
func (n *renaming) accountForBuilt() error {
	if !n.rules.TextReaches(n.decl.Symbol()) {
		return nil
	}
	for _, at := range wordStarts(n.from) {
		if err := n.findPart(n.from, n.from[:at], quote, joinedAfter); err != nil {
			return err
		}
		if n.from[at-1] == '_' {
			at--
		}
		if err := n.findPart(n.from, n.from[at:], joinedBefore, quote); err != nil {
			return err
		}
	}
	n.accountForRemapped()
	n.accountForAffixes()
	n.accountForLongerNames()
	if !n.decl.Symbol().Kind.IsType() || !n.doc.Conventions().Types.Unenforced {
		return nil
	}
	// A type's own name may be the other part, as it is of visit_Call.
	for _, name := range n.snapshot.Names(func(name string) bool { return n.prefixIn(name) != "" }) {
		if err := n.findPart(name, n.prefixIn(name), quote, joinedAfter); err != nil {
			return err
		}
	}
	return nil
}

// accountForRemapped leaves open the types that may make a name which is in use from this
// member's, as `get${Capitalize<K>}` does.
func (n *renaming) accountForRemapped() {
	if n.rules.Remaps == "" || !n.isMember() {
		return
	}
	remap := regexp.MustCompile(n.rules.Remaps)
	for _, file := range n.snapshot.Mentioning("keyof") {
		source, err := n.snapshot.Source(file)
		if err != nil || !source.Language.SharesNamesWith(n.doc.Language) {
			continue // the snapshot has noted the error
		}
		for _, match := range remap.FindAllStringSubmatchIndex(source.Text, -1) {
			before, after := source.Text[match[2]:match[3]], source.Text[match[4]:match[5]]
			isInUse := func(name string) bool { return len(n.snapshot.Mentioning(before+name+after)) > 0 }
			if before+after != "" && (isInUse(n.from) || isInUse(strings.ToUpper(n.from[:1])+n.from[1:])) {
				n.ledger = append(n.ledger, entry{graph.Occurrence{File: file, Source: source, Name: before, At: match[2], Start: match[2], Role: graph.InString}, mentioned})
			}
		}
	}
}

// accountForAffixes leaves open the starts and ends by which code that lists members may pick this
// one: name.startswith("check_"). The rest of the name is then likely to mean something too.
func (n *renaming) accountForAffixes() {
	reflection := n.rules.Reflection
	if reflection == nil {
		return
	}
	affix := regexp.MustCompile(reflection.Affixes + quote + `(\w*[\pL\pN]\w*)` + quote)
	for _, m := range n.graph.Matching(n.doc.Language, reflection.Lists+"|"+reflection.Globals+"|"+reflection.Names) {
		for _, match := range affix.FindAllStringSubmatchIndex(m.Source.Text, -1) {
			part := m.Source.Text[match[2]:match[3]]
			if slices.ContainsFunc(wordStarts(n.from), func(at int) bool {
				return strings.TrimRight(part, "_") == strings.TrimRight(n.from[:at], "_") || strings.TrimLeft(part, "_") == n.from[at:]
			}) && n.listsBeside(m.Source, match[2]) {
				n.ledger = append(n.ledger, entry{graph.Occurrence{File: m.File, Source: m.Source, Name: part, At: match[2], Start: match[2], Role: graph.InString}, mentioned})
			}
		}
	}
}

// accountForLongerNames leaves open the strings that a test compares with a name made from this
// one: wrapper.__name__ == "parse_cached".
func (n *renaming) accountForLongerNames() {
	if n.rules.Reflection == nil || n.keepsName() || n.symbol.Kind != facts.Function && !n.symbol.Kind.IsType() {
		return
	}
	name := regexp.QuoteMeta(n.from)
	longer := regexp.MustCompile(`(?:` + n.rules.Reflection.Names + `)[^\n"']*["']((?:\w*_)?` + name + `_\w*|\w*_` + name + `)["']`)
	for _, m := range n.graph.Matching(n.doc.Language, n.rules.Reflection.Names) {
		if !m.File.Test || !slices.Contains(n.snapshot.Mentioning(n.from), m.File) {
			continue
		}
		for _, match := range longer.FindAllStringSubmatchIndex(m.Source.Text, -1) {
			at, end := match[len(match)-2], match[len(match)-1] // Names has groups of its own
			if part := m.Source.Text[at:end]; len(n.snapshot.Declaring(part)) == 0 {
				n.ledger = append(n.ledger, entry{graph.Occurrence{File: m.File, Source: m.Source, Name: part, At: at, Start: at, Role: graph.InString}, mentioned})
			}
		}
	}
}

// listsBeside reports whether the function around an offset gets at names as data.
func (n *renaming) listsBeside(source *index.Source, at int) bool {
	text, reflection := source.Text, n.rules.Reflection
	if deep, i := source.Deep(), source.Deep().Enclosing(at); i >= 0 && deep.Symbols[i].Kind.IsCallable() {
		text = text[deep.Symbols[i].Start:deep.Symbols[i].End]
	}
	return regexp.MustCompile(reflection.Lists + "|" + reflection.Globals + "|" + reflection.Names).MatchString(text)
}

// wordStarts returns where the words of a name start, but for the first.
func wordStarts(name string) []int {
	var starts []int
	for at := 1; at < len(name); at++ {
		before, here := rune(name[at-1]), rune(name[at])
		afterUnderscore, atHump := before == '_' && here != '_', unicode.IsLower(before) && unicode.IsUpper(here)
		if afterUnderscore || atHump {
			starts = append(starts, at)
		}
	}
	return starts
}

// prefixIn returns what stands before the old name, in any case, in a longer one.
func (n *renaming) prefixIn(name string) string {
	if len(name) <= len(n.from) {
		return ""
	}
	for _, at := range wordStarts(name) {
		if words.Fold(name[at:]) == words.Fold(n.from) {
			return name[:at]
		}
	}
	return ""
}

// findPart enters the strings that are a part of a name with something joined to it.
// A part as common as "get" counts only in the files of the declarations.
func (n *renaming) findPart(name, part, before, after string) error {
	var files []*index.File
	for _, d := range n.decls {
		files = append(files, d.File)
	}
	if isTelling := len(part) > len("get_") && strings.Contains(part, "_"); isTelling {
		files = append(files, n.snapshot.Mentioning(part)...)
	}
	pattern := regexp.MustCompile(before + "(" + regexp.QuoteMeta(part) + ")" + after)
	for i, file := range files {
		source, err := n.snapshot.Source(file)
		if err != nil {
			return err
		}
		if slices.Index(files, file) < i || !source.Language.SharesNamesWith(n.doc.Language) || !strings.Contains(source.Text, part) {
			continue
		}
		for _, match := range pattern.FindAllStringSubmatchIndex(source.Text, -1) {
			o := graph.Occurrence{File: file, Source: source, Name: part, At: match[2], Start: match[2], Role: graph.InString}
			if strings.Trim(part, "_") == "" && n.rules.Reflection != nil && !n.listsBeside(source, o.At) {
				continue // any private name starts so
			}
			if o.IsInString() && mayGive(source.Text[o.At:], name) && (name != n.from || !n.isAskedOfOtherType(o)) {
				n.ledger = append(n.ledger, entry{o, mentioned})
			}
		}
	}
	return nil
}

var (
	hole     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[$#]?\{[^{}\n]*\}|%s|\$\w+`) })
	template = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\w|` + hole().String() + `)*`) })
)

// mayGive reports whether a name has all that is fixed in the word, with holes, that
// starts a text. "_{kind}_done" cannot give _parse.
func mayGive(text, name string) bool {
	return !slices.ContainsFunc(hole().Split(template().FindString(text), -1), func(fixed string) bool { return !strings.Contains(name, fixed) })
}
