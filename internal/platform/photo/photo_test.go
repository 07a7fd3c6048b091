package photo_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"runtime"
	"slices"
	"testing"

	"larder/internal/platform/photo"
)

const (
	secret = "31.2304N 121.4737E"
	tenMB  = 10 << 20

	// The chunks of two WebP pictures that look like marked().
	losslessWebP = "VlA4TBwAAAAvH8ADAA8w//M///MfeBALJvOX7s4gov8TEJ4f"
	lossyWebP    = "VlA4IC4AAACwAgCdASogABAAPtFUo0uoJKMhsAgBABoJaQAAeyAA/u2n//5cb/8tA//5WgAA"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// marked returns a black picture of 32 by 16 pixels, with a white square in its top left corner.
func marked() image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, 32, 16))
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, 8, 8), image.White, image.Point{}, draw.Src)
	return picture
}

// exif returns little-endian EXIF data with an orientation, followed by the secret.
func exif(orientation byte) string {
	return "II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" +
		string(orientation) + "\x00\x00\x00\x00\x00\x00\x00" + secret
}

func segment(marker byte, data string) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xFF, marker}, uint16(len(data)+2)), data...)
}

func pngChunk(name, data string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), name+data...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func webpChunk(name, data string) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(data))), data+"\x00"[:len(data)%2]...)
}

// webp returns a file of 32 by 16 pixels with these flags and chunks.
func webp(flags byte, chunks ...[]byte) []byte {
	header := webpChunk("VP8X", string(flags)+"\x00\x00\x00\x1f\x00\x00\x0f\x00\x00")
	return webpChunk("RIFF", "WEBP"+string(header)+string(slices.Concat(chunks...)))
}

// A sample is one picture, as a camera or an editor saves it and without its metadata.
type sample struct{ saved, bare []byte }

func samples(t testing.TB, orientation byte) map[string]sample {
	t.Helper()
	var jpegBuffer, pngBuffer bytes.Buffer
	must(t, jpeg.Encode(&jpegBuffer, marked(), nil))
	must(t, png.Encode(&pngBuffer, marked()))
	jpegFile, pngFile := jpegBuffer.Bytes(), pngBuffer.Bytes()
	const jfif = "JFIF\x00\x01\x01\x00\x00\x01\x00\x01"
	const afterHeader = 33
	jpegEnd, pngEnd := len(jpegFile)-2, len(pngFile)-12
	all := map[string]sample{
		"jpeg": {
			saved: slices.Concat(
				jpegFile[:2],
				segment(0xE0, jfif+"\x06\x01"+secret),
				segment(0xE0, "JFXX\x00"+secret),
				segment(0xE1, "Exif\x00\x00"+exif(orientation)),
				segment(0xE1, "http://ns.adobe.com/xap/1.0/\x00"+secret),
				segment(0xE2, "ICC_PROFILE\x00"+secret),
				[]byte(secret),
				segment(0xED, "Photoshop 3.0\x00"+secret),
				segment(0xE1, "Exif\x00\x00"+exif(3)),
				jpegFile[2:jpegEnd],
				segment(0xFE, secret),
				jpegFile[jpegEnd:],
				jpegFile,
				[]byte(secret),
			),
			bare: slices.Concat(jpegFile[:2], segment(0xE0, jfif+"\x00\x00"), jpegFile[2:]),
		},
		"png": {
			saved: slices.Concat(
				pngFile[:afterHeader],
				pngChunk("tEXt", secret), pngChunk("eXIf", exif(orientation)), pngChunk("iCCP", secret),
				pngFile[afterHeader:pngEnd],
				pngChunk("iTXt", secret), pngChunk("zTXt", secret), pngChunk("tIME", "1234567"),
				pngChunk("prVt", secret), pngChunk("pHYs", secret),
				pngFile[pngEnd:],
				[]byte(secret),
			),
			bare: pngFile,
		},
	}
	for name, encoded := range map[string]string{"lossless webp": losslessWebP, "lossy webp": lossyWebP} {
		pixels, err := base64.StdEncoding.DecodeString(encoded)
		must(t, err)
		saved := webp(0x2C, webpChunk("ICCP", secret), pixels,
			webpChunk("EXIF", exif(orientation)), webpChunk("XMP ", secret+"!"), webpChunk("PSAI", secret))
		all[name] = sample{saved: append(saved, secret...), bare: webp(0, pixels)}
	}
	return all
}

func clean(file []byte, maxBytes int) (photo.Picture, error) {
	stripped, err := photo.Strip(file)
	if err != nil {
		return stripped, err
	}
	return stripped.Upright(context.Background(), maxBytes)
}

func TestMetadataGoesAndThePixelsStayByteForByte(t *testing.T) {
	t.Parallel()
	all := samples(t, 1)
	pixels, err := base64.StdEncoding.DecodeString(losslessWebP)
	must(t, err)
	animation := func(extra []byte) []byte {
		frame := slices.Concat(make([]byte, 16), pixels, extra)
		return webp(0x02, webpChunk("ANIM", "123456"), webpChunk("ANMF", string(frame)))
	}
	all["animated webp"] = sample{saved: animation(webpChunk("EXIF", secret)), bare: animation(nil)}

	for name, s := range all {
		for _, file := range [][]byte{s.saved, s.bare} {
			if got, err := clean(file, tenMB); err != nil || !bytes.Equal(got.Content, s.bare) {
				t.Errorf("%s: got %q, %v; want %q", name, got.Content, err, s.bare)
			}
		}
	}
}

func TestEachOrientationIsApplied(t *testing.T) {
	t.Parallel()
	wide, tall := image.Pt(32, 16), image.Pt(16, 32)
	for orientation, want := range map[byte]struct{ size, mark image.Point }{
		1: {wide, image.Pt(4, 4)}, 2: {wide, image.Pt(28, 4)}, 3: {wide, image.Pt(28, 12)}, 4: {wide, image.Pt(4, 12)},
		5: {tall, image.Pt(4, 4)}, 6: {tall, image.Pt(12, 4)}, 7: {tall, image.Pt(12, 28)}, 8: {tall, image.Pt(4, 28)},
		0: {wide, image.Pt(4, 4)}, 9: {wide, image.Pt(4, 4)},
	} {
		for name, s := range samples(t, orientation) {
			t.Run(fmt.Sprint(name, orientation), func(t *testing.T) {
				got, err := clean(s.saved, tenMB)
				must(t, err)
				picture, format, err := image.Decode(bytes.NewReader(got.Content))
				must(t, err)
				size := picture.Bounds().Size()
				if size != want.size || size != image.Pt(got.Width, got.Height) || format != got.Format {
					t.Fatalf("a %s of %v, said to be a %s of %d by %d", format, size, got.Format, got.Width, got.Height)
				}
				white := uint8(250)
				if format == "webp" {
					white = 230 // Go's decoder shows a lossy one too dull
				}
				if shade := color.GrayModel.Convert(picture.At(want.mark.X, want.mark.Y)).(color.Gray); shade.Y < white {
					t.Errorf("the mark is not at %v", want.mark)
				}
				if bytes.Contains(got.Content, []byte(secret)) || bytes.Contains(got.Content, []byte("MM\x00*")) {
					t.Errorf("metadata is left in %q", got.Content)
				}
			})
		}
	}
}

func TestWhatCannotBeRotated(t *testing.T) {
	t.Parallel()
	file := samples(t, 6)["jpeg"].saved
	frame, scan := bytes.Index(file, []byte{0xFF, 0xC0}), bytes.Index(file, []byte{0xFF, 0xDA})
	progressive := slices.Clone(file)
	copy(progressive[frame:], "\xFF\xC2\x00\x11\x08\x1F\x40\x1F\x40") // 8000 by 8000
	deep := samples(t, 6)["png"].saved
	copy(deep[8:], pngChunk("IHDR", "\x00\x00\x1F\x40\x00\x00\x1F\x40\x10\x06\x00\x00\x00"))
	manyScans := slices.Concat(file[:scan], bytes.Repeat(file[scan:scan+20], 100))

	for name, c := range map[string]struct {
		file     []byte
		maxBytes int
		want     error
	}{
		"a huge progressive JPEG": {progressive, tenMB, photo.ErrTooLarge},
		"a huge PNG of 16 bits":   {deep, tenMB, photo.ErrTooLarge},
		"too many scans":          {manyScans, tenMB, photo.ErrTooLarge},
		"too large a result":      {file, 100, photo.ErrTooLarge},
		"cut short":               {file[:scan+16], tenMB, photo.ErrDamaged},
	} {
		got, err := clean(c.file, c.maxBytes)
		if !errors.Is(err, c.want) || bytes.Contains(got.Content, []byte(secret)) {
			t.Errorf("%s: %v, with %q", name, err, got.Content)
		}
	}
}

// The test is not parallel, since it counts what the whole process allocates.
func TestRotatingAJPEGMakesNoCopyOfItsPixels(t *testing.T) {
	const width, height = 2000, 1500
	var plain bytes.Buffer
	must(t, jpeg.Encode(&plain, image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420), nil))
	file := slices.Concat(plain.Bytes()[:2], segment(0xE1, "Exif\x00\x00"+exif(6)), plain.Bytes()[2:])

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := clean(file, tenMB)
	runtime.ReadMemStats(&after)
	must(t, err)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 2*width*height || got.Width != height {
		t.Errorf("allocated %d bytes for a picture of %d by %d", allocated, got.Width, got.Height)
	}
}

func FuzzStrip(f *testing.F) {
	for _, s := range samples(f, 6) {
		f.Add(s.saved)
		f.Add(s.saved[:len(s.saved)*2/3])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		once, err := photo.Strip(file)
		if err != nil {
			return
		}
		twice, err := photo.Strip(once.Content)
		if err != nil || twice.Width != once.Width || len(twice.Content) > len(once.Content) {
			t.Errorf("stripped again, %q is %q, %v", once.Content, twice.Content, err)
		}
		if once.Width < 500 && once.Height < 500 {
			_, err := once.Upright(t.Context(), tenMB)
			if err != nil && !errors.Is(err, photo.ErrDamaged) && !errors.Is(err, photo.ErrTooLarge) {
				t.Error(err)
			}
		}
	})
}
