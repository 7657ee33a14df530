package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"time"
)

// A measure is the cost of one run.
type measure struct {
	wall, cpu time.Duration
	peakBytes int64 // 0 where the system does not say
}

// timed runs cmd. Exit status 1 is an answer, from rg and from code-mcp alike.
func timed(cmd *exec.Cmd) (measure, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	wall, state := time.Since(start), cmd.ProcessState
	if answered := err == nil || state.ExitCode() == 1; !answered {
		return measure{}, fmt.Errorf("%.150s: %w\n%s", cmd, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return measure{wall, state.UserTime() + state.SystemTime(), peakBytes(state)}, nil
}

// measures are the runs of one thing.
type measures []measure

// median returns the median of each cost.
func (runs measures) median() measure {
	return measure{
		medianOf(runs, func(m measure) time.Duration { return m.wall }),
		medianOf(runs, func(m measure) time.Duration { return m.cpu }),
		medianOf(runs, func(m measure) int64 { return m.peakBytes }),
	}
}

// medianOf returns the median key of the items, or zero if there are none.
func medianOf[T any, K cmp.Ordered](items []T, key func(T) K) (median K) {
	if len(items) == 0 {
		return median
	}
	sorted := slices.SortedFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	return key(sorted[len(sorted)/2])
}
