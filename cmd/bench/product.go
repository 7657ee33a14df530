package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"code-mcp/index"
)

// A product is the binary under test, with one repository and an empty cache.
type product struct {
	binary  string
	repo    string
	scratch string // a temporary folder, which close removes
}

// emptyProduct returns a product that has no binary yet.
func emptyProduct(repo string) (*product, error) {
	repo, err := filepath.Abs(repo)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "code-mcp-bench")
	return &product{repo: repo, scratch: scratch}, err
}

// newProduct builds the checkout as for a release, unless binary names a program.
func newProduct(binary, repo string) (*product, error) {
	p, err := emptyProduct(repo)
	if err != nil {
		return nil, err
	}
	if binary == thisCheckout {
		err = p.build()
	} else {
		p.binary, err = findProgram(binary)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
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

// open opens the repository in this process, with the product's home.
func (p *product) open() (*index.Repo, error) {
	if err := os.Setenv("CODE_MCP_HOME", p.home()); err != nil {
		return nil, err
	}
	return index.Open(p.repo)
}

// command prepares a command of the product on its repository.
func (p *product) command(args ...string) *exec.Cmd {
	cmd := exec.Command(p.binary, append([]string{args[0], "--root", p.repo}, args[1:]...)...)
	cmd.Env = append(os.Environ(), "CODE_MCP_HOME="+p.home())
	return cmd
}

// peer prepares another program to run in the repository.
func (p *product) peer(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = p.repo
	return cmd
}
