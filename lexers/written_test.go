package lexers

import (
	"fmt"
	"strings"
	"testing"

	"code-mcp/lexers/facts"
)

func TestParametersKeepTheirPlaces(t *testing.T) {
	for _, c := range []struct{ language, src, want string }{
		{"go", "package a\nfunc (r R) f(a, b int, g func(x int), c ...T) (n int) {}", "0 a <a>|1 b <b int>|2 g <g func(x int)>|3 c <c ...T>"},
		{"go", "package a\ntype I interface { f(int, p.T) }", "0  <int>|1  <p.T>"},
		{"python", "class A:\n  def f(self, a, /, b: int = g(1, 2), *, k=lambda x, y: x, **r): pass",
			"-1 self <self>|0 a <a>|-1  </>|1 b=g(1, 2) <b: int = g(1, 2)>|-1  <*>|2 k=lambda x, y: x <k=lambda x, y: x>|3 r <**r>"},
		{"typescript", "function f<T extends (z) => 1>(this: W, {a}: Map<A, B>, b?: T, c = [1, 2], ...d) {}",
			"-1 this <this: W>|0 {a} <{a}: Map<A, B>>|1 b <b?: T>|2 c=[1, 2] <c = [1, 2]>|3 d <...d>"},
		{"javascript", "const f = a => a", "0 a <a>"},
		{"javascript", "function f( ) {}", ""},
		{"java", "class A { void f(@N(a = 1) final Map<A, B> m, int... r) {} }", "0 m <@N(a = 1) final Map<A, B> m>|1 r <int... r>"},
		{"kotlin", "class f(val a: Map<A, B>, b: Int = 1)", "0 a <val a: Map<A, B>>|1 b=1 <b: Int = 1>"},
		{"csharp", "static class A { static void f(this S s, out int n, int k = 2) {} }", "-1 s <this S s>|0 n <out int n>|1 k=2 <int k = 2>"},
		{"php", "<?php function f(?int $a = null, &...$b) {}", "0 $a=null <?int $a = null>|1 $b <&...$b>"},
		{"rust", "impl A { fn f<F: Fn(u8)>(&self, mut a: I<Item = u8, B>, (x, y): P) {} }", "-1 self <&self>|0 a <mut a: I<Item = u8, B>>|1 (x, y) <(x, y): P>"},
	} {
		file, got := Named(c.language).ScanDeep(c.src), []string{"no list"}
		text := func(s facts.Span) string { return c.src[s.Start:s.End] }
		for i := range file.Symbols {
			if list := file.Detail.ParamsOf(&file.Symbols[i]); list != nil && file.Symbols[i].ShortName() == "f" {
				got = nil
				for _, p := range list.Items {
					got = append(got, fmt.Sprintf("%d %s <%s>", p.Index, strings.TrimSuffix(text(p.Name)+"="+text(p.Default), "="), text(p.Span)))
				}
			}
		}
		if got := strings.Join(got, "|"); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.src, got, c.want)
		}
	}
}

// showValue writes a value the same way for every language.
func showValue(values facts.Values, v facts.Value) string {
	var inner []string
	for _, part := range append(values.Items(v), v.Parts...) {
		inner = append(inner, showValue(values, part))
	}
	text := map[facts.Shape]string{
		facts.Computed: "?", facts.Lambda: "λ", facts.Literal: "'" + v.Text + "'", facts.Joined: strings.Join(inner, "+"),
		facts.Path: v.Text, facts.Result: v.Text + "()", facts.Collection: "[" + strings.Join(inner, " ") + "]",
	}[v.Shape]
	return strings.TrimPrefix(v.Key+":", ":") + text
}

func TestArgumentsAreReadAsData(t *testing.T) {
	for _, c := range []struct{ language, src, want string }{
		{"go", "package a\nfunc m() { r.g(1).f(`/a`, p+\"/b\", []string{\"x\"}, T{K: h.Do}, xs...) }", "g(). '/a' p+'/b' ['x'] [K:Do] ...?"},
		{"python", "@app.f(r'/a', f'/{b.c}/d', m=['GET'], *xs)\ndef h(): pass", "app. '/a' '/'+c+'/d' m=m:['GET'] ...?"},
		{"python", "f('a' 'b', '/%s' % x, ('u', 'v'), x[0])", ". 'a'+'b' '/%s' ['u' 'v'] ?"},
		{"typescript", "await a!.f<T>(`${b}/c`, new M<A, B>(), { m: 'PUT', 'n': x } as O, y => y, /'/)", "a. ''+b+'/c' M() [m:'PUT' n:x] λ ?"},
		{"java", "class A { @a.f(value = {\"/a\", B.C + \"d\"}, m = M.GET) void m() {} }", "a. value=value:['/a' C+'d'] m=m:GET"},
		{"kotlin", "fun m() { f(\"/a/$b\", n = 1) { g() } }", ". '/a/'+b+'' n=n:? {}"},
		{"kotlin", "@f(\"/a\") fun m() {}", ". '/a'"},
		{"csharp", "class A { [f(@\"a\", Name = $\"{b}\")] void m() {} }", ". 'a' Name=Name:''+b+''"},
		{"php", "<?php R::f('/a' . $b, [C::class, 'k' => \"v\"], name: 'n');", "R. '/a'+$b [class k:'v'] name=name:'n'"},
		{"ruby", "f :a, 'b' => \"c#d\", only: %i[x y] do\n g\nend", ". 'a' b:'c#d' only=only:'x y' {}"},
		{"rust", "#[web::f(r#\"/a\"#, m = \"GET\")]\nfn m() {}", "web. '/a' m=m:'GET'"},
		{"swift", "f(a: \"b\") { g() }", ". a=a:'b' {}"},
	} {
		detail := Named(c.language).ScanDeep(c.src).Detail
		var got []string
		for _, call := range detail.Calls {
			if strings.TrimSuffix(call.Name(), "Attribute") != "f" {
				continue
			}
			got = append(got, showValue(detail.Values, detail.Values.Receiver(call.At))+".")
			for _, arg := range call.Args {
				switch text := showValue(detail.Values, detail.Values.In(arg.Span)); {
				case arg.Trailing:
					got = append(got, "{}")
				case arg.Spread:
					got = append(got, "...?")
				default:
					got = append(got, strings.TrimPrefix(arg.Label+"=", "=")+text)
				}
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.src, got, c.want)
		}
	}
}

func TestANameIsReadAsWhatItIsSetTo(t *testing.T) {
	for _, c := range []struct{ language, src, want string }{
		{"go", "package a\nconst (\n\tname = \"a\"\n\tb = 1\n)", "'a'"},
		{"typescript", "const name: R<A> = express\n  .Router()\nuse(x)", "Router()"},
		{"typescript", "const o = { name: 'a', b: 1 }", "'a'"},
		{"python", "name: str = base + '/a'\nb = 1", "base+'/a'"},
		{"php", "<?php $name = 'a';", "'a'"},
		{"java", "class A { String name; int b = 1; }", ""},
	} {
		values := Named(c.language).ScanDeep(c.src).Detail.Values
		got := values.Assigned(strings.Index(c.src, "name"))
		if got.Key = ""; showValue(values, got) != c.want {
			t.Errorf("%s: got %s, want %s", c.src, showValue(values, got), c.want)
		}
	}
}
