package javascript

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

//go:generate sh -c "node members.cjs > members.txt"
//go:embed members.txt
var memberList string

var (
	libraryMembers = sync.OnceValue(func() []string { return strings.Fields(memberList) })
	severalWords   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z][a-z\d]*[A-Z]\w*$`) })
	// ofTesting matches the names that test libraries add to what they are given or give.
	ofTesting = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(to|mock|called|calls?|resolves?|rejects?|returns?|throws?|use|run|advance|spy|stub|before|after)[A-Z]|^(on)?(first|second|third|last)?Call$|^(withArgs|getCalls?|lastCall|notCalled)$`)
	})
)

// vocabulary has the members of the language, the browser, Node and the usual test libraries.
var vocabulary = &convention.Vocabulary{
	Lacks: func(name string, _ bool) bool { return isUnlisted(name) },
	ModuleLacks: func(path, name string) bool {
		const (
			node = `assert async_hooks buffer child_process cluster console crypto dns events fs http http2 https module net os path
				perf_hooks process querystring readline stream string_decoder timers tls tty url util v8 vm worker_threads zlib`
			testing = "vitest jest @jest/globals mocha chai chai-as-promised sinon ava expect-type tsd tslib reflect-metadata"
		)
		module, _ := splitPackage(path)
		return (strings.HasPrefix(path, "node:") || scan.Among(module, node) || scan.Among(module, testing)) && isUnlisted(name)
	},
}

func isUnlisted(name string) bool {
	_, isListed := slices.BinarySearch(libraryMembers(), name)
	return convention.Underscored(name) || severalWords().MatchString(name) && !isListed && !ofTesting().MatchString(name)
}
