package setup

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"code-mcp/internal/textfile"
)

const serversTable = "mcp_servers"

var errInlineServers = errors.New("its servers are in an inline table: write each as [" + serversTable + ".NAME]")

// forwarded names the variables that we and the project's checks need. Codex
// hands a server only PATH, HOME and a few more unless it is asked.
const forwarded = `env_vars = ["CODE_MCP_HOME", "VIRTUAL_ENV", "CONDA_PREFIX", "JAVA_HOME", "GOPATH", "GOFLAGS", "CARGO_HOME", "RUSTUP_HOME", "DOTNET_ROOT", "GEM_HOME"]`

// tomlRegistry is Codex's file, with one table for each server.
type tomlRegistry struct{}

type tomlEntry struct {
	Command string   `toml:"command"`
	Args    []string `toml:"args"`
}

// A statement is a table's header or a key with its value.
type statement struct {
	key        []string // in full
	start, end int      // of a header, only its last key
}

func (r tomlRegistry) register(text string, p program) (string, error) {
	entry, err := parseTOML(text)
	if err != nil {
		return "", err
	}
	command, args := "command = "+quote(p.command), `args = ["serve"]`
	switch {
	case entry == nil:
		text = appendBlock(text, fmt.Sprintf("[%s.%s]\n%s\n%s\n%s", serversTable, serverName, command, args, forwarded))
	case entry.Command == "":
		return "", errForeignEntry
	case slices.Equal(entry.Args, []string{"serve"}) && isBareTable(text):
		return r.register(replaceStatement(text, "args", args+withNewlines("\n", text)+forwarded), p)
	case !p.replaces(entry.Command):
		return text, nil
	case entry.Args == nil:
		text = replaceStatement(text, "command", command+withNewlines("\n", text)+args)
	case len(entry.Args) == 0 || entry.Args[0] != "serve":
		text = replaceStatement(replaceStatement(text, "command", command), "args", args)
	default:
		text = replaceStatement(text, "command", command)
	}
	if entry, err = parseTOML(text); err != nil || entry == nil || entry.Command != p.command {
		return "", errInlineServers
	}
	return text, nil
}

func (tomlRegistry) unregister(text string) (string, error) {
	if entry, err := parseTOML(text); err != nil || entry == nil {
		return text, err
	}
	own := ownStatements(text)
	for i := len(own) - 1; i >= 0; i-- {
		end := own[i].end
		for i > 0 && textfile.NextLine(text, own[i-1].end) == textfile.LineStart(text, own[i].start) {
			i-- // adjacent lines go as one block
		}
		text = cutBlock(text, own[i].start, end)
	}
	if entry, err := parseTOML(text); err != nil || entry != nil {
		return "", errInlineServers
	}
	return text, nil
}

// parseTOML checks the whole file, and returns our entry or nil.
func parseTOML(text string) (*tomlEntry, error) {
	var file struct {
		Servers struct {
			Ours *tomlEntry `toml:"code-mcp"`
		} `toml:"mcp_servers"`
	}
	err := toml.Unmarshal(parseable(text), new(map[string]any))
	if err == nil {
		err = toml.Unmarshal(parseable(text), &file)
	}
	if cause, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := cause.Position()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	return file.Servers.Ours, err
}

// isBareTable reports whether our entry is a header and two keys, as init first wrote it.
func isBareTable(text string) bool {
	own := ownStatements(text)
	return len(own) == 3 && len(own[0].key) == 2
}

func replaceStatement(text, key, with string) string {
	for _, s := range ownStatements(text) {
		if len(s.key) == 3 && s.key[2] == key {
			return text[:s.start] + with + text[s.end:]
		}
	}
	return text
}

// ownStatements returns the statements that make up our entry in a file that parses.
func ownStatements(text string) (own []statement) {
	var parser unstable.Parser
	var table []string
	for parser.Reset(parseable(text)); parser.NextExpression(); {
		expression := parser.Expression()
		key, span := []string{}, expression.Raw
		for parts := expression.Key(); parts.Next(); {
			key = append(key, string(parts.Node().Data))
			if expression.Kind != unstable.KeyValue {
				span = parts.Node().Raw
			}
		}
		if expression.Kind == unstable.KeyValue {
			key = slices.Concat(table, key)
		} else {
			table = key
		}
		if len(key) >= 2 && key[0] == serversTable && key[1] == serverName {
			own = append(own, statement{key, int(span.Offset), int(span.Offset + span.Length)})
		}
	}
	return own
}
