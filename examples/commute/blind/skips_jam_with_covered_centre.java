// Mistake: a jam whose centre lies in a larger jam is dropped as nested, though it may stick out.
// Fails on: 4 7 / 2 / 1 4 2 / 3 4 1
import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));

    static int nextInt() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = nextInt(), m = nextInt(), k = nextInt();
        int[][] jams = new int[k][];
        for (int i = 0; i < k; i++) jams[i] = new int[] {nextInt(), nextInt(), nextInt()};

        short[][] map = new short[n + 2][m + 2];
        for (int[] jam : jams) {
            boolean nested = false;
            for (int[] big : jams) {
                int gap = Math.abs(big[0] - jam[0]) + Math.abs(big[1] - jam[1]);
                if (big[2] > jam[2] && gap <= big[2]) nested = true;
            }
            if (nested) continue;
            for (int r = Math.max(1, jam[0] - jam[2]); r <= Math.min(n, jam[0] + jam[2]); r++) {
                int w = jam[2] - Math.abs(r - jam[0]);
                map[r][Math.max(1, jam[1] - w)]++;
                map[r][Math.min(m, jam[1] + w) + 1]--;
            }
        }
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++) map[r][c] += map[r][c - 1];

        int[] dr = {-1, 1, 0, 0}, dc = {0, 0, -1, 1};
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {1, 1, 0});
        map[1][1] = 1;
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            if (cur[0] == n && cur[1] == m) {
                System.out.println("YES\n" + cur[2]);
                return;
            }
            for (int d = 0; d < 4; d++) {
                int r = cur[0] + dr[d], c = cur[1] + dc[d];
                if (r < 1 || r > n || c < 1 || c > m || map[r][c] != 0) continue;
                map[r][c] = 1;
                queue.add(new int[] {r, c, cur[2] + 1});
            }
        }
        System.out.println("NO");
    }
}
