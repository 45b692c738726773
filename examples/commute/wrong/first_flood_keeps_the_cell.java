// Mistake: all jams spread in one queue, and a cell stays with the first to reach it, even if a later one could spread farther.
// Fails on: 3 5 / 2 / 2 2 0 / 3 2 2
import java.io.*;
import java.util.*;

public class Main {
    static final int[] DR = {1, 0, -1, 0}, DC = {0, 1, 0, -1};
    static final StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), m = next(), k = next();
        int[][] jams = new int[k][];
        for (int i = 0; i < k; i++) jams[i] = new int[] {next() - 1, next() - 1, next()};
        Arrays.sort(jams, (a, b) -> b[2] - a[2]);

        boolean[][] closed = new boolean[n][m];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        for (int[] jam : jams) {
            closed[jam[0]][jam[1]] = true;
            queue.add(jam);
        }
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            for (int i = 0; i < 4 && at[2] > 0; i++) {
                int r = at[0] + DR[i], c = at[1] + DC[i];
                if (r < 0 || r >= n || c < 0 || c >= m || closed[r][c]) continue;
                closed[r][c] = true;
                queue.add(new int[] {r, c, at[2] - 1});
            }
        }

        closed[0][0] = true;
        queue.add(new int[] {0, 0, 0});
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (at[0] == n - 1 && at[1] == m - 1) {
                System.out.println("YES\n" + at[2]);
                return;
            }
            for (int i = 0; i < 4; i++) {
                int r = at[0] + DR[i], c = at[1] + DC[i];
                if (r < 0 || r >= n || c < 0 || c >= m || closed[r][c]) continue;
                closed[r][c] = true;
                queue.add(new int[] {r, c, at[2] + 1});
            }
        }
        System.out.println("NO");
    }
}
