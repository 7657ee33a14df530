package cli

import (
	"os"
	"runtime"
	"runtime/debug"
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
