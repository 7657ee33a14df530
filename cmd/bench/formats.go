package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"code-mcp/index"
	"code-mcp/lexers"
	"code-mcp/lexers/facts"
)

// judgedFormats are those for which scripts/formats.mjs has a parser.
var judgedFormats = []string{"json", "yaml", "toml", "xml", "markdown"}

type formatFile struct {
	Format, Path string
	text         string
}

type formatScore struct {
	files, sameFiles, steadyFiles, partial int
	entries, sameEntries                   int
}

func formatsCommand() *cobra.Command {
	var s scoring
	var sample sampling
	cmd := &cobra.Command{
		Use:   "formats DIR...",
		Short: "Compare keys and sections with those of independent parsers",
		Long: `Compare keys and sections with those of independent parsers.

Draws distinct files of JSON, YAML, TOML, XML and Markdown from the folders, and
leaves out those that the other parser refuses. An entry agrees if its path, its
line and its last line do; a section, if its depth and its lines do. Variants are
the file with CRLF, with a byte order mark and without its last line ending.
Needs Node 20, and installs its packages into the user's cache on first use.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, folders []string) error {
			s.notes = cmd.ErrOrStderr()
			all, err := formatFiles(folders)
			if err != nil {
				return err
			}
			rows := [][]string{{"format", "files", "entries", "entries agree", "files agree", "variants alike", "partial"}}
			for _, format := range judgedFormats {
				score, err := s.scoreFormat(sampleOf(sample, all[format], func(f formatFile) string { return f.text }))
				if err != nil {
					return err
				}
				rows = append(rows, []string{
					format, strconv.Itoa(score.files), strconv.Itoa(score.entries), share(score.sameEntries, score.entries),
					share(score.sameFiles, score.files), share(score.steadyFiles, score.files), strconv.Itoa(score.partial),
				})
			}
			return printTable(cmd.OutOrStdout(), rows)
		},
	}
	cmd.Flags().BoolVarP(&s.verbose, "verbose", "v", false, "list every file that differs")
	sample.addFlags(cmd, 200, "files of each format")
	return cmd
}

// formatFiles returns the distinct UTF-8 files of each format.
func formatFiles(folders []string) (map[string][]formatFile, error) {
	all, seen := map[string][]formatFile{}, map[string]bool{}
	visit := func(path string, entry fs.DirEntry, err error) error {
		language := lexers.Detect(filepath.ToSlash(path), nil)
		if err != nil || language == nil || !entry.Type().IsRegular() || !slices.Contains(judgedFormats, language.Name) {
			return err
		}
		data, err := os.ReadFile(path)
		if text := string(data); len(text) <= index.MaxFileSize && utf8.ValidString(text) && !seen[text] {
			seen[text], all[language.Name] = true, append(all[language.Name], formatFile{language.Name, path, text})
		}
		return err
	}
	for _, folder := range folders {
		if err := filepath.WalkDir(folder, visit); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (s *scoring) scoreFormat(files []formatFile) (score formatScore, err error) {
	judged, err := judgeFormats(files)
	for i, wanted := range judged {
		if wanted == nil {
			continue
		}
		file, language := files[i], lexers.Named(files[i].Format)
		scanned := language.Scan(file.text)
		found := entriesOf(file.Format, scanned)
		missing, extra := without(wanted, found), without(found, wanted)
		size := max(len(wanted), len(found))
		score.files, score.entries, score.sameEntries = score.files+1, score.entries+size, score.sameEntries+size-max(len(missing), len(extra))
		if len(missing)+len(extra) == 0 {
			score.sameFiles++
		} else {
			s.note("%s: lacks %q, adds %q", file.Path, missing[:min(len(missing), 3)], extra[:min(len(extra), 3)])
		}
		if scanned.Problem != nil {
			score.partial++
			s.note("%s:%d: %s", file.Path, scanned.Problem.Line, scanned.Problem.Message)
		}
		clean := strings.ReplaceAll(strings.TrimPrefix(file.text, "\uFEFF"), "\r\n", "\n")
		differs := func(v savedVariant) bool {
			return !slices.Equal(entriesOf(file.Format, language.Scan(v.of(clean))), found)
		}
		if at := slices.IndexFunc(savedVariants, differs); at < 0 {
			score.steadyFiles++
		} else {
			s.note("%s: differs with %s", file.Path, savedVariants[at].name)
		}
	}
	return score, err
}

func judgeFormats(files []formatFile) (entries [][]string, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	input, err := json.Marshal(files)
	if err != nil {
		return nil, err
	}
	tools, err := openToolbox()
	if err != nil {
		return nil, err
	}
	script, err := tools.node("formats.mjs")
	if err != nil {
		return nil, err
	}
	out, err := output(script, string(input))
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(out, &entries)
	return entries, err
}

// entriesOf lists a file's symbols as the script does.
func entriesOf(format string, file *facts.File) (entries []string) {
	for _, s := range file.Symbols {
		name, end := s.Name, strconv.Itoa(s.EndLine)
		switch {
		case s.Has(facts.Implicit):
			continue
		case s.Kind == facts.Section:
			name = strconv.Itoa(len(s.Parts()))
		case format == "toml" && s.Body.Start == 0:
			end = "-"
		}
		entries = append(entries, fmt.Sprintf("%s %d %s", name, s.Line, end))
	}
	return entries
}

// without returns the items that the others do not match, one for one.
func without(items, others []string) (rest []string) {
	counts := map[string]int{}
	for _, other := range others {
		counts[other]++
	}
	for _, item := range items {
		if counts[item]--; counts[item] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}

// A savedVariant is another way to save the same file.
type savedVariant struct {
	name string
	of   func(string) string
}

var savedVariants = []savedVariant{
	{"CRLF", func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }},
	{"a byte order mark", func(text string) string { return "\uFEFF" + text }},
	{"no last line ending", func(text string) string { return strings.TrimSuffix(text, "\n") }},
}
