package wechatsim

// switches are all off in a healthy WeChat.
type switches struct {
	customersInactive   bool
	notificationsHeld   bool
	refundsHeld         bool
	refundsUnspaced     bool
	balanceShort        bool
	userAccountAbnormal bool
	billNotReady        bool
	billEarly           bool
	billMissing         bool
	billEarlyLayout     bool
	billHashWrong       bool
}

func (s *Simulator) set(which *bool, on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*which = on
}

// SetNotificationsHeld queues notifications instead of sending them. They stay
// queued when it is turned off: send them late with DeliverHeld, or drop or
// reorder them with TakeHeld.
func (s *Simulator) SetNotificationsHeld(on bool) { s.set(&s.switches.notificationsHeld, on) }

// SetRefundsHeld leaves new refunds processing until FinishRefund.
func (s *Simulator) SetRefundsHeld(on bool) { s.set(&s.switches.refundsHeld, on) }

// SetRefundSpacing rejects a refund that comes within a minute of the same
// order's last one, with FREQUENCY_LIMITED. It is on to begin with.
func (s *Simulator) SetRefundSpacing(on bool) { s.set(&s.switches.refundsUnspaced, !on) }

// SetBalanceShort rejects new refunds with NOT_ENOUGH.
func (s *Simulator) SetBalanceShort(on bool) { s.set(&s.switches.balanceShort, on) }

// SetUserAccountAbnormal rejects new refunds with USER_ACCOUNT_ABNORMAL.
func (s *Simulator) SetUserAccountAbnormal(on bool) { s.set(&s.switches.userAccountAbnormal, on) }

// SetBillNotReady answers every request for a bill with STATEMENT_CREATING.
func (s *Simulator) SetBillNotReady(on bool) { s.set(&s.switches.billNotReady, on) }

// SetBillEarly serves a day's bill as it stands, without the usual wait until
// 09:00 Beijing time on the next day. It is for tests that cannot move the clock.
func (s *Simulator) SetBillEarly(on bool) { s.set(&s.switches.billEarly, on) }

// SetBillMissing answers every request for a bill with NO_STATEMENT_EXIST, as WeChat may before ten o'clock.
func (s *Simulator) SetBillMissing(on bool) { s.set(&s.switches.billMissing, on) }

// SetBillEarlyLayout writes bills with the 24 columns that some merchants of long standing still get.
func (s *Simulator) SetBillEarlyLayout(on bool) { s.set(&s.switches.billEarlyLayout, on) }

// SetBillHashWrong announces bills with a hash that their files do not have.
func (s *Simulator) SetBillHashWrong(on bool) { s.set(&s.switches.billHashWrong, on) }
