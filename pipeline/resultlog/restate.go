package resultlog

import (
	"cmp"
	"context"
	"io"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// A label is what a record says of its input that does not decide the result.
type label struct{ path, owner uint32 }

func labelOf(s record.Source, run *record.Start) label {
	place := xxh3.HashString(cmp.Or(run.Dir, run.Root))
	return label{uint32(xxh3.HashStringSeed(s.Path, place)), uint32(xxh3.HashString(s.Owner))}
}

// Relabel notes that a job which is not done again is now known as source. If
// its record has another owner, [Index.Restate] will have it; also if it has
// another path, unless the inputs have only moved. It is for one goroutine.
func (x *Index) Relabel(source record.Source, run *record.Start) {
	at, found := x.jobs.find(source.Job)
	if !found {
		return
	}
	was, now := x.jobs.entries[at].label, labelOf(source, run)
	if now.owner != was.owner || run.Beside && now.path != was.path {
		x.relabelled[at] = source
	}
}

// Within reports whether the log lies in or below a directory, given by its absolute path.
func (x *Index) Within(dir string) bool {
	path, err := filepath.Abs(x.log.Name())
	if err == nil {
		path, err = filepath.Rel(dir, path)
	}
	return err == nil && filepath.IsLocal(path)
}

// Restate reads the log again, and gives write the relabelled results under their new names.
func (x *Index) Restate(ctx context.Context, write func(*record.Result)) error {
	if x == nil || len(x.relabelled) == 0 {
		return nil
	}
	at := 0
	return x.Reread(ctx, func(e record.Entry) {
		if e.Result == nil {
			return
		}
		if source, ok := x.relabelled[at]; ok {
			e.Result.Path, e.Result.Owner = source.Path, source.Owner
			write(e.Result)
		}
		at++
	})
}

// Reread visits the records that the log had when it was opened.
func (x *Index) Reread(ctx context.Context, visit func(record.Entry)) error {
	if x == nil {
		return nil
	}
	_, err := record.Read(ctx, io.NewSectionReader(x.log, 0, x.length), visit)
	return err
}
