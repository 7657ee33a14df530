package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	_ "embed"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed launcher.js
var launcher []byte

// A target is a system and a processor, by Go's names.
type target struct{ os, arch string }

// targets are those of .goreleaser.yaml.
func targets() (all []target) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		all = append(all, target{system, "amd64"}, target{system, "arm64"})
	}
	return all
}

// inNode gives Node's name for a system or a processor.
func inNode(word string) string {
	return strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(word)
}

func (t target) suffix() string { return inNode("-" + t.os + "-" + t.arch) }

// npmName is in the owner's scope, where nobody else can hold it.
func (r release) npmName() string {
	if r.owner == "" {
		return name
	}
	return "@" + strings.ToLower(r.owner) + "/" + name
}

func (r release) platformPackage(t target, binary string) error {
	program, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	manifest := object{"os": []string{inNode(t.os)}, "cpu": []string{inNode(t.arch)}, "preferUnplugged": true}
	return r.pack(t.suffix(), manifest, map[string][]byte{"bin/" + filepath.Base(binary): program})
}

// launcherPackage is the one that users install. Of its optional dependencies
// npm takes only that for their machine, so no script need run.
func (r release) launcherPackage() error {
	readme, err := os.ReadFile(filepath.Join(r.source, "README.md"))
	if err != nil {
		return err
	}
	platforms := object{}
	for _, t := range targets() {
		platforms[r.npmName()+t.suffix()] = r.version
	}
	manifest := object{"bin": object{name: "bin/launcher.js"}, "optionalDependencies": platforms, "mcpName": r.registryName()}
	return r.pack("", manifest, map[string][]byte{"bin/launcher.js": launcher, "README.md": readme})
}

// pack writes an archive as "npm pack" would.
func (r release) pack(suffix string, manifest object, files map[string][]byte) (err error) {
	maps.Copy(manifest, object{"name": r.npmName() + suffix, "version": r.version, "description": description, "license": license})
	if r.owner == "" {
		manifest["private"] = true // the bare name is not ours to publish
	} else {
		manifest["repository"] = object{"type": "git", "url": "git+" + r.url() + ".git"}
	}
	files["package.json"] = encode(manifest)
	if files["LICENSE"], err = os.ReadFile(filepath.Join(r.source, "LICENSE")); err != nil {
		return err
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{Name: "package/" + path, Mode: 0o644, Size: int64(len(files[path]))}
		if strings.HasPrefix(path, "bin/") {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(files[path]); err != nil {
			return err
		}
	}
	if err := errors.Join(archive.Close(), zipper.Close()); err != nil {
		return err
	}
	return r.save("npm/"+name+suffix+"-"+r.version+".tgz", packed.Bytes())
}
