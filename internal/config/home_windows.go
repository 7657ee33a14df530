package config

import "io/fs"

// isPrivate has nothing to check: each user has a temporary folder of their own.
func isPrivate(fs.FileInfo) bool { return true }
