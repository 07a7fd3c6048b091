package payment

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"larder/db"
	"larder/internal/shop"
)

// Anyone can post to the callback, so what fails its signature is not kept for ever.
const keepForged = 30 * 24 * time.Hour

// A Notification is one call from WeChat Pay, or from someone who claims to be it.
type Notification struct {
	Header http.Header
	// Body is the exact bytes that were signed.
	Body     []byte
	Verified bool
	// ID and Reference are empty until the body has been decrypted.
	ID, Reference string
}

// KeepNotification stores a notification, with the reason why it was refused if
// it was. WeChat's repeats of one notification share a row.
func KeepNotification(ctx context.Context, tx *shop.Tx, n Notification, refusal error) error {
	signing := map[string]string{}
	for name := range n.Header {
		if strings.HasPrefix(name, "Wechatpay-") || name == "Request-Id" {
			signing[name] = n.Header.Get(name)
		}
	}
	headers, err := json.Marshal(signing)
	if err != nil {
		return err
	}
	row := db.NotificationSaveParams{
		ID: shop.NewID(), Headers: headers, Body: append([]byte{}, n.Body...),
		Verified: n.Verified, Processed: refusal == nil, Error: errorText(refusal), ReceivedAt: tx.Now,
	}
	if n.ID != "" {
		row.WechatID, row.Reference = &n.ID, &n.Reference
	}
	return tx.NotificationSave(ctx, row)
}

// PruneForged removes old notifications whose signature failed.
func PruneForged(ctx context.Context, tx *shop.Tx) error {
	return tx.NotificationPruneForged(ctx, tx.Now.Add(-keepForged))
}

// ArchiveNotifications moves up to limit processed notifications from before a time, and returns how many.
func ArchiveNotifications(ctx context.Context, tx *shop.Tx, before time.Time, limit int) (int64, error) {
	return tx.NotificationsArchive(ctx, db.NotificationsArchiveParams{Before: before, MaxRows: limit})
}
