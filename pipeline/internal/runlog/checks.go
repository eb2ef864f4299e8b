package runlog

import (
	"context"
	"errors"
	"os"

	"github.com/puzzlebatch/batch/inputs"
	"github.com/puzzlebatch/batch/pipeline/record"
)

// Checks are what a check takes from a log.
type Checks struct {
	Judged   []*record.Check // the latest of each solver on each input
	Unjudged []*record.Check // in the log's order
	Reads    []*record.Reads
	Errors   []*record.Result // of inputs
}

func foldChecks(scan func(visit func(record.Entry)) error) (*Checks, error) {
	all, latest := new(Checks), NewLatest(0)
	err := scan(func(e record.Entry) {
		switch {
		case e.Start != nil:
			latest.Begin(*e.Start)
		case e.Check != nil && e.Check.Shrunk == "":
			latest.AddCheck(e.Check)
		case e.Unjudged != nil:
			all.Unjudged = append(all.Unjudged, e.Unjudged)
		case e.Reads != nil:
			all.Reads = append(all.Reads, e.Reads)
		case e.Result != nil && e.Result.Error != "":
			all.Errors = append(all.Errors, e.Result)
		}
	})
	latest.End(func(*record.Check) bool { return true })
	all.Judged = distinctChecks([]*Latest{latest})
	return all, err
}

// Checks are those of the log that is being resumed.
func (x *Index) Checks(ctx context.Context) (*Checks, error) {
	return foldChecks(func(visit func(record.Entry)) error { return x.Scan(ctx, visit) })
}

// ReadChecks reads a log that must have a verdict. Its errors do not repeat the path. Without a path, it finds nothing.
func ReadChecks(ctx context.Context, path string) (*Checks, error) {
	if path == "" {
		return new(Checks), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	decoded, err := inputs.Stream(inputs.Interruptible(ctx, file))
	if err != nil {
		return nil, err
	}
	all, err := foldChecks(func(visit func(record.Entry)) error {
		_, err := record.Decoder{}.Read(ctx, decoded, visit)
		return err
	})
	if err == nil && len(all.Judged) == 0 {
		err = errors.New("it is not a log of check, or it has no verdicts")
	}
	return all, err
}
