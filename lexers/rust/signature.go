package rust

import (
	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
)

var signatures = &convention.Signature{
	Effects: "await ? !",
	PassesReceiver: func(s convention.Declaration, callee *facts.Expr, _ bool) bool {
		list := s.File.Detail.ParamsOf(s.Symbol)
		takesSelf := list != nil && len(list.Items) > 0 && list.Items[0].Index < 0
		return takesSelf && callee.Form == facts.Scoped
	},
}
