// Mistake: each step must bring you nearer to the treasure, but the only safe route may be a longer one.
// Fails on: 3 5 / ..Y.. / .I.IT / VI...
import java.io.*;
import java.util.*;

public class Main {
    static final int NEVER = Integer.MAX_VALUE;
    static boolean[] sea;
    static int[] steps;

    static int[] distances(int start) {
        int[] dist = new int[sea.length];
        Arrays.fill(dist, NEVER);
        dist[start] = 0;
        ArrayDeque<Integer> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            int at = queue.poll();
            for (int step : steps) {
                if (sea[at + step] && dist[at + step] == NEVER) {
                    dist[at + step] = dist[at] + 1;
                    queue.add(at + step);
                }
            }
        }
        return dist;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer sizes = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(sizes.nextToken()), m = Integer.parseInt(sizes.nextToken());
        int width = m + 2, pirate = 0, you = 0, treasure = 0;
        sea = new boolean[(n + 2) * width];
        steps = new int[] {-width, width, -1, 1};
        for (int r = 1; r <= n; r++) {
            String line = in.readLine();
            for (int c = 1; c <= m; c++) {
                char cell = line.charAt(c - 1);
                sea[r * width + c] = cell != 'I';
                if (cell == 'V') pirate = r * width + c;
                if (cell == 'Y') you = r * width + c;
                if (cell == 'T') treasure = r * width + c;
            }
        }

        int[] arrival = distances(pirate), seen = arrival.clone();
        for (int step : new int[] {1, width}) {
            for (int first = width; first < sea.length; first++) {
                if (sea[first - step]) continue;
                int best = NEVER;
                for (int at = first; sea[at]; at += step) best = Math.min(best, arrival[at]);
                for (int at = first; sea[at]; at += step) seen[at] = Math.min(seen[at], best);
            }
        }

        int[] left = distances(treasure);
        boolean[] reached = new boolean[sea.length];
        ArrayDeque<Integer> queue = new ArrayDeque<>(List.of(you));
        while (!queue.isEmpty()) {
            int at = queue.poll();
            for (int step : steps) {
                int to = at + step;
                if (!reached[to] && left[to] < left[at] && left[you] - left[to] < seen[to]) {
                    reached[to] = true;
                    queue.add(to);
                }
            }
        }
        System.out.println(reached[treasure] ? "YES" : "NO");
    }
}
