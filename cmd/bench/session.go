package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// A session is the least MCP client, so that the time measured is the server's.
type session struct {
	server *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader

	instructions string
}

func (p *product) serve() (*session, error) {
	server := p.command("serve")
	server.Stderr = os.Stderr
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	s := &session{server: server, in: in, out: bufio.NewReader(out)}
	greeting, err := exchange[struct{ Instructions string }](s, "initialize",
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`)
	if err == nil {
		_, err = io.WriteString(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n")
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.instructions = greeting.Instructions
	return s, nil
}

// exchange sends one request and waits for its result.
func exchange[Result any](s *session, method, params string) (*Result, error) {
	if _, err := fmt.Fprintf(s.in, `{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`+"\n", method, params); err != nil {
		return nil, err
	}
	line, err := s.out.ReadBytes('\n')
	if err != nil {
		return nil, err
	}
	var response struct{ Result *Result }
	if json.Unmarshal(line, &response) != nil || response.Result == nil {
		return nil, fmt.Errorf("%s: %s", method, line)
	}
	return response.Result, nil
}

// call returns a tool's text, and fails if the tool does.
func (s *session) call(tool string, arguments arguments) (text string, err error) {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return "", err
	}
	result, err := exchange[struct {
		IsError bool
		Content []struct{ Text string }
	}](s, "tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, encoded))
	if err != nil {
		return "", err
	}
	for _, part := range result.Content {
		text += part.Text
	}
	if result.IsError {
		return "", fmt.Errorf("%s %s: %s", tool, arguments["target"], text)
	}
	return text, nil
}

func (s *session) timed(tool string, arguments arguments) (measure, error) {
	start := time.Now()
	_, err := s.call(tool, arguments)
	return measure{wall: time.Since(start)}, err
}

func (s *session) close() {
	_ = s.in.Close()
	_ = s.server.Wait()
}
