package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"code-mcp/internal/fault"
)

// Home returns the absolute path of the cache folder, which it makes if need be:
// $CODE_MCP_HOME, else ~/.code-mcp. Where that cannot be written, as in many
// sandboxes and containers, it is a folder of the user's own among the temporary
// files.
func Home() (string, error) {
	dir, err := preferredHome()
	if err == nil {
		if err = makeWritable(dir); err == nil {
			return dir, nil
		}
	}
	spare, spareErr := temporaryHome()
	if spareErr != nil {
		return "", fault.New(fault.Config, "no folder for the index (%w; %w): set CODE_MCP_HOME", err, spareErr)
	}
	return spare, nil
}

func preferredHome() (string, error) {
	if dir := os.Getenv("CODE_MCP_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".code-mcp"), err
}

// temporaryHome has a name that anyone can guess, and the index holds the user's
// source, so a folder that someone else has put there is refused.
func temporaryHome() (string, error) {
	dir, err := filepath.Abs(filepath.Join(os.TempDir(), fmt.Sprint("code-mcp-", os.Getuid())))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !isPrivate(info) {
		return "", fmt.Errorf("%s is not a folder of this user's alone", dir)
	}
	return dir, makeWritable(dir)
}

// makeWritable tries a write, since a sandbox refuses what the permissions allow.
func makeWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
