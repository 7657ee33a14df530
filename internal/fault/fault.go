// Package fault gives errors the short, stable code that a JSON reply carries
// beside the message.
package fault

import (
	"errors"
	"fmt"
)

// The codes that several packages share.
const (
	BadArgument = "bad_argument"
	NotFound    = "not_found"
	Ambiguous   = "ambiguous"
	OutsideRoot = "outside_root"
	Refused     = "refused"
	Config      = "config"
	Internal    = "internal"
)

type coded struct {
	code string
	err  error
}

func (c *coded) Error() string { return c.err.Error() }
func (c *coded) Unwrap() error { return c.err }

// New formats an error as fmt.Errorf does, %w included, and gives it a code.
func New(code, format string, args ...any) error {
	return &coded{code, fmt.Errorf(format, args...)}
}

// Code returns the outermost code in err's chain: Internal if there is none,
// and "" for nil.
func Code(err error) string {
	if err == nil {
		return ""
	}
	if c, ok := errors.AsType[*coded](err); ok {
		return c.code
	}
	return Internal
}
