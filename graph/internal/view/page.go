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

// A Page asks for the rows of a list whose keys come before a given key. Lists are in descending order of their keys,
// except those that use an [ascendingCursor].
type Page[Key comparable] struct {
	Before Key
	// MaxRows is one more than were asked for, to tell whether others follow.
	MaxRows int
}

// PageOfIDs reads the arguments of a list in descending order of its ids.
func PageOfIDs(first int, after *string) (Page[uuid.UUID], error) {
	return readPage(first, after, uuid.Max)
}

// PageOfNumbers reads the arguments of a log, whose rows are numbered.
func PageOfNumbers(first int, after *string) (Page[int64], error) {
	return readPage[int64](first, after, math.MaxInt64)
}

func readPage[Key comparable](first int, after *string, top Key) (Page[Key], error) {
	page := Page[Key]{Before: top, MaxRows: first + 1}
	if first < 0 {
		return page, errFirst
	}
	if after == nil {
		return page, nil
	}
	cursor, err := base64.RawURLEncoding.DecodeString(*after)
	if err != nil {
		return page, errCursor
	}
	if err := json.Unmarshal(cursor, &page.Before); err != nil {
		return page, errCursor
	}
	return page, nil
}

// NewConnection makes a connection of the rows found for a page. It calls key for the last row's cursor, and node to
// convert each row. It calls count at most once, and only if the query asks for totalCount.
func NewConnection[Row any, Key comparable, Node any](
	page Page[Key], found []Row, key func(Row) Key, node func(Row) *Node, count func() (int64, error),
) *model.Connection[Node] {
	info := &model.PageInfo{HasNextPage: len(found) == page.MaxRows}
	found = found[:min(len(found), page.MaxRows-1)]
	if len(found) > 0 {
		cursor, _ := json.Marshal(key(found[len(found)-1])) // ids and numbers always marshal
		info.EndCursor = new(base64.RawURLEncoding.EncodeToString(cursor))
	}
	return &model.Connection[Node]{Nodes: rows.Map(found, node), PageInfo: info, Count: sync.OnceValues(count)}
}

// A pageLoaderName names the loader of one page of a list that each of many parents has.
type pageLoaderName[Key comparable] struct {
	list string
	page Page[Key]
}

// connectionsByParent makes a connection for every parent, those without rows too.
func connectionsByParent[Row any, Key comparable, Node any](
	page Page[Key],
	parents []uuid.UUID,
	found []Row,
	keysOf func(Row) (parent uuid.UUID, key Key),
	node func(Row) *Node,
	count func(parent uuid.UUID) (int64, error),
) map[uuid.UUID]*model.Connection[Node] {
	parentOf := func(row Row) uuid.UUID {
		parent, _ := keysOf(row)
		return parent
	}
	keyOf := func(row Row) Key {
		_, key := keysOf(row)
		return key
	}
	byParent := rows.Group(found, parentOf)
	return index(parents, func(parent uuid.UUID) (uuid.UUID, *model.Connection[Node]) {
		countRows := func() (int64, error) { return count(parent) }
		return parent, NewConnection(page, byParent[parent], keyOf, node, countRows)
	})
}

// An ascendingCursor is a row's position in a list in ascending order of a number, and then of its ids.
type ascendingCursor struct {
	Number int64     `json:"n"`
	ID     uuid.UUID `json:"i"`
}

// pageOfTimes reads the arguments of a list in ascending order of a time, in microseconds.
func pageOfTimes(first int, after *string) (Page[ascendingCursor], time.Time, error) {
	page, err := readPage(first, after, ascendingCursor{})
	from := time.UnixMicro(page.Before.Number)
	if err == nil && (page.Before.Number < 0 || from.Year() > 9999) {
		err = errCursor
	}
	return page, from, err
}

// CheckFirst refuses a negative length for a list without pages.
func CheckFirst(first int) error {
	_, err := readPage(first, nil, 0)
	return err
}
