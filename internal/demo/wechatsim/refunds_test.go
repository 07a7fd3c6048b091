package wechatsim

import (
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestRefundRules(t *testing.T) {
	s := newShop(t, "")
	s.open("unpaid", nil)
	s.paid("order1")
	s.paid("order2")

	s.wantPost("RESOURCE_NOT_EXISTS", refundsPath, s.refund("unpaid", "r1", 600))
	s.wantPost("PARAM_ERROR", refundsPath, s.refund("order1", "r 1", 600))
	s.wantPost("PARAM_ERROR", refundsPath, s.refund("order1", "r1", 0))
	s.wantPost("PARAM_ERROR", refundsPath, with(s.refund("order1", "r1", 600), object{"reason": strings.Repeat("缺", 27)}))
	wrongTotal := object{"amount": object{"refund": 600, "total": 600, "currency": "CNY"}}
	s.wantPost("INVALID_REQUEST", refundsPath, with(s.refund("order1", "r1", 600), wrongTotal))

	s.wantPost("", refundsPath, s.refund("order1", "r1", 600))
	s.wantPost("", refundsPath, s.refund("order1", "r1", 600))
	s.wantPost("INVALID_REQUEST", refundsPath, s.refund("order1", "r1", 100))
	s.wantPost("INVALID_REQUEST", refundsPath, s.refund("order2", "r1", 600))
	s.wantPost("INVALID_REQUEST", refundsPath, s.refund("order1", "r2", 401))

	s.advance(59 * time.Second)
	s.wantPost("FREQUENCY_LIMITED", refundsPath, s.refund("order1", "r2", 400))
	s.advance(time.Second)
	s.wantPost("", refundsPath, s.refund("order1", "r2", 400))
	s.advance(refundWindow)
	s.wantPost("INVALID_REQUEST", refundsPath, s.refund("order2", "r3", 1))

	s.wantNotified("TRANSACTION.SUCCESS", "TRANSACTION.SUCCESS", "REFUND.SUCCESS", "REFUND.SUCCESS")
	if got := s.RefundedFen(); got != 1000 {
		t.Errorf("refunded %d, want 1000", got)
	}
}

func TestAnOrderTakesFiftyRefunds(t *testing.T) {
	s := newShop(t, "")
	s.paid("order1")
	s.SetRefundSpacing(false)
	s.SetRefundsHeld(true)
	for i := range 50 {
		s.wantPost("", refundsPath, s.refund("order1", strconv.Itoa(i), 1))
	}
	s.wantPost("INVALID_REQUEST", refundsPath, s.refund("order1", "last", 1))
}

func TestAFinishedRefundStaysFinished(t *testing.T) {
	s := newShop(t, "")
	s.paid("order1")
	s.SetRefundsHeld(true)
	s.wantPost("", refundsPath, s.refund("order1", "r1", 600))

	wantErr(t, "close", s.FinishRefund(t.Context(), "r1", RefundClosed), nil)
	if err := s.FinishRefund(t.Context(), "r1", RefundSuccess); err == nil || s.RefundedFen() != 0 {
		t.Errorf("a closed refund paid out %d; error %v", s.RefundedFen(), err)
	}
}
