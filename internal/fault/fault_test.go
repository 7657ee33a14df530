package fault

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestCodeSurvivesWrapping(t *testing.T) {
	err := fmt.Errorf("slice: %w", New(NotFound, "a.go: %w", fs.ErrNotExist))
	if got := Code(err); got != NotFound {
		t.Errorf("Code = %q, want %q", got, NotFound)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is lost")
	}
	if want := "slice: a.go: file does not exist"; err.Error() != want {
		t.Errorf("message = %q, want %q", err, want)
	}
}

func TestCodeOfUncodedErrors(t *testing.T) {
	if got := Code(errors.New("x")); got != Internal {
		t.Errorf("plain error: %q", got)
	}
	if got := Code(nil); got != "" {
		t.Errorf("nil: %q", got)
	}
}
