package golang

import "code-mcp/lexers/convention"

var signatures = &convention.Signature{SharedTypes: true, UnusedIsError: true, PassesReceiver: convention.OnType, Effects: "<-", OrdersOnlyActs: true}
