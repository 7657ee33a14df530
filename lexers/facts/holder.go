package facts

// A test block holds code and is no scope or owner of it: to the language it is a
// call like any other. What a name means is therefore asked of these two, and where
// something stands of [Symbol.Parent] and [File.Enclosing].

// Holder returns the nearest symbol around symbol i that is no test block, or -1.
func (f *File) Holder(i int) int { return f.pastTests(f.Symbols[i].Parent) }

// HolderAt returns the innermost symbol at offset that is no test block, or -1.
func (f *File) HolderAt(offset int) int { return f.pastTests(f.Enclosing(offset)) }

func (f *File) pastTests(i int) int {
	for i >= 0 && f.Symbols[i].Kind == TestBlock {
		i = f.Symbols[i].Parent
	}
	return i
}
