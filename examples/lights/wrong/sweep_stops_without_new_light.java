// Mistake: stops after a sweep that lights nothing, although it may have reached new rooms.
// Fails on: 3 7 / 1 1 1 2 / 1 1 1 3 / 1 1 2 3 / 1 1 3 3 / 1 1 3 2 / 1 1 3 1 / 3 1 2 1
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayList;
import java.util.List;

class Main {
    static final StreamTokenizer in =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int read() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = read(), m = read(), width = n + 2, rooms = width * width;
        List<List<Integer>> switches = new ArrayList<>();
        for (int room = 0; room < rooms; room++) switches.add(new ArrayList<>());
        while (m-- > 0) switches.get(read() * width + read()).add(read() * width + read());

        boolean[] lit = new boolean[rooms], visited = new boolean[rooms];
        int start = width + 1, count = 1, before = 0;
        lit[start] = true;
        while (before < count) {
            before = count;
            for (int room = start; room < rooms - width; room++) {
                if (!lit[room] || visited[room]) continue;
                visited[room] = room == start || visited[room - 1] || visited[room + 1]
                        || visited[room - width] || visited[room + width];
                if (!visited[room]) continue;
                for (int target : switches.get(room)) {
                    if (!lit[target]) count++;
                    lit[target] = true;
                }
            }
        }
        System.out.println(count);
    }
}
