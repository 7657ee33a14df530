package textfile

import (
	"strings"
	"testing"
)

func TestAFileIsInTheCharsetThatItDeclares(t *testing.T) {
	for stored, want := range map[string]string{
		"# coding: gbk\n'\xce\xc2\xb6\xc8'":                         "温度",
		"#!/bin/ruby\r\n# -*- coding: cp932 -*-\r\n'\x95\\'":        "表",
		"# vim: set fileencoding=euc_jp :\n'\xc9\xbd'":              "表",
		"# coding=latin-1\n'caf\xe9'":                               "café",
		"<?xml version='1.0' encoding='KOI8-R'?><a>\xc4\xc1</a>":    "да",
		"@charset \"windows-1251\";\n/* \xe4\xe0 */":                "да",
		"<!doctype html>\n<meta charset=big5>\n<p>\xb7\xc5\xab\xd7": "溫度",
		"\xff\xfeh\x00\xe9\x00":                                     BOM + "hé",
		"\xfe\xff\x00h\x00\xe9":                                     BOM + "hé",
		"<?xml version='1.0' encoding='utf-16'?><a>é</a>":           "é",
		"one\ntwo\n# coding: gbk\né":                                "é",
		"encoding = 'gbk' # é":                                      "é",
		"# the coding: style is plain\né":                           "é",
		BOM + "# coding: gbk\né":                                    "é",
		"func page() string { return `<meta charset=\"gbk\">é` }\n": "é",
	} {
		charset, _ := Declared(stored)
		text, err := charset.Decode(stored)
		back, _ := charset.Encode(text)
		if err != nil || !strings.Contains(text, want) || back != stored {
			t.Errorf("%q reads as %q and is written as %q: %v", stored, text, back, err)
		}
	}
}

func TestACharsetLosesNothing(t *testing.T) {
	charset, err := CharsetNamed("Shift_JIS")
	if err != nil {
		t.Fatal(err)
	}
	if text, err := charset.Decode("a\x95"); err == nil {
		t.Errorf("half a character reads as %q", text)
	}
	if _, err := charset.Encode("表 é"); err == nil || !strings.Contains(err.Error(), "'é'") {
		t.Errorf("a character that it lacks: %v", err)
	}
}

func FuzzDeclared(f *testing.F) {
	f.Add("# coding: gbk\n'\xce\xc2'")
	f.Add("\xff\xfeh\x00")
	f.Fuzz(func(t *testing.T, stored string) {
		charset, _ := Declared(stored)
		if text, err := charset.Decode(stored); err == nil {
			if back, _ := charset.Encode(text); back != stored {
				t.Errorf("%q is written back as %q", stored, back)
			}
		}
	})
}
