package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestDiffer(t *testing.T) {
	for name, c := range map[string]struct {
		was, is, want string
		moreFields    bool
	}{
		"equal":              {was: `{"a":[1,2],"b":"x"}`, is: `{"b":"x","a":[1,2]}`},
		"a new field":        {was: `{"a":1,"response_tokens":5}`, is: `{"a":1,"b":2,"response_tokens":9}`, want: `.b: null -> 2`},
		"an allowed field":   {was: `{"a":[{"line":1}],"response_tokens":5}`, is: `{"a":[{"line":1,"b":2}],"response_tokens":9}`, moreFields: true},
		"a lost field":       {was: `{"a":1,"b":2}`, is: `{"a":1}`, moreFields: true, want: `.b: 2 -> null`},
		"only the cost":      {was: `{"response_tokens":5}`, is: `{"response_tokens":6}`, want: `.response_tokens: 5 -> 6`},
		"an item in front":   {was: `{"a":["x","y"]}`, is: `{"a":["w","x","y"]}`, moreFields: true, want: `.a: gained "w"`},
		"one of twins lost":  {was: `{"a":["x","x"]}`, is: `{"a":["x"]}`, want: `.a: lost "x"`},
		"another order":      {was: `{"a":["x","y"]}`, is: `{"a":["y","x"]}`, want: `.a: in another order`},
		"inside an item":     {was: `{"a":[{"path":"p","line":3,"e":true}]}`, is: `{"a":[{"path":"p","line":3,"e":false}]}`, want: `.a[p:3].e: true -> false`},
		"late in a text":     {was: `{"a":"1\n2\n3"}`, is: `{"a":"1\n2\n4"}`, want: `.a: "3" -> "4"`},
		"a list for nothing": {was: `{"a":null}`, is: `{"a":[]}`, want: `.a: null -> []`},
	} {
		var was, is jsonValue
		if json.Unmarshal([]byte(c.was), &was) != nil || json.Unmarshal([]byte(c.is), &is) != nil {
			t.Fatalf("%s: not JSON", name)
		}
		if got := strings.Join((differ{c.moreFields}).replies(was, is), "\n"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
