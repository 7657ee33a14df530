package textfile

import (
	"errors"
	"testing"
)

func TestRetryWaitsOnlyForWhatIsTransient(t *testing.T) {
	held, gone := errors.New("held"), errors.New("gone")
	for _, c := range []struct {
		results []error
		want    error
	}{{[]error{held, held, nil}, nil}, {[]error{held, gone}, gone}, {[]error{gone}, gone}} {
		calls := 0
		err := retry(func() error { calls++; return c.results[calls-1] }, func(err error) bool { return err == held })
		if err != c.want || calls != len(c.results) {
			t.Errorf("%v: got %v after %d calls", c.results, err, calls)
		}
	}
}
