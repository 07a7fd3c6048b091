package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// maxParts is for the files in a workbook's archive, most of which are pictures.
const maxParts = 20_000

var (
	errWorkbook = &Fault{
		"文件已损坏，或不是 XLSX 工作簿。请重新另存为 XLSX",
		"The file is damaged, or is not an XLSX workbook. Save it as XLSX again.",
	}
	errUnpacked = (&Fault{
		"工作簿解压后最大 %d MiB，请拆分或删去图片",
		"A workbook may unpack to at most %d MiB. Split it, or remove its pictures.",
	}).with(MaxUnpackedBytes >> 20)

	// errStop ends the reading of a part early.
	errStop = errors.New("enough has been read")

	escapedRune = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)
)

// errTooMany refuses a workbook that has more of something than any table needs.
func errTooMany(most int, chinese, english string) *Fault {
	return (&Fault{
		"工作簿里的%[2]s超过了 %[1]d 个。请把表格复制到一个新的工作簿",
		"A workbook may have at most %[1]d %[3]s. Copy the table into a new one.",
	}).with(most, chinese, english)
}

// An archive is the parts of a workbook, by their names in lower case.
type archive struct {
	parts map[string]*zip.File
	// readBytes adds up over all readings, since many worksheets can name one part.
	readBytes int64
}

func openArchive(data []byte) (*archive, error) {
	// Each entry of the directory starts so. Opening the archive would load them all.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxParts {
		return nil, errTooMany(maxParts, "图片等部件", "parts, such as pictures")
	}
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errWorkbook
	}
	a := &archive{parts: map[string]*zip.File{}}
	left := uint64(MaxUnpackedBytes)
	for _, f := range packed.File {
		// The stated size can be believed: archive/zip reads no more than that.
		if f.UncompressedSize64 > left {
			return nil, errUnpacked
		}
		left -= f.UncompressedSize64
		a.parts[partName(f.Name)] = f
	}
	return a, nil
}

func partName(name string) string {
	cleaned := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return strings.ToLower(strings.TrimPrefix(cleaned, "/"))
}

// read calls visit with each token of a part, until that returns an error. A part that is missing has none.
func (a *archive) read(name string, visit func(xml.Token) error) error {
	part := a.parts[partName(name)]
	if part == nil {
		return nil
	}
	content, err := part.Open()
	if err != nil {
		return errWorkbook
	}
	defer content.Close()
	pieces := &pieceReader{Reader: content}
	decoder := xml.NewDecoder(pieces)
	open := 0 // elements
	for {
		a.readBytes += int64(pieces.given)
		pieces.renew()
		// Token would also keep a stack of the open elements, however deep.
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && open == 0:
			return nil
		case errors.Is(err, errLongPiece):
			return errLongPiece
		case err != nil:
			return errWorkbook
		case a.readBytes > 2*MaxUnpackedBytes: // the top of a worksheet is read twice
			return errUnpacked
		}
		switch token.(type) {
		case xml.StartElement:
			open++
		case xml.EndElement:
			open--
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

// readElements is read for the parts of which only the start tags matter.
func (a *archive) readElements(name string, visit func(xml.StartElement) error) error {
	return a.read(name, func(token xml.Token) error {
		if element, ok := token.(xml.StartElement); ok {
			return visit(element)
		}
		return nil
	})
}

// related calls visit with the id, the kind and the name of each part that a part refers to.
func (a *archive) related(name string, visit func(id, kind, target string)) error {
	folder, file := path.Split(name)
	return a.readElements(folder+"_rels/"+file+".rels", func(element xml.StartElement) error {
		target := attribute(element, "Target")
		if !strings.HasPrefix(target, "/") {
			target = folder + target
		}
		if part := a.parts[partName(target)]; part != nil {
			visit(attribute(element, "Id"), path.Base(attribute(element, "Type")), part.Name)
		}
		return nil
	})
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func isTrue(attribute string) bool { return attribute == "1" || attribute == "true" }

// A richText collects the text of a shared string, or of one that stands in its cell, from the tokens inside it.
type richText struct {
	text []byte
	// Phonetic runs say how to pronounce the text, and are not part of it.
	inText, inPhonetic bool
}

func (r *richText) add(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		r.inText = t.Name.Local == "t"
		r.inPhonetic = r.inPhonetic || t.Name.Local == "rPh"
	case xml.EndElement:
		r.inText = false
		r.inPhonetic = r.inPhonetic && t.Name.Local != "rPh"
	case xml.CharData:
		if r.inText && !r.inPhonetic {
			r.text = append(r.text, t...)
		}
	}
	if len(r.text) > maxPieceBytes {
		return errLongPiece
	}
	return nil
}

// take returns the text so far, tidy, and starts anew.
func (r *richText) take() string {
	text := tidyXML(string(r.text))
	r.text = r.text[:0]
	return text
}

// tidyXML also restores the characters that XML cannot hold, which a workbook writes like _x000D_.
func tidyXML(text string) string {
	if strings.Contains(text, "_x") {
		text = escapedRune.ReplaceAllStringFunc(text, func(escaped string) string {
			code, _ := strconv.ParseUint(escaped[2:6], 16, 16) // the pattern has matched four digits
			return string(rune(code))
		})
	}
	return Tidy(text)
}
