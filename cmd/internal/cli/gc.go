package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// delayFirstGC lets the heap reach 64 MB before it is first collected. Most
// commands end before that, and would otherwise spend a good part of their time
// collecting. After the first collection the usual pace returns.
func delayFirstGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(1600) // the first goal is 4 MB at 100
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// limitGarbage keeps a large heap from doubling before it is collected. The limit
// follows what is alive after each collection, so no tree is too large for it.
func limitGarbage(alive int64) {
	const (
		least = 220 << 20
		slack = 28 << 20 // for the runtime's own tables, and spans that are partly full
	)
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(max(least, alive+alive/5+slack))
	runtime.AddCleanup(new([64]byte), func(live []metrics.Sample) {
		metrics.Read(live)
		limitGarbage(int64(live[0].Value.Uint64()))
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
