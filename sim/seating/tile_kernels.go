package seating

import "image"

const tileSide = 16

var directions = [8]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// rayMasks holds a tile's worth of bits for each of the directions.
type rayMasks [len(directions)][tileSide]uint16

var noRays rayMasks

// A change says where a tile differs from two steps before.
type change struct {
	columns uint16
	rows    uint32 // two bits a row, as the vector comparison leaves them
}

// wide returns a tile's row in bits 16 to 31, between those of its neighbours.
func (b *Board) wide(plane []uint16, at int) uint64 {
	return uint64(plane[at-b.stride]) | uint64(plane[at])<<tileSide | uint64(plane[at+b.stride])<<(2*tileSide)
}

// surveyTile finds the distance within which all of a tile's sight lines meet a
// seat. If a tile's width is not enough, open is left with those that go on.
func surveyTile(b *Board, at int, open *rayMasks) (depth int) {
	var seats [3 * tileSide]uint64
	for y := range seats {
		seats[y] = b.wide(b.seats, at+y-tileSide)
	}
	depth = 1
	for direction, d := range directions {
		for y := range tileSide {
			rays, distance := b.seats[at+y], 0
			for rays != 0 && distance < tileSide {
				distance++
				rays &^= uint16(seats[tileSide+y+d.Y*distance] >> (tileSide + d.X*distance))
			}
			open[direction][y], depth = rays, max(depth, distance)
		}
	}
	return depth
}

// stepTile writes a tile's next generation. Its seats look depth cells far, and
// far says which of them see an occupied seat beyond that.
func stepTile(b *Board, at, depth int, far *rayMasks) (c change) {
	var floor, taken [3 * tileSide]uint64
	for y := tileSide - depth; y < 2*tileSide+depth; y++ {
		taken[y] = b.wide(b.now, at+y-tileSide)
		if b.fourCrowds == 0 {
			floor[y] = ^b.wide(b.seats, at+y-tileSide)
		}
	}

	seen := *far
	var straight, right, left uint64
	for y := tileSide - depth; y < 2*tileSide; y++ {
		if y >= tileSide {
			seen[0][y-tileSide] |= uint16(right >> tileSide)
			seen[1][y-tileSide] |= uint16(straight >> tileSide)
			seen[2][y-tileSide] |= uint16(left >> tileSide)
		}
		straight, right, left = straight&floor[y]|taken[y], (right&floor[y]|taken[y])<<1, (left&floor[y]|taken[y])>>1
	}
	straight, right, left = 0, 0, 0
	for y := 2*tileSide + depth - 1; y >= tileSide; y-- {
		if y < 2*tileSide {
			var fromLeft, fromRight uint64
			for range depth {
				fromLeft, fromRight = (fromLeft&floor[y]|taken[y])<<1, (fromRight&floor[y]|taken[y])>>1
			}
			seen[3][y-tileSide] |= uint16(fromLeft >> tileSide)
			seen[4][y-tileSide] |= uint16(fromRight >> tileSide)
			seen[5][y-tileSide] |= uint16(right >> tileSide)
			seen[6][y-tileSide] |= uint16(straight >> tileSide)
			seen[7][y-tileSide] |= uint16(left >> tileSide)
		}
		straight, right, left = straight&floor[y]|taken[y], (right&floor[y]|taken[y])<<1, (left&floor[y]|taken[y])>>1
	}

	for top := 0; top < tileSide; top += 4 {
		crowded, lonely := judge(&seen, top, b.fourCrowds)
		for y := top; y < top+4; y++ {
			next := b.now[at+y]&^uint16(crowded) | b.seats[at+y]&uint16(lonely)
			if diff := next ^ b.next[at+y]; diff != 0 {
				c = change{c.columns | diff, c.rows | 0b11<<(2*y)}
			}
			b.next[at+y] = next
			crowded, lonely = crowded>>tileSide, lonely>>tileSide
		}
	}
	return c
}

// judge counts what four rows see: too many occupied seats to stay, or none at all.
func judge(seen *rayMasks, top int, fourCrowds uint64) (crowded, lonely uint64) {
	var sees [len(directions)]uint64
	for i := range sees {
		rows := seen[i][top:][:4]
		sees[i] = uint64(rows[0]) | uint64(rows[1])<<16 | uint64(rows[2])<<32 | uint64(rows[3])<<48
	}
	onesA, twosA := addBits(sees[0], sees[1], sees[2])
	onesB, twosB := addBits(sees[3], sees[4], sees[5])
	onesC, twosC := addBits(onesA, onesB, sees[6])
	ones, twosD := addBits(onesC, sees[7], 0)
	twosE, foursA := addBits(twosA, twosB, twosC)
	twos, foursB := addBits(twosE, twosD, 0)
	low, fours := ones|twos, foursA|foursB
	return foursA&foursB | fours&(low|fourCrowds), ^(low | fours)
}
