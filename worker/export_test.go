package worker

import "time"

// StopTicking leaves the worker nothing to wake it but notifications from PostgreSQL.
func (w *Worker) StopTicking() { w.tick = 24 * time.Hour }
