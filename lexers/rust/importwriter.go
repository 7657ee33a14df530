package rust

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"code-mcp/lexers/convention"
	"code-mcp/lexers/facts"
	"code-mcp/lexers/scan"
)

var importWriter = convention.ImportWriter{
	Spell: spellImport, Repath: repath, Restate: restate, Section: section,
	WorksUnnamed: func(imp facts.Import, _, text string) bool {
		return imp.Flags&facts.Reexported != 0 || mayBeTrait(imp, text)
	},
	IsBuiltin: func(name string) bool { return scan.Among(name, preludeNames) },
	Standard:  convention.Listed("use %s::%s;", standardItems),
}

// spellImport knows the modules that lie where Cargo expects them.
func spellImport(w convention.Wanted) (convention.Spelling, bool) {
	folder, text, ok := w.Nearest("Cargo.toml", w.Declarer.Path)
	source, module, inSource := modulePath(w.Declarer.Path)
	if !ok || !inSource || source != path.Join(folder, "src") {
		return convention.Spelling{}, false
	}
	crate := "crate"
	_, hasLibrary := w.Read(source + "/lib.rs")
	usesLibrary := hasLibrary && w.Importer.Path == source+"/main.rs"
	if own, _, isModule := modulePath(w.Importer.Path); own != source || !isModule || usesLibrary {
		var cargo manifest
		if toml.Unmarshal([]byte(text), &cargo) != nil || !hasLibrary {
			return convention.Spelling{}, false
		}
		crate = cargo.libraryName()
	}
	names := slices.Concat([]string{crate}, module, w.Symbol.Parts())
	return convention.Spelling{Statement: "use " + strings.Join(names, separator) + ";"}, true
}

func section(imp facts.Import) convention.Section {
	switch first, _, _ := strings.Cut(imp.Path, separator); first {
	case "std", "core", "alloc":
		return convention.System
	case "crate", "super", "self":
		return convention.Relative
	}
	return convention.Plain
}

func restate(imp facts.Import) string {
	written := imp.Path
	if imp.Name != "" {
		written = joinPath(imp.Path, imp.Name)
	}
	if imp.Alias != "" && !strings.HasSuffix(separator+written, separator+imp.Alias) {
		written += " as " + imp.Alias
	}
	return "use " + written + ";"
}

// modulePath returns the src folder that a file is in, and its path from the
// crate's root. It returns false for a crate of its own, such as a test or a bin.
func modulePath(file string) (source string, module []string, ok bool) {
	at := strings.LastIndex("/"+file, "/src/")
	if at < 0 {
		return "", nil, false
	}
	source = file[:at+len("src")]
	inside := strings.TrimSuffix(strings.TrimSuffix(file[len(source)+1:], ".rs"), "/mod")
	if inside == "lib" || inside == "main" {
		return source, nil, true
	}
	return source, strings.Split(inside, "/"), !strings.HasPrefix(inside, "bin/")
}

// repath turns a path from self or super into one from the crate.
func repath(written, from, to string) (string, bool) {
	names := strings.Split(written, separator)
	if from == to || !scan.Among(names[0], "crate self super") {
		return written, true
	}
	source, module, ok := modulePath(from)
	if other, _, isModule := modulePath(to); !ok || !isModule || other != source {
		return "", false
	}
	for ; len(names) > 0 && scan.Among(names[0], "crate self super"); names = names[1:] {
		switch names[0] {
		case "crate":
			module = nil
		case "super":
			module = module[:max(0, len(module)-1)]
		}
	}
	return strings.Join(slices.Concat([]string{"crate"}, module, names), separator), true
}

// mayBeTrait reports whether a name was used as a trait is. Its methods can be
// called only while it is in scope.
func mayBeTrait(imp facts.Import, text string) bool {
	name := regexp.QuoteMeta(imp.Alias)
	asTrait := regexp.MustCompile(`(\bdyn|\bimpl(<[^\n{]*>)?|\+|\bas|\b[A-Z]\w*:)\s*` + name + `\b`)
	isKnown := strings.HasSuffix(imp.Name, "Ext") || scan.Among(imp.Name, "Read Write BufRead Seek FromStr Hash Hasher Borrow Deref Future")
	return isKnown || asTrait.MatchString(text)
}

const preludeNames = `AsMut AsRef Box Clone Copy Debug Default Drop Eq Err Extend Fn FnMut FnOnce From FromIterator Hash Into
	IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom
	TryInto Vec alloc assert assert_eq core format matches panic print println std vec write writeln
	bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize`

const standardItems = `std: env fmt fs io iter mem process ptr thread
	std::borrow: Cow
	std::cell: Cell RefCell
	std::collections: BTreeMap BTreeSet BinaryHeap HashMap HashSet VecDeque
	std::fmt: Display Formatter
	std::fs: File OpenOptions
	std::io: BufReader BufWriter
	std::marker: PhantomData
	std::path: Path PathBuf
	std::pin: Pin
	std::rc: Rc
	std::str: FromStr
	std::sync: Arc LazyLock Mutex OnceLock RwLock
	std::sync::atomic: AtomicBool AtomicU64 AtomicUsize
	std::time: Duration Instant SystemTime`
