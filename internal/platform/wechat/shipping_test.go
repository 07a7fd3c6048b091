package wechat_test

import (
	"errors"
	"fmt"
	"testing"

	"larder/internal/platform/wechat"
)

func TestOrderStates(t *testing.T) {
	t.Parallel()
	for state, shipped := range map[int]bool{1: false, 2: true, 3: true, 4: true, 5: false, 6: true} {
		client := scripted(t, says(fmt.Sprintf(`{"errcode":0,"order":{"order_state":%d}}`, state)))
		got, err := client.Order(t.Context(), "4200")
		if err != nil || got.State.IsShipped() != shipped {
			t.Errorf("state %d: shipped %t, error %v; want %t", state, got.State.IsShipped(), err, shipped)
		}
	}
	// Taking one of these for "not shipped" could ship twice.
	for _, response := range []string{`{"errcode":0}`, `{"order":{"order_state":7}}`} {
		if _, err := scripted(t, says(response)).Order(t.Context(), "4200"); !errors.Is(err, wechat.ErrUnavailable) {
			t.Errorf("%s gave %v, want no verdict", response, err)
		}
	}
}
