package cpp

import "code-mcp/lexers/convention"

var renaming = convention.Rename{Reflects: convention.Never, Link: `[@\\](?:ref|see|sa|link)\s+`}
