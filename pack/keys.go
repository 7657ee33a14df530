package pack

import (
	"slices"

	"code-mcp/lexers/facts"
)

const (
	// mostKeys is how many keys an outline lists before it only counts them.
	mostKeys = 60
	// fewItems is how many items of a long list show what the others are like.
	fewItems = 3
)

// foldKeys keeps the outline of a large data file short, since listing every key
// costs more than the file does. It keeps the first items of each list, and as many
// whole levels as fit. Each key counts those that are folded into it.
func (o *fileOutline) foldKeys() {
	if len(o.entries) == 0 || o.symbol(&o.entries[0]).Kind != facts.DataKey {
		return
	}
	if o.dropShownInline(); len(o.entries) <= mostKeys {
		return
	}
	kept := o.withoutRepeats()
	var perLevel []int
	for i, e := range o.entries {
		if e.depth == len(perLevel) {
			perLevel = append(perLevel, 0)
		}
		perLevel[e.depth] += when(kept[i], 1)
	}
	// The last level is cut short only if it is the first with a choice in it.
	levels, room := 0, mostKeys
	for ; levels < len(perLevel) && perLevel[levels] <= room; levels++ {
		room -= perLevel[levels]
	}
	if listed := mostKeys - room; listed > fewItems {
		room = 0
	}
	for i, e := range o.entries {
		if kept[i] && e.depth >= levels {
			kept[i] = e.depth == levels && room > 0
			room -= when(kept[i], 1)
		}
	}
	for i, e := range slices.Backward(o.entries) {
		if !kept[i] && e.parent >= 0 {
			o.entries[e.parent].folded += e.folded + 1
		}
		o.tooDeep += when(!kept[i], 1)
	}
	o.keepOnly(kept)
}

// dropShownInline leaves out the keys that their owner's one line already shows.
func (o *fileOutline) dropShownInline() {
	kept := make([]bool, len(o.entries))
	for i, e := range o.entries {
		if kept[i] = e.parent < 0; !kept[i] && kept[e.parent] {
			owner := o.symbol(&o.entries[e.parent])
			kept[i] = owner.HeadEnd < owner.End || owner.End-owner.Head > valueWidth || owner.Has(facts.Implicit)
		}
	}
	o.keepOnly(kept)
}

// withoutRepeats marks the entries that are neither in, nor below, the later items
// of a list or the later of many namesakes.
func (o *fileOutline) withoutRepeats() []bool {
	type series struct {
		parent int
		name   string
	}
	kept, seen := make([]bool, len(o.entries)), map[series]int{}
	for i := range o.entries {
		e := &o.entries[i]
		if e.parent >= 0 && !kept[e.parent] {
			continue
		}
		like := series{parent: e.parent}
		if s := o.symbol(e); !s.Has(facts.Item) {
			like.name = s.Name
		}
		seen[like]++
		kept[i] = seen[like] <= fewItems
	}
	return kept
}

func (o *fileOutline) keepOnly(kept []bool) {
	var entries []entry
	moved := make([]int, len(o.entries))
	for i, e := range o.entries {
		if !kept[i] {
			continue
		}
		if e.parent >= 0 {
			e.parent = moved[e.parent]
		}
		moved[i], entries = len(entries), append(entries, e)
	}
	o.entries = entries
}
