package sheet

import (
	"encoding/xml"
	"strconv"
	"strings"
)

// Limits on what is loaded before any worksheet is read.
const (
	maxWorksheets = 1000
	// Excel has at most 65,490 styles and 250 formats.
	maxStyles  = 100_000
	maxFormats = 1000
	// A workbook that unpacks within its limit has no room for cells that use more texts than this.
	maxSharedTexts = 3_000_000
)

// A workbook is read as a stream of XML, in memory that has a bound. Excelize would load all of
// its texts and styles as structs, and does not say which cells of a stream are formulas.
type workbook struct {
	*archive
	visible  []worksheet
	from1904 bool
	// uncalculated says that the program that wrote the file has left its formulas for a spreadsheet to work out.
	uncalculated bool
	texts        sharedTexts
	// styles has the number format of each cell style.
	styles []*numberFormat
}

type worksheet struct{ name, part string }

func openWorkbook(data []byte) (*workbook, error) {
	a, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	main := "xl/workbook.xml"
	err = a.related("", func(_, kind, target string) {
		if kind == "officeDocument" {
			main = partName(target)
		}
	})
	if err != nil {
		return nil, err
	}

	w := &workbook{archive: a}
	indexes, err := w.loadWorksheets(main)
	if err != nil {
		return nil, err
	}
	texts, styles := "xl/sharedStrings.xml", "xl/styles.xml"
	err = a.related(main, func(id, kind, target string) {
		switch i, isVisible := indexes[id]; {
		case isVisible:
			w.visible[i].part = target
		case kind == "sharedStrings":
			texts = target
		case kind == "styles":
			styles = target
		}
	})
	if err != nil {
		return nil, err
	}
	if err := w.loadStyles(styles); err != nil {
		return nil, err
	}
	return w, w.loadTexts(texts)
}

// loadWorksheets returns the index of each visible worksheet, by the id with which the workbook refers to its part.
func (w *workbook) loadWorksheets(part string) (map[string]int, error) {
	const maxIDBytes = 1 << 10
	indexes := map[string]int{}
	count := 0
	err := w.readElements(part, func(element xml.StartElement) error {
		switch element.Name.Local {
		case "workbookPr":
			w.from1904 = w.from1904 || isTrue(attribute(element, "date1904"))
		case "calcPr":
			w.uncalculated = isTrue(attribute(element, "fullCalcOnLoad"))
		case "sheet":
			count++
			if count > maxWorksheets {
				return errTooMany(maxWorksheets, "工作表", "worksheets")
			}
			id, state := attribute(element, "id"), attribute(element, "state")
			if len(id) > maxIDBytes {
				return errWorkbook
			}
			if state == "" || state == "visible" {
				indexes[id] = len(w.visible)
				w.visible = append(w.visible, worksheet{name: excerpt(attribute(element, "name"))})
			}
		}
		return nil
	})
	if err == nil && count == 0 {
		err = errWorkbook
	}
	return indexes, err
}

func (w *workbook) loadStyles(part string) error {
	formats := map[int]*numberFormat{}
	for id, code := range builtInFormats {
		formats[id] = parseFormat(code)
	}
	// list is the one being read: other lists have elements with the same names.
	list := ""
	ownFormats := 0
	return w.readElements(part, func(element xml.StartElement) error {
		id, _ := strconv.Atoi(attribute(element, "numFmtId")) // without one, it is General
		switch name := element.Name.Local; {
		case name == "numFmts" || name == "cellXfs" || name == "cellStyleXfs" || name == "dxfs":
			list = name
		case name == "numFmt" && list == "numFmts":
			ownFormats++
			if ownFormats > maxFormats {
				return errTooMany(maxFormats, "数字格式", "number formats")
			}
			formats[id] = parseFormat(attribute(element, "formatCode"))
		case name == "xf" && list == "cellXfs":
			if len(w.styles) == maxStyles {
				return errTooMany(maxStyles, "单元格样式", "cell styles")
			}
			w.styles = append(w.styles, formats[id])
		}
		return nil
	})
}

var generalFormat numberFormat

func (w *workbook) format(style int) *numberFormat {
	if style < 0 || style >= len(w.styles) || w.styles[style] == nil {
		return &generalFormat
	}
	return w.styles[style]
}

// sharedTexts are those to which cells refer by number, end to end.
type sharedTexts struct {
	all  strings.Builder
	ends []uint32
}

func (w *workbook) loadTexts(part string) error {
	var item richText
	return w.read(part, func(token xml.Token) error {
		if end, ok := token.(xml.EndElement); !ok || end.Name.Local != "si" {
			return item.add(token)
		}
		if len(w.texts.ends) == maxSharedTexts {
			return errTooMany(maxSharedTexts, "不同文字", "different texts")
		}
		w.texts.all.WriteString(item.take())
		if w.texts.all.Len() > MaxTextBytes {
			return errMuchText
		}
		w.texts.ends = append(w.texts.ends, uint32(w.texts.all.Len()))
		return nil
	})
}

func (t *sharedTexts) get(number string) (string, error) {
	i, err := strconv.Atoi(number)
	if err != nil || i < 0 || i >= len(t.ends) {
		return "", errWorkbook
	}
	start := uint32(0)
	if i > 0 {
		start = t.ends[i-1]
	}
	return t.all.String()[start:t.ends[i]], nil
}
