package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// cacheFolder returns a folder in the user's cache, and makes it if need be.
func cacheFolder(name string) (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(base, "code-mcp-bench", name)
	return folder, os.MkdirAll(folder, 0o700)
}

// A cache keeps what was slow to learn about one state of a repository. The
// zero cache keeps nothing.
type cache struct{ folder string }

// openCache returns the cache of what a program says of a repository. A
// repository with uncommitted changes has none.
func openCache(repo string, program []byte) (cache, error) {
	tree, err := committedTree(repo)
	if err != nil || tree == "" {
		return cache{}, err
	}
	folder, err := cacheFolder(filepath.Join("answers", digest([]byte(digest(program)+tree))))
	return cache{folder}, err
}

func digest(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }

// get returns what is kept under a key, and computes that the first time.
func (c cache) get(key string, compute func() ([]byte, error)) ([]byte, error) {
	if c.folder == "" {
		return compute()
	}
	file := filepath.Join(c.folder, digest([]byte(key)))
	if data, err := os.ReadFile(file); err == nil {
		return data, nil
	}
	data, err := compute()
	if err != nil {
		return nil, err
	}
	return data, atomic.WriteFile(file, bytes.NewReader(data))
}
