// Package codec is the byte format of the index: numbers and strings,
// checksummed blocks of them, and a file's facts.
//
// Nothing is tagged: a [Decoder] must read the values in the order that an
// [Encoder] appended them, so a change to either needs a new version of the
// index. A block is what is read from disk at once, found by its [Extent]. Bad
// bytes give [ErrDamaged].
package codec

import (
	"encoding/binary"
	"errors"
)

// ErrDamaged reports bytes that this package did not write.
var ErrDamaged = errors.New("damaged data")

// An Encoder appends values to Bytes.
type Encoder struct{ Bytes []byte }

// Uint appends a number in as few bytes as it needs.
func (e *Encoder) Uint(n uint64) { e.Bytes = binary.AppendUvarint(e.Bytes, n) }

// Int appends a number that may be negative.
func (e *Encoder) Int(n int) { e.Int64(int64(n)) }

// Int64 is [Encoder.Int] for sizes and times.
func (e *Encoder) Int64(n int64) { e.Bytes = binary.AppendVarint(e.Bytes, n) }

// Len appends the length of a list.
func (e *Encoder) Len(n int) { e.Uint(uint64(n)) }

// Text appends a string.
func (e *Encoder) Text(s string) {
	e.Len(len(s))
	e.Bytes = append(e.Bytes, s...)
}

// Bits appends the flags as one number, the first in its lowest bit.
func (e *Encoder) Bits(flags ...bool) {
	var bits uint64
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	e.Uint(bits)
}

// A Decoder reads what an [Encoder] wrote. After a failure it gives zero
// values, so a caller checks [Decoder.Finish] once, at the end.
type Decoder struct {
	rest   string
	failed bool
}

// NewDecoder reads data. The strings that it gives are parts of data.
func NewDecoder(data string) *Decoder { return &Decoder{rest: data} }

// More reports whether there is anything left to read.
func (d *Decoder) More() bool { return d.rest != "" }

// Finish returns [ErrDamaged] unless the data was read whole and without fault.
func (d *Decoder) Finish() error {
	if d.failed || d.More() {
		return ErrDamaged
	}
	return nil
}

func (d *Decoder) fail() { d.rest, d.failed = "", true }

// Uint reads what [Encoder.Uint] wrote.
func (d *Decoder) Uint() uint64 {
	var n uint64
	for i := 0; i < len(d.rest) && i < binary.MaxVarintLen64; i++ {
		n |= uint64(d.rest[i]&0x7f) << (7 * i)
		if d.rest[i] < 0x80 {
			d.rest = d.rest[i+1:]
			return n
		}
	}
	d.fail()
	return 0
}

// Int reads what [Encoder.Int] wrote.
func (d *Decoder) Int() int { return int(d.Int64()) }

// Int64 reads what [Encoder.Int64] wrote.
func (d *Decoder) Int64() int64 {
	n := d.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Len reads the length of a list whose items take at least a byte each, so a
// damaged length cannot ask for much memory.
func (d *Decoder) Len() int {
	n := d.Uint()
	if n > uint64(len(d.rest)) {
		d.fail()
		return 0
	}
	return int(n)
}

// Text reads a string.
func (d *Decoder) Text() string {
	n := d.Len()
	s := d.rest[:n]
	d.rest = d.rest[n:]
	return s
}

// Bits reads what [Encoder.Bits] wrote.
func (d *Decoder) Bits(flags ...*bool) {
	bits := d.Uint()
	for i, flag := range flags {
		*flag = bits&(1<<i) != 0
	}
}
