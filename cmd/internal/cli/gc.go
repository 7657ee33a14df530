package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// delayGC lets the heap reach 80 MB before it is collected. Most commands end
// before that, and would otherwise spend a good part of their time collecting. A
// heap of half that size or more is collected at the usual pace.
func delayGC() {
	const (
		room  = 80 << 20
		least = 4 << 20 // the runtime's smallest goal at 100 percent
	)
	if os.Getenv("GOGC") == "" {
		followHeap(0, func(alive int64) { debug.SetGCPercent(int(max(100, 100*(room-alive)/max(alive, least)))) })
	}
}

// limitGarbage keeps a large heap from doubling before it is collected. The limit
// follows what is alive, so no tree is too large for it.
func limitGarbage() {
	const (
		least = 220 << 20
		slack = 28 << 20 // for the runtime's own tables, and spans that are partly full
	)
	if os.Getenv("GOMEMLIMIT") == "" {
		followHeap(0, func(alive int64) { debug.SetMemoryLimit(max(least, alive+alive/5+slack)) })
	}
}

// followHeap calls adjust now, and again after each collection with the bytes that it left.
func followHeap(alive int64, adjust func(alive int64)) {
	adjust(alive)
	runtime.AddCleanup(new([64]byte), func(live []metrics.Sample) {
		metrics.Read(live)
		followHeap(int64(live[0].Value.Uint64()), adjust)
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
