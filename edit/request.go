package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"code-mcp/edit/rewrite"
	"code-mcp/internal/textfile"
)

// ParseBatch reads a JSON array of edits.
func ParseBatch(text string) ([]Edit, error) {
	const shape = "the batch must be a JSON array of {target, op, text, old, expect, all, regex, tidy}"
	if !utf8.ValidString(text) {
		return nil, badArgument("the batch is not valid UTF-8")
	}
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, textfile.BOM)))
	decoder.DisallowUnknownFields()
	var edits []Edit
	err := decoder.Decode(&edits)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, badArgument("%s: %s is of type %s", shape, cmp.Or(wrong.Field, "the value"), wrong.Value)
	}
	if err != nil {
		return nil, badArgument("%s: %s", shape, strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, badArgument("%s, with nothing after it", shape)
	}
	if len(edits) == 0 {
		return nil, badArgument("the batch is empty")
	}
	return edits, nil
}

// Fills are the arguments for new parameters, each as NAME=EXPR.
type Fills []string

// UnmarshalJSON takes a list of them, or one, or an object from names to expressions.
func (f *Fills) UnmarshalJSON(data []byte) error {
	var one string
	var byName map[string]string
	switch {
	case json.Unmarshal(data, &one) == nil:
		*f = Fills{one}
	case json.Unmarshal(data, &byName) == nil:
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			*f = append(*f, name+"="+byName[name])
		}
	default:
		return json.Unmarshal(data, (*[]string)(f))
	}
	return nil
}

// A request is an edit whose arguments fit together. Its texts are UTF-8 with
// LF line endings.
type request struct {
	target, text, old, expect string
	op                        Op
	possible                  bool
	fill                      []string
	// everywhere is set if old stands for all of its matches.
	everywhere *rewrite.Replacement
	isPattern  bool
}

func newRequest(e Edit) (request, error) {
	r := request{
		target: strings.TrimSpace(e.Target), op: cmp.Or(e.Op, Replace), possible: e.Possible,
		old: rewrite.ToLF(e.Old), expect: strings.ToLower(strings.Trim(e.Expect, "# \t")),
	}
	if e.Text != nil {
		r.text = rewrite.ToLF(strings.TrimPrefix(*e.Text, textfile.BOM))
	}
	if e.Fill != nil {
		r.fill = *e.Fill
	}
	switch {
	case len(r.fill) > 0 && r.op != Signature:
		return r, badArgument("fill works with signature, not %s", r.op)
	case r.target == "":
		return r, badArgument("the target is missing")
	case !utf8.ValidString(r.text):
		return r, badArgument("the text is not valid UTF-8")
	case strings.ContainsRune(r.text, 0):
		return r, badArgument("the text holds a NUL byte")
	}
	err := r.checkOp(e.Text != nil)
	if isEverywhere := e.All || e.Regex; isEverywhere && err == nil {
		r.isPattern = e.Regex
		r.everywhere, err = newReplacement(r, e.Regex)
	}
	return r, err
}

func (r request) checkOp(hasText bool) error {
	switch r.op {
	case Replace:
		if !hasText {
			return badArgument("replace needs text; to remove the target, use op delete")
		}
	case Delete:
		if r.text != "" {
			return badArgument("delete takes no text")
		}
	case Import:
		if rewrite.IsBlank(r.text) && rewrite.IsBlank(r.old) {
			return badArgument("import needs text to add, or old to remove")
		}
	case Before, After, Append, Rename, Move, Signature:
		if r.old != "" {
			return badArgument("%s takes no old; it works with replace, delete and import", r.op)
		}
		mayBeEmpty := r.op == Append || r.op == Signature // a new file; no parameters
		if isGiven := hasText && mayBeEmpty; r.text == "" && !isGiven {
			return badArgument("%s needs text", r.op)
		}
	default:
		return badArgument("op must be replace, before, after, append, delete, import, rename, move or signature, not %.40q", r.op)
	}
	return nil
}

// overwrites reports whether the edit discards all of its target.
func (r request) overwrites() bool {
	discards := r.op == Replace || r.op == Delete
	return discards && r.old == ""
}

// deletesTarget reports whether the edit removes all of its target.
func (r request) deletesTarget() bool { return r.op == Delete && r.old == "" }

// newReplacement reads an edit that is to be made wherever its old matches.
func newReplacement(r request, isPattern bool) (*rewrite.Replacement, error) {
	switch {
	case r.op != Replace && r.op != Delete:
		return nil, badArgument("all and regex work with replace and delete, not %s", r.op)
	case r.old == "":
		return nil, badArgument("all and regex need old")
	case !isPattern:
		return new(rewrite.Literally(r.old, r.text)), nil
	}
	replacement, err := rewrite.ByPattern(r.old, r.text)
	return &replacement, err
}
