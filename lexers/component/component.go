package component

import "code-mcp/lexers/javascript"

// They claim no files yet.
var (
	Vue    = javascript.Dialect("vue", javascript.Rules)
	Svelte = javascript.Dialect("svelte", javascript.Rules)
	Astro  = javascript.Dialect("astro", javascript.Rules)
)
