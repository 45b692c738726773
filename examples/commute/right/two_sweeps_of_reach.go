// Spreads each jam's remaining reach in one forward and one backward sweep, which is exact for
// Manhattan distance, then searches breadth first. O(K + N * M).
package main

import (
	"bufio"
	"fmt"
	"os"
)

func raise(reach *int16, to int16) {
	if to > *reach {
		*reach = to
	}
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m, k int
	fmt.Fscan(in, &n, &m, &k)
	width := m + 2
	reach := make([]int16, (n+2)*width) // positive where blocked
	for ; k > 0; k-- {
		var r, c, d int
		fmt.Fscan(in, &r, &c, &d)
		raise(&reach[r*width+c], int16(d+1))
	}
	for r := 1; r <= n; r++ {
		for cell := r*width + 1; cell <= r*width+m; cell++ {
			raise(&reach[cell], reach[cell-1]-1)
			raise(&reach[cell], reach[cell-width]-1)
		}
	}
	open := make([]bool, len(reach))
	for r := n; r >= 1; r-- {
		for cell := r*width + m; cell > r*width; cell-- {
			raise(&reach[cell], reach[cell+1]-1)
			raise(&reach[cell], reach[cell+width]-1)
			open[cell] = reach[cell] == 0
		}
	}

	steps, goal := 0, n*width+m
	layer, next := []int{width + 1}, []int{}
	open[width+1] = false
	for ; len(layer) > 0 && open[goal]; steps++ {
		for _, from := range layer {
			for _, cell := range [4]int{from + 1, from + width, from - 1, from - width} {
				if open[cell] {
					open[cell] = false
					next = append(next, cell)
				}
			}
		}
		layer, next = next, layer[:0]
	}
	if open[goal] {
		fmt.Println("NO")
	} else {
		fmt.Printf("YES\n%d\n", steps)
	}
}
