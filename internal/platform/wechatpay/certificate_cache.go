package wechatpay

import (
	"context"
	"crypto/rsa"
	"fmt"
	"sync"
	"time"
)

const (
	// refreshAfter is how long a withdrawn certificate may still be trusted.
	refreshAfter = 24 * time.Hour
	// downloadGap spaces the downloads that anonymous callers can cause. It is under the
	// 15 seconds that WeChat Pay waits to resend, so even in a flood of forgeries
	// a notification under a new certificate is accepted at its second attempt.
	downloadGap = 10 * time.Second
)

// certificateCache keeps the platform certificates current, with at most one
// download under way at a time.
type certificateCache struct {
	download func(context.Context) (certificateSet, error)

	mu        sync.Mutex
	set       certificateSet
	err       error         // of the last download
	staleAt   time.Time     // when a known serial next prompts a download
	quietTill time.Time     // before which no notification prompts one
	pending   chan struct{} // closed when the download under way ends; nil if none is
}

// forResponse finds the key for a response to one of our own calls. Nobody else
// can send those, so an unknown serial is always worth a download.
func (cc *certificateCache) forResponse(ctx context.Context, serial string) (*rsa.PublicKey, error) {
	return cc.find(ctx, serial, func() bool { return true })
}

// forNotification finds the key for a notification, which anyone can post.
func (cc *certificateCache) forNotification(ctx context.Context, serial string) (*rsa.PublicKey, error) {
	return cc.find(ctx, serial, func() bool {
		if time.Now().Before(cc.quietTill) {
			return false
		}
		cc.quietTill = time.Now().Add(downloadGap)
		return true
	})
}

// find calls mayDownload, with the lock held, before it downloads on account of
// an unknown serial.
func (cc *certificateCache) find(ctx context.Context, serial string, mayDownload func() bool) (*rsa.PublicKey, error) {
	cc.mu.Lock()
	key, err := cc.set.key(ctx, serial)
	known := err == nil
	if cc.pending == nil {
		var download bool
		if known {
			download = time.Now().After(cc.staleAt)
		} else {
			download = mayDownload()
		}
		if download {
			cc.pending = make(chan struct{})
			// The download serves every waiter, so it outlives the one that began it.
			go cc.refresh(context.WithoutCancel(ctx))
		}
	}
	pending := cc.pending
	cc.mu.Unlock()
	if known || pending == nil {
		return key, err
	}

	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-pending:
	}
	cc.mu.Lock()
	defer cc.mu.Unlock()
	key, err = cc.set.key(ctx, serial)
	if err != nil && cc.err != nil {
		return nil, fmt.Errorf("download certificates: %w", cc.err)
	}
	return key, err
}

// refresh replaces the whole set, so that withdrawn certificates go. A failed
// download leaves the old set in use.
func (cc *certificateCache) refresh(ctx context.Context) {
	set, err := cc.download(ctx)

	cc.mu.Lock()
	defer cc.mu.Unlock()
	cc.err = err
	if err == nil {
		cc.set = set
		cc.staleAt = time.Now().Add(refreshAfter)
	} else {
		cc.staleAt = time.Now().Add(downloadGap)
	}
	close(cc.pending)
	cc.pending = nil
}
