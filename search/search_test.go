package search

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"code-mcp/index"
	"code-mcp/internal/fault"
	"code-mcp/internal/testrepo"
	"code-mcp/lexers/facts"
)

func shop(t testing.TB) *index.Repo {
	archive, err := os.ReadFile("../testdata/search/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	repo, err := index.Open(testrepo.New(t, string(archive)))
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func try(t testing.TB, repo *index.Repo, q Query) (*Result, error) {
	t.Helper()
	snapshot, err := repo.Refresh(t.Context(), index.Options{Companion: NewIndexer})
	if err != nil {
		t.Fatal(err)
	}
	defer snapshot.Close()
	if q.Limit == 0 {
		q.Limit = 10
	}
	return Find(t.Context(), snapshot, q)
}

func find(t testing.TB, repo *index.Repo, q Query) *Result {
	t.Helper()
	result, err := try(t, repo, q)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func places(result *Result) (all []string) {
	for _, hit := range result.Hits {
		if hit.Symbol == nil {
			all = append(all, hit.File.Path)
		} else {
			all = append(all, hit.File.Path+":"+hit.Symbol.Name)
		}
	}
	return all
}

func TestBestHits(t *testing.T) {
	repo := shop(t)
	for _, c := range []struct {
		why   string
		query Query
		want  string // the first hits
	}{
		{"an exact name", Query{Text: "ParseConfig"}, "config/config.go:ParseConfig"},
		{"exact case before exported", Query{Text: "helperFor"}, "config/config.go:helperFor config/config.go:HelperFor"},
		{"exported before private", Query{Text: "helper"}, "config/config.go:HelperFor config/config.go:helperFor"},
		{"an owner", Query{Text: "Invoice::Do"}, "billing/invoice.py:Invoice.Do"},
		{"a module", Query{Text: "legacy.coins.round_cents"}, "legacy/coins.py:round_cents"},
		{"a package", Query{Text: "api.Checkout"}, "api/api.pb.go:Checkout"},
		{"a filler as a name", Query{Text: "Client.Do()"}, "store/client.go:Client.Do"},
		{"snake case", Query{Text: "parse_config"}, "config/config.go:ParseConfig"},
		{"camel case", Query{Text: "sendReminder"}, "billing/invoice.py:Invoice.send_reminder"},
		{"no case", Query{Text: "sendreminder"}, "billing/invoice.py:Invoice.send_reminder"},
		{"words", Query{Text: "parse config"}, "config/config.go:ParseConfig"},
		{"a plural", Query{Text: "reminders"}, "billing/invoice.py:Invoice.send_reminder"},
		{"a singular", Query{Text: "category"}, "billing/invoice.py:list_categories"},
		{"the first half", Query{Text: "ParseConf"}, "config/config.go:ParseConfig"},
		{"half a part", Query{Text: "remin"}, "billing/invoice.py:Invoice.send_reminder"},
		{"the last half", Query{Text: "minder"}, "billing/invoice.py:Invoice.send_reminder"},
		{"a typo in a name", Query{Text: "PraseConfig"}, "config/config.go:ParseConfig"},
		{"a typo in a word", Query{Text: "warehuose"}, "store/client.go:Client.Do"},
		{"a typo in an ending", Query{Text: "connectoin"}, "store/client.go:Client.Do"},
		{"a comment", Query{Text: "how do we back off exponentially"}, "store/client.go:Client.Do"},
		{"a string", Query{Text: `"connection refused"`}, "store/client.go:Client.Do"},
		{"Chinese", Query{Text: "总价格"}, "billing/invoice.py:Invoice.send_reminder"},
		{"one Chinese character", Query{Text: "价"}, "billing/invoice.py:Invoice.send_reminder"},
		{"a rare word over a common one", Query{Text: "func warehouse", Files: true}, "store/client.go"},
		{"text outside of symbols", Query{Text: "stray remark"}, "billing/refund.py"},
		{"text that is not scanned", Query{Text: "canary"}, "docs/deployment.md"},
		{"a path", Query{Text: "deployment"}, "docs/deployment.md"},
		{"a file's name", Query{Text: "money.py"}, "util/money.py"},
		{"a skipped file's name", Query{Text: "vendor.min.js"}, "web/vendor.min.js"},
		{"source before tests and generated code", Query{Text: "Checkout"}, "store/client.go:Checkout"},
		{"tests first", Query{Text: "Checkout", Tests: true}, "config/config_test.go:Checkout store/client.go:Checkout"},
		{"what is widely used", Query{Text: "round_cents"}, "util/money.py:round_cents legacy/coins.py:round_cents"},
		{"a kind", Query{Text: "settings", Kinds: []facts.Kind{facts.Function}}, "config/config.go:ParseConfig"},
		{"a folder", Query{Text: "Checkout", Path: "./api/"}, "api/api.pb.go:Checkout"},
		{"a glob at any depth", Query{Text: "Do", Path: "*.py"}, "billing/invoice.py:Invoice.Do"},
		{"the declaring file", Query{Text: "ParseConfig", Files: true}, "config/config.go config/config_test.go"},
	} {
		if got := strings.Join(places(find(t, repo, c.query)), " "); !strings.HasPrefix(got+" ", c.want+" ") {
			t.Errorf("%s: %q gave %s, want %s first", c.why, c.query.Text, got, c.want)
		}
	}
}

func TestDefinitionIsFoundAmongManyFieldsOfItsName(t *testing.T) {
	repo := shop(t)
	for i := range 30 {
		testrepo.Write(t, repo.Root, fmt.Sprintf("flush/flush%d.go", i), "package flush\n\ntype T struct{ Flush bool }\n")
	}
	testrepo.Write(t, repo.Root, "z.go", "package z\n\nfunc Flush() {}\n")
	if got := places(find(t, repo, Query{Text: "Flush"})); got[0] != "z.go:Flush" {
		t.Errorf("got %v", got)
	}
}

func TestResultSaysWhatDidNotMatch(t *testing.T) {
	repo := shop(t)
	if got := find(t, repo, Query{Text: "the warehouse zeppelin"}); len(got.Hits) != 1 || !slices.Equal(got.Missing, []string{"zeppelin"}) {
		t.Errorf("a missing word: %+v", got)
	}
	if got := find(t, repo, Query{Text: "订单价格"}); len(got.Hits) != 1 || len(got.Missing)+len(got.ReadAs) > 0 {
		t.Errorf("Chinese words that are apart in the code: %+v", got)
	}
	if got := find(t, repo, Query{Text: "PraseConfig"}); got.ReadAs["PraseConfig"] != "ParseConfig" || len(got.Missing) > 0 {
		t.Errorf("a typo: %+v", got)
	}
	if got := find(t, repo, Query{Text: "Chxckxxt"}); len(got.Hits) > 0 || !slices.Equal(got.Nearest, []string{"Checkout"}) {
		t.Errorf("no match: %+v", got)
	}
	if got := find(t, repo, Query{Text: "Checkout", Limit: 1}); len(got.Hits) != 1 || got.More != 2 {
		t.Errorf("a limit: %+v", got)
	}
}

func TestReplacedFilesLeaveNoTrace(t *testing.T) {
	repo := shop(t)
	find(t, repo, Query{Text: "warehouse"})
	testrepo.Write(t, repo.Root, "store/client.go", "package store\r\n\r\nfunc Ship() {\r\n\t// by z\xe9ppelin\r\n}")
	for _, text := range []string{"warehouse", "warehuose", "Client"} {
		if got := find(t, repo, Query{Text: text}); slices.Contains(got.Nearest, "Client") || got.ReadAs[text] != "" || text != "Client" && len(got.Hits) > 0 {
			t.Errorf("%s: %+v", text, got)
		}
	}
	got := find(t, repo, Query{Text: "zéppelin"})
	if len(got.Hits) != 1 || got.Hits[0].Text != "// by zéppelin" || got.Hits[0].TextLine != 4 {
		t.Errorf("in Latin-1 with CRLF: %+v", got)
	}
}

func TestBadQueries(t *testing.T) {
	repo := shop(t)
	for _, c := range []struct {
		query Query
		code  string
	}{
		{Query{Text: " "}, fault.BadArgument},
		{Query{Text: strings.Repeat("a ", maxQueryBytes)}, fault.BadArgument},
		{Query{Text: "a", Path: "[a"}, fault.BadArgument},
		{Query{Text: "a", Path: "nowhere/**"}, fault.NotFound},
		{Query{Text: "a", Path: "../*"}, fault.OutsideRoot},
	} {
		if _, err := try(t, repo, c.query); fault.Code(err) != c.code {
			t.Errorf("%.40v: got %v, want %s", c.query, err, c.code)
		}
	}
}

func FuzzFind(f *testing.F) {
	repo := shop(f)
	for _, seed := range []string{`+a -b "c" d:e* (f)~2`, "_", "İß\xff", "订", "0x1f 123456", "::", "a.b.", "<=>", "\x00"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, files bool) {
		result, err := try(t, repo, Query{Text: text, Files: files, Limit: 3})
		if err != nil && fault.Code(err) != fault.BadArgument || err == nil && len(result.Hits) > 3 {
			t.Fatalf("%+v, %v", result, err)
		}
	})
}
