package process

import "golang.org/x/sys/unix"

// candidates lists every process with its parent.
func (t *tree) candidates() []member {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // without it, the process group has to do
	members := make([]member, len(all))
	for i := range all {
		members[i] = member{pid: int(all[i].Proc.P_pid), parent: int(all[i].Eproc.Ppid)}
	}
	return members
}
