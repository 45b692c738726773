// Mistake: distances are relaxed in two forward and two backward sweeps, however often the route turns.
// Fails on: 3 8 / 2 / 1 3 1 / 3 6 1
package main

import (
	"bufio"
	"fmt"
	"os"
)

const far = 1 << 30

var blocked [3002][3002]bool
var dist [3002][3002]int32

func relax(r, c int, from int32) {
	if !blocked[r][c] && from+1 < dist[r][c] {
		dist[r][c] = from + 1
	}
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, m, k int
	fmt.Fscan(in, &n, &m, &k)
	block := func(r, c int) {
		if 1 <= r && r <= n && 1 <= c && c <= m {
			blocked[r][c] = true
		}
	}
	for ; k > 0; k-- {
		var r, c, d int
		fmt.Fscan(in, &r, &c, &d)
		for i := 0; i <= d; i++ {
			block(r-i, c-d+i)
			block(r-i, c+d-i)
			block(r+i, c-d+i)
			block(r+i, c+d-i)
		}
	}
	for r := 0; r <= n+1; r++ {
		for c := 0; c <= m+1; c++ {
			dist[r][c] = far
		}
	}
	dist[1][1] = 0
	relaxAll := func(r, c int) {
		relax(r, c, dist[r-1][c])
		relax(r, c, dist[r+1][c])
		relax(r, c, dist[r][c-1])
		relax(r, c, dist[r][c+1])
	}
	for round := 0; round < 2; round++ {
		for r := 1; r <= n; r++ {
			for c := 1; c <= m; c++ {
				relaxAll(r, c)
			}
		}
		for r := n; r >= 1; r-- {
			for c := m; c >= 1; c-- {
				relaxAll(r, c)
			}
		}
	}
	if dist[n][m] == far {
		fmt.Println("NO")
	} else {
		fmt.Printf("YES\n%d\n", dist[n][m])
	}
}
