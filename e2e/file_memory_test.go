//go:build full

package e2e

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/base64"
	byteorder "encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math/rand/v2"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/procfs"
	"github.com/tidwall/gjson"

	"larder/internal/app"
	"larder/internal/dev/pgtest"
)

var fileMemory = flag.Bool("file-memory", false,
	"measure a server's memory under the dearest imports, exports and pictures (Linux; takes minutes)")

const (
	atOnce           = 10
	maxResidentBytes = 400_000_000
)

// A request is prepared beforehand, and returns a few words on how it ended.
type request func() string

func TestTenOfTheDearestFilesAtOnceFitInMemory(t *testing.T) {
	if !*fileMemory {
		t.Skip(`"make bench-files" runs it`)
	}
	old, database := readShop(t, firstRelease), pgtest.New(t)
	sql(t, database, old.SQL)
	run(t, env{"LARDER_DATABASE_URL": database}, "migrate").wantExit(0)
	sql(t, database, `INSERT INTO products SELECT copy.*
		FROM (SELECT to_jsonb(products) AS fields FROM products LIMIT 1) AS p, generate_series(1, 3000) AS i,
		jsonb_populate_record(NULL::products, p.fields || jsonb_build_object(
			'id', gen_random_uuid(), 'code', 'LONG' || i, 'description', repeat('肉', 5000))) AS copy`)

	for name, prepare := range map[string]func(servedShop) request{
		"empty shared strings": importing("productImport", func() []byte {
			return workbookOf(t, strings.Repeat("<si/>", 20_000_000), "")
		}),
		"wide workbook": importing("productImport", func() []byte {
			return workbookOf(t, "", numbered("<row><c><v>%d</v></c>"+strings.Repeat("<c><v>1</v></c>", 80)+"</row>"))
		}),
		"long codes": importing("productImport", func() []byte {
			row := `<row><c t="str"><v>%d` + strings.Repeat("x", 320) + "</v></c><c><v>1</v></c><c><v>1</v></c></row>"
			return workbookOf(t, "", numbered(row))
		}),
		"wide CSV": importing("productImport", func() []byte {
			return []byte("code,name,price" + strings.Repeat(",note", 97) + numbered("\nP%d,a,1"+strings.Repeat(",", 97)+"x"))
		}),
		"a fault in every cell": importing("batchImport", func() []byte {
			const headings = "batch_no,code,quantity,expires_at,produced_on,supplier,cost," +
				"farm,slaughtered_on,origin,farm_address,breed,feed"
			return []byte(headings + numbered("\nB%d"+strings.Repeat(",#DIV/0!", 12)))
		}),
		"exports":  exporting,
		"pictures": confirming(largestPhoto(t)),
	} {
		t.Run(name, func(t *testing.T) {
			s := serveShop(t, database, old.Secret, t.TempDir())
			outcomes := make([]string, atOnce)
			var requests []request
			for range atOnce {
				requests = append(requests, prepare(s))
			}
			var running sync.WaitGroup
			for i, send := range requests {
				running.Go(func() { outcomes[i] = send() })
			}
			running.Wait()

			server, err := procfs.NewProc(s.cmd.Process.Pid)
			must(t, err)
			status, err := server.NewStatus()
			must(t, err)
			counts := map[string]int{}
			for _, outcome := range outcomes {
				counts[outcome]++
			}
			t.Logf("peak %d MB; %v", status.VmHWM/1e6, counts)
			if status.VmHWM > maxResidentBytes {
				t.Error("the server took more than 400 MB")
			}
		})
	}
}

// numbered returns the most rows that a sheet may have.
func numbered(format string) string {
	var rows strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&rows, format, i+1)
	}
	return rows.String()
}

func workbookOf(t *testing.T, sharedStrings, rows string) []byte {
	t.Helper()
	const headings = `<row><c t="str"><v>code</v></c><c t="str"><v>name</v></c><c t="str"><v>price</v></c></row>`
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="a" id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="r1" Target="sheet.xml"/></Relationships>`,
		"xl/sharedStrings.xml":       "<sst>" + sharedStrings + "</sst>",
		"xl/sheet.xml":               "<worksheet><sheetData>" + headings + rows + "</sheetData></worksheet>",
	} {
		part, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(part, content)
		must(t, err)
	}
	must(t, archive.Close())
	return file.Bytes()
}

// transfer returns the first megabyte of a response, or why there is none.
func (c client) transfer(method, path, contentType string, body []byte) string {
	r, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, bytes.NewReader(body))
	if err != nil {
		return err.Error()
	}
	r.Header.Set("Content-Type", contentType)
	r.Header.Set("Authorization", "Bearer "+c.token)
	r.Header.Set("Accept-Language", "en")
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return "no answer"
	}
	defer response.Body.Close()
	start, startErr := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	_, restErr := io.Copy(io.Discard, response.Body)
	if startErr != nil || restErr != nil {
		return "cut off"
	}
	return string(start)
}

func outcomeOf(response string) string {
	if !gjson.Valid(response) {
		return fmt.Sprintf("%.50s", response)
	}
	failure := gjson.Get(response, "errors.0.message").Str
	refusal := gjson.Get(response, "data.*.userErrors.0.message").Str
	return fmt.Sprintf("%.70s", cmp.Or(failure, refusal, "done"))
}

func importing(mutation string, file func() []byte) func(servedShop) request {
	body := sync.OnceValues(func() ([]byte, error) {
		field := mutation + "(input: {file: $file, dryRun: true}) { userErrors { message } }"
		return json.Marshal(map[string]any{
			"query":     "mutation($file: String!) { " + field + " }",
			"variables": map[string]string{"file": base64.StdEncoding.EncodeToString(file())},
		})
	})
	return func(s servedShop) request {
		content, err := body()
		must(s.t, err)
		return func() string {
			return outcomeOf(s.owner.transfer(http.MethodPost, "/graphql", "application/json", content))
		}
	}
}

func exporting(s servedShop) request {
	link, err := url.Parse(s.owner.ask("mutation { productExport(format: XLSX) { link { url } } }").Get("link.url").Str)
	must(s.t, err)
	return func() string {
		response := s.owner.transfer(http.MethodGet, link.RequestURI(), "", nil)
		if strings.HasPrefix(response, "PK") {
			return "done"
		}
		return outcomeOf(response)
	}
}

// largestPhoto returns a JPEG of 64 megapixels and nearly 10 MB that asks for a quarter turn.
func largestPhoto(t *testing.T) []byte {
	t.Helper()
	picture := image.NewYCbCr(image.Rect(0, 0, 8000, 8000), image.YCbCrSubsampleRatio420)
	_, err := rand.NewChaCha8([32]byte{}).Read(picture.Y[:8000*1700])
	must(t, err)
	var plain bytes.Buffer
	must(t, jpeg.Encode(&plain, picture, nil))
	const exif = "Exif\x00\x00MM\x00*\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	header := byteorder.BigEndian.AppendUint16([]byte("\xFF\xD8\xFF\xE1"), uint16(len(exif)+2))
	return slices.Concat(header, []byte(exif), plain.Bytes()[2:])
}

// confirming has a new customer upload the photo each time.
func confirming(photo []byte) func(servedShop) request {
	customers := 0
	return func(s servedShop) request {
		customers++
		customer := s.customer.signIn("customerLogin(code: ?)", fmt.Sprint("photographer", customers))
		const startUpload = "mutation { uploadStart(purpose: REVIEW) { upload { id fields { name value } } } }"
		upload := customer.ask(startUpload).Get("upload")
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		for _, field := range upload.Get("fields").Array() {
			must(s.t, form.WriteField(field.Get("name").Str, field.Get("value").Str))
		}
		file, err := form.CreateFormFile("file", "photo.jpg")
		must(s.t, err)
		_, err = file.Write(photo)
		must(s.t, errors.Join(err, form.Close()))
		response := customer.transfer(http.MethodPost, app.FilesPath, form.FormDataContentType(), body.Bytes())
		if response != "" {
			s.t.Fatalf("the upload gave %s", response)
		}
		const confirmUpload = `{"query": "mutation { uploadConfirm(id: \"%s\") { userErrors { message } } }"}`
		confirm := fmt.Appendf(nil, confirmUpload, upload.Get("id").Str)
		return func() string {
			return outcomeOf(customer.transfer(http.MethodPost, "/graphql", "application/json", confirm))
		}
	}
}
