package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlebatch/batch/pipeline/record"
)

// runsOf reads a table with a row for each input and a word for each solver: its answer to part 1, "-" for none,
// "!" for a crash, "?" for unclear, "_" for a run that is missing and "u" for a solver that is unavailable.
// A row may start with "=ANSWER" for an expected answer, or with "e=ANSWER" for an example. Part 2 is expected, and right.
func runsOf(table string) (runs []*record.Check) {
	for i, row := range strings.Split(table, "|") {
		words := strings.Fields(row)
		var known record.CheckedPart
		kind, expected, isKnown := strings.Cut(words[0], "=")
		if isKnown {
			known, words = record.CheckedPart{Expected: expected, JudgedBy: record.ByExpected}, words[1:]
		}
		for solver, word := range words {
			run := &record.Check{Solver: fmt.Sprint("s", solver), Example: isKnown && kind == "e"}
			run.Job, run.Digest = fmt.Sprint(i), record.HashOf(fmt.Append(nil, i))
			run.Verdict = map[string]record.Verdict{"!": record.Crash, "_": NotRun, "u": record.Unavailable}[word]
			if run.Verdict == "" || run.Verdict == record.Crash {
				part := known
				part.Got, part.Unclear = strings.Trim(word, "-!?"), word == "?"
				run.Parts = [2]*record.CheckedPart{&part, {Got: "ok", Expected: "ok", JudgedBy: record.ByExpected}}
			}
			runs = append(runs, run)
		}
	}
	return runs
}

// told has a letter for each verdict, as a capital if the failure is new.
func told(runs []*record.Check, byNews bool) string {
	letters := map[record.Verdict]string{
		record.Pass: "p", record.Wrong: "w", record.Disputed: "d", record.Unconfirmed: "o", record.Unclear: "?", record.Crash: "c", record.Unavailable: "u", NotRun: "_",
	}
	var all strings.Builder
	for i, run := range runs {
		if i > 0 && run.Job != runs[i-1].Job {
			all.WriteString("|")
		}
		if byNews && run.Failed() && !run.InBaseline {
			all.WriteString(strings.ToUpper(letters[run.Verdict]))
		} else {
			all.WriteString(letters[run.Verdict])
		}
	}
	return all.String()
}

func TestVerdicts(t *testing.T) {
	for table, want := range map[string]string{
		"=5 5 6 - ! ?":                          "pww" + "c?",
		"=0 0":                                  "p",
		"5":                                     "o",
		"5 5":                                   "pp",
		"5 6":                                   "dd",
		"5 5 6":                                 "ppw",
		"5 5 6 6":                               "dddd",
		"5 5 6 7":                               "dddd",
		"5 5 5 6 6":                             "pppww",
		"5 5 - ! ?":                             "ppwc?",
		"5 -":                                   "oo",
		"- -":                                   "pp", // the puzzle may have no such part
		"5 ! u":                                 "ocu",
		"0 0":                                   "oo",
		"0 0 5":                                 "ddo",
		"0 0 0 5 5":                             "wwwpp",
		"0 -":                                   "op",
		"1,234 1234 1234.0 +1234 12,34":         "ppppw",
		"=1.234.567 1_234_567 1.234":            "pw",
		"=6,1 (6,1) [6,1] 61":                   "ppw",
		"=7 007":                                "w",
		"7 7 1 | 7 7 2":                         "ppw|ppw",
		"7 7 1 | 7 7 2 | 7 7 3":                 "ddo|ddo|ddo",
		"7 7 | 7 7 | 7 7 | 8 8":                 "oo|oo|oo|pp",
		"=7 7 7 | =7 7 7 | 7 7":                 "pp|pp|oo",
		"e=7 7 7 | e=7 7 7 | 7 7":               "pp|pp|pp",
		"e=1 2 2 1 1 | 5 5 6 6":                 "wwpp|wwpp",
		"e=1 ! 1 1 | 5 5 6":                     "cpp|ddd",
		"5 5 _":                                 "pp_",
		"5 5 _ _":                               "oo__",
		"5 5 6 _":                               "ooo_",
		"5 6 _":                                 "oo_",
		"- _":                                   "o_",
		"5 5 6 | _ _ _":                         "ppw|___",
		"5 5 6 | _ _ _ | _ _ _":                 "ooo|___|___",
		"5 5 | 5 5 | _ _":                       "oo|oo|__",
		"5 5 5 | _ 1 2 | _ 3 4":                 "ppp|_oo|_oo",
		"e=1 2 1 1 | e=3 _ 3 3 | 6 5 5 | 7 8 9": "wpp|_pp|wpp|ddd",
		"e=1 2 1 | e=3 _ 3 | 5 6":               "wp|_p|do",
		"0.0 0.0 5":                             "ddo",
		"1,234 1,234 1 | 1,234 1,234 2 | 1,234 1,234 3": "ddo|ddo|ddo",
		"e=1 _ 1 | 5 5":             "_p|oo",
		"e=1 2 1 1 | _ 5 5 | _ 6 7": "wpp|_pp|_dd",
	} {
		runs := runsOf(table)
		for range 2 { // judging again changes nothing
			if Puzzle(runs); told(runs, false) != want {
				t.Errorf("%s: got %s, want %s", table, told(runs, false), want)
			}
		}
	}
}

func TestWhatARecordSays(t *testing.T) {
	runs := runsOf("1,234 1234 9 0 | 5 6 _ _")
	Puzzle(runs)
	if p := runs[0].Parts[0]; p.Expected != "1234" || p.Got != "1,234" || p.JudgedBy != record.ByMajority || p.Votes != nil || runs[0].PuzzleRuns != 0 {
		t.Errorf("a pass has %+v", p)
	}
	if runs[2].Reason != "part 1: got 9, but 2 of 3 gave 1234" || runs[2].Parts[0].NoVote || !runs[3].Parts[0].NoVote || runs[4].PuzzleRuns != 8 {
		t.Errorf("got %+v, %+v and %+v", runs[2], runs[3], runs[4])
	}
}

func TestAMisreadSolverIsUnclear(t *testing.T) {
	for _, c := range []struct {
		stdout, got string
		want        record.Verdict
		advice      string
	}{
		{"12\nweight 4821 kg\nok", "12", record.Unclear, "--answer '(?m)^weight (?P<part1>"},
		{"12\nwanted 4821 but got 12\nok", "12", record.Wrong, ""},
		{"14821\n4821.5\nok", "14821", record.Wrong, ""},
	} {
		runs := runsOf("=4821 " + c.got)
		runs[0].Stdout = c.stdout
		if Puzzle(runs); runs[0].Verdict != c.want || runs[0].PartVerdict(0) != c.want || !strings.Contains(runs[0].Reason, c.advice) {
			t.Errorf("%q: got %s: %s", c.stdout, runs[0].Verdict, runs[0].Reason)
		}
	}
	onlySecond := runsOf("=4821 ok")
	onlySecond[0].Parts[1].Got = ""
	if Puzzle(onlySecond); onlySecond[0].Verdict != record.Unclear || !strings.Contains(onlySecond[0].Reason, "only part 2") {
		t.Errorf("got %s: %s", onlySecond[0].Verdict, onlySecond[0].Reason)
	}
}

// Each night's runs are the next night's baseline. Only the last night's verdicts are shown.
func TestChainsOfBaselines(t *testing.T) {
	for nights, want := range map[string]string{
		"5 > 5":                             "o",
		"5 > 6":                             "D",
		"5 > 6 > 6":                         "d",
		"5 > 6 > 7":                         "d",
		"5 > 6 > 5":                         "o",
		"5 > 5 > 6":                         "D",
		"5 > 6 > =6 6":                      "p",
		"5 > 6 > =6 6 > 6":                  "o",
		"=5 5 > 6":                          "D",
		"5 > ! > 6":                         "D",
		"5 > u > 6":                         "D",
		"5 > ? > 6":                         "D",
		"0 > 6":                             "o",
		"5 > -":                             "W",
		"5 > - > -":                         "w",
		"5 > u":                             "U",
		"0.0 > 6":                           "o",
		"5 5 6 > _ _ 7":                     "__d",
		"5 > u > u":                         "u",
		"u > u":                             "u",
		"5 5 > 6 6":                         "DD",
		"5 5 > 6 6 > 6 6 > 6 6":             "dd",
		"5 5 5 > 6 6 5":                     "DDD",
		"5 5 5 > 5 5 6":                     "ppW",
		"5 5 6 > 5 5 7":                     "ppw",
		"5 5 6 > 5 5 !":                     "ppC",
		"5 5 > 5 5 6":                       "ppW",
		"5 5 > 6 6 6":                       "DDD",
		"5 5 > - -":                         "WW",
		"5 6 > 5 5":                         "pp",
		"5 5 6 > _ _ 6":                     "__d",
		"5 ! > 5 ! | 6 !":                   "oc|oc",
		"5 ! | 6 6 > 5 ! | 6 !":             "oc|oC",
		"5 ! | 6 > 5 ! | 6 !":               "oc|oC", // it had not been run on that input
		"5 5 6 > 5 5 6 | 7 7 !":             "ppw|ppC",
		"=5 6 | =7 7 > =5 6 | =7 7 | =9 10": "w|p|w",
	} {
		var baseline *Baseline
		var runs []*record.Check
		for night := range strings.SplitSeq(nights, ">") {
			runs = runsOf(night)
			Puzzle(runs)
			for _, run := range runs {
				if run.Verdict != NotRun {
					baseline.Mark(run)
				}
			}
			baseline = NewBaseline(runs)
		}
		if got := told(runs, true); got != want {
			t.Errorf("%s: got %s, want %s", nights, got, want)
		}
	}
}

func TestPeopleWhoShareAnInputCostNoVotes(t *testing.T) {
	runs := runsOf("5 5 6 | 5 5 6 | 5 5 6")
	for _, run := range runs {
		run.Digest = runs[0].Digest
	}
	if Puzzle(runs); told(runs, false) != "ppw|ppw|ppw" {
		t.Errorf("got %s", told(runs, false))
	}
}

func TestAWrongPartOutweighsAnUnclearOne(t *testing.T) {
	runs := runsOf("=5 ?")
	runs[0].Parts[1].Got = "other"
	if Puzzle(runs); runs[0].Verdict != record.Wrong {
		t.Errorf("got %s", runs[0].Verdict)
	}
}

func TestASolverStaysLost(t *testing.T) {
	before, now := runsOf("u"), runsOf("u")
	before[0].Lost = true
	if NewBaseline(before).Mark(now[0]); !now[0].Lost || !now[0].Warned() {
		t.Errorf("got %+v", now[0])
	}
}

func TestSettle(t *testing.T) {
	// The last two inputs are new, and each is in a shard of its own.
	shards := func() (joined []*record.Check) {
		before := runsOf("1 1 2")
		Puzzle(before)
		for i, table := range []string{"1 1 2 | _ _ _ | _ _ _ | _ _ _", "1 1 2 | 3 3 4 | _ _ _ | _ _ _", "1 1 2 | _ _ _ | 5 5 6 | _ _ _", "1 1 2 | _ _ _ | _ _ _ | 7 7 8"} {
			runs := runsOf(table)
			Puzzle(runs)
			for _, run := range runs[3*i : 3*i+3] {
				NewBaseline(before).Mark(run)
				joined = append(joined, run)
			}
		}
		return joined
	}
	all := shards()
	Settle(all)
	if got := told(all, true); got != "ppw|ppw|ppw|ppw" || all[11].PuzzleRuns != 0 {
		t.Errorf("got %s, and %+v", got, all[11])
	}
	for _, runs := range [][]*record.Check{shards()[:9], append(shards(), runsOf("9")...)} {
		if Settle(runs); runs[8].Verdict != record.Unconfirmed {
			t.Errorf("%d runs of 12 are settled: %s", len(runs), told(runs, true))
		}
	}
}

func TestAPartThatBreaksIsNewThoughTheOtherWasWrong(t *testing.T) {
	before, now := runsOf("=5 6"), runsOf("=5 6")
	now[0].Parts[1].Got = "broken"
	Puzzle(before)
	Puzzle(now)
	if NewBaseline(before).Mark(now[0]); now[0].InBaseline {
		t.Error("it is taken for old")
	}
}

func TestNoOrderOrSelectionReversesAVerdict(t *testing.T) {
	settled := 0
	for seed := range uint64(5000) {
		random := rand.New(rand.NewPCG(seed, 0))
		solvers := 1 + random.IntN(5)
		var whole, part []string
		for range 1 + random.IntN(5) {
			all := []string{"", "", "", "", "=1", "e=1"}[random.IntN(6):][:1:1]
			some, leftOut := slices.Clone(all), random.IntN(4) == 0
			for range solvers {
				word := strings.Fields("1 1 1 1 2 2 3 0 - ! ?")[random.IntN(11)]
				all, some = append(all, word), append(some, word)
				if leftOut || random.IntN(8) == 0 {
					some[len(some)-1] = "_"
				}
			}
			whole, part = append(whole, strings.Join(all, " ")), append(part, strings.Join(some, " "))
		}
		all, some := runsOf(strings.Join(whole, "|")), runsOf(strings.Join(part, "|"))
		shuffled := slices.Clone(some)
		random.Shuffle(len(shuffled), func(i, k int) { shuffled[i], shuffled[k] = shuffled[k], shuffled[i] })
		Puzzle(all)
		Puzzle(shuffled)
		for i, run := range some {
			switch run.Verdict {
			case all[i].Verdict:
				settled++
			case NotRun:
			case record.Unconfirmed:
				if run.PuzzleRuns != len(all) {
					t.Errorf("%q: run %d does not say that it is open", part, i)
				}
			default:
				t.Errorf("%q gives %s, but %q gives %s", whole, told(all, false), part, told(some, false))
			}
		}
	}
	if settled < 10_000 {
		t.Errorf("only %d verdicts were given", settled)
	}
}
