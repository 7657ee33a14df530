package main

import (
	"strings"
	"testing"

	"code-mcp/internal/testrepo"
)

const shop = `-- go.mod --
module shop

go 1.22
-- price/price.go --
package price

// Total is the cost of some items.
func Total(cents, count int) int {
	return cents * count
}
-- price/price_test.go --
package price

import "testing"

func TestTotal(t *testing.T) {
	if got := Total(250, 2); got != 500 {
		t.Errorf("got %d", got)
	}
}
-- cart/cart.go --
package cart

import "shop/price"

type Cart struct{ Cents, Count int }

func (c Cart) Due() int {
	return price.Total(c.Cents, c.Count)
}
-- cart/cart_test.go --
package cart

import "testing"

func TestDue(t *testing.T) {
	if got := (Cart{100, 3}).Due(); got != 300 {
		t.Errorf("due %d, want 300", got)
	}
}
-- quote/quote.go --
package quote

import "shop/price"

func Dozen(cents int) int {
	return price.Total(cents, 12)
}
`

// TestDrill changes a signature and repairs its callers as an agent would:
// every target and every old text comes from a reply, and no file is read.
func TestDrill(t *testing.T) {
	root := testrepo.New(t, shop)
	testrepo.Commit(t, root)
	c := connect(t, root)

	mustContain(t, c.answer("find", arguments{"query": "cost of items"}), "price/price.go", "Total")
	mustContain(t, c.answer("slice_symbol", arguments{"target": "Total"}), "return cents * count")
	mustContain(t, c.answer("edit", arguments{
		"target": "Total", "text": "func Total(cents, count, discount int) int {\n\treturn cents*count - discount\n}",
	}), "Cart.Due", "Dozen")
	mustContain(t, c.answer("impact", arguments{"target": "Total"}),
		"Cart.Due", "Total(c.Cents, c.Count)", "Dozen", "Total(cents, 12)", "TestTotal", "Total(250, 2)")

	// The batch forgets one caller, and gets another wrong.
	c.answer("edit", arguments{"edits": []arguments{
		{"target": "Cart.Due", "old": "c.Count)", "text": "c.Count, 5)"},
		{"target": "TestTotal", "old": "250, 2)", "text": "250, 2, 0)"},
	}})
	findings := c.answer("review", nil)
	mustContain(t, findings, "quote/quote.go:6 stale-caller: Dozen", "price/price.go: Total", "cart/cart.go: Cart.Due")
	if strings.Count(findings, "stale-caller") != 1 {
		t.Errorf("an updated caller is called stale:\n%s", findings)
	}
	c.answer("edit", arguments{"target": "quote/quote.go:6", "old": "12)", "text": "12, 0)"})
	mustContain(t, c.answer("review", nil), "0 findings; linters run: go-vet")

	mustContain(t, c.answer("gate", arguments{"affected": true}), "go-test: failed", "cart/cart_test.go:7 TestDue: due 295, want 300")
	c.answer("edit", arguments{"target": "Cart.Due", "old": ", 5)", "text": ", 0)"})
	mustContain(t, c.answer("gate", nil), "go-test: passed", "go-vet: passed")
}
