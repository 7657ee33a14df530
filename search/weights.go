package search

// The ranking's numbers. Those for files were chosen by asking past commit
// subjects of several projects for the files that they changed; the optimum is
// flat, so none is critical.

// What adds to a file's score, beside the BM25 of its text.
const (
	saturation  = 1.5 // BM25's k1
	textLength  = 0.3 // BM25's b for the text
	namesLength = 0.7 // and for the declared names
	namesWeight = 0.35
	pathWeight  = 0.8

	wholeWeight      = 1.2   // a compound word, mentioned whole
	joinedWeight     = 0.4   // two words, mentioned as one
	namedWeight      = 0.5   // more if that whole is declared
	stemWeight       = 0.4   // the file's own name
	calledBonus      = 1.5   // more if a word is just that name
	testedWeight     = 0.6   // the lead that its tests have over it
	passageWeight    = 0.5   // its best symbol
	usedWeight       = 0.015 // each doubling of its users
	completionWeight = 0.4   // a longer term that a part begins
	typoWeight       = 0.8
)

// What adds to a symbol's score: the query in its name, anywhere in it, in its
// head, on one line and as a whole word, and the score of its file.
const (
	nameWeight      = 1.0
	coverWeight     = 1.0
	headWeight      = 0.3
	lineWeight      = 0.5
	verbatimWeight  = 0.4
	relevanceWeight = 0.25
)

// What is less likely to be sought keeps this share of its score.
const (
	testFactor      = 0.35
	generatedFactor = 0.5
	headerFactor    = 0.8  // it has the words of all the files that it declares
	asideFactor     = 0.55 // examples, vendored code and the like
	proseFactor     = 0.3  // text that we do not scan

	outsideFactor   = 0.6 // text outside of all symbols
	memberFactor    = 0.75
	valueFactor     = 0.9
	privateFactor   = 0.85
	prototypeFactor = 0.7
)
