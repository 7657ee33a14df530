package bind

import "slices"

// filter returns the items that pass, in a new list.
func filter[T any](list []T, pass func(T) bool) []T {
	kept := make([]T, 0, len(list))
	for _, item := range list {
		if pass(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// prefer returns the items that pass, or all of them if none does. Most rules
// narrow this way, since code that is being edited need not compile.
func prefer[T any](list []T, pass func(T) bool) []T {
	if kept := filter(list, pass); len(kept) > 0 {
		return kept
	}
	return list
}

func all[T any](list []T, pass func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !pass(item) })
}
