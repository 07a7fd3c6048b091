package pg

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// useUUIDCodec has a connection copy a uuid.UUID's sixteen bytes. Left to itself, pgx goes
// through the type's database/sql methods, and so through text: a third of a checkout's time.
func useUUIDCodec(_ context.Context, conn *pgx.Conn) error {
	element := &pgtype.Type{Name: "uuid", OID: pgtype.UUIDOID, Codec: uuidCodec{}}
	conn.TypeMap().RegisterType(element)
	arrayCodec := uuidsCodec{&pgtype.ArrayCodec{ElementType: element}}
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "_uuid", OID: pgtype.UUIDArrayOID, Codec: arrayCodec})
	return nil
}

type uuidCodec struct{ pgtype.UUIDCodec }

func (c uuidCodec) PlanEncode(m *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	switch value.(type) {
	case uuid.UUID, *uuid.UUID:
		if format == pgtype.BinaryFormatCode {
			return uuidPlan{}
		}
	}
	return c.UUIDCodec.PlanEncode(m, oid, format, value)
}

func (c uuidCodec) PlanScan(m *pgtype.Map, oid uint32, format int16, target any) pgtype.ScanPlan {
	if _, ok := target.(*uuid.UUID); ok && format == pgtype.BinaryFormatCode {
		return uuidPlan{}
	}
	return c.UUIDCodec.PlanScan(m, oid, format, target)
}

type uuidPlan struct{}

// Encode never meets a nil pointer: pgx has already made that NULL.
func (uuidPlan) Encode(value any, buf []byte) ([]byte, error) {
	if id, ok := value.(*uuid.UUID); ok {
		return append(buf, id[:]...), nil
	}
	id := value.(uuid.UUID)
	return append(buf, id[:]...), nil
}

// Scan reads NULL as the nil id, as the type itself does.
func (uuidPlan) Scan(src []byte, target any) error {
	id := target.(*uuid.UUID)
	*id = uuid.Nil
	if src == nil {
		return nil
	}
	return id.UnmarshalBinary(src)
}

// A uuidsCodec encodes an array of ids without the reflection that pgx would use for each.
type uuidsCodec struct{ *pgtype.ArrayCodec }

func (c uuidsCodec) PlanEncode(m *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	if _, ok := value.([]uuid.UUID); ok && format == pgtype.BinaryFormatCode {
		return uuidsPlan{}
	}
	return c.ArrayCodec.PlanEncode(m, oid, format, value)
}

type uuidsPlan struct{}

func (uuidsPlan) Encode(value any, buf []byte) ([]byte, error) {
	ids := value.([]uuid.UUID)
	buf = slices.Grow(buf, 20+20*len(ids))
	// An array's header: its dimensions, whether it has nulls, its elements' type, its length and its first index.
	for _, word := range []uint32{1, 0, pgtype.UUIDOID, uint32(len(ids)), 1} {
		buf = binary.BigEndian.AppendUint32(buf, word)
	}
	for _, id := range ids {
		buf = binary.BigEndian.AppendUint32(buf, 16)
		buf = append(buf, id[:]...)
	}
	return buf, nil
}
