package routes

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestParametersAreSpeltOneWay(t *testing.T) {
	for written, want := range map[string]string{
		"/a/:id/b":                 "/a/{id}/b",
		`/a/:id(\d+)`:              "/a/{id}",
		"/a/:from-:to":             "/a/{from}-{to}",
		"/a/:id?":                  "/a/{id?}",
		"/a/{id:[0-9]{4}}":         "/a/{id}",
		"/a/{id:int?}":             "/a/{id?}",
		"/a/<int:id>.<slug:fmt>":   "/a/{id}.{fmt}",
		"/a/<path:rest>":           "/a/{rest...}",
		"/a/*rest":                 "/a/{rest...}",
		"/a/{**rest}":              "/a/{rest...}",
		"/a/{rest...}":             "/a/{rest...}",
		"/a/{$}":                   "/a/",
		"/top(/:length(/p/:page))": "/top(/{length}(/p/{page}))",
		"\x00/a":                   "{?}/a",
	} {
		if got := canonical(written); got != want || canonical(got) != got {
			t.Errorf("%q is spelt %q and then %q, want %q", written, got, canonical(got), want)
		}
	}
	for expression, want := range map[string]string{
		`^a/(?P<year>[0-9]{4})/$`:  "a/{year}/",
		`^a\.json/?$`:              "a.json/",
		`^a/(?:p-(?P<n>\d+)/)?$`:   "a/(p-{n}/)",
		`^media/(?P<path>.*)$`:     "media/{path...}",
		`^(?P<kind>(new|old)est)$`: "{kind}",
	} {
		if got := fromRegexp(expression); got != want {
			t.Errorf("%q is spelt %q, want %q", expression, got, want)
		}
	}
}

func tableOf(names ...string) *Table {
	table := &Table{all: []*Route{}}
	for _, name := range names {
		method, pattern, _ := strings.Cut(name, " ")
		table.all = append(table.all, &Route{Method: method, Pattern: pattern})
	}
	return table
}

func TestTheMostSpecificRouteComesFirst(t *testing.T) {
	table := tableOf("ANY /{rest...}", "GET /users/{id}", "GET /users/{id}.json", "GET /users/me", "ANY /users/me",
		"GET {?}/keys/{id?}", "GET /top(/{length})")
	for query, want := range map[string]string{
		"GET /users/me":                    "GET /users/me|ANY /users/me|GET /users/{id}|ANY /{rest...}",
		"localhost:3000/users/7.json?a=/b": "GET /users/{id}.json|GET /users/{id}|ANY /{rest...}",
		"POST https://a.org/users/me#top":  "ANY /users/me|ANY /{rest...}",
		"/users/:user_id":                  "GET /users/{id}|ANY /{rest...}",
		"/any/prefix/keys":                 "GET {?}/keys/{id?}|ANY /{rest...}",
		"GET {?}/keys/{id?}":               "GET {?}/keys/{id?}|ANY /{rest...}",
		"/top/1w/":                         "GET /top(/{length})|ANY /{rest...}",
	} {
		q, ok := ParseQuery(query)
		var got []string
		for _, r := range table.Find(q).Routes {
			got = append(got, r.Name())
		}
		if !ok || strings.Join(got, "|") != want {
			t.Errorf("%s finds %q, want %s", query, got, want)
		}
	}
}

func TestWordsAndPathsOfFilesAreNoQueries(t *testing.T) {
	for _, text := range []string{"", "users", "get user by id", "src/app.py", "a.go:12", "GET", "delete old files/folders", "/a b"} {
		if _, ok := ParseQuery(text); ok {
			t.Errorf("%q is taken for a URL", text)
		}
	}
}

func TestAURLMadeFromAPatternFindsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := [][2]string{{"a", "a"}, {"b-c", "b-c"}, {"{id}", "12"}, {"{n}.csv", "7.csv"}, {"v{n}", "v2"}, {"{x?}", "z"}}
	for range 500 {
		pattern, url := "", ""
		for range 1 + random.IntN(4) {
			piece := pieces[random.IntN(len(pieces))]
			pattern, url = pattern+"/"+piece[0], url+"/"+piece[1]
		}
		for _, text := range []string{"GET " + url, "GET " + pattern} {
			q, _ := ParseQuery(text)
			if found := tableOf("GET " + pattern).Find(q); len(found.Routes) != 1 || found.Caveat != "" {
				t.Fatalf("%s does not find %s: %+v", text, pattern, found)
			}
		}
	}
}

func FuzzPatterns(f *testing.F) {
	f.Add("/a/{id}(/:b)/*c", "GET http://h/a/1?x")
	f.Add(`^(?P<a>(b))\`, "/{")
	f.Fuzz(func(t *testing.T, written, query string) {
		for _, pattern := range []string{tidy(canonical(written)), tidy(fromRegexp(written)), fromFolders(written)} {
			q, ok := ParseQuery(query)
			if found := tableOf("GET " + pattern).Find(q); ok && found.Best > len(found.Routes) {
				t.Fatalf("%d of %d routes are the best", found.Best, len(found.Routes))
			}
		}
	})
}
