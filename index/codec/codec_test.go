package codec

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"code-mcp/lexers/facts"
)

// fill sets every field by reflection, so that one added to the facts but not to
// the codec fails the round trip.
func fill(v reflect.Value, random *rand.Rand, depth int) {
	if depth > 0 && random.IntN(4) == 0 || depth > 8 {
		return
	}
	switch v.Kind() {
	case reflect.Interface: // only in the detail, which is not stored
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(random.Int64N(5000) - 1)
	case reflect.String:
		v.SetString("name é\x00"[:random.IntN(9)])
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random, depth)
	case reflect.Slice:
		n := 1 + random.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(v.Index(i), random, depth+1)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, random, depth+1)
		}
	default:
		v.SetUint(random.Uint64N(uint64(len(facts.KindNames))))
	}
}

func randomFacts(seed uint64) *facts.File {
	f := &facts.File{}
	fill(reflect.ValueOf(f).Elem(), rand.New(rand.NewPCG(seed, 0)), 0)
	f.Detail = nil
	for i := range f.Symbols {
		f.Symbols[i].Parent = i - 1
	}
	return f
}

func TestFactsSurviveTheRoundTrip(t *testing.T) {
	for seed := range uint64(300) {
		want := randomFacts(seed)
		got, err := DecodeFacts(string(AppendFacts(nil, want)))
		if err != nil || !reflect.DeepEqual(want, got) {
			t.Fatalf("seed %d: %v\n%s", seed, err, cmp.Diff(want, got))
		}
	}
}

func TestFactsCutShortAreDamaged(t *testing.T) {
	data := string(AppendFacts(nil, randomFacts(1)))
	for end := range len(data) {
		if _, err := DecodeFacts(data[:end]); err == nil {
			t.Fatalf("%d of %d bytes decoded", end, len(data))
		}
	}
}

func TestEndlessExpressionIsCut(t *testing.T) {
	loop := &facts.Expr{Op: facts.Member, Name: "next"}
	loop.X = loop
	got, err := DecodeFacts(string(AppendFacts(nil, &facts.File{Exports: []facts.Export{{Value: loop}}})))
	if err != nil {
		t.Fatal(err)
	}
	depth := 0
	for x := got.Exports[0].Value.X; x != nil; x = x.X {
		depth++
	}
	if depth != maxExprDepth {
		t.Errorf("depth %d, want %d", depth, maxExprDepth)
	}
}

func TestBlockNoticesAnyChangedByte(t *testing.T) {
	var file bytes.Buffer
	out := NewBlockWriter(&file)
	out.Write([]byte("first"))
	place := out.Write([]byte("second"))
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadBlock(bytes.NewReader(file.Bytes()), place); got != "second" {
		t.Fatalf("read %q, %v", got, err)
	}
	for at := place.Start; at < place.End; at++ {
		garbled := bytes.Clone(file.Bytes())
		garbled[at] ^= 1
		if _, err := ReadBlock(bytes.NewReader(garbled), place); err == nil {
			t.Errorf("a change at %d went unseen", at)
		}
	}
}

func FuzzDecodeFacts(f *testing.F) {
	for seed := range uint64(5) {
		f.Add(AppendFacts(nil, randomFacts(seed)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := DecodeFacts(string(data))
		if err != nil {
			return
		}
		if _, err := DecodeFacts(string(AppendFacts(nil, file))); err != nil {
			t.Fatalf("what was decoded does not encode: %v", err)
		}
	})
}
