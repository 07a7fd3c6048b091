package idempotency

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"larder/internal/shop"
)

var (
	ann, bob          = uuid.UUID{1}, uuid.UUID{2}
	firstID, secondID = uuid.UUID{3}, uuid.UUID{4}

	errFailed = errors.New("the work failed")
)

func TestASecondRequest(t *testing.T) {
	type ids = []uuid.UUID
	for name, c := range map[string]struct {
		firstErr error
		key      Key
		input    string

		wantID  uuid.UUID
		wantErr error
		// wantSaved are the results to be written. The second is among them exactly if its work ran.
		wantSaved ids
	}{
		"is a repeat":         {nil, Key{ann, "a"}, "ribs", firstID, nil, ids{firstID}},
		"has other input":     {nil, Key{ann, "a"}, "belly", uuid.Nil, errReused, ids{firstID}},
		"has another key":     {nil, Key{ann, "b"}, "ribs", secondID, nil, ids{firstID, secondID}},
		"is another person's": {nil, Key{bob, "a"}, "ribs", secondID, nil, ids{firstID, secondID}},
		"retries a failure":   {errFailed, Key{ann, "a"}, "ribs", secondID, nil, ids{secondID}},
		"corrects a failure":  {errFailed, Key{ann, "a"}, "belly", secondID, nil, ids{secondID}},
	} {
		t.Run(name, func(t *testing.T) {
			keys := Keys{results: map[Key]result{}}
			_, err := keys.Do(Key{ann, "a"}, "ribs", func() (uuid.UUID, error) { return firstID, c.firstErr })
			if !errors.Is(err, c.firstErr) {
				t.Fatalf("the first request: error %v, want %v", err, c.firstErr)
			}

			ran := false
			id, err := keys.Do(c.key, c.input, func() (uuid.UUID, error) {
				ran = true
				return secondID, nil
			})
			if id != c.wantID || !errors.Is(err, c.wantErr) {
				t.Errorf("got %v and error %v, want %v and %v", id, err, c.wantID, c.wantErr)
			}
			if want := slices.Contains(c.wantSaved, secondID); ran != want {
				t.Errorf("its work ran: %t, want %t", ran, want)
			}
			if got := keys.added.ResultIDs; !slices.Equal(got, c.wantSaved) {
				t.Errorf("results to save = %v, want %v", got, c.wantSaved)
			}
		})
	}
}

func TestWhichKeysAreUsable(t *testing.T) {
	for key, want := range map[string]bool{
		"a":                           true,
		strings.Repeat("肉", 128):      true,
		strings.Repeat("a", 129):      false,
		"":                            false,
		strings.Repeat(" ", 2) + "\t": false,
		"a\x00":                       false,
		"\xff":                        false,
	} {
		var c shop.Check
		Check(&c, key)
		if got := c.Err() == nil; got != want {
			t.Errorf("%q is usable: %t, want %t", key, got, want)
		}
	}
}

func TestWorkWithoutAKeyIsSimplyDone(t *testing.T) {
	id, err := OnceIfKeyed(t.Context(), nil, func() (uuid.UUID, error) { return firstID, nil })
	if id != firstID || err != nil {
		t.Errorf("got %v and error %v, want %v", id, err, firstID)
	}
}

func TestAnUnusableKeyIsRefusedBeforeTheWork(t *testing.T) {
	ctx := WithRequest(t.Context(), Request{Scope: "productCreate", Key: " "})
	_, err := OnceIfKeyed(ctx, nil, func() (uuid.UUID, error) { return uuid.Nil, errFailed })
	refusals := shop.RefusalsIn(err)
	if len(refusals) != 1 || !slices.Equal(refusals[0].Field, []string{"idempotencyKey"}) {
		t.Errorf("error %v, want a refusal of idempotencyKey", err)
	}
}
