package locate

import (
	"path"
	"strings"

	"code-mcp/index"
	"code-mcp/internal/fault"
)

// Elided may stand for the first folders of a path.
const Elided = "…/"

// maxSameEnding is the most files that are read to see which has the name.
const maxSameEnding = 50

// byEnding resolves a target whose path is the end of one in the tree, as
// models.py:Check is of hc/api/models.py:Check. failed is why it did not
// resolve as it was written.
func (r Resolver) byEnding(text string, failed error) ([]Match, error) {
	written, selector, _ := strings.Cut(strings.TrimPrefix(text, Elided), ":")
	written, selector = strings.TrimSuffix(slashed(written), "/"), strings.TrimSpace(strings.TrimLeft(selector, ":"))
	if place, _ := r.Locate(text); place.Path != "" || written == "" {
		return nil, failed
	}
	snapshot, err := r.Snapshot()
	if err != nil {
		return nil, failed
	}
	places := placesEnding(snapshot, written)
	if len(places) == 1 {
		places[0].Selector = selector
		return r.within(places[0])
	}
	if _, _, isLines := parseLines(selector); selector != "" && !isLines && len(places) <= maxSameEnding {
		var matches []Match
		for _, place := range places {
			place.Selector = selector
			found, _ := r.within(place) // most of them lack the name
			matches = append(matches, found...)
		}
		if len(matches) > 0 {
			return matches, nil
		}
	}
	if len(places) == 0 {
		return nil, failed
	}
	var paths []string
	for _, place := range places {
		paths = append(paths, place.Path)
	}
	return nil, fault.New(fault.NotFound, "no %s; %d paths end in %s: %s", text, len(paths), written, Some(paths, maxListed))
}

// placesEnding returns the files and folders whose last parts are these.
func placesEnding(snapshot *index.Snapshot, ending string) []Place {
	var places []Place
	seen := map[string]bool{}
	for _, file := range snapshot.Files() {
		if !strings.Contains(file.Path, ending) {
			continue
		}
		for at := file.Path; at != "." && !seen[at]; at = path.Dir(at) {
			if seen[at] = true; strings.HasSuffix(at, "/"+ending) {
				places = append(places, Place{Path: at, IsFolder: at != file.Path})
			}
		}
	}
	return places
}

func slashed(written string) string { return strings.ReplaceAll(written, `\`, "/") }
