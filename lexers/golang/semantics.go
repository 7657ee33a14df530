package golang

import "code-mcp/lexers/binding"

var semantics = &binding.Semantics{
	Family:   "go",
	Resolver: newResolver,
	Scopes:   binding.Scopes{By: binding.ByFolder},
	Members:  binding.Members{Declared: binding.InPackage},
	Subtypes: binding.ByMethods,
	Linked:   binding.Linked{Extensions: ".s", Separator: "·"},
	Library:  standardLibrary,
}

var standardLibrary = binding.Library{
	Protocol: `Error String GoString Format Unwrap Is As Read Write Close Seek ReadAt WriteAt ReadFrom WriteTo ReadByte
		WriteByte ReadRune WriteString Flush Len Less Swap Push Pop Lock Unlock ServeHTTP RoundTrip Header WriteHeader Hijack
		MarshalJSON UnmarshalJSON MarshalText UnmarshalText MarshalBinary UnmarshalBinary MarshalYAML UnmarshalYAML MarshalXML
		UnmarshalXML Scan Value Set Type Deadline Done Err Timeout Temporary Accept Addr Network Open Stat ReadDir Name Size Mode
		ModTime IsDir Sys Sum Reset BlockSize LogValue Enabled Handle WithAttrs WithGroup IsZero Visit`,
	MayBeInterface: mayBeInterface,
	Shapes: binding.Lookup(func() map[binding.Shape]string {
		return map[binding.Shape]string{
			binding.Closed: `bool string byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64
				uintptr float32 float64 complex64 complex128`,
			binding.Table:    "Seq Seq2",
			binding.Sequence: "Pointer",
			binding.Identity: "append min max Clone Delete DeleteFunc Insert Compact CompactFunc Clip Grow Concat OnceValue OnceValues Or",
		}
	}),
	Results: binding.Lookup(func() map[binding.Result]string {
		return map[binding.Result]string{binding.Element: "Load Swap"}
	}),
}
