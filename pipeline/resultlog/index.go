package resultlog

import (
	"context"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/internal/identity"
	"github.com/puzzlebatch/batch/pipeline/internal/logstore"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// An Index knows which jobs a log has done. Give it to one run as Config.Resume. A nil Index knows none.
// Its field Start is the log's latest start record.
type Index logstore.Index

func (x *Index) stored() *logstore.Index { return (*logstore.Index)(x) }

// Done is what [Index.Lookup] knows of a job.
type Done struct{ Warned, Wrong bool }

// Files stands for a picture with a saved board in [Index.Lookup].
//
// Deprecated: only the pipeline needed it.
func Files(picture, board string) string {
	if board == "" {
		return picture
	}
	return picture + "\x00" + board
}

// Lookup reports whether a job's latest record is a result with the same fingerprint, expected answers and picture.
//
// Deprecated: only the pipeline needed it.
func (x *Index) Lookup(job string, fingerprint record.Hash, expected inputs.Answers, picture string) (Done, bool) {
	done, ok := x.stored().IsDone(job, logstore.Terms{Fingerprint: fingerprint, Expected: expected, Picture: picture})
	return Done(done), ok
}

// Meet notes that the run has found a job, and reports whether the log has a result or a failure for it.
//
// Deprecated: only the pipeline needed it.
func (x *Index) Meet(job string) bool { return x.stored().MarkSeen(job) }

// Unmet counts the results whose jobs the run has not found, and lists such failures.
//
// Deprecated: see [record.Summary.LeftOver].
func (x *Index) Unmet() (results int64, failures []record.Source) { return x.stored().Unseen() }

// Relabel notes the present names of a job that is not done again.
//
// Deprecated: only the pipeline needed it.
func (x *Index) Relabel(source record.Source, run *record.Start) { x.stored().Rename(source, run) }

// Restate gives write the relabelled results under their present names.
//
// Deprecated: only the pipeline needed it.
func (x *Index) Restate(ctx context.Context, write func(*record.Result)) error {
	return x.stored().WriteRenamed(ctx, write)
}

// Within reports whether the log lies in or below a directory, given by its absolute path.
//
// Deprecated: only the pipeline needed it.
func (x *Index) Within(dir string) bool { return identity.IsBelow(x.stored().Path(), dir) }

// Reread visits the records that the log had when it was opened.
//
// Deprecated: use [record.Read].
func (x *Index) Reread(ctx context.Context, visit func(record.Entry)) error {
	return x.stored().Scan(ctx, visit)
}
