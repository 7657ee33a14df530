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
}

func (p *product) serve() (*session, error) {
	server := p.command("serve")
	server.Stderr = os.Stderr
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	s := &session{server, in, bufio.NewReader(out)}
	_, err := s.exchange(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}` + "\n" +
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *session) exchange(line string) ([]byte, error) {
	if _, err := io.WriteString(s.in, line+"\n"); err != nil {
		return nil, err
	}
	return s.out.ReadBytes('\n')
}

// timed calls a tool, and fails if the tool does.
func (s *session) timed(tool string, arguments map[string]string) (measure, error) {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return measure{}, err
	}
	start := time.Now()
	line, err := s.exchange(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool, encoded))
	wall := time.Since(start)
	var response struct{ Result *struct{ IsError bool } }
	if err == nil && (json.Unmarshal(line, &response) != nil || response.Result == nil || response.Result.IsError) {
		err = fmt.Errorf("%s %s: %s", tool, arguments["target"], line)
	}
	return measure{wall: wall}, err
}

func (s *session) close() {
	_ = s.in.Close()
	_ = s.server.Wait()
}
