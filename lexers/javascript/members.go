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
	// ofTesting matches the longer names that test libraries give their values.
	ofTesting = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(to|mock|called|calls?|resolves?|rejects?|returns?|throws?|use|run|advance|spy|stub|before|after)([A-Z]|$)|Call$`)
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
	const testing = `above also and any anything args be been below but contain contains deep each eq eql equal equals eventually exist
		exists fail fake getCalls have include instanceof instances is least lengthOf like members most nested not notCalled ok only own
		pass plan property rejected restore results same satisfy serial should skip that todo truthy falsy undefined which withArgs within yields`
	// What a custom element may have is in no type.
	const hooks = "adoptedCallback attributeChangedCallback connectedCallback disconnectedCallback formAssociated observedAttributes"
	_, isListed := slices.BinarySearch(libraryMembers(), name)
	isListable := len(name) > 1 && 'a' <= name[0] && name[0] <= 'z'
	return convention.Underscored(name) || isListable && !isListed && !scan.Among(name, testing+" "+hooks) && !ofTesting().MatchString(name)
}
