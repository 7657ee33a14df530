package textfile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Move gives a file another path, and waits for a program that holds it up.
func Move(from, to string) error {
	return retry(func() error { return os.Rename(from, to) }, isHeldUp)
}

// retry runs a step until it gives an error that is not transient, for about two
// seconds at most.
func retry(step func() error, isTransient func(error) bool) error {
	const longestPause = time.Second
	err := step()
	for pause := time.Millisecond; err != nil && isTransient(err) && pause < 2*longestPause; pause *= 2 {
		time.Sleep(min(pause, longestPause))
		err = step()
	}
	return err
}

// isHeldUp reports whether Windows turned a replacement down because another
// program has the file open, as editors, indexers and virus scanners briefly do.
func isHeldUp(err error) bool {
	const accessDenied, sharingViolation, lockViolation syscall.Errno = 5, 32, 33
	isOneOfThose := errors.Is(err, accessDenied) || errors.Is(err, sharingViolation) || errors.Is(err, lockViolation)
	return runtime.GOOS == "windows" && isOneOfThose
}
