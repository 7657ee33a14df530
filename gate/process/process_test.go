package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// The test binary plays the commands, so that the tests run on every system.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "play" {
		play(os.Args[2], os.Args[3])
		return
	}
	os.Exit(m.Run())
}

// play acts a role. A "leaf" holds a connection to address for as long as it lives.
func play(role, address string) {
	switch role {
	case "echo":
		input, _ := io.ReadAll(os.Stdin)
		fmt.Printf("input %q", input)
		os.Exit(3)
	case "leaf":
		if conn, err := net.Dial("tcp", address); err == nil {
			fmt.Println("connected")
			_, _ = conn.Read(make([]byte, 1))
		}
	case "parent", "deserter":
		child := exec.Command(os.Args[0], "play", "leaf", address)
		child.Stderr = os.Stderr
		connected, _ := child.StdoutPipe()
		if child.Start() == nil {
			_, _ = connected.Read(make([]byte, 1))
		}
		if role == "parent" {
			time.Sleep(time.Minute)
		}
	}
}

// listen returns an address for a leaf, and the leaf's connection once it is made.
func listen(t *testing.T) (string, <-chan net.Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	leaf := make(chan net.Conn, 1)
	go func() {
		if conn, err := listener.Accept(); err == nil {
			leaf <- conn
		}
	}()
	return listener.Addr().String(), leaf
}

func wantEnded(t *testing.T, leaf net.Conn) {
	t.Helper()
	defer func() { _ = leaf.Close() }()
	_ = leaf.SetReadDeadline(time.Now().Add(10 * time.Second))
	if _, err := leaf.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the grandchild is still running")
	}
}

func playing(role, address string, output io.Writer) Command {
	return Command{Args: []string{os.Args[0], "play", role, address}, Timeout: time.Minute, Stdout: output, Stderr: output}
}

func TestRunGivesNoInputAndReportsTheExit(t *testing.T) {
	var output strings.Builder
	result, err := Run(t.Context(), playing("echo", "", &output))
	if err != nil || result.ExitCode != 3 || result.TimedOut || output.String() != `input ""` {
		t.Errorf("got %+v, %v, %q", result, err, output.String())
	}
}

func TestTimeOutEndsTheWholeTree(t *testing.T) {
	t.Parallel()
	address, leaf := listen(t)
	command := playing("parent", address, io.Discard)
	command.Timeout = 2 * time.Second
	if result, err := Run(t.Context(), command); err != nil || !result.TimedOut {
		t.Fatalf("got %+v, %v", result, err)
	}
	select {
	case conn := <-leaf:
		wantEnded(t, conn)
	default:
		t.Skip("the machine is too slow: the grandchild had not started")
	}
}

func TestCancelEndsTheWholeTree(t *testing.T) {
	t.Parallel()
	lines := map[string]string{"a grandchild": `"%s" play parent %s`}
	if runtime.GOOS == "linux" {
		lines["one that ignores SIGTERM"] = `trap '' TERM; "%s" play leaf %s & while :; do sleep 1; done`
		lines["one in its own session"] = `setsid "%s" play leaf %s & sleep 60`
		lines["an orphaned daemon"] = `(setsid "%s" play leaf %s &); sleep 60`
	}
	for name, line := range lines {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath("setsid"); err != nil && strings.Contains(line, "setsid") {
				t.Skip("setsid is not installed")
			}
			address, leaf := listen(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			ended := make(chan error, 1)
			go func() {
				_, err := Run(ctx, Command{Shell: fmt.Sprintf(line, os.Args[0], address), Timeout: time.Minute})
				ended <- err
			}()
			var conn net.Conn
			select {
			case conn = <-leaf:
			case err := <-ended:
				t.Fatalf("the command ended before its grandchild started: %v", err)
			}
			cancel()
			if err := <-ended; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			wantEnded(t, conn)
		})
	}
}

func TestAChildThatHoldsTheOutputDoesNotHoldUs(t *testing.T) {
	t.Parallel()
	address, leaf := listen(t)
	result, err := Run(t.Context(), playing("deserter", address, &strings.Builder{}))
	if err != nil || result.ExitCode != 0 || result.TimedOut {
		t.Fatalf("got %+v, %v", result, err)
	}
	wantEnded(t, <-leaf)
}

func TestAMissingProgramIsNamed(t *testing.T) {
	_, err := Run(t.Context(), Command{Args: []string{"no-such-program"}, Timeout: time.Minute})
	if err == nil || err.Error() != "no-such-program is not installed" {
		t.Errorf("got %v", err)
	}
}

func TestSplitTakesOnlyPlainCommands(t *testing.T) {
	for line, want := range map[string][]string{
		`pytest -k "a b"`: {"pytest", "-k", "a b"},
		"a && b":          nil, "A=1 go test": nil, "jest $X": nil, "jest *.js": nil, `a "b`: nil, "": nil,
	} {
		if got, ok := Split(line); ok != (want != nil) || ok && !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", line, got, ok)
		}
	}
}

func TestFileArgsAreNeverFlags(t *testing.T) {
	if got, ok := FileArgs([]string{"-x.py", "@a.py", "."}); !ok || !slices.Equal(got, []string{"./-x.py", "./@a.py", "."}) {
		t.Errorf("got %q, %v", got, ok)
	}
	if _, ok := FileArgs(slices.Repeat([]string{"a/b.py"}, 5000)); ok {
		t.Error("5000 files fit one command line")
	}
}
