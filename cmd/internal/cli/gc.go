package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// garbageRoom is how much garbage is worth keeping to save a collection.
const garbageRoom = 64 << 20

// delayFirstGC lets the heap fill that room before it is first collected. Most
// commands end before that, and would otherwise spend a good part of their time
// collecting.
func delayFirstGC() {
	const firstGoal = 4 << 20 // at 100 percent
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100 * garbageRoom / firstGoal)
	}
}

// paceGC sets the pace anew after each collection. A small heap may double, as is
// usual; a large one grows by the room, or by a third if that is more.
func paceGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	runtime.AddCleanup(new([64]byte), func(live []metrics.Sample) {
		metrics.Read(live)
		debug.SetGCPercent(max(33, int(100*garbageRoom/max(garbageRoom, live[0].Value.Uint64()))))
		paceGC()
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
