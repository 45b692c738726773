import java.io.FileWriter;
import java.io.Writer;
import java.util.Scanner;

/**
 * Prints the sum of a line of numbers, and is right only if its static fields are new. If the sum
 * is 2, it misbehaves in the way that its argument names.
 *
 * <p>It appends `w` to the file `starts` when it runs warm, and `c` when it runs cold.
 */
public class Warm {
    static final Scanner in = new Scanner(System.in);
    static volatile int sum;

    public static void main(String[] how) throws Exception {
        try (Writer log = new FileWriter(System.getenv("HERE") + "/starts", true)) {
            log.write(System.getenv("STRESS_WARM") == null ? "c" : "w");
        }
        while (in.hasNextInt()) sum += in.nextInt();
        while (sum == 2 && how[0].equals("sleep")) Thread.sleep(100);
        if (sum == 2 && how[0].equals("exit")) System.exit(3);
        System.out.println(sum);
        System.exit(0);
    }
}
