package lexers

import "testing"

// Each of these would take a careless reader of templates quadratic time or all of its stack.
func TestHostileTemplates(t *testing.T) {
	pieces := []string{
		"{{", "{%", "{#", "{% block a %}", "{% endblock %}", "{% raw %}", "{{/*", "{{ if a }}", "<a ", `<a b="`, `<form id="a">`, "</a>", "<a b",
		"{{ a(", "{{ (", "{{ a.", " [a]=\"", "@if (", "@a(", "@{", "@{<a>", "@if (a) {<b>@", "@*", `@a="`, "@aaaa", "@section('a'", "@section('a')", "<x-a",
	}
	for _, name := range []string{"html", "angular", "razor", "php"} {
		for _, piece := range pieces {
			src := repeat([2]string{"", piece}, 20_000)
			if err := validate(Named(name).ScanDeep(src), src); err != nil {
				t.Errorf("%s, %q: %v", name, piece, err)
			}
		}
	}
}
