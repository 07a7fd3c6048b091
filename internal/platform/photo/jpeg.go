package photo

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const jpegSignature = "\xFF\xD8"

// The markers of a JPEG file. Each follows a byte of 0xFF.
const (
	markerBaseline     = 0xC0
	markerExtended     = 0xC1
	markerProgressive  = 0xC2
	markerHuffman      = 0xC4
	markerFirstRestart = 0xD0
	markerLastRestart  = 0xD7
	markerStart        = 0xD8
	markerEnd          = 0xD9
	markerScan         = 0xDA
	markerQuantization = 0xDB
	markerInterval     = 0xDD
	markerJFIF         = 0xE0
	markerEXIF         = 0xE1
	markerAdobe        = 0xEE
)

// copyJPEG stops at the end of the first picture. Phones put further pictures and videos behind it.
func (p *Picture) copyJPEG(file []byte) {
	p.Content = append(p.Content, jpegSignature...)
	rest := file[len(jpegSignature):]
	for {
		rest = rest[nextMarker(rest):]
		if len(rest) < 2 || rest[1] == markerStart {
			return
		}
		marker := rest[1]
		if marker == markerEnd {
			p.Content = append(p.Content, 0xFF, markerEnd)
			return
		}
		if len(rest) < 4 {
			return
		}
		length := int(binary.BigEndian.Uint16(rest[2:])) // which counts its own two bytes
		if length < 2 || 2+length > len(rest) {
			return
		}
		p.copySegment(marker, rest[4:2+length])
		rest = rest[2+length:]
		if marker == markerScan {
			p.Content = append(p.Content, rest[:nextMarker(rest)]...)
			p.scans++
		}
	}
}

// nextMarker returns the index of the first marker that is not part of a scan's pixels, or else len(data).
func nextMarker(data []byte) int {
	for i := 0; i+1 < len(data); i++ {
		if data[i] != 0xFF {
			continue
		}
		next := data[i+1]
		if next != 0 && next != 0xFF && (next < markerFirstRestart || next > markerLastRestart) {
			return i
		}
	}
	return len(data)
}

func (p *Picture) copySegment(marker byte, data []byte) {
	const jfifBytes, adobeBytes = 12, 12
	switch marker {
	case markerBaseline, markerExtended, markerProgressive:
		p.bytesPerPixel = max(p.bytesPerPixel, jpegBytesPerPixel(marker, data))
		p.addSegment(marker, data)
	case markerHuffman, markerQuantization, markerInterval, markerScan:
		p.addSegment(marker, data)
	case markerJFIF: // says how colours are coded, and then has the size and pixels of a thumbnail
		if bytes.HasPrefix(data, []byte("JFIF\x00")) && len(data) >= jfifBytes {
			p.addSegment(marker, slices.Concat(data[:jfifBytes], []byte{0, 0}))
		}
	case markerAdobe: // says how colours are coded
		if bytes.HasPrefix(data, []byte("Adobe")) && len(data) >= adobeBytes {
			p.addSegment(marker, data[:adobeBytes])
		}
	case markerEXIF: // or XMP
		if !bytes.HasPrefix(data, []byte(exifHeader)) {
			return
		}
		if exif := p.reduceEXIF(data); exif != nil {
			p.addSegment(marker, append([]byte(exifHeader), exif...))
		}
	}
}

func (p *Picture) addSegment(marker byte, data []byte) {
	p.Content = append(p.Content, 0xFF, marker)
	p.Content = binary.BigEndian.AppendUint16(p.Content, uint16(len(data)+2))
	p.Content = append(p.Content, data...)
}

// jpegBytesPerPixel returns what image/jpeg allocates to decode a frame with this header.
func jpegBytesPerPixel(marker byte, frame []byte) float64 {
	_, components := cut(frame, 6) // three bytes each, of which the second has its sampling factors
	samples := float64(len(components) / 3)
	if samples == 3 && components[4] == 0x11 && components[7] == 0x11 {
		switch components[1] {
		case 0x22: // 4:2:0
			samples = 1.5
		case 0x21, 0x12: // 4:2:2, 4:4:0
			samples = 2
		}
	}
	if marker == markerProgressive {
		return samples * 5 // it also keeps a coefficient of four bytes for each sample
	}
	return samples
}
