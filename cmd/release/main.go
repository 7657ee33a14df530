// Release makes the packages that goreleaser does not: those for npm, the plugin
// for Claude Code and the MCP registry's entry. goreleaser runs it after each
// build, as .goreleaser.yaml says. It publishes nothing.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

const (
	name        = "code-mcp"
	description = "Find, read and change code by symbol: an MCP server and a command line"
	license     = "MIT"
)

// A release is one version, and where it comes from.
type release struct {
	version     string
	owner, repo string // on GitHub; "" if the clone has no such remote
	source      string // the top of the checkout
	dist        string
}

func main() {
	r := release{source: "."}
	var t target
	flag.StringVar(&r.version, "version", "", "the version, without a v")
	flag.StringVar(&r.dist, "dist", "dist", "the folder to write to")
	flag.StringVar(&t.os, "os", "", "the binary's GOOS")
	flag.StringVar(&t.arch, "arch", "", "the binary's GOARCH")
	remote := flag.String("remote", "", "the repository's git URL")
	binary := flag.String("binary", "", "the program that was built")
	flag.Parse()
	r.owner, r.repo = onGitHub(*remote)
	if err := r.write(t, *binary); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func onGitHub(remote string) (owner, repo string) {
	m := regexp.MustCompile(`[/@]github\.com[:/]([\w-]+)/([\w.-]+?)(?:\.git)?/?$`).FindStringSubmatch(remote)
	if m == nil {
		return "", ""
	}
	return m[1], m[2]
}

// write makes a binary's package. Builds run side by side, so only the first
// target also makes what belongs to all.
func (r release) write(t target, binary string) error {
	if r.version == "" || binary == "" {
		return errors.New("-version and -binary are required")
	}
	if err := r.platformPackage(t, binary); err != nil || t != targets()[0] {
		return err
	}
	return errors.Join(r.launcherPackage(), r.plugin(), r.registryEntry())
}

func (r release) url() string {
	if r.owner == "" {
		return ""
	}
	return "https://github.com/" + r.owner + "/" + r.repo
}

func (r release) registryName() string {
	if r.owner == "" {
		return ""
	}
	return "io.github." + r.owner + "/" + name
}

// An object is JSON for another program to read.
type object = map[string]any

func encode(o object) []byte {
	for key, value := range o {
		if value == "" {
			delete(o, key)
		}
	}
	data, _ := json.MarshalIndent(o, "", "  ") // it holds only strings, lists and objects
	return append(data, '\n')
}

func (r release) save(path string, data []byte) error {
	path = filepath.Join(r.dist, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// registryEntry needs a repository, since the registry names a server after its owner.
func (r release) registryEntry() error {
	if r.owner == "" {
		return nil
	}
	return r.save("server.json", encode(object{
		"$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		"name":    r.registryName(), "description": description, "version": r.version,
		"repository": object{"url": r.url(), "source": "github"},
		"packages": []object{{
			"registryType": "npm", "identifier": r.npmName(), "version": r.version, "transport": object{"type": "stdio"},
			"packageArguments": []object{{"type": "positional", "value": "serve"}},
		}},
	}))
}
