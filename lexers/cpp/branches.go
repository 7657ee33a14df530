package cpp

import (
	"strings"

	"code-mcp/lexers/scan"
)

// A branch is the code between two directives of one conditional.
type branch struct {
	start, end int // indexes of tokens
	balance    int // of the brackets that it leaves open or closes
}

// A conditional is an #if whose #endif has not been reached.
type conditional struct {
	first   int // its first branch, in the list of open ones
	balance int // of the brackets before it
	offset  int
}

// foldBranches makes the brackets of a file pair up although several branches of
// a conditional each open or close the same one. The first such branch counts.
func foldBranches(l *scan.Lexer) {
	var open []conditional
	var branches []branch
	tokens, balance := l.Tokens, 0
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Bracket != scan.Hole {
			balance += weight(&tokens[i])
			continue
		}
		hash, name := i, l.Text(tokens[i+1])
		for i++; tokens[i].Bracket != scan.Hole; {
			i++
		}
		switch n := len(open) - 1; {
		case strings.HasPrefix(name, "if"):
			open = append(open, conditional{len(branches), balance, int(tokens[hash].Start)})
			branches = append(branches, branch{start: i + 1})
		case name != "endif" && name != "else" && !strings.HasPrefix(name, "elif"):
		case n < 0:
			l.Problem(int(tokens[hash].Start), "#"+name+" without #if")
		default:
			last := &branches[len(branches)-1]
			last.end, last.balance, balance = hash, balance-open[n].balance, open[n].balance
			if name != "endif" {
				branches = append(branches, branch{start: i + 1})
				continue
			}
			if n < scan.MaxDepth {
				balance += fold(l, branches[open[n].first:], i+1)
			}
			branches, open = branches[:open[n].first], open[:n]
		}
	}
	if len(open) > 0 {
		l.Problem(open[len(open)-1].offset, "unclosed #if")
	}
	if balance != 0 {
		unindentDirectives(tokens)
	}
}

// weight is what a token adds to a balance, in which each kind of bracket has
// bits of its own.
func weight(t *scan.Token) int {
	unit := 1
	switch t.Bracket {
	case 0:
		return 0
	case scan.Parens:
		unit = 1 << 10
	case scan.Squares:
		unit = 1 << 20
	}
	if t.Kind == scan.Close {
		return -unit
	}
	return unit
}

// fold sets aside the branches that cannot follow an earlier one, and returns
// the balance of what is left. next is the token after the #endif.
func fold(l *scan.Lexer, branches []branch, next int) int {
	tokens := l.Tokens
	// Several heads may share one body.
	bodyFollows := next < len(tokens) && (l.Text(tokens[next]) == "{" || l.Text(tokens[next]) == ":")
	balance, hasHead := 0, false
	for _, b := range branches {
		last := tokens[b.end-1]
		isHead := bodyFollows && (last.Kind == scan.Word || last.Bracket == scan.Parens || l.Text(last) == ">")
		switch {
		case b.balance != 0 && balance != 0, isHead && hasHead && b.balance == 0:
			setAside(tokens, b)
		case b.balance != 0:
			balance = b.balance
		}
		hasHead = hasHead || isHead
	}
	return balance
}

// setAside joins a branch and the directives around it into one group. Its
// names are still references, but it declares nothing.
func setAside(tokens []scan.Token, b branch) {
	disarm(tokens[b.start:b.end])
	for _, i := range []int{b.start - 1, b.end, b.end + 1} {
		tokens[i].Kind, tokens[i].Bracket = scan.Punct, 0
	}
}

// disarm makes punctuation of the brackets that have no partner among tokens.
func disarm(tokens []scan.Token) {
	open := make([]int, 0, 16)
	for i := range tokens {
		switch t, n := &tokens[i], len(open)-1; {
		case t.Kind == scan.Open:
			open = append(open, i)
		case t.Kind != scan.Close:
		case n >= 0 && tokens[open[n]].Bracket == t.Bracket:
			open = open[:n]
		default:
			t.Kind, t.Bracket = scan.Punct, 0
		}
	}
	for _, i := range open {
		tokens[i].Kind, tokens[i].Bracket = scan.Punct, 0
	}
}

// unindentDirectives hides from the engine, which repairs brackets by
// indentation, that directives stand at the margin.
func unindentDirectives(tokens []scan.Token) {
	for i := range tokens {
		if tokens[i].Bracket == scan.Hole {
			tokens[i].Flags &^= scan.NewLine
		}
	}
}
