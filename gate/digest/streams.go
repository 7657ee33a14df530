package digest

import (
	"cmp"
	"path"
	"strings"
)

// taskStart is the line by which pnpm or Turborepo announces a task, before it
// puts the task's name in front of each of its lines.
var taskStart = pattern(`^(?:((\S+) \S+)\$ \S|(\S+:\S+): cache (?:miss|hit|bypass))`)

// readStreams reads the output of each task apart, since they run side by side,
// and then what belongs to none.
func (r *reader) readStreams(lines []string) {
	var rest, order []string
	streams := map[string][]string{}
	for _, line := range lines {
		task, text, _ := strings.Cut(line+" ", ": ")
		if _, known := r.taskFolders[task]; known {
			if streams[task] == nil {
				order = append(order, task)
			}
			streams[task] = append(streams[task], strings.TrimSuffix(text, " "))
		} else if m := startedTask(line); m != nil {
			r.taskFolders[cmp.Or(m[1], m[3])] = m[2]
		} else {
			rest = append(rest, line)
		}
	}
	paths := r.paths
	for _, task := range order {
		r.paths = &Paths{paths.roots, path.Join(paths.dir, r.taskFolders[task]), paths.byBase}
		r.read(streams[task])
	}
	r.paths = paths
	r.read(rest)
}

func startedTask(line string) []string {
	if !strings.Contains(line, "$ ") && !strings.Contains(line, ": cache ") {
		return nil
	}
	return taskStart().FindStringSubmatch(line)
}
