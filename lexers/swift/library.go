package swift

import "code-mcp/lexers/binding"

func library() map[binding.Shape]string {
	return map[binding.Shape]string{
		binding.Closed: `String Substring Character Bool Int Int8 Int16 Int32 Int64 UInt UInt8 UInt16 UInt32 UInt64 Double Float
			Decimal Void Data Date URL URLRequest URLComponents UUID Locale Calendar TimeZone AttributedString CGFloat CGPoint
			CGSize CGRect Color Font EnvironmentValues UIColor UIFont UIImage NSColor NSFont NSImage DateFormatter JSONDecoder
			JSONEncoder`,
		binding.Sequence: `Array ArraySlice ContiguousArray InlineArray Span Set Sequence Collection BidirectionalCollection
			RandomAccessCollection MutableCollection RangeReplaceableCollection AnySequence AnyCollection AsyncSequence
			AsyncStream AsyncThrowingStream OrderedSet Deque IdentifiedArrayOf`,
		binding.Pairs:       "Dictionary OrderedDictionary KeyValuePairs",
		binding.Wrapper:     "Optional Binding Bindable State Published",
		binding.Callback:    "KeyPath WritableKeyPath ReferenceWritableKeyPath",
		binding.Placeholder: "Element Key Value Wrapped Success Failure Output Base Bound Pointee",
		binding.Identity:    "XCTUnwrap require",
	}
}

func methods() map[binding.Result]string {
	return map[binding.Result]string{
		binding.Element:  "first last randomElement popLast popFirst removeFirst removeLast remove removeValue wrappedValue",
		binding.Same:     "filter reversed shuffled prefix suffix dropFirst dropLast drop lazy union intersection subtracting",
		binding.Compares: "sorted sort",
		binding.Nothing:  "forEach contains allSatisfy firstIndex lastIndex removeAll flatMap count",
		binding.Mapped:   "map compactMap",
		binding.Keys:     "keys",
		binding.Values:   "values",
		binding.Entries:  "enumerated",
	}
}
