package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

func made(t *testing.T, remote string) release {
	dir := testrepo.New(t, "-- code-mcp --\n#!/bin/sh\necho \"$@\"; exit 3\n")
	r := release{version: "1.2.3", source: "../..", dist: filepath.Join(dir, "dist")}
	r.owner, r.repo = onGitHub(remote)
	for _, target := range targets() {
		if err := r.write(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func TestTheAddressComesFromTheRemote(t *testing.T) {
	r := made(t, "git@github.com:Owner/repo.git")
	for file, want := range map[string]string{
		"server.json": `"identifier": "@owner/code-mcp"`,
		"claude-plugin/.claude-plugin/plugin.json": `"https://github.com/Owner/repo"`,
		"claude-plugin/hooks/hooks.json":           "code-mcp hook",
	} {
		if got := testrepo.Read(t, r.dist, file); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", file, want, got)
		}
	}
	if _, err := os.Stat(filepath.Join(made(t, "/a/local/clone").dist, "server.json")); err == nil {
		t.Error("a registry entry was made with no address")
	}
}

func TestTheNpmPackageStartsItsBinary(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs npm and a POSIX shell")
	}
	r, project := made(t, "https://github.com/Owner/repo"), t.TempDir()
	archive := func(suffix string) string { return filepath.Join(r.dist, "npm", name+suffix+"-1.2.3.tgz") }
	install := exec.Command("npm", "install", "--offline", "--no-audit", "--cache", t.TempDir(), "--prefix", project,
		archive(""), archive(target{runtime.GOOS, runtime.GOARCH}.suffix()))
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	output, err := exec.Command(filepath.Join(project, "node_modules", ".bin", name), "a b", "c").Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 3 || string(output) != "a b c\n" {
		t.Errorf("got %q, %v", output, err)
	}
}
