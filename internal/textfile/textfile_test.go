package textfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFormats(t *testing.T) {
	for _, c := range []struct {
		src, text string
		want      Format
	}{
		{"", "", Format{UTF8, false, "\n"}},
		{"寿司\r\nb\r\nc\n", "寿司\r\nb\r\nc\n", Format{UTF8, false, "\r\n"}},
		{BOM + "a\n", BOM + "a\n", Format{UTF8, true, "\n"}},
		{"caf\xe9", "café", Format{Latin1, false, "\n"}},
		{"\x93caf\xe9\x94 \x81", "“café” \u0081", Format{Windows1252, false, "\n"}},
	} {
		format := Detect(c.src)
		stored, err := format.Encode(c.text)
		if format != c.want || format.Decode(c.src) != c.text || stored != c.src || err != nil {
			t.Errorf("%q: format %v, decoded %q, encoded %q, %v", c.src, format, format.Decode(c.src), stored, err)
		}
	}
}

func TestStrayByteInUTF8(t *testing.T) {
	const src = "寿司 caf\xe9"
	if format := Detect(src); format.Encoding != UTF8 || format.Decode(src) != "寿司 café" {
		t.Errorf("format %v decodes to %q", format, format.Decode(src))
	}
}

func TestEncodeRefuses(t *testing.T) {
	for src, text := range map[string]string{"caf\xe9": "€", "\x93": "寿", "\xff\xfea\x00": "a", "a": "\xe9"} {
		if stored, err := Detect(src).Encode(text); err == nil {
			t.Errorf("%q stored in %q as %q", text, src, stored)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("caf\xe9 \x93\x81 \xe9\xe9 é")
	f.Fuzz(func(t *testing.T, src string) {
		format := Detect(src)
		text := format.Decode(src)
		if !utf8.ValidString(text) {
			t.Fatalf("decoded to %q", text)
		}
		if format.Encoding == Latin1 || format.Encoding == Windows1252 {
			if stored, err := format.Encode(text); err == nil && stored != src {
				t.Fatalf("came back as %q", stored)
			}
		}
	})
}

func TestLines(t *testing.T) {
	const src = BOM + "a\r\n\n\t b"
	lines := NewLines(src)
	var got []string
	for n := 1; n <= lines.Count(); n++ {
		got = append(got, src[lines.Start(n):lines.End(n)])
		if at := lines.End(n); lines.At(at) != n || LineAt(src, at) != n || LineStart(src, at) != lines.Start(n) {
			t.Errorf("offset %d is not on line %d", at, n)
		}
	}
	if strings.Join(got, "|") != "a||\t b" || Indent(src, len(src)) != "\t " || NewLines("a\n").Count() != 1 {
		t.Errorf("lines %q, indent %q", got, Indent(src, len(src)))
	}
}

func TestHash(t *testing.T) {
	if Hash(BOM+"a\r\n") != Hash("a") || Hash("a") == Hash("b") {
		t.Error("the hash must follow the content of the lines alone")
	}
}

func TestACommitKeepsModeAndSymlink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and symlinks")
	}
	dir := t.TempDir()
	file, link := filepath.Join(dir, "run.sh"), filepath.Join(dir, "link")
	write := func(path, text string) error {
		staged, err := Stage(path, []byte(text))
		if err != nil {
			return err
		}
		return staged.Commit()
	}
	for _, err := range []error{write(file, "old"), os.Chmod(file, 0o751), os.Symlink("run.sh", link), write(link, "new")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	data, _ := os.ReadFile(file)
	info, _ := os.Stat(file)
	to, _ := os.Readlink(link)
	entries, _ := os.ReadDir(dir)
	if string(data) != "new" || info.Mode() != 0o751 || to != "run.sh" || len(entries) != 2 {
		t.Errorf("content %q, mode %v, link to %q, %d entries", data, info.Mode(), to, len(entries))
	}
}
