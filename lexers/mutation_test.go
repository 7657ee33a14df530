package lexers

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var mutants = flag.Int("mutants", 20, "how many mutants of each fixture to scan")

// mutate deletes, doubles or swaps a few tokens, as a half-made edit does.
func mutate(tokens []string, random *rand.Rand) string {
	const nearby = 4
	tokens = slices.Clone(tokens)
	for range 1 + random.IntN(4) {
		i, j := random.IntN(len(tokens)), random.IntN(len(tokens))
		switch random.IntN(4) {
		case 0:
			tokens[i] = ""
		case 1:
			tokens = slices.Insert(tokens, i, tokens[i])
		case 2:
			j = min(i+1+j%nearby, len(tokens)-1)
			fallthrough
		default:
			tokens[i], tokens[j] = tokens[j], tokens[i]
		}
	}
	return strings.Join(tokens, "")
}

func TestMutatedFixtures(t *testing.T) {
	token := regexp.MustCompile(`(?:\w+|\S)\s*`)
	for _, language := range All {
		for seed, src := range samples(t, language.Name) {
			t.Run(language.Name, func(t *testing.T) {
				t.Parallel()
				tokens, random := token.FindAllString(src, -1), rand.New(rand.NewPCG(uint64(seed), 0))
				for n := 0; n < *mutants && len(tokens) > 0; n++ {
					checkScan(t, language, mutate(tokens, random))
				}
			})
		}
	}
}
