// Package secret tells the files that hold passwords and keys, whose values a
// tool shows only to a call that names the file.
//
// That keeps a search for something else from copying them into a model's
// context. It is no access control: whoever names the file reads it.
package secret

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	// names are patterns of path.Match, in lower case.
	names = []string{
		".env", ".env.*", ".env-*", "*.env", ".envrc", ".flaskenv", ".dev.vars",
		".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd", ".git-credentials", ".dockercfg", ".s3cfg", ".vault-token",
		"kubeconfig", "*.key", "*.ppk", "*.tfstate", "*.tfstate.backup", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519",
	}
	// stems are secret as data, and not as code: credentials.json, but not credentials.go.
	stems = []string{"*credentials", "secret", "secrets.*", "*secrets", "client_secret*"}
	// dataEndings also mark the files in which a private key is not a test's constant.
	dataEndings = []string{
		"", ".json", ".yaml", ".yml", ".toml", ".ini", ".xml", ".properties", ".cfg", ".conf", ".csv", ".txt", ".tfvars",
		".pem", ".p8", ".pk8", ".asc", ".crt", ".priv",
	}
	// samples are the parts of a name that promise made-up values.
	samples = []string{"example", "sample", "template", "dist"}
)

// Holds reports whether the file at a slash path is a .env file, a private key
// or a file of credentials. With no text it goes by the name alone.
func Holds(file, text string) bool {
	name := strings.ToLower(path.Base(file))
	if slices.ContainsFunc(strings.Split(name, "."), func(part string) bool { return slices.Contains(samples, part) }) {
		return false
	}
	if matchesAny(names, name) {
		return true
	}
	ending := path.Ext(name)
	if !slices.Contains(dataEndings, ending) {
		return false
	}
	hasKey := strings.Contains(text, "PRIVATE KEY-----") || strings.Contains(text, "PRIVATE KEY BLOCK-----")
	return hasKey || matchesAny(stems, strings.TrimSuffix(name, ending))
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

// Hidden stands for a value that is not shown.
const Hidden = "<hidden>"

// assignment wants a value after the key, since a line of base64 may end in =.
var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\s*(?:export\s+)?["']?[A-Za-z_][\w.-]*["']?\s*[=:]\s*)["']?[^\s="',]`)
})

// Mask returns a line of such a file with nothing but its key, if it has one.
func Mask(line string) string {
	if strings.TrimSpace(line) == "" {
		return line
	}
	if key := assignment().FindStringSubmatch(line); key != nil {
		return key[1] + Hidden
	}
	return Hidden
}
