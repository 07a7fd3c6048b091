package sheet

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	errEncoding = &Fault{
		"无法确定这个文件的文字编码，导入会出现乱码。请把它另存为 XLSX 或“CSV UTF-8”",
		`The file's text encoding is not clear, so its text would be garbled. Save it as XLSX, or as "CSV UTF-8".`,
	}

	chineseWord = regexp.MustCompile(`\p{Han}{2}`)
	// A few words of GBK are also valid UTF-8, which makes ţβ of 牛尾.
	gbkAsUTF8 = regexp.MustCompile(`[\x{0100}-\x{02FF}\x{0370}-\x{07FF}]`)
	// Western text can be valid GB18030, which makes P鈚es of Pâtes.
	westernAsGBK = regexp.MustCompile(`[A-Za-z]\p{Han}+[a-z]|\p{Han}[a-z]{2}|[a-z]{3}\p{Han}`)
)

// decode reads a file as its byte-order mark says. Without one it is UTF-8 if
// it is valid as that, and otherwise GB18030, which includes GBK.
func decode(data []byte) (string, error) {
	from := utf.UTF8
	if !utf8.Valid(data) {
		from = simplifiedchinese.GB18030
	}
	decoded, _, err := transform.Bytes(utf.BOMOverride(from.NewDecoder()), data)
	text := string(decoded)
	if err != nil || isGarbled(text, data) {
		return "", errEncoding
	}
	return text, nil
}

func hasByteOrderMark(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\uFEFF")) ||
		bytes.HasPrefix(data, []byte("\xFF\xFE")) ||
		bytes.HasPrefix(data, []byte("\xFE\xFF"))
}

// isGarbled reports whether text is what a wrong encoding makes of a file's data.
func isGarbled(text string, data []byte) bool {
	switch {
	case strings.ContainsRune(text, utf8.RuneError):
		return true
	case hasByteOrderMark(data):
		return false
	case utf8.Valid(data):
		isChinese := func(r rune) bool { return unicode.Is(unicode.Han, r) }
		return !strings.ContainsFunc(text, isChinese) && gbkAsUTF8.MatchString(text)
	}
	isPrivate := func(r rune) bool { return unicode.Is(unicode.Co, r) }
	return strings.ContainsFunc(text, isPrivate) || !chineseWord.MatchString(text) && westernAsGBK.MatchString(text)
}
