// Mistake: the pirate's search ends once it reaches your first cell, though he can follow you from there.
// Fails on: 5 3 / .Y. / .I. / .I. / .IV / TI.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

const never = 1 << 30

func filled(length int) []int {
	values := make([]int, length)
	for i := range values {
		values[i] = never
	}
	return values
}

// sail gives the first turn on each cell, and ends on reaching goal.
func sail(chart string, width, start, goal int, deadline []int) []int {
	turn := filled(len(chart))
	turn[start] = 0
	for queue := []int{start}; len(queue) > 0 && queue[0] != goal; queue = queue[1:] {
		at := queue[0]
		for _, to := range [4]int{at - width, at + width, at - 1, at + 1} {
			if chart[to] != 'I' && turn[to] == never && turn[at]+1 < deadline[to] {
				turn[to] = turn[at] + 1
				queue = append(queue, to)
			}
		}
	}
	return turn
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m int
	fmt.Fscan(in, &n, &m)
	rows := make([]string, n)
	for r := range rows {
		fmt.Fscan(in, &rows[r])
	}
	width := m + 1
	shore := strings.Repeat("I", width)
	chart := shore + strings.Join(rows, "I") + "I" + shore
	pirate, you, treasure := strings.Index(chart, "V"), strings.Index(chart, "Y"), strings.Index(chart, "T")

	seen := filled(len(chart))
	arrival := sail(chart, width, pirate, you, seen)
	for _, step := range [2]int{1, width} {
		for first := width; first < len(chart); first++ {
			if chart[first-step] != 'I' {
				continue
			}
			best := never
			for at := first; chart[at] != 'I'; at += step {
				if arrival[at] < best {
					best = arrival[at]
				}
			}
			for at := first; chart[at] != 'I'; at += step {
				if best < seen[at] {
					seen[at] = best
				}
			}
		}
	}
	if sail(chart, width, you, treasure, seen)[treasure] != never {
		fmt.Println("YES")
	} else {
		fmt.Println("NO")
	}
}
