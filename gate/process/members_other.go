//go:build unix && !linux && !darwin

package process

// candidates lists nothing here, so the process group is the whole tree.
func (t *tree) candidates() []member { return nil }
