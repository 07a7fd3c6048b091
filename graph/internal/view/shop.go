package view

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/store"
)

func Shop(profile db.ShopProfile) *model.Shop {
	return &model.Shop{
		ID:                profile.ID,
		Name:              profile.Name,
		LegalName:         profile.LegalName,
		Notice:            profile.Notice,
		UserAgreement:     profile.UserAgreement,
		PrivacyPolicy:     profile.PrivacyPolicy,
		AgreementsVersion: profile.AgreementsVersion,
		Version:           profile.Version,
	}
}

func Store(s db.Store) *model.Store {
	return &model.Store{
		ID:       s.ID,
		Name:     s.Name,
		Status:   apiEnum[model.StoreStatus](s.Status),
		Address:  s.Address,
		Location: location(s.Lat, s.Lng),
		Phone:    s.Phone,
		Version:  s.Version,
	}
}

// LoadShop returns the shop's profile.
func (v *View) LoadShop(ctx context.Context) (*model.Shop, error) {
	profile, err := loadAllShared(ctx, v, "profile", func() (db.ShopProfile, error) {
		return v.app.DB.ShopProfileGet(ctx)
	})
	return Shop(profile), err
}

// LoadIsChain reports whether the caller can see several stores.
func (v *View) LoadIsChain(ctx context.Context) (bool, error) {
	return loadAllShared(ctx, v, "is chain", func() (bool, error) {
		return v.app.DB.StoresAreSeveral(ctx, v.IsStaff(ctx))
	})
}

// loadOfStore is [load] for a store's settings. For a shopper they come from the shelf, if the response has a view of
// that store. A list of stores has none, and so does not read a version for each.
func loadOfStore[Value any](
	ctx context.Context, v *View, name any, id uuid.UUID, fetch func([]uuid.UUID) (map[uuid.UUID]Value, error),
) (Value, error) {
	if _, hasView := v.views.Load(id); !hasView || !v.isShopper() {
		return load(v, name, &v.stores, id, fetch)
	}
	return loadAllShared(ctx, v.At(id), ofViewedStore{name}, func() (Value, error) {
		found, err := fetch([]uuid.UUID{id})
		return found[id], err
	})
}

type ofViewedStore struct{ name any }

func (v *View) LoadStore(ctx context.Context, id uuid.UUID) (*model.Store, error) {
	return loadOfStore(ctx, v, "store", id, func(ids []uuid.UUID) (map[uuid.UUID]*model.Store, error) {
		found, err := v.app.DB.StoresByID(ctx, ids)
		return index(found, func(s db.Store) (uuid.UUID, *model.Store) { return s.ID, Store(s) }), err
	})
}

// loadStoresWhere returns the stores that keep accepts, in the order of the directory.
func (v *View) loadStoresWhere(ctx context.Context, keep func(db.Store) bool) ([]*model.Store, error) {
	all, err := loadAll(v, "store directory", func() (store.Directory, error) {
		return store.LoadDirectory(ctx, v.app.DB)
	})
	kept := []*model.Store{}
	for _, s := range all {
		if keep(s) {
			v.stores.register(s.ID)
			kept = append(kept, Store(s))
		}
	}
	return kept, err
}

// LoadListedStores returns all stores to staff, and those that are not closed to anyone else.
func (v *View) LoadListedStores(ctx context.Context) ([]*model.Store, error) {
	isStaff := v.IsStaff(ctx)
	return v.loadStoresWhere(ctx, func(s db.Store) bool { return isStaff || s.Status != db.StoreStatusClosed })
}

// CheckListed refuses the view's store if it is closed, unless the caller is staff.
func (v *View) CheckListed(ctx context.Context) error {
	if v.StoreID == store.First || v.IsStaff(ctx) {
		return nil
	}
	here, err := v.LoadStore(ctx, v.StoreID)
	if err != nil {
		return err
	}
	if here.Status == model.StoreStatusClosed {
		return store.ErrNoStore.At("storeId")
	}
	return nil
}

// LoadStoresOf returns the stores that an account belongs to.
func (v *View) LoadStoresOf(ctx context.Context, account *model.StaffAccount) ([]*model.Store, error) {
	member := shop.Actor{StoreIDs: account.StoreIDs}
	return v.loadStoresWhere(ctx, func(s db.Store) bool { return member.HasStore(s.ID) })
}

func (v *View) loadHourRows(ctx context.Context, storeID uuid.UUID) ([]db.StoreHour, error) {
	return loadOfStore(ctx, v, "hours", storeID, func(ids []uuid.UUID) (map[uuid.UUID][]db.StoreHour, error) {
		found, err := v.app.DB.StoreHoursByStore(ctx, ids)
		return rows.Group(found, func(h db.StoreHour) uuid.UUID { return h.StoreID }), err
	})
}

func (v *View) LoadHours(ctx context.Context, storeID uuid.UUID) ([]*model.OpeningHours, error) {
	hours, err := v.loadHourRows(ctx, storeID)
	return rows.Map(hours, func(h db.StoreHour) *model.OpeningHours {
		return &model.OpeningHours{
			Weekday: apiEnum[model.Weekday](time.Weekday(h.Weekday).String()),
			From:    shop.FormatTimeOfDay(h.OpensMinute),
			To:      shop.FormatTimeOfDay(h.ClosesMinute),
		}
	}), err
}

// LoadHoursText returns nil for a store whose hours were not given.
func (v *View) LoadHoursText(ctx context.Context, storeID uuid.UUID) (*string, error) {
	hours, err := v.loadHourRows(ctx, storeID)
	if len(hours) == 0 {
		return nil, err
	}
	return new(store.HoursText(hours, v.English)), err
}

// LoadOpenNow returns nil for a store whose hours were not given.
func (v *View) LoadOpenNow(ctx context.Context, storeID uuid.UUID) (*bool, error) {
	hours, err := v.loadHourRows(ctx, storeID)
	if len(hours) == 0 {
		return nil, err
	}
	return new(store.IsOpen(hours, v.app.Now())), err
}

func (v *View) LoadLicences(ctx context.Context, storeID uuid.UUID) ([]*model.Licence, error) {
	return load(v, "licences", &v.stores, storeID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.Licence, error) {
		found, err := v.app.DB.LicencesByStore(ctx, ids)
		return group(found, func(l db.StoreLicence) (uuid.UUID, *model.Licence) {
			v.licences.register(l.ID)
			return l.StoreID, &model.Licence{
				ID:        l.ID,
				Kind:      apiEnum[model.LicenceKind](l.Kind),
				Name:      l.Name,
				Number:    l.Number,
				ExpiresOn: l.ExpiresOn,
			}
		}), err
	})
}
