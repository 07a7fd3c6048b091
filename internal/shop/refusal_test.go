package shop_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"larder/internal/shop"
)

func TestWithAndAtLeaveTheOriginalAlone(t *testing.T) {
	t.Parallel()
	original := shop.Refuse(shop.OutOfStock, "仅剩 %d 件", "Only %d left.").At("quantity")

	first, second := original.With(3).At("lines", 0), original.At("lines", 1).With(5)

	for got, want := range map[*shop.Refusal]shop.Refusal{
		original: {Code: shop.OutOfStock, Chinese: "仅剩 %d 件", English: "Only %d left.", Field: []string{"quantity"}},
		first: {
			Code: shop.OutOfStock, Chinese: "仅剩 3 件", English: "Only 3 left.", Field: []string{"lines", "0", "quantity"},
		},
		second: {
			Code: shop.OutOfStock, Chinese: "仅剩 5 件", English: "Only 5 left.", Field: []string{"lines", "1", "quantity"},
		},
	} {
		if !reflect.DeepEqual(*got, want) {
			t.Errorf("refusal = %+v, want %+v", *got, want)
		}
	}
}

func TestRefusalsInTellsRefusalsFromFailures(t *testing.T) {
	t.Parallel()
	r := shop.Refuse(shop.Taken, "已被占用", "Taken.")
	for _, tt := range []struct {
		err  error
		want shop.Refusals
	}{
		{nil, nil},
		{errors.New("no database"), nil},
		{r, shop.Refusals{r}},
		{fmt.Errorf("add: %w", r), shop.Refusals{r}},
		{fmt.Errorf("add: %w", shop.Refusals{r, r}), shop.Refusals{r, r}},
	} {
		if got := shop.RefusalsIn(tt.err); !reflect.DeepEqual(got, tt.want) {
			t.Errorf("RefusalsIn(%v) = %v, want %v", tt.err, got, tt.want)
		}
	}
}

func TestOnlyTheExpectedDatabaseErrorIsReplaced(t *testing.T) {
	t.Parallel()
	instead := shop.Refuse(shop.Invalid, "不行", "No.")
	missing, duplicate := fmt.Errorf("read: %w", pgx.ErrNoRows), fmt.Errorf("add: %w", &pgconn.PgError{Code: "23505"})
	other := &pgconn.PgError{Code: "23503"}
	for _, tt := range []struct{ err, ifMissing, ifDuplicate error }{
		{nil, nil, nil},
		{missing, instead, missing},
		{duplicate, duplicate, instead},
		{other, other, other},
	} {
		if got := shop.IfMissing(tt.err, instead); !errors.Is(got, tt.ifMissing) {
			t.Errorf("IfMissing(%v) = %v, want %v", tt.err, got, tt.ifMissing)
		}
		if got := shop.IfDuplicate(tt.err, instead); !errors.Is(got, tt.ifDuplicate) {
			t.Errorf("IfDuplicate(%v) = %v, want %v", tt.err, got, tt.ifDuplicate)
		}
	}
}
