package golang

import (
	"path"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var importWriter = convention.ImportWriter{
	Spell: spellImport, Expand: convention.QuotedPath, Grouped: true,
	Name: importedName, Standard: standardImports, ModulesOnly: true,
}

func spellImport(w convention.Wanted) (convention.Spelling, bool) {
	folder, name := path.Dir(w.Declarer.Path), w.Declarer.Package
	if folder == path.Dir(w.Importer.Path) && name == w.Importer.Package {
		return convention.Spelling{}, true
	}
	root, manifest, ok := w.Nearest("go.mod", w.Declarer.Path)
	if !ok || name == "main" || isInternalTo(folder, w.Importer.Path) {
		return convention.Spelling{}, false
	}
	importPath := path.Join(modfile.ModulePath([]byte(manifest)), convention.RelativePath(path.Join(root, "go.mod"), folder))
	importPath = strings.TrimPrefix(importPath, "std/")
	statement := "import " + strconv.Quote(importPath)
	if name != guessName(importPath) {
		statement = "import " + name + " " + strconv.Quote(importPath)
	}
	return convention.Spelling{Statement: statement, Qualifier: name + "."}, true
}

// isInternalTo reports whether an internal folder hides a package from a file.
func isInternalTo(folder, file string) bool {
	at := strings.LastIndex("/"+folder+"/", "/internal/")
	return at >= 0 && !strings.HasPrefix(file, folder[:at])
}

func importedName(imp facts.Import) string {
	if imp.Name == facts.All {
		return ""
	}
	return guessName(imp.Path)
}

func standardImports(name, member string) (statements []string) {
	for importPath := range strings.FieldsSeq(standardPackages) {
		only, isShared := onlyIn[importPath]
		fits := !isShared || scan.Among(member, only)
		if path.Base(importPath) == name && fits {
			statements = append(statements, "import "+strconv.Quote(importPath))
		}
	}
	return statements
}

// onlyIn has the members by which packages of one name can be told apart.
var onlyIn = map[string]string{
	"crypto/rand": "Read Reader Prime Text Int",
	"math/rand":   "Int Intn Int31 Int31n Int63 Int63n Uint32 Uint64 Float32 Float64 NormFloat64 Perm Shuffle Seed New NewSource Rand Source",
}

const standardPackages = `archive/tar archive/zip bufio bytes cmp compress/bzip2 compress/flate compress/gzip compress/zlib
	container/heap container/list container/ring context crypto crypto/aes crypto/cipher crypto/ecdh crypto/ecdsa crypto/ed25519
	crypto/elliptic crypto/hmac crypto/md5 crypto/rand crypto/rsa crypto/sha1 crypto/sha256 crypto/sha512 crypto/subtle crypto/tls
	crypto/x509 crypto/x509/pkix database/sql database/sql/driver embed encoding encoding/asn1 encoding/base32 encoding/base64
	encoding/binary encoding/csv encoding/gob encoding/hex encoding/json encoding/pem encoding/xml errors expvar flag fmt go/ast
	go/format go/parser go/printer go/scanner go/token go/types hash hash/crc32 hash/crc64 hash/fnv hash/maphash html html/template
	image image/color image/draw image/gif image/jpeg image/png io io/fs io/ioutil iter log log/slog maps math math/big math/bits
	math/cmplx math/rand mime mime/multipart net net/http net/http/cookiejar net/http/httptest net/http/httptrace net/http/httputil
	net/http/pprof net/mail net/netip net/rpc net/smtp net/textproto net/url os os/exec os/signal os/user path path/filepath reflect
	regexp runtime runtime/debug runtime/pprof runtime/trace slices sort strconv strings sync sync/atomic syscall testing
	testing/fstest testing/iotest testing/quick testing/synctest text/scanner text/tabwriter text/template time unicode
	unicode/utf16 unicode/utf8 unique unsafe weak`
