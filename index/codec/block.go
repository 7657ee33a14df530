package codec

import (
	"bufio"
	"encoding/binary"
	"io"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

const (
	checksumSize = 4
	maxBlockSize = 1 << 30
)

// An Extent is where a block lies in its file, checksum included.
type Extent struct{ Start, End int64 }

// Extent appends the place of a block.
func (e *Encoder) Extent(x Extent) {
	e.Int64(x.Start)
	e.Int64(x.End - x.Start)
}

// Extent reads the place of a block.
func (d *Decoder) Extent() Extent {
	start := d.Int64()
	return Extent{start, start + d.Int64()}
}

// checksum covers a block's place too, which exposes a damaged [Extent].
func checksum(payload []byte, start int64) uint32 {
	return uint32(xxhash.Sum64(payload)) ^ uint32(start)
}

// A BlockWriter writes a file of blocks that can each be read and checked
// alone. Its first error is kept for [BlockWriter.Flush].
type BlockWriter struct {
	out    *bufio.Writer
	offset int64
}

// NewBlockWriter writes to the start of out.
func NewBlockWriter(out io.Writer) *BlockWriter {
	return &BlockWriter{out: bufio.NewWriterSize(out, 128<<10)}
}

// Offset is where the next block will start.
func (w *BlockWriter) Offset() int64 { return w.offset }

// Write appends one block.
func (w *BlockWriter) Write(payload []byte) Extent {
	start := w.offset
	_, _ = w.out.Write(payload)
	_, _ = w.out.Write(binary.LittleEndian.AppendUint32(w.out.AvailableBuffer(), checksum(payload, start)))
	w.offset += int64(len(payload)) + checksumSize
	return Extent{start, w.offset}
}

// Flush ends the file.
func (w *BlockWriter) Flush() error { return w.out.Flush() }

// ReadBlock returns the payload of the block at x.
func ReadBlock(in io.ReaderAt, x Extent) (string, error) {
	size := x.End - x.Start
	if x.Start < 0 || size < checksumSize || size > maxBlockSize {
		return "", ErrDamaged
	}
	block := make([]byte, size)
	if _, err := in.ReadAt(block, x.Start); err != nil {
		return "", err
	}
	payload, sum := block[:size-checksumSize], block[size-checksumSize:]
	if binary.LittleEndian.Uint32(sum) != checksum(payload, x.Start) {
		return "", ErrDamaged
	}
	// Nothing else holds the bytes, so they need no copy to be a string.
	return unsafe.String(unsafe.SliceData(payload), len(payload)), nil
}
