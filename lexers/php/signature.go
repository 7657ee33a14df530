package php

import "code-mcp/lexers/convention"

var signatures = &convention.Signature{
	Label: ": ", Effects: "new yield ++ -- .=", Reflective: "func_get_args func_get_arg func_num_args compact get_defined_vars",
	OwnClass: `\bnew (static|self)`, Inspectors: "instanceof",
}
