package wechatsim

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// retryDelays is WeChat Pay's schedule, which the simulator runs retrySpeedUp
// times faster: the first retry after 50 ms, the last within five minutes.
var retryDelays = []time.Duration{
	15 * time.Second, 15 * time.Second, 30 * time.Second, 3 * time.Minute, 10 * time.Minute,
	20 * time.Minute, 30 * time.Minute, 30 * time.Minute, 30 * time.Minute, time.Hour,
	3 * time.Hour, 3 * time.Hour, 3 * time.Hour, 6 * time.Hour, 6 * time.Hour,
}

const retrySpeedUp = 300

func newNotifier() *http.Client {
	return &http.Client{
		Transport:     &http.Transport{MaxIdleConnsPerHost: 64}, // never through a proxy
		Timeout:       5 * time.Second,                          // what WeChat Pay allows
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// A Notification tells the shop of a payment or a refund, as that stood at the
// time. Each delivery has the same ID and a fresh signature.
type Notification struct {
	ID          string
	EventType   string // TRANSACTION.SUCCESS, or REFUND. and the refund's status
	OutTradeNo  string
	OutRefundNo string // empty for a payment

	url       string
	createdAt time.Time
	kind      string
	summary   string
	resource  any
}

func (o *order) paymentNotification(now time.Time) Notification {
	return Notification{
		ID:         "EV-" + rand.Text(),
		EventType:  "TRANSACTION.SUCCESS",
		OutTradeNo: o.Request.OutTradeNo,
		url:        o.Request.NotifyURL,
		createdAt:  now,
		kind:       "transaction",
		summary:    "支付成功",
		resource:   o.transaction(now),
	}
}

func (r *refund) notification(o *order, now time.Time) Notification {
	resource, _ := r.fields(o)
	resource["mchid"] = o.Request.MchID
	resource["refund_status"] = r.Status
	return Notification{
		ID:          "EV-" + rand.Text(),
		EventType:   "REFUND." + string(r.Status),
		OutTradeNo:  o.Request.OutTradeNo,
		OutRefundNo: r.OutRefundNo,
		url:         r.NotifyURL,
		createdAt:   now,
		kind:        "refund",
		summary:     "退款结果",
		resource:    resource,
	}
}

// Notifications returns all that have arisen for a payment and its refunds,
// delivered or not, oldest first. Deliver them to repeat or reorder them.
func (s *Simulator) Notifications(outTradeNo string) []Notification {
	s.mu.Lock()
	defer s.mu.Unlock()
	if o := s.books.byNo[outTradeNo]; o != nil {
		return slices.Clone(o.notifications)
	}
	return nil
}

// TakeHeld removes and returns the held notifications, oldest first. Those that
// are not then delivered are lost. See SetNotificationsHeld.
func (s *Simulator) TakeHeld() []Notification {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.held
	s.held = nil
	return held
}

// DeliverHeld delivers the held notifications once each, oldest first.
func (s *Simulator) DeliverHeld(ctx context.Context) error {
	var errs []error
	for _, n := range s.TakeHeld() {
		errs = append(errs, s.Deliver(ctx, n))
	}
	return errors.Join(errs...)
}

// Deliver posts a notification once, even while notifications are held. It
// returns an error unless the shop acknowledges it.
func (s *Simulator) Deliver(ctx context.Context, n Notification) error {
	status, err := s.post(ctx, n, Forgery{})
	if err != nil {
		return fmt.Errorf("wechatsim: deliver %s of %s: %w", n.EventType, n.OutTradeNo, err)
	}
	if status != http.StatusOK && status != http.StatusNoContent {
		return fmt.Errorf("wechatsim: deliver %s of %s: the shop answered %d", n.EventType, n.OutTradeNo, status)
	}
	return nil
}

// notify makes the first attempt now, and any others in the background.
func (s *Simulator) notify(ctx context.Context, n Notification) {
	if s.attempt(ctx, n) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spawn(func(ctx context.Context) {
		for _, delay := range retryDelays {
			select {
			case <-ctx.Done():
				return
			case <-time.After(delay / retrySpeedUp):
			}
			if s.attempt(ctx, n) {
				return
			}
		}
	})
}

// attempt reports whether n was held or acknowledged, and so needs no retry.
func (s *Simulator) attempt(ctx context.Context, n Notification) bool {
	s.mu.Lock()
	held := s.switches.notificationsHeld
	if held {
		s.held = append(s.held, n)
	}
	s.mu.Unlock()
	if held {
		return true
	}
	return s.Deliver(ctx, n) == nil
}

// post sends n, spoiled as f says, and returns the shop's HTTP status.
func (s *Simulator) post(ctx context.Context, n Notification, f Forgery) (int, error) {
	plain, err := json.Marshal(n.resource)
	if err != nil {
		return 0, fmt.Errorf("encode the resource: %w", err)
	}
	resource, err := seal(f.apiV3Key(s.keys.APIv3Key), n.kind, plain)
	if err != nil {
		return 0, fmt.Errorf("seal the resource: %w", err)
	}
	resource["original_type"] = n.kind
	body, err := json.Marshal(object{
		"id":            n.ID,
		"create_time":   timestamp(n.createdAt),
		"event_type":    n.EventType,
		"resource_type": "encrypt-resource",
		"summary":       n.summary,
		"resource":      resource,
	})
	if err != nil {
		return 0, fmt.Errorf("encode the notification: %w", err)
	}

	req, err := http.NewRequestWithContext(ctx, http.MethodPost, n.url, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	req.Header.Set("Content-Type", "application/json")
	if err := f.sign(s.signerFor(""), req.Header, body); err != nil {
		return 0, fmt.Errorf("sign the notification: %w", err)
	}
	resp, err := s.notifier.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}
