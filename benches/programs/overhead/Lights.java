import java.io.*;
import java.util.*;

public class Lights {
    static final int[] DR = {1, -1, 0, 0}, DC = {0, 0, 1, -1};

    static class Room {
        final int row, col;
        final List<Room> switches = new ArrayList<>();
        boolean lit, touched, visited;

        Room(int row, int col) {
            this.row = row;
            this.col = col;
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), count = 1;
        Room[][] rooms = new Room[n + 2][n + 2];
        for (int r = 0; r < n + 2; r++) for (int c = 0; c < n + 2; c++) rooms[r][c] = new Room(r, c);
        while (m-- > 0) rooms[in.nextInt()][in.nextInt()].switches.add(rooms[in.nextInt()][in.nextInt()]);
        Deque<Room> queue = new ArrayDeque<>(Collections.singleton(rooms[1][1]));
        rooms[1][1].lit = true;
        while (!queue.isEmpty()) {
            Room room = queue.poll();
            if (room.visited) continue;
            room.visited = true;
            for (Room target : room.switches) {
                if (!target.lit) count++;
                target.lit = true;
                if (target.touched) queue.add(target);
            }
            for (int d = 0; d < 4; d++) {
                Room next = rooms[room.row + DR[d]][room.col + DC[d]];
                next.touched = true;
                if (next.lit) queue.add(next);
            }
        }
        PrintWriter out = new PrintWriter(System.out);
        out.println(count);
        out.close();
    }
}
