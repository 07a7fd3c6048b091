package view

import "context"

// SaveJournal puts what the request has just changed out of the reach of a restore.
func (v *View) SaveJournal(ctx context.Context) { v.app.Journal.Save(ctx) }
