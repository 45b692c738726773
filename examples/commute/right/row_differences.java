// A difference array for each row, then a breadth-first search in a walled grid. O(N * (K + M)).
import java.io.*;

public class Main {
    static final StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = next(), m = next(), k = next(), width = m + 2;
        int[][] jams = new int[k][];
        for (int i = 0; i < k; i++) jams[i] = new int[] {next(), next(), next()};

        boolean[] open = new boolean[(n + 2) * width];
        for (int r = 1; r <= n; r++) {
            int[] change = new int[width];
            for (int[] jam : jams) {
                int reach = jam[2] - Math.abs(jam[0] - r);
                if (reach < 0) continue;
                change[Math.max(1, jam[1] - reach)]++;
                change[Math.min(m, jam[1] + reach) + 1]--;
            }
            for (int c = 1, covering = 0; c <= m; c++) {
                covering += change[c];
                open[r * width + c] = covering == 0;
            }
        }

        int[] moves = {1, width, -1, -width};
        int[] queue = new int[n * m];
        int head = 0, tail = 0, steps = 0, goal = n * width + m;
        queue[tail++] = width + 1;
        open[width + 1] = false;
        for (; head < tail && open[goal]; steps++) {
            for (int end = tail; head < end; head++) {
                for (int move : moves) {
                    int cell = queue[head] + move;
                    if (open[cell]) {
                        open[cell] = false;
                        queue[tail++] = cell;
                    }
                }
            }
        }
        System.out.println(open[goal] ? "NO" : "YES\n" + steps);
    }
}
