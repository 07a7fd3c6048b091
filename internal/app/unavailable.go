package app

import (
	"context"
	"errors"
	"slices"

	"larder/internal/platform/blob"
	"larder/internal/platform/group"
	"larder/internal/platform/pg"
	"larder/internal/platform/wechat"
	"larder/internal/platform/wechatpay"
)

var transientErrors = []error{
	context.DeadlineExceeded, group.ErrFull, pg.ErrClock, blob.ErrUnavailable,
	wechat.ErrUnavailable, wechatpay.ErrUnavailable, wechatpay.ErrTooFrequent,
}

// IsUnavailable reports whether err says only that something is down or busy, so that the same work may succeed later.
func IsUnavailable(err error) bool {
	if pg.IsUnavailable(err) {
		return true
	}
	return slices.ContainsFunc(transientErrors, func(target error) bool { return errors.Is(err, target) })
}
