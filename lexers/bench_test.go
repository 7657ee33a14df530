package lexers

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// corpus returns the source to time: every file under $CODE_MCP_CORPUS, or else
// the fixtures.
func corpus(b *testing.B, language *Language) []string {
	root := os.Getenv("CODE_MCP_CORPUS")
	if root == "" {
		return samples(b, language.Name)
	}
	var sources []string
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && Detect(filepath.ToSlash(path), nil) == language {
			var data []byte
			data, err = os.ReadFile(path)
			sources = append(sources, string(data))
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return sources
}

func benchmark(b *testing.B, scan func(*Language, string)) {
	for _, language := range All {
		b.Run(language.Name, func(b *testing.B) {
			sources, size := corpus(b, language), 0
			for _, src := range sources {
				size += len(src)
			}
			if size == 0 {
				b.Skip("no source in this language")
			}
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, src := range sources {
					scan(language, src)
				}
			}
		})
	}
}

func BenchmarkScan(b *testing.B) { benchmark(b, func(l *Language, src string) { l.Scan(src) }) }

func BenchmarkScanDeep(b *testing.B) { benchmark(b, func(l *Language, src string) { l.ScanDeep(src) }) }

// BenchmarkHostile shows that time is linear: each input at 1.4 MB and a tenth.
func BenchmarkHostile(b *testing.B) {
	for _, language := range All {
		for _, input := range hostile {
			for _, size := range []int{140_000, 1_400_000} {
				b.Run(fmt.Sprintf("%s/%q/%d", language.Name, input[0]+input[1], size), func(b *testing.B) {
					src := wrap(language, repeat(input, size))
					b.SetBytes(int64(len(src)))
					for b.Loop() {
						language.ScanDeep(src)
					}
				})
			}
		}
	}
}
