package gate

// A detected step must leave the source as it is. Scripts call scripts, so the
// question is asked of all that one can reach, and errs toward yes.

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// unlessItRewrites turns a step into the reason why it is not run.
func unlessItRewrites(s *step, rewrites bool) *step {
	if rewrites {
		s.skip, s.note = true, "it would rewrite source; to run it anyway, add it to [[gate.steps]]"
	}
	return s
}

// rewrites reports whether a command, as its words, changes source files.
func rewrites(words []string) bool {
	has := func(choices string) bool {
		return slices.ContainsFunc(strings.Fields(choices), func(word string) bool { return slices.Contains(words, word) })
	}
	// Programs that write with one of these arguments.
	for _, writer := range [][2]string{
		{"prettier gofmt gofumpt goimports shfmt", "-w"},
		{"jest vitest", "-u --update --updateSnapshot"},
		{"rubocop", "-a -A --autocorrect --auto-correct"},
		{"clang-format autopep8 yapf", "-i --in-place"},
		{"biome rome", "--apply --apply-unsafe"},
	} {
		if has(writer[0]) && has(writer[1]) {
			return true
		}
	}
	// Programs that write unless they are told not to.
	command := " " + strings.Join(words, " ") + " "
	formats := slices.ContainsFunc([]string{
		"go fmt", "cargo fmt", "deno fmt", "dprint fmt", "ruff format", "dotnet format", "mix format", "dart format",
		"black", "isort", "vue-cli-service lint", "php-cs-fixer fix",
	}, func(formatter string) bool { return strings.Contains(command, " "+formatter+" ") })
	onlyChecks := has("--check --check-only --diff --dry-run --no-fix --verify-no-changes --check-formatted --output=none")
	formats = formats && !onlyChecks
	return formats || has("--fix --fix=true --write")
}

// reaches reports whether the named script, or any that it may call, has a command
// that passes the test. Any word may be a script's name, or a pattern of names.
func reaches(scripts map[string]string, name string, test func(words []string) bool) bool {
	separator := regexp.MustCompile(`[;&|\n]+`)
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		for _, command := range separator.Split(scripts[queue[0]], -1) {
			var words []string
			for _, word := range strings.Fields(command) {
				words = append(words, path.Base(strings.Trim(word, `"'@()`)))
			}
			if test(words) {
				return true
			}
			if len(words) == 0 || slices.Contains([]string{"go", "cargo", "echo"}, words[0]) {
				continue // its "fmt" or "build" is a word of its own
			}
			for other := range scripts {
				if !seen[other] && slices.ContainsFunc(words, func(word string) bool { return namesScript(word, other) }) {
					seen[other], queue = true, append(queue, other)
				}
			}
		}
	}
	return false
}

func namesScript(word, script string) bool {
	for _, manager := range []string{"npm:", "pnpm:", "yarn:"} { // as concurrently has it
		word = strings.TrimPrefix(word, manager)
	}
	if strings.Index(word, "*") > 0 {
		return matchesAny(script, []string{word})
	}
	return word == script
}
