package view

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"sync"
	"time"

	"github.com/google/uuid"

	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

var (
	errFirst  = shop.Refuse(shop.Invalid, "不能为负数", "This must not be negative.").At("first")
	errCursor = shop.Refuse(shop.Invalid, "翻页标记无效", "This is not a cursor of this list.").At("after")
)

// A Page asks for the rows of a list whose keys come before one. Every list runs down its key.
type Page[Key comparable] struct {
	Before Key
	// MaxRows is one more than were asked for, to tell whether others follow.
	MaxRows int
}

// PageOfIDs reads the arguments of a list that runs down its ids.
func PageOfIDs(first int, after *string) (Page[uuid.UUID], error) {
	return readPage(first, after, uuid.Max)
}

// PageOfNumbers reads the arguments of a log, whose rows are numbered.
func PageOfNumbers(first int, after *string) (Page[int64], error) {
	return readPage[int64](first, after, math.MaxInt64)
}

func readPage[Key comparable](first int, after *string, top Key) (Page[Key], error) {
	p := Page[Key]{Before: top, MaxRows: first + 1}
	if first < 0 {
		return p, errFirst
	}
	if after == nil {
		return p, nil
	}
	cursor, err := base64.RawURLEncoding.DecodeString(*after)
	if err != nil || json.Unmarshal(cursor, &p.Before) != nil {
		return p, errCursor
	}
	return p, nil
}

// NewConnection makes a connection of the rows found for a page. Count is called at most once, and only if it is needed.
func NewConnection[Row any, Key comparable, Node any](p Page[Key], found []Row, key func(Row) Key, node func(Row) *Node, count func() (int64, error)) *model.Connection[Node] {
	info := &model.PageInfo{HasNextPage: len(found) == p.MaxRows}
	found = found[:min(len(found), p.MaxRows-1)]
	if len(found) > 0 {
		cursor, _ := json.Marshal(key(found[len(found)-1])) // ids and numbers always marshal
		info.EndCursor = new(base64.RawURLEncoding.EncodeToString(cursor))
	}
	return &model.Connection[Node]{Nodes: rows.Map(found, node), PageInfo: info, Count: sync.OnceValues(count)}
}

// A pageName names the loader of one page of a list that each of many parents has.
type pageName[Key comparable] struct {
	list string
	page Page[Key]
}

// connectEach makes a connection for every parent, those without rows too.
func connectEach[Row any, Key comparable, Node any](
	p Page[Key], parents []uuid.UUID, found []Row, keys func(Row) (parent uuid.UUID, key Key), node func(Row) *Node, count func(parent uuid.UUID) (int64, error),
) map[uuid.UUID]*model.Connection[Node] {
	byParent := rows.Group(found, func(row Row) uuid.UUID { parent, _ := keys(row); return parent })
	return index(parents, func(parent uuid.UUID) (uuid.UUID, *model.Connection[Node]) {
		return parent, NewConnection(p, byParent[parent], func(row Row) Key { _, key := keys(row); return key }, node,
			func() (int64, error) { return count(parent) })
	})
}

// A rising is a row's place in a list that runs up a number, and then up its ids.
type rising struct {
	Number int64     `json:"n"`
	ID     uuid.UUID `json:"i"`
}

// pageOfTimes reads the arguments of a list that rises by a time, in microseconds.
func pageOfTimes(first int, after *string) (Page[rising], time.Time, error) {
	p, err := readPage(first, after, rising{})
	from := time.UnixMicro(p.Before.Number)
	if err == nil && (p.Before.Number < 0 || from.Year() > 9999) {
		err = errCursor
	}
	return p, from, err
}

// CheckFirst refuses a negative length for a list without pages.
func CheckFirst(first int) error {
	_, err := readPage(first, nil, 0)
	return err
}
