package view

import "context"

// SaveJournal saves what the request has just changed to the journal, so that it survives a restore from a backup.
func (v *View) SaveJournal(ctx context.Context) { v.app.Journal.Save(ctx) }
