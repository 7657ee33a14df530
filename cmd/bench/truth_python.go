package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

//go:embed truth.py
var pythonScript string

// askPython parses the files with ast and, if it can, resolves with jedi every
// mention of a sample of their functions. It runs none of the files.
func askPython(interpreter, root string, paths []string, sample int) (truth, error) {
	var t truth
	if len(paths) == 0 {
		return t, nil
	}
	// -I keeps the repository's own modules from standing in for the library's.
	cmd := exec.Command(interpreter, "-I", "-c", pythonScript, root, strconv.Itoa(sample))
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(paths, "\x00")), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return t, fmt.Errorf("running %s: %w", interpreter, err)
	}
	return t, json.Unmarshal(out, &t)
}
