// Mistake: counts the rooms that can be entered, not the rooms that can be lit.
// Fails on: 2 1 / 1 1 2 2
package main

import (
	"bufio"
	"fmt"
	"os"
)

type room struct{ x, y int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m int
	fmt.Fscan(in, &n, &m)
	switches := map[room][]room{}
	for ; m > 0; m-- {
		var from, to room
		fmt.Fscan(in, &from.x, &from.y, &to.x, &to.y)
		switches[from] = append(switches[from], to)
	}

	start := room{1, 1}
	lit := map[room]bool{start: true}
	beside := map[room]bool{start: true}
	queue := []room{start}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, to := range switches[at] {
			if !lit[to] && beside[to] {
				queue = append(queue, to)
			}
			lit[to] = true
		}
		for _, step := range []room{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			to := room{at.x + step.x, at.y + step.y}
			if lit[to] && !beside[to] {
				queue = append(queue, to)
			}
			beside[to] = true
		}
	}
	fmt.Println(len(queue))
}
