package sheet_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"larder/internal/dev/proptest"
	"larder/internal/platform/sheet"
)

func write(t *testing.T, format sheet.Format, headings []string, rows ...[]any) string {
	t.Helper()
	var file strings.Builder
	must(t, sheet.Write(&file, format, headings, func(yield func([]any, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}))
	return file.String()
}

var (
	lastMoment = time.Date(2026, 12, 24, 23, 59, 59, 5e8, time.FixedZone("", 8*60*60))
	values     = []any{
		"=1+1", "0017", "17", "4200001234202612241234567890", sheet.Fen(-1990), 3, nil, lastMoment, sheet.Day(lastMoment),
	}
)

func TestCSVKeepsTextFromBeingRunOrRewritten(t *testing.T) {
	t.Parallel()
	_, got, _ := strings.Cut(write(t, sheet.CSV, make([]string, len(values)), values), "\n")
	if want := "'=1+1,0017\t,17,4200001234202612241234567890\t,-19.90,3,,2026-12-24 23:59:59,2026-12-24\n"; got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestXLSXHoldsTextAsTextAndNumbersAsNumbers(t *testing.T) {
	t.Parallel()
	f, err := excelize.OpenReader(strings.NewReader(write(t, sheet.XLSX, make([]string, len(values)), values)))
	must(t, err)
	rows, err := f.GetRows("Sheet1")
	must(t, err)
	want := []string{
		"=1+1", "0017", "17", "4200001234202612241234567890", "-19.90", "3", "", "2026-12-24 23:59:59", "2026-12-24",
	}
	if diff := cmp.Diff(want, rows[1]); diff != "" {
		t.Error(diff)
	}
	for name, wantText := range map[string]bool{"A2": true, "B2": true, "D2": true, "E2": false, "H2": false} {
		if kind, err := f.GetCellType("Sheet1", name); err != nil || (kind == excelize.CellTypeInlineString) != wantText {
			t.Errorf("%s is of type %v, %v", name, kind, err)
		}
	}
}

func TestAnyTextIsReadBack(t *testing.T) {
	t.Parallel()
	pieces := rapid.SampledFrom([]string{
		"=", "'", `"`, "+", "-", "@", " ", "\t", "\n", "\r", ",", ";", "0", "17", ".", "E+1",
		"肉", "<b>", "&", "_x0041_", "\x07", "e\u0301", "🥩",
	})
	proptest.Check(t, func(r *rapid.T) {
		format := rapid.SampledFrom([]sheet.Format{sheet.CSV, sheet.XLSX}).Draw(r, "format")
		var rows [][]any
		for _, text := range rapid.SliceOfN(rapid.SliceOfN(pieces, 0, 5), 1, 20).Draw(r, "texts") {
			rows = append(rows, []any{"P", strings.Join(text, "")})
		}
		table := read(t, write(t, format, []string{"code", "name"}, rows...))
		for i, row := range rows {
			if got := table.Cell(table.Rows[i], "name"); !got.Is(row[1].(string)) {
				r.Fatalf("%q came back as %q", row[1], got)
			}
		}
	})
}

func TestWriteStopsAtAFailedRow(t *testing.T) {
	t.Parallel()
	failure := errors.New("the database has gone")
	failingRows := func(yield func([]any, error) bool) { yield(nil, failure) }
	for _, format := range []sheet.Format{sheet.CSV, sheet.XLSX} {
		if err := sheet.Write(io.Discard, format, []string{"code"}, failingRows); !errors.Is(err, failure) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
