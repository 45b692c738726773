// Mistake: switches are numbered from 1 in arrays of 20,000, so the last of M = 20,000 does not fit.
import java.io.*;
import java.util.*;

public class Main {
    static final int MAX_M = 20000, W = 102;
    static int[] head = new int[W * W], next = new int[MAX_M], target = new int[MAX_M];
    static boolean[] lit = new boolean[W * W], near = new boolean[W * W], visited = new boolean[W * W];
    static Queue<Integer> queue = new LinkedList<>();

    static void offer(int room) {
        if (lit[room] && near[room] && !visited[room]) {
            visited[room] = true;
            queue.add(room);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        st.nextToken();
        int m = Integer.parseInt(st.nextToken());
        for (int i = 1; i <= m; i++) {
            st = new StringTokenizer(br.readLine());
            int from = Integer.parseInt(st.nextToken()) * W + Integer.parseInt(st.nextToken());
            target[i] = Integer.parseInt(st.nextToken()) * W + Integer.parseInt(st.nextToken());
            next[i] = head[from];
            head[from] = i;
        }

        int count = 1;
        lit[W + 1] = near[W + 1] = true;
        offer(W + 1);
        while (!queue.isEmpty()) {
            int room = queue.poll();
            for (int e = head[room]; e != 0; e = next[e]) {
                if (lit[target[e]]) continue;
                lit[target[e]] = true;
                count++;
                offer(target[e]);
            }
            for (int d : new int[] {1, -1, W, -W}) {
                near[room + d] = true;
                offer(room + d);
            }
        }
        System.out.println(count);
    }
}
