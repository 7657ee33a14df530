// Package config reads a project's optional .code-mcp.toml and locates the
// folder where code-mcp keeps its caches.
//
// [Load] decodes the file over the defaults, and then settles it: what is left
// out is filled in, and a value that cannot be used is an error with its line.
// So the users of a [Config] check nothing.
package config

import (
	"time"

	"code-mcp/internal/textfile"
)

// FileName is the configuration file's name at a project's root.
const FileName = ".code-mcp.toml"

// Config is a project's settings, with defaults in place of missing keys.
type Config struct {
	Project Project  `toml:"project"`
	Gate    Gate     `toml:"gate"`
	Review  Review   `toml:"review"`
	Hook    Hook     `toml:"hook"`
	Bridges []Bridge `toml:"bridge"`
}

// Project chooses the files to index. Both lists hold gitignore patterns.
type Project struct {
	Exclude []string `toml:"exclude"`
	Include []string `toml:"include"` // indexed although git ignores them
	// Encoding is that of the files which are not UTF-8 and do not say, or "".
	Encoding string `toml:"encoding"`
}

// Charset returns the Encoding, which Load has shown to be known; nil if none is set.
func (p Project) Charset() *textfile.Charset {
	charset, _ := textfile.CharsetNamed(p.Encoding)
	return charset
}

// Gate holds the project's own checks. Without steps, gate detects them.
type Gate struct {
	Steps []Step `toml:"steps"`
}

// Step is one check. Load guarantees a unique name, a command and a time-out.
type Step struct {
	Name    string  `toml:"name"`
	Command string  `toml:"command"`
	Dir     string  `toml:"dir"` // a slash path inside the root; "" is the root
	Timeout Seconds `toml:"timeout"`
}

// Review holds the structure rules' thresholds and the extra linters.
// A threshold of 0 switches its rule off.
type Review struct {
	MaxFunctionLines int      `toml:"max_function_lines"`
	MaxFileLines     int      `toml:"max_file_lines"`
	MaxNesting       int      `toml:"max_nesting"`
	MaxParameters    int      `toml:"max_parameters"`
	Disable          []string `toml:"disable"` // names of rules and linters
	Timeout          Seconds  `toml:"timeout"` // for each linter
	Linters          []Linter `toml:"linters"`
}

// Linter is an external program whose findings review reports. Load
// guarantees a unique name and a command.
type Linter struct {
	Name       string   `toml:"name"`
	Command    string   `toml:"command"`
	Format     string   `toml:"format"`
	Extensions []string `toml:"extensions"` // each with its dot; none means every file
}

// Bridge is a convention of the project's own: the calls in From meet those in
// To that are given the same string. Load guarantees a unique name, and at least
// one call in each, written as a name or as bus.emit.
type Bridge struct {
	Name string   `toml:"name"`
	From []string `toml:"from"`
	To   []string `toml:"to"`
}

// Hook sets when the Read hook speaks.
type Hook struct {
	MinTokens int `toml:"min_tokens"` // smaller files are read without remark
}

// Seconds is a time-out as the file gives it.
type Seconds float64

// Duration converts s.
func (s Seconds) Duration() time.Duration {
	return time.Duration(float64(s) * float64(time.Second))
}

// DefaultStepTimeout applies to a gate step that names no time-out.
const DefaultStepTimeout Seconds = 600

// Default returns the settings of a project without a configuration file.
func Default() *Config {
	return &Config{
		Review: Review{
			MaxFunctionLines: 100,
			MaxFileLines:     1000,
			MaxNesting:       5,
			MaxParameters:    6,
			Timeout:          120,
		},
		Hook: Hook{MinTokens: 2000},
	}
}
