package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"code-mcp/cmd/internal/setup"
)

// plugin holds what "init --client claude --hook" writes, where a plugin keeps it.
func (r release) plugin() error {
	project, err := os.MkdirTemp("", name)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(project) }()
	plan, err := setup.Prepare(setup.Options{Root: project, Clients: []string{"claude"}, Command: name, Hook: true})
	if err == nil {
		err = plan.Apply()
	}
	if err != nil {
		return err
	}
	const folder, skill = "claude-plugin/", "skills/" + name + "/SKILL.md"
	for from, to := range map[string]string{".mcp.json": ".mcp.json", ".claude/settings.json": "hooks/hooks.json", ".claude/" + skill: skill} {
		data, err := os.ReadFile(filepath.Join(project, from))
		if err == nil {
			err = r.save(folder+to, data)
		}
		if err != nil {
			return err
		}
	}
	err = r.save(folder+".claude-plugin/plugin.json", encode(object{
		"name": name, "version": r.version, "description": description, "license": license, "repository": r.url(),
		"author": object{"name": "The " + name + " authors"},
	}))
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(os.DirFS(filepath.Join(r.dist, folder))), archive.Close()); err != nil {
		return err
	}
	return r.save(name+"-claude-plugin.zip", packed.Bytes())
}
