package auth

import (
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

const (
	accessLife = 15 * time.Minute
	// keptTokens is how many genuine tokens are remembered, which spares decoding them at each request.
	keptTokens = 4096

	accessAudience  = "larder"
	refreshAudience = "larder/refresh"
)

// A Token is what a genuine access token says. Whether its session still lives
// is for [Service.Authenticate] to find out.
type Token struct {
	UserID, SessionID uuid.UUID
	Role              shop.Role
	ExpiresAt         time.Time
}

// A Session is the pair of tokens that a person holds.
type Session struct {
	AccessToken, RefreshToken string
	ExpiresAt                 time.Time
}

type claims struct {
	jwt.RegisteredClaims
	SessionID  uuid.UUID `json:"sid"`
	Role       shop.Role `json:"role,omitempty"`
	Generation int       `json:"gen"`
}

// Verify reads an access token without asking the database.
func (s *Service) Verify(text string) (Token, error) {
	if token, ok := s.verified.GetIfPresent(text); ok && s.env.Now().Before(token.ExpiresAt) {
		return token, nil
	}
	c, ok := s.parse(text, accessAudience)
	userID, err := uuid.Parse(c.Subject)
	if !ok || err != nil {
		return Token{}, ErrBadToken
	}
	token := Token{UserID: userID, SessionID: c.SessionID, Role: c.Role, ExpiresAt: c.ExpiresAt.Time}
	s.verified.Set(strings.Clone(text), token) // the text may be part of a much longer header
	return token, nil
}

func (s *Service) parse(text, audience string) (c claims, ok bool) {
	err := s.env.Keys.Verify(text, audience, s.env.Now, &c)
	return c, err == nil
}

func (s *Service) issue(row db.UserSession, role shop.Role) (session Session, err error) {
	sign := func(audience string, expiresAt time.Time) (string, error) {
		return s.env.Keys.Sign(claims{
			RegisteredClaims: jwt.RegisteredClaims{
				Subject:   row.UserID.String(),
				Audience:  jwt.ClaimStrings{audience},
				IssuedAt:  jwt.NewNumericDate(row.RefreshedAt),
				ExpiresAt: jwt.NewNumericDate(expiresAt),
			},
			SessionID: row.ID, Role: role, Generation: row.Generation,
		})
	}
	session.ExpiresAt = row.RefreshedAt.Add(accessLife).Truncate(time.Second)
	if session.AccessToken, err = sign(accessAudience, session.ExpiresAt); err != nil {
		return Session{}, err
	}
	session.RefreshToken, err = sign(refreshAudience, row.ExpiresAt)
	return session, err
}
