package index

import (
	"path"
	"slices"
	"strings"

	"code-mcp/internal/textfile"
)

// MaxFileSize is the size of the largest file that is read.
const MaxFileSize = 1536 << 10

// Reasons to skip a file. The listing adds its own, for what is no plain file.
const (
	tooLarge   = "over 1.5 MB"
	binary     = "binary"
	utf16      = "UTF-16"
	minified   = "minified"
	bundled    = "bundled"
	unreadable = "unreadable"
	unscanned  = "scanner failed"
)

// whyNotText returns the reason why no tool can use these bytes, or "".
func whyNotText(text string) string {
	if len(text) > MaxFileSize {
		return tooLarge
	}
	head := text[:min(len(text), sniffed)]
	nuls := strings.Count(head, "\x00")
	marked := strings.HasPrefix(head, "\xff\xfe") || strings.HasPrefix(head, "\xfe\xff")
	switch {
	case marked || nuls > 0 && isWideASCII(head):
		return utf16
	case nuls > 0 && !hasStrayNULs(head, nuls):
		return binary
	}
	return ""
}

// isWideASCII recognises UTF-16 that has no byte order mark.
func isWideASCII(head string) bool {
	head = head[:min(len(head), 64)]
	for i := 0; i+1 < len(head); i += 2 {
		if c := head[i] | head[i+1]; min(head[i], head[i+1]) != 0 || isControl(c) || c >= 0x80 {
			return false
		}
	}
	return len(head) >= 8
}

// hasStrayNULs recognises source with a literal NUL or two in its strings.
func hasStrayNULs(head string, nuls int) bool {
	controls := 0
	for i := range len(head) {
		if isControl(head[i]) {
			controls++
		}
	}
	isSparse := len(head) >= 16+200*(nuls-1)
	return controls == nuls && nuls <= 4 && isSparse && strings.Contains(head, "\n")
}

func isControl(c byte) bool { return c < ' ' && (c < '\t' || c > '\r') }

// whyBuildOutput returns the reason to skip what a web build tool wrote, or "".
func whyBuildOutput(file, text string) string {
	switch ext := path.Ext(file); ext {
	case ".map":
		if strings.HasPrefix(text, `{"version"`) {
			return bundled
		}
	case ".css":
		if strings.HasSuffix(file, ".min.css") || isMinified(text, ";{") {
			return minified
		}
	case ".js", ".mjs", ".cjs":
		if strings.HasSuffix(file, ".min"+ext) || isMinified(text, ";(") {
			return minified
		}
		if strings.HasSuffix(file, ".bundle"+ext) || hasBundlerRuntime(text) {
			return bundled
		}
	}
	return ""
}

// isMinified reports whether most of text is long lines of code, which are
// dense in the given punctuation. A long line of data or of a string is not.
func isMinified(text, punctuation string) bool {
	const longLine, bytesPerMark = 500, 100
	packed := 0
	for line := range strings.Lines(text) {
		if len(line) < longLine || strings.Contains(line[:len(line)-2], "\r") {
			continue
		}
		marks := 0
		for i := range len(punctuation) {
			marks += strings.Count(line, punctuation[i:i+1])
		}
		if marks*bytesPerMark >= len(line) {
			packed += len(line)
		}
	}
	return packed > 1000 && 2*packed > len(text)
}

// bundlerLines start a line of a bundler's runtime. A bundler's own source has
// the same words, but inside strings.
var bundlerLines = []string{
	"/******/ ", "function __webpack_require__(", // webpack
	"var __commonJS = ", "var __toESM = ", "var __esm = ", // esbuild
	"parcelRequire = ", "(function(){function r(e,n,t)", "(function e(t,n,r)", // Parcel, Browserify
}

func hasBundlerRuntime(text string) bool {
	for line := range strings.Lines(text[:min(len(text), 16<<10)]) {
		line = strings.TrimLeft(line, " \t")
		if slices.ContainsFunc(bundlerLines, func(start string) bool { return strings.HasPrefix(line, start) }) {
			return true
		}
	}
	return false
}

var generatedEndings = []string{
	".pb.go", ".pb.cc", ".pb.h", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", "_pb.js", "_pb.ts", "_pb.rb",
	".g.dart", ".freezed.dart", ".g.cs", ".designer.cs", ".gen.go", ".gen.ts", ".snap", ".svg",
	".lock", "-lock.json", "-lock.yaml", "go.sum",
}

// isGenerated reports whether a program wrote the file, going by its name or by
// the comments at its top.
func isGenerated(file, text string) bool {
	name := strings.ToLower(path.Base(file))
	if strings.Contains(name, ".generated.") || strings.Contains("/"+file, "/__generated__/") ||
		slices.ContainsFunc(generatedEndings, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
		return true
	}
	for line := range strings.Lines(strings.TrimPrefix(text[:min(len(text), 2000)], textfile.BOM)) {
		line = strings.TrimSpace(line)
		comment := strings.TrimLeft(line, `/*#-<!;"' `)
		if comment == line && line != "" {
			break
		}
		if saysGenerated(strings.ToLower(comment)) {
			return true
		}
	}
	return strings.Contains(text[max(0, len(text)-200):], "\n//# sourceMappingURL=")
}

func saysGenerated(comment string) bool {
	if !strings.Contains(comment, "generated") {
		return false
	}
	has := func(phrase string) bool { return strings.Contains(comment, phrase) }
	opens := func(phrase string) bool { return strings.HasPrefix(comment, phrase) }
	return slices.ContainsFunc([]string{"@generated", "do not edit", "do not modify", "don't edit"}, has) ||
		slices.ContainsFunc([]string{
			"code generated", "generated by", "generated from", "autogenerated", "auto-generated", "auto generated",
			"automatically generated", "this file is ", "this file was ", "this file has been ", "this code was ",
		}, opens)
}
