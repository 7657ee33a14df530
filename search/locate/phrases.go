package locate

// SomePhrases is [Some] for names that hold spaces.
func SomePhrases(names []string, limit int) string {
	separated := make([]string, len(names))
	for i, name := range names {
		if separated[i] = name; i+1 < min(limit, len(names)) {
			separated[i] += ","
		}
	}
	return Some(separated, limit)
}
