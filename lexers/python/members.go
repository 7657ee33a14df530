package python

import (
	"cmp"
	_ "embed" // for the names of the library's members
	"slices"
	"strings"
	"sync"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/scan"
)

// libraryMembers has the attributes of the standard library and of some common packages, as members.py describes.
//
//go:generate sh -c "python3 -P members.py > members.txt"
//go:embed members.txt
var libraryMembers string

// A module is a top-level one of the library. Its lists have spaces between the names.
type module struct{ handsOn, members string }

func (m module) has(name string) bool { return strings.Contains(" "+m.members+" ", " "+name+" ") }

var modules = sync.OnceValue(func() map[string]module {
	all := map[string]module{"__future__": {}, "_typeshed": {}}
	for line := range strings.Lines(libraryMembers) {
		parts := strings.Split(strings.TrimSpace(line), ":")
		all[parts[0]] = module{parts[1], parts[2]}
	}
	return all
})

// backports are the packages that stand in for one of the modules, and its names in Python 2.
var backports = map[string]string{
	"typing_extensions": "typing", "mock": "unittest", "unittest2": "unittest", "_pytest": "pytest", "tomli": "tomllib",
	"simplejson": "json", "importlib_metadata": "importlib", "importlib_resources": "importlib",
	"__builtin__": "builtins", "UserList": "collections", "UserDict": "collections", "StringIO": "io", "cStringIO": "io", "cPickle": "pickle",
	"ConfigParser": "configparser", "Queue": "queue", "HTMLParser": "html", "urlparse": "urllib", "urllib2": "urllib",
}

var vocabulary = &convention.Vocabulary{
	Lacks:       func(name string, _ bool) bool { return moduleLacks("builtins", name) },
	ModuleLacks: moduleLacks,
	OfTests:     "pytest",
}

func moduleLacks(path, name string) bool {
	root, _, _ := strings.Cut(path, ".")
	m, isListed := modules()[cmp.Or(backports[root], root)]
	hasAnyMember := scan.Among(root, "ctypes xmlrpc")
	return isListed && !hasAnyMember && !strings.Contains(name, "__") && !m.has(name) &&
		!slices.ContainsFunc(strings.Fields(m.handsOn), func(other string) bool { return modules()[other].has(name) })
}
