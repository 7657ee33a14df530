package tool

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"code-mcp/internal/fault"
	"code-mcp/internal/textfile"
)

// fileHabits are what other tools call a file.
var fileHabits = []string{"path", "file", "file_path", "filename", "relative_path"}

// habits are the names that models send because other tools have them. They are
// in no schema, where they would cost tokens on every turn. Each stands for the
// first of its meanings that the tool has, unless the tool has that very name.
var habits = []struct{ names, meanings []string }{
	{fileHabits, []string{"target", "path"}},
	{[]string{"target", "files", "paths", "dir", "directory", "folder"}, []string{"path", "target"}},
	{[]string{"symbol", "name"}, []string{"target", "query"}},
	{[]string{"query", "queries"}, []string{"query", "target"}},
	{[]string{"pattern"}, []string{"query", "match", "old"}},
	{[]string{"old_string", "old_str", "old_text"}, []string{"old"}},
	{[]string{"new", "new_string", "new_str", "new_text", "replacement", "content"}, []string{"text"}},
	{[]string{"replace_all"}, []string{"all"}},
	{[]string{"batch"}, []string{"edits"}},
	{[]string{"glob", "include"}, []string{"path"}},
	{[]string{"head_limit", "max_results"}, []string{"limit"}},
	{[]string{"-C", "context_lines"}, []string{"context"}},
	{[]string{"literal", "fixed_strings"}, []string{"exact"}},
}

// arguments are the members of a JSON object.
type arguments map[string]json.RawMessage

// respelt returns the arguments under the names of params, without those that
// are null. A name that means nothing stays as it is.
func (a arguments) respelt(params []Param) (arguments, error) {
	listed, written := arguments{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		value, meaning := a[name], meaningOf(name, params)
		if string(value) == "null" {
			continue
		}
		if earlier, twice := listed[meaning]; twice {
			var ok bool
			if value, ok = combine(meaning, argument{written[meaning], earlier}, argument{name, value}); !ok {
				return nil, fault.New(fault.BadArgument, "%s is given twice, as %s and %s", meaning, written[meaning], name)
			}
		}
		listed[meaning], written[meaning] = value, name
	}
	return listed, nil
}

func meaningOf(name string, params []Param) string {
	for _, p := range params {
		isPlural := p.Repeats() && sameName(name, p.Name+"s")
		if sameName(name, p.Name) || isPlural {
			return p.Name
		}
	}
	for _, habit := range habits {
		if !isAmong(name, habit.names) {
			continue
		}
		for _, meaning := range habit.meanings {
			if slices.ContainsFunc(params, func(p Param) bool { return p.Name == meaning }) {
				return meaning
			}
		}
	}
	return name
}

func isAmong(name string, names []string) bool {
	return slices.ContainsFunc(names, func(known string) bool { return sameName(name, known) })
}

func sameName(a, b string) bool {
	bare := func(name string) string { return strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "") }
	return strings.EqualFold(bare(a), bare(b))
}

type argument struct {
	name  string
	value json.RawMessage
}

// combine joins the two values of one argument where together they say one
// thing: a file and a symbol in it, or a folder and a glob under it.
func combine(meaning string, a, b argument) (joined json.RawMessage, ok bool) {
	if isAmong(b.name, fileHabits) {
		a, b = b, a
	}
	var place, inner string
	if json.Unmarshal(a.value, &place) != nil || json.Unmarshal(b.value, &inner) != nil {
		return nil, false
	}
	switch {
	case place == "" || place == inner:
		return b.value, true
	case inner == "":
		return a.value, true
	case !isAmong(a.name, fileHabits) || isAmong(b.name, fileHabits):
		return nil, false
	case meaning == "target" && strings.HasPrefix(inner, place+":"):
		return b.value, true
	case meaning == "target" && !strings.ContainsAny(strings.ReplaceAll(inner, "::", ""), ":/,"):
		place += ":" + inner
	case meaning == "path" && strings.HasPrefix(inner, "*"):
		place = strings.TrimSuffix(place, "/") + "/**/" + inner
	default:
		return nil, false
	}
	joined, err := json.Marshal(place)
	return joined, err == nil
}

// respellBatch gives the entries of a batch the names of params. Text that is
// no array of objects stays as it is, for the batch's reader to refuse.
func respellBatch(batch string, params []Param) (string, error) {
	var entries []arguments
	if isArray := json.Unmarshal([]byte(strings.TrimPrefix(batch, textfile.BOM)), &entries) == nil; !isArray {
		return batch, nil
	}
	for i, entry := range entries {
		var err error
		if entries[i], err = entry.respelt(params); err != nil {
			return "", fault.New(fault.BadArgument, "edit %d: %w", i+1, err)
		}
	}
	respelt, err := json.Marshal(entries)
	return string(respelt), err
}
