// Mistake: room (1, 1) is counted but never marked lit, so a switch that points at it counts it again.
// Fails on: 2 1 / 1 1 1 1
package main

import (
	"bufio"
	"fmt"
	"os"
)

type room struct{ x, y int }

var (
	switches           [102][102][]room
	lit, near, entered [102][102]bool
)

func main() {
	reader := bufio.NewReader(os.Stdin)
	var n, m int
	fmt.Fscan(reader, &n, &m)
	for i := 0; i < m; i++ {
		var x, y, a, b int
		fmt.Fscan(reader, &x, &y, &a, &b)
		switches[x][y] = append(switches[x][y], room{a, b})
	}
	answer := 1
	queue := []room{{1, 1}}
	entered[1][1] = true
	try := func(r room) {
		if lit[r.x][r.y] && near[r.x][r.y] && !entered[r.x][r.y] {
			entered[r.x][r.y] = true
			queue = append(queue, r)
		}
	}
	for i := 0; i < len(queue); i++ {
		x, y := queue[i].x, queue[i].y
		for _, r := range switches[x][y] {
			if !lit[r.x][r.y] {
				lit[r.x][r.y] = true
				answer++
				try(r)
			}
		}
		for _, r := range []room{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}} {
			near[r.x][r.y] = true
			try(r)
		}
	}
	fmt.Println(answer)
}
