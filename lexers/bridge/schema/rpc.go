package schema

import (
	"path"
	"slices"
	"strings"

	"code-mcp/lexers/bridge"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/protobuf"
	"code-mcp/lexers/scan"
)

// NewRPC returns the bridge from a protobuf RPC to its servers and its clients.
func NewRPC(tree bridge.Tree) bridge.Bridge {
	return newSchema(tree, dialect{
		language: protobuf.Language, keyword: "rpc", kind: facts.Method,
		mayImplement: func(*bridge.File, bridge.Symbol) bool { return true },
		implements:   serves, calls: callsRPC,
	})
}

// What the generators name a service's base and its client. * is the service.
const (
	serverBases = "Unimplemented*Server Unimplemented*Handler *Server I*Server *Servicer *ImplBase *CoroutineImplBase *Base *.Service *Implementation *Controller"
	// registrations are in a file that serves it without extending anything.
	registrations = "Register*Server *Servicer_to_server New*Handler *.service *Service, *_server::"
	clientNames   = "*Client *Stub *BlockingStub *FutureStub *AsyncClient *CoroutineStub *Grpc *::Stub createClient(* createPromiseClient(* .*("
)

func namesFor(service, patterns string) []string {
	return strings.Fields(strings.ReplaceAll(patterns, "*", service))
}

// serves reports whether a function of the RPC's name implements it.
func serves(t bridge.Tree, s, rpc bridge.Symbol) bool {
	service := rpc.Facts().OwnerName()
	for _, annotation := range s.Annotations() {
		if strings.HasPrefix(annotation.Text, "Grpc") {
			named := literals(annotation)
			isByClass := len(named) == 0 && s.Facts().OwnerName() == service
			return isByClass || slices.Contains(named, service)
		}
	}
	bases := basesOf(t, s)
	for _, wanted := range namesFor(service, serverBases) {
		if slices.ContainsFunc(bases, func(base string) bool { return strings.HasSuffix(base, "."+wanted) }) {
			return true
		}
	}
	if s.File.Has("tonic") {
		return slices.ContainsFunc(bases, func(base string) bool { return strings.HasSuffix(base, "."+service) })
	}
	return s.File.Has(namesFor(service, registrations)...) && takesRequest(s, rpc)
}

// takesRequest reports whether a function is written as a handler of the RPC is:
// with the type of its request, or where none is written, with a call.
func takesRequest(s, rpc bridge.Symbol) bool {
	params := s.Facts().Params
	if !slices.ContainsFunc(params, func(p facts.Param) bool { return p.Type != nil }) {
		return len(params) > 0 && scan.Among(params[0].Name, "call request req _ _call")
	}
	_, request, _ := strings.Cut(rpc.Facts().Signature(rpc.File.Text), "(")
	request, _, _ = strings.Cut(request, ")")
	request = strings.TrimSpace(request)
	return strings.Contains(s.Facts().Signature(s.File.Text), request[strings.LastIndexAny(request, ". ")+1:])
}

// basesOf returns the bases of a method's type as they are written, each after a dot.
func basesOf(t bridge.Tree, method bridge.Symbol) []string {
	var owners []bridge.Symbol
	if parent := method.Facts().Parent; parent >= 0 {
		owners = append(owners, bridge.Symbol{File: method.File, Index: parent})
	} else if method.Facts().IsQualified() { // it is declared beside its type
		owners = slices.DeleteFunc(t.Declaring(method.Facts().OwnerName()), func(s bridge.Symbol) bool {
			return path.Dir(s.File.Path) != path.Dir(method.File.Path)
		})
	}
	var bases []string
	for _, owner := range owners {
		for _, base := range owner.Facts().Bases {
			written := ""
			for x := scan.Named(base); x != nil; x = scan.Named(x.X) {
				written = "." + x.Name + written
			}
			bases = append(bases, written)
		}
	}
	return bases
}

// callsRPC is sure of a call that is bound to the service's generated code, or
// that is bound to nothing in a file that names the service's client.
func callsRPC(t bridge.Tree, call bridge.Term, rpc bridge.Symbol) (may, isSure bool) {
	receiver, service := call.Receiver(), rpc.Facts().OwnerName()
	if receiver.Shape == facts.Absent {
		return false, false
	}
	if targets := t.Targets(call.File, call.At); len(targets) > 0 {
		isSure = isGenerated(targets[0].File) && strings.Contains(fold(targets[0].Facts().Name), fold(service))
		return isSure, isSure
	}
	name := strings.ToLower(receiver.Text)
	isClient := strings.Contains(name, "client") || strings.Contains(name, "stub")
	isNamed := call.File.Has(namesFor(service, clientNames)...)
	if !isNamed {
		return isClient && t.Mentions(service, call.File.Language), false
	}
	return true, isClient || isMadeFor(t, receiver, service)
}

// isMadeFor reports whether a value is set to something that names the service.
func isMadeFor(t bridge.Tree, value bridge.Term, service string) bool {
	flow := bridge.Flow{Tree: t}
	flow.Begin()
	return slices.ContainsFunc(append(flow.Sources(value), value), func(source bridge.Term) bool {
		return !source.Callback && strings.Contains(source.Source()+source.Text, service)
	})
}
