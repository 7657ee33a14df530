package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"code-mcp/cmd/internal/tool"
	"code-mcp/index"
)

// A request is one call of a tool. Its arguments are named as in MCP.
type request struct {
	command   string
	arguments arguments
}

type arguments map[string]string

// severalTargets joins targets into one argument. No path holds a NUL.
func severalTargets(targets []string) string { return strings.Join(targets, "\x00") }

func (r request) tool() tool.Tool {
	for _, t := range tool.All() {
		if t.Name == r.command {
			return t
		}
	}
	panic("no tool is named " + r.command)
}

// whole returns the request for the reply as JSON, with nothing left out.
func (r request) whole() request {
	all := arguments{"json": "true", "budget": "0"}
	maps.Copy(all, r.arguments)
	return request{r.command, all}
}

// commandLine returns the request's arguments for the CLI.
func (r request) commandLine() []string {
	flags, positional := []string{r.command}, []string{"--"}
	for _, p := range r.tool().NewCall(tool.CLI).Params() {
		if value, ok := r.arguments[p.Name]; ok && p.Positional {
			positional = append(positional, strings.Split(value, "\x00")...)
		} else if ok {
			flags = append(flags, "--"+p.Flag()+"="+value)
		}
	}
	return append(flags, positional...)
}

func (r request) String() string { return strings.Join(r.commandLine(), " ") }

// An answerer returns the JSON reply to a request. A refusal is a reply too.
type answerer func(request) ([]byte, error)

// ask decodes the reply to a request.
func ask[Reply any](answer answerer, r request) (reply Reply, err error) {
	data, err := answer(r)
	if err != nil {
		return reply, err
	}
	if err := json.Unmarshal(data, &reply); err != nil {
		return reply, fmt.Errorf("%.150s: %w", r, err)
	}
	return reply, nil
}

// answer starts the program for each request, since MCP has no JSON replies.
func (p *product) answer(r request) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := p.command(r.whole().commandLine()...)
	cmd.Dir = p.repo // from elsewhere, edit's reply would name the root
	// A second thread would save a little time for more CPU.
	cmd.Env, cmd.Stderr = append(cmd.Env, "GOMAXPROCS=1"), &stderr
	reply, err := cmd.Output()
	if !json.Valid(reply) {
		return nil, fmt.Errorf("%.150s gave no JSON (%v): %.600s", r, err, stderr.Bytes())
	}
	return reply, nil
}

// inProcess answers with this checkout's own tools, and so starts no process.
func inProcess(ctx context.Context, repo *index.Repo) answerer {
	host := tool.Host{Open: func(string) (*index.Repo, error) { return repo, nil }}
	return func(r request) ([]byte, error) {
		call, given := r.tool().NewCall(tool.CLI), r.whole().arguments
		for _, p := range call.Params() {
			values, ok := given[p.Name]
			if !ok {
				continue
			}
			for value := range strings.SplitSeq(values, "\x00") {
				if err := call.Set(p, value); err != nil {
					return nil, err
				}
			}
		}
		return []byte(call.Run(ctx, host).Output), nil
	}
}

// thisCheckout stands for a binary, and means the code that bench is built from.
const thisCheckout = "."

// withAnswerer lends use a binary's answers about a repository, from an empty
// index.
func withAnswerer(ctx context.Context, binary, dir string, use func(answerer) error) error {
	p, err := emptyProduct(dir)
	if err != nil {
		return err
	}
	defer p.close()
	if binary != thisCheckout {
		if p.binary, err = findProgram(binary); err != nil {
			return err
		}
		return use(p.answer)
	}
	repo, err := p.open()
	if err != nil {
		return err
	}
	defer repo.Close()
	return use(inProcess(ctx, repo))
}
