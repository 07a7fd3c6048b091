package sheets

import (
	"crypto/sha256"
	"fmt"

	"larder/internal/shop"
)

var errNotAsPreviewed = shop.Refuse(shop.StaleVersion,
	"预览之后数据有变动，导入的结果会与预览不同。本次没有导入，请重新预览",
	"The shop has changed since the preview, and the import would now do something else. Preview it again.",
).At("previewToken")

// digest adds a change to the preview's token. It takes the values before as well as after, so that
// a sheet cannot undo an edit which the preview did not show. The product's name is only a label.
func (im *importRun) digest(c Change) {
	fmt.Fprintf(im.changes, "%d %q %s %t %q\n", c.Row, c.Key, c.ProductID, c.IsNew, c.Fields)
}

// previewToken returns a text that is the same for two runs only if they make the same changes.
func (im *importRun) previewToken(action string) string {
	summary := fmt.Appendf(nil, "%s %x %q", action, im.changes.Sum(nil), im.report.NewNames)
	return fmt.Sprintf("%x", sha256.Sum256(summary))
}
