package search

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"
)

// appendLower appends text in lower case with every offset unchanged. Most of a
// search's time would go here, so ASCII is done eight bytes at once.
func appendLower(to []byte, text string) []byte {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	at := len(to)
	to = append(to, text...)
	for at < len(to) {
		if at+8 <= len(to) {
			if eight := binary.LittleEndian.Uint64(to[at:]); eight&highBits == 0 {
				capitals := (eight + (0x80-'A')*ones) &^ (eight + (0x7f-'Z')*ones) & highBits
				binary.LittleEndian.PutUint64(to[at:], eight|capitals>>2)
				at += 8
				continue
			}
		}
		r, size := utf8.DecodeRune(to[at:])
		if small := unicode.ToLower(r); utf8.RuneLen(small) == size {
			utf8.EncodeRune(to[at:], small)
		}
		at += size
	}
	return to
}

func indexFrom(text []byte, needle string, from int) int {
	if at := bytes.Index(text[from:], []byte(needle)); at >= 0 {
		return from + at
	}
	return -1
}
