// Package rewrite works out what an edit does to the text of one file. It does no
// I/O and knows no language: it goes by a scan's facts, by the language's
// conventions and by the style of the file.
//
// A [Document] is one state of a file. An operation on it, such as
// [Document.ReplaceSymbol], gives a [Change]: the [Splice]s that lead to the next
// document. A [History] is successive changes. It maps offsets and symbols from
// its first document to its last, and [History.Check] compares the two: the file
// must still scan, and no symbol may have changed but those that were written.
//
// Callers are loose about indentation, separators and blank lines, so an
// operation goes in three steps:
//
//  1. A fragment is the new text, scanned where it will go. Its readings are the
//     ways in which its indentation can be meant, the likeliest first.
//  2. A layout is how the element that the edit is aimed at, a declaration or a
//     statement, sits among its neighbours: its separator, what shares its line,
//     and the gaps, or runs of blank lines, around it.
//  3. An attempt applies one reading in one place and scans the result. The first
//     that scans as intended wins; if none does, the edit is refused.
//
// A block is a function, type or module with a body, which gaps set apart. An
// element is listed if commas part it from its neighbours. An anchor is the
// import next to which a new one goes.
package rewrite
