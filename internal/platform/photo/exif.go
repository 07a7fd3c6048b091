package photo

import (
	"bytes"
	"encoding/binary"
)

// exifHeader precedes EXIF data in a JPEG file. Some programs write it in the other formats too.
const exifHeader = "Exif\x00\x00"

const (
	orientationTag = 0x0112
	exifShort      = 3
	exifLong       = 4
	exifEntryBytes = 12
)

// An orientation is EXIF's number, from 1 to 8, for how the stored pixels must be rotated and mirrored.
type orientation uint16

const upright orientation = 1

// reduceEXIF records the orientation in a file's first EXIF data, and returns EXIF data that holds nothing else.
// It returns nil if there is nothing to keep.
func (p *Picture) reduceEXIF(exif []byte) []byte {
	if p.orientation != 0 {
		return nil
	}
	p.orientation = readOrientation(bytes.TrimPrefix(exif, []byte(exifHeader)))
	if p.orientation == upright {
		return nil
	}
	return []byte{
		'M', 'M', 0, 42, 0, 0, 0, 8, // big-endian, with the directory at offset 8
		0, 1, // one entry
		orientationTag >> 8, orientationTag & 0xFF, 0, exifShort, 0, 0, 0, 1, 0, byte(p.orientation), 0, 0,
		0, 0, 0, 0, // no further directory
	}
}

// readOrientation looks in the first directory, as viewers do. What it cannot read counts as upright.
func readOrientation(exif []byte) orientation {
	if len(exif) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	_, directory := cut(exif, int(order.Uint32(exif[4:])))
	if len(directory) < 2 {
		return upright
	}
	entries, _ := cut(directory[2:], int(order.Uint16(directory))*exifEntryBytes)
	for ; len(entries) >= exifEntryBytes; entries = entries[exifEntryBytes:] {
		if order.Uint16(entries) != orientationTag {
			continue
		}
		value := uint32(order.Uint16(entries[8:]))
		if order.Uint16(entries[2:]) == exifLong {
			value = order.Uint32(entries[8:])
		}
		if 1 <= value && value <= 8 {
			return orientation(value)
		}
	}
	return upright
}
