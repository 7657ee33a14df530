package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// A product is the binary under test, with one repository and an empty cache.
type product struct {
	binary  string
	repo    string
	scratch string // a temporary folder
}

// newProduct builds the checkout as for a release, unless binary names a
// program. It points CODE_MCP_HOME at a temporary folder, which close removes.
func newProduct(binary, repo string) (*product, error) {
	repo, err := filepath.Abs(repo)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "code-mcp-bench")
	if err != nil {
		return nil, err
	}
	p := &product{repo: repo, scratch: scratch}
	if binary == "" {
		err = p.build()
	} else if binary, err = exec.LookPath(binary); err == nil {
		p.binary, err = filepath.Abs(binary)
	}
	if err == nil {
		err = os.Setenv("CODE_MCP_HOME", p.home())
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *product) build() error {
	p.binary = filepath.Join(p.scratch, "code-mcp")
	if runtime.GOOS == "windows" {
		p.binary += ".exe"
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", p.binary, "code-mcp/cmd/code-mcp")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building code-mcp: %w\n%s", err, out)
	}
	return nil
}

func (p *product) home() string { return filepath.Join(p.scratch, "home") }

func (p *product) close() { _ = os.RemoveAll(p.scratch) }

// command prepares a command of the product on its repository.
func (p *product) command(args ...string) *exec.Cmd {
	return exec.Command(p.binary, append([]string{args[0], "--root", p.repo}, args[1:]...)...)
}

// peer prepares another program to run in the repository.
func (p *product) peer(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = p.repo
	return cmd
}
