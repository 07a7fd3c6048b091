package wechatsim

import "testing"

const paidEvent, refundedEvent = "TRANSACTION.SUCCESS", "REFUND.SUCCESS"

func TestNotificationIsRetriedUntilAcknowledged(t *testing.T) {
	s := newShop(t, "")
	s.failures = 2
	s.paid("order1")
	s.wantNotified(paidEvent, paidEvent, paidEvent)
}

func TestCloseStopsRetries(t *testing.T) {
	s := newShop(t, "")
	s.failures = 100
	s.paid("order1")
	s.Close()

	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.notified) > len(retryDelays) {
		t.Errorf("Close waited out all %d attempts", len(s.notified))
	}
}

func TestHeldNotificationsComeLateAgainOrNever(t *testing.T) {
	s, ctx := newShop(t, ""), t.Context()
	s.SetNotificationsHeld(true)
	s.paid("order1")
	s.wantPost("", refundsPath, s.refund("order1", "r1", 600))
	s.wantNotified()

	held := s.TakeHeld()
	wantErr(t, "the refund first", s.Deliver(ctx, held[1]), nil)
	wantErr(t, "nothing left", s.DeliverHeld(ctx), nil)
	s.wantNotified(refundedEvent)

	s.paid("order2")
	wantErr(t, "late", s.DeliverHeld(ctx), nil)
	wantErr(t, "again", s.Deliver(ctx, s.Notifications("order2")[0]), nil)
	s.wantNotified(refundedEvent, paidEvent, paidEvent)
}
