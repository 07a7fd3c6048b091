package graph

import (
	"context"

	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/shop/auth"
)

func (r *mutationResolver) CustomerLogin(ctx context.Context, code string) (*model.SessionPayload, error) {
	session, err := r.app.SignIn.LogIn(ctx, code)
	return &model.SessionPayload{Session: view.Session(session)}, err
}

func (r *mutationResolver) StaffLogin(ctx context.Context, username string, password string) (*model.SessionPayload, error) {
	v := view.Of(ctx)
	session, err := r.app.Auth.LogIn(ctx, auth.Origin{Address: v.Address, Network: v.Network()}, username, password)
	return &model.SessionPayload{Session: view.Session(session)}, err
}

func (r *mutationResolver) SessionRefresh(ctx context.Context, refreshToken string) (*model.SessionPayload, error) {
	session, err := r.app.Auth.Refresh(ctx, refreshToken)
	return &model.SessionPayload{Session: view.Session(session)}, err
}

func (r *mutationResolver) SessionEnd(ctx context.Context, everywhere bool) (*model.EmptyPayload, error) {
	err := r.app.Auth.EndSession(ctx, view.Of(ctx).By(), everywhere)
	return &model.EmptyPayload{}, err
}

func (r *mutationResolver) PasswordChange(ctx context.Context, currentPassword string, newPassword string) (*model.SessionPayload, error) {
	v := view.Of(ctx)
	session, err := r.app.Auth.ChangePassword(ctx, v.By(), v.Network(), currentPassword, newPassword)
	return &model.SessionPayload{Session: view.Session(session)}, err
}
