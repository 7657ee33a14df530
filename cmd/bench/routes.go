package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"code-mcp/index"
	"code-mcp/search/graph"
)

func routesCommand() *cobra.Command {
	var b routesBench
	cmd := &cobra.Command{
		Use:   "routes REPO",
		Short: "Compare the routes with a listing, and count the clients that are joined",
		Long: `Compare the routes with a listing, and count the clients that are joined.

The listing is an OpenAPI file, or has lines of METHOD PATTERN [HANDLER], as made
from a framework's own table. A route is right if its method, its whole pattern
and the handler's name, where that is listed, agree. The names of parameters and
a last slash do not count. A route of ANY method agrees with each.

With --calls, a call is a line that matches, in a file that --from matches. It is
joined if it is a client of some route. Whether rightly is for a reader to say:
--verbose prints each join. REPO is not changed.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return b.run(cmd, args[0]) },
	}
	cmd.Flags().BoolVarP(&b.verbose, "verbose", "v", false, "list every difference and every call")
	cmd.Flags().StringVar(&b.listing, "listing", "", "the file that lists the true routes")
	cmd.Flags().StringVar(&b.only, "only", "", "compare only the patterns that this regular expression matches")
	cmd.Flags().StringVar(&b.calls, "calls", "", "a regular expression for the lines that call the application")
	cmd.Flags().StringVar(&b.from, "from", "", "a regular expression for the paths of the front end")
	cmd.MarkFlagsOneRequired("listing", "calls")
	return cmd
}

type routesBench struct {
	scoring
	listing, only, calls, from string
}

// run asks one graph of this checkout, since a query for each route would scan the project for each.
func (b *routesBench) run(cmd *cobra.Command, dir string) error {
	p, err := emptyProduct(dir)
	if err != nil {
		return err
	}
	defer p.close()
	repo, err := p.open()
	if err != nil {
		return err
	}
	defer repo.Close()
	snap, err := repo.Refresh(cmd.Context(), index.Options{})
	if err != nil {
		return err
	}
	g := graph.New(snap)
	b.notes = cmd.ErrOrStderr()
	if b.listing != "" {
		err = b.compare(cmd.OutOrStdout(), listRoutes(g))
	}
	if b.calls != "" && err == nil {
		err = b.countJoins(cmd.OutOrStdout(), p.repo, g)
	}
	return err
}

func listRoutes(g *graph.Graph) (all []listedRoute) {
	for _, r := range g.Routes() {
		method, pattern, _ := strings.Cut(r.Name, " ")
		handler := place{r.File.Path, r.Line}.String()
		if r.Handler.File != nil {
			handler = r.Handler.File.Path + ":" + r.Handler.Symbol().Name
		}
		all = append(all, listedRoute{method, pattern, handler})
	}
	return all
}

func (b *routesBench) compare(out io.Writer, found []listedRoute) error {
	only, err := regexp.Compile(b.only)
	if err != nil {
		return err
	}
	wanted, err := readListing(b.listing)
	if err != nil {
		return err
	}
	isOther := func(r listedRoute) bool { return !only.MatchString(r.pattern) }
	found, wanted = slices.DeleteFunc(found, isOther), slices.DeleteFunc(wanted, isOther)
	right, exist := 0, 0
	for _, w := range wanted {
		switch same := w.among(found); {
		case len(same) == 0:
			b.note("missed %s", w)
		case !slices.ContainsFunc(same, w.hasHandlerOf):
			b.note("other handler %s, not %s", same[0], w.handler)
		default:
			right++
		}
	}
	for _, f := range found {
		if len(f.among(wanted)) > 0 {
			exist++
		} else {
			b.note("not listed %s", f)
		}
	}
	return printTable(out, [][]string{
		{"in the listing", "right", "found", "in the listing"},
		{strconv.Itoa(len(wanted)), share(right, len(wanted)), strconv.Itoa(len(found)), share(exist, len(found))},
	})
}

// among returns the others that have the route's method and pattern.
func (r listedRoute) among(others []listedRoute) []listedRoute {
	shape := r.shape()
	return slices.DeleteFunc(slices.Clone(others), func(other listedRoute) bool {
		takes := r.method == other.method || r.method == "ANY" || other.method == "ANY"
		return !takes || other.shape() != shape
	})
}

func (r listedRoute) hasHandlerOf(found listedRoute) bool {
	return r.handler == "" || strings.HasSuffix(found.handler, ":"+r.handler) || strings.HasSuffix(found.handler, "."+r.handler)
}

func (b *routesBench) countJoins(out io.Writer, repo string, g *graph.Graph) error {
	calls, err := b.callsIn(repo)
	if err != nil {
		return err
	}
	joins, exact := map[place][]string{}, map[place]bool{}
	for _, route := range g.Routes() {
		for _, client := range g.Clients(route) {
			at := place{client.File.Path, client.Line}
			joins[at], exact[at] = append(joins[at], route.Name), exact[at] || client.Exact
		}
	}
	counts := map[string]int{}
	for _, call := range calls {
		verdict := "alone"
		if exact[call.place] {
			verdict = "exact"
		} else if joins[call.place] != nil {
			verdict = "possible"
		}
		counts[verdict]++
		b.note("%s %s %s -> %s", verdict, call.place, call.text, strings.Join(joins[call.place], ", "))
	}
	return printTable(out, [][]string{
		{"calls", "joined", "exactly"},
		{strconv.Itoa(len(calls)), share(len(calls)-counts["alone"], len(calls)), share(counts["exact"], len(calls))},
	})
}

type sourceLine struct {
	place
	text string
}

func (b *routesBench) callsIn(repo string) (calls []sourceLine, err error) {
	isCall, err := regexp.Compile(b.calls)
	if err != nil {
		return nil, err
	}
	isFrontEnd, err := regexp.Compile(b.from)
	if err != nil {
		return nil, err
	}
	paths, err := ownFiles(repo)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if !isFrontEnd.MatchString(path) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(repo, path))
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(string(text), "\n") {
			if isCall.MatchString(line) {
				calls = append(calls, sourceLine{place{path, i + 1}, strings.TrimSpace(line)})
			}
		}
	}
	return calls, nil
}
