package wechatsim

import (
	"os"
	"path/filepath"
	"testing"
)

func TestBooksSurviveRestarts(t *testing.T) {
	state := filepath.Join(t.TempDir(), "new", "wechat.jsonl")
	first := newShop(t, state)
	pkg := first.open("order1", nil)
	first.paid("order2")
	first.SetRefundsHeld(true)
	first.wantPost("", refundsPath, first.refund("order2", "r1", 600))
	first.Close()
	torn := append(must(os.ReadFile(state)), `{"Request":`...)
	wantErr(t, "tear the last line", os.WriteFile(state, torn, 0o600), nil)

	second := newShop(t, state)
	wantErr(t, "wait", second.Wait(t.Context()), nil)
	must(second.Pay(t.Context(), pkg))
	first.wantNotified(paidEvent, refundedEvent, paidEvent) // the orders still name its URL
	second.Close()

	third := newShop(t, state)
	third.wantPost("", refundsPath, third.refund("order2", "r1", 600))
	in, out := third.ReceivedFen(), third.RefundedFen()
	refunds := third.Refunds("order2")
	if in != 2000 || out != 600 || len(refunds) != 1 {
		t.Errorf("received %d, refunded %d in %+v; want 2000, and 600 once", in, out, refunds)
	}
}
