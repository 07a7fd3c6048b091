package catalog

import (
	"context"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"larder/db"
	"larder/internal/shop"
)

var (
	errFutureSlaughter = shop.Refuse(shop.Invalid, "屠宰日期不能晚于今天", "The slaughter date cannot be in the future.")
	errNoCertificate   = shop.Refuse(shop.Invalid,
		"%q 不是证号。还没有证就请留空",
		"%q is not a certificate's number. Leave it out until there is one.",
	)

	// placeholder matches what people write in place of a number, perhaps with a date: 待补 3/12.
	placeholder = regexp.MustCompile(`(?i)待|后补|後補|暂无|暫無|暂缺|暫缺|没有|沒有|未出|未到|tbd|todo|pending`)
)

// CheckCertificate refuses a placeholder, such as 待补, 无, N/A or 0000, which would put a batch on sale
// without its certificates.
func CheckCertificate(number string) shop.Refusals {
	var c shop.Check
	if c.Text(number, shop.MaxName) {
		plain := strings.Join(strings.Fields(norm.NFKC.String(number)), "")
		c.That(strings.ContainsAny(plain, "123456789") && !placeholder.MatchString(plain), errNoCertificate.With(number))
	}
	return c.Refusals
}

// CheckTrace finds what is wrong with a trace record.
func CheckTrace(trace db.TraceRecord, now time.Time) shop.Refusals {
	var c shop.Check
	c.OptionalText(trace.Origin, shop.MaxName, "origin")
	c.Text(trace.FarmName, shop.MaxName, "farmName")
	c.OptionalText(trace.FarmAddress, shop.MaxNote, "farmAddress")
	c.OptionalText(trace.Breed, shop.MaxName, "breed")
	c.OptionalText(trace.Feed, shop.MaxNote, "feed")
	if trace.QuarantineCertificate != nil {
		c.Refusals = append(c.Refusals, CheckCertificate(*trace.QuarantineCertificate).At("quarantineCertificate")...)
	}
	if trace.QualityCertificate != nil {
		c.Refusals = append(c.Refusals, CheckCertificate(*trace.QualityCertificate).At("qualityCertificate")...)
	}
	if c.Time(trace.SlaughteredOn, "slaughteredOn") {
		c.That(!trace.SlaughteredOn.After(shop.Day(now)), errFutureSlaughter, "slaughteredOn")
	}
	return c.Refusals
}

// SaveTrace records where a batch came from, in place of any earlier record.
func SaveTrace(ctx context.Context, tx *shop.Tx, trace db.TraceRecord) error {
	if err := CheckTrace(trace, tx.Now).At("trace").Err(); err != nil {
		return err
	}
	return tx.TraceSave(ctx, traceColumns(trace))
}

func traceColumns(trace db.TraceRecord) db.TraceSaveParams {
	return db.TraceSaveParams{
		BatchID:               trace.BatchID,
		ProductID:             trace.ProductID,
		Origin:                trace.Origin,
		FarmName:              trace.FarmName,
		FarmAddress:           trace.FarmAddress,
		Breed:                 trace.Breed,
		Feed:                  trace.Feed,
		SlaughteredOn:         trace.SlaughteredOn,
		QuarantineCertificate: trace.QuarantineCertificate,
		QualityCertificate:    trace.QualityCertificate,
	}
}

// TraceIsPublic reports whether anyone may look up a batch of a product. A draft
// is not public, unless it has been sold or recalled: then somebody may have a pack of it.
func TraceIsPublic(p db.Product, recalled bool) bool {
	return p.Status != db.ProductStatusDraft || p.Sales > 0 || recalled
}
