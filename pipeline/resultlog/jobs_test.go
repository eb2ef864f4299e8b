package resultlog

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/zeebo/xxh3"
)

func TestJobTableEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 16))
	for _, records := range []int{0, 1, 2, 63, 64, 65, 5000} {
		var table jobTable
		latest := map[string]int{}
		for i := range records {
			job, skipped := strconv.Itoa(random.IntN(records)), random.IntN(5) == 0
			table.entries = append(table.entries, entry{job: xxh3.HashString128(job), skipped: skipped})
			latest[job] = i
			if skipped {
				delete(latest, job)
			}
		}
		table.index()
		for i := range records + 3 {
			job := strconv.Itoa(i)
			want, wanted := latest[job]
			if got, found := table.find(job); found != wanted || found && got != want {
				t.Fatalf("job %s of %d records: got %d, %t; want %d, %t", job, records, got, found, want, wanted)
			}
		}
	}
}
