package search

// The weights of the ranking.
var (
	saturation   = 1.2 // BM25's k1
	textLength   = 0.3 // BM25's b for the text
	namesLength  = 0.3 // and for the names
	namesWeight  = 0.4
	pathWeight   = 0.6
	wholeWeight  = 1.0 // a compound word, mentioned as it is
	joinedWeight = 0.5 // two words, mentioned as one
	namedWeight  = 0.5 // a word that is a symbol's whole name
	stemWeight   = 0.5 // a word that is the file's name
	symbolWeight = 0.2 // the best single symbol of a file
	usedWeight   = 0.02
	sizeWeight   = 0.0

	testFactor      = 0.5
	generatedFactor = 0.5
	asideFactor     = 0.7 // examples, vendored code and the like
	proseFactor     = 0.4 // text that we do not scan

	completionWeight = 0.4
	typoWeight       = 0.8
)
