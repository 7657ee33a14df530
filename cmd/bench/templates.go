package main

import (
	"fmt"
	"go/ast"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/internal/tokens"
)

func templatesCommand() *cobra.Command {
	var binary string
	var sample sampling
	cmd := &cobra.Command{
		Use:   "templates REPO",
		Short: "Check that impact names every template that uses a member",
		Long: `Check that impact names every template that uses a member.

The judge is a pattern: a template uses a member if its code has the name after
a dot or an arrow, or has the property that a getter stands for. It cannot tell
namesakes apart, so only members whose name is declared once are drawn. It reads
the reply that a model is sent, at the default budget. REPO is not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := newProduct(binary, args[0])
			if err != nil {
				return err
			}
			defer p.close()
			return templates(cmd.OutOrStdout(), p, sample)
		},
	}
	cmd.Flags().StringVar(&binary, "binary", thisCheckout, "the program to measure; . builds the checkout")
	sample.addFlags(cmd, 30, "members")
	return cmd
}

var (
	templateFile = regexp.MustCompile(`\.(html|erb|twig|jinja|tmpl|gohtml|cshtml|razor|blade\.php)$`)
	templateCode = regexp.MustCompile(`(?s)\{\{[^-].*?\}\}|\{\{-[^-].*?\}\}|\{%.*?%\}|\{!!.*?!!\}|<%[^#].*?%>|[$*]\{.*?\}|[\s">]@\w+ ?\([^\n]*|[\s">]@\w+\.[\w.]+|[\])]="[^"]*"`)
	memberUse    = regexp.MustCompile(`(?:\.|->)([A-Za-z_]\w*[?!]?)`)
	quotedText   = regexp.MustCompile(`'[^'\n]*'|"[\w./-]*"`)
	getter       = regexp.MustCompile(`^(?:get|is)([A-Z])`)
)

// templatesByMember returns the templates that have each name after a receiver.
func templatesByMember(repo string, paths []string) (map[string][]string, error) {
	users := map[string][]string{}
	for _, path := range paths {
		if !templateFile.MatchString(path) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(repo, path))
		if err != nil {
			return nil, err
		}
		code := quotedText.ReplaceAllString(strings.Join(templateCode.FindAllString(string(text), -1), "\n"), "")
		for _, use := range memberUse.FindAllStringSubmatch(code, -1) {
			if !slices.Contains(users[use[1]], path) {
				users[use[1]] = append(users[use[1]], path)
			}
		}
	}
	return users, nil
}

// nameInTemplates is a member's own name, or for a Java getter its property's.
func nameInTemplates(member listed) string {
	if !strings.HasSuffix(member.file.Path, ".java") {
		return member.shortName()
	}
	return getter.ReplaceAllStringFunc(member.shortName(), func(start string) string { return strings.ToLower(start[len(start)-1:]) })
}

// isWithinReach leaves out what no template of the server can use, whatever it is called.
func isWithinReach(member listed) bool {
	switch filepath.Ext(member.file.Path) {
	case ".go":
		return ast.IsExported(member.shortName())
	case ".js", ".ts":
		return false
	}
	return true
}

func templates(out io.Writer, p *product, sample sampling) error {
	paths, err := trackedFiles(p.repo)
	if err != nil {
		return err
	}
	users, err := templatesByMember(p.repo, paths)
	if err != nil {
		return err
	}
	files, err := outlines(p.answer, slices.DeleteFunc(paths, func(path string) bool {
		return !codeFile.MatchString(path) || templateFile.MatchString(path)
	}))
	if err != nil {
		return err
	}
	members, declared := allSymbols(files), map[string]int{}
	for _, member := range members {
		declared[member.shortName()]++
	}
	members = slices.DeleteFunc(members, func(m listed) bool {
		isMember := m.Kind == "method" || m.Kind == "field"
		return !isMember || declared[m.shortName()] > 1 || !isWithinReach(m) || users[nameInTemplates(m)] == nil
	})
	members = sampleOf(sample, members, listed.String)
	var whole, uses, named int
	var costs []int
	for _, member := range members {
		reply, _ := p.command("impact", member.file.target(member.symbol)).Output() // a failure names no template
		all := users[nameInTemplates(member)]
		missed := slices.DeleteFunc(slices.Clone(all), func(path string) bool { return strings.Contains(string(reply), path) })
		uses, named, costs = uses+len(all), named+len(all)-len(missed), append(costs, tokens.Count(string(reply)))
		if len(missed) == 0 {
			whole++
		} else if _, err := fmt.Fprintln(out, "missed for", member.Name+":", strings.Join(missed, " ")); err != nil {
			return err
		}
	}
	return printTable(out, [][]string{
		{"members", "with every template", "templates", "named", "median tokens"},
		{strconv.Itoa(len(members)), strconv.Itoa(whole), strconv.Itoa(uses), strconv.Itoa(named), strconv.Itoa(medianOf(costs, func(n int) int { return n }))},
	})
}
