package graph

import (
	"context"

	"larder/graph/model"
	"larder/internal/ops/backup"
	"larder/internal/platform/rows"
)

func (r *queryResolver) BackupStatus(ctx context.Context) (*model.BackupStatus, error) {
	status, err := r.app.BackupStatus(ctx)
	problems := rows.Map(status.Problems, func(p backup.Problem) model.BackupProblem { return model.BackupProblem(p) })
	return &model.BackupStatus{LastBackupAt: status.LastDump, Problems: problems}, err
}
