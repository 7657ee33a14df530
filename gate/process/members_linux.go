package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

// candidates lists the processes that are no older than this one.
func (t *tree) candidates() []member {
	entries, _ := os.ReadDir("/proc") // without it, the process group has to do
	_, born, _ := readStat("self")
	var members []member
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		parent, started, ok := readStat(entry.Name())
		if !ok || started < born {
			continue
		}
		members = append(members, member{pid, parent, t.marks(entry.Name())})
	}
	return members
}

func (t *tree) marks(pid string) bool {
	environment, err := os.ReadFile("/proc/" + pid + "/environ")
	return err == nil && bytes.Contains(environment, []byte(t.mark))
}

// readStat gives a process's parent and its start in clock ticks.
func readStat(pid string) (parent int, started uint64, ok bool) {
	const parentField, startField = 1, 19 // counted from after the name, which may hold spaces
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	if err != nil {
		return 0, 0, false
	}
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= startField {
		return 0, 0, false
	}
	parent, parentErr := strconv.Atoi(fields[parentField])
	started, startErr := strconv.ParseUint(fields[startField], 10, 64)
	return parent, started, parentErr == nil && startErr == nil
}
