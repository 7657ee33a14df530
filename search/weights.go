package search

// The weights of the ranking.
var (
	saturation    = 1.2 // BM25's k1
	textLength    = 0.3 // BM25's b for the text
	namesLength   = 0.3 // and for the names
	namesWeight   = 0.4
	pathWeight    = 0.6
	wholeWeight   = 1.0 // a compound word, mentioned as it is
	joinedWeight  = 0.5 // two words, mentioned as one
	namedWeight   = 0.5 // a word that is a symbol's whole name
	stemWeight    = 0.5 // a word that is the file's name
	passageWeight = 0.2 // the best single symbol of a file
	testedWeight  = 0.4
	usedWeight    = 0.02

	nameWeight      = 1.0
	coverWeight     = 1.0
	headWeight      = 0.3
	lineWeight      = 0.5
	relevanceWeight = 0.25
	outsideFactor   = 0.6
	memberFactor    = 0.75
	valueFactor     = 0.9
	privateFactor   = 0.85
	prototypeFactor = 0.7

	testFactor      = 0.5
	generatedFactor = 0.5
	asideFactor     = 0.7 // examples, vendored code and the like
	proseFactor     = 0.4 // text that we do not scan

	completionWeight = 0.4
	typoWeight       = 0.8
)
