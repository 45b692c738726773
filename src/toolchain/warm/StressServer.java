import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;

/**
 * Runs a Java or Kotlin program in this JVM, once for each request. exec/server.rs describes the
 * requests. The arguments are the end of the cold command: `-cp FOLDER CLASS` or `-jar FILE`.
 *
 * <p>Each run gets a new class loader, and so new static fields. This source must compile with JDK 8.
 * It has no lambdas, since the first one makes a JVM start slower.
 */
public final class StressServer implements Runnable {
    private static final long READY = 0x5741524D, IS_DIRTY = 2;
    /** After `exit`, the program's threads get this long to end. */
    private static final long EXIT_MILLISECONDS = 200;

    /** The program's classes use these in place of the fields of `FileDescriptor`. */
    public static FileDescriptor in, out, err;

    private static final OutputStream messages = new FileOutputStream(FileDescriptor.out);
    /** Holds the program's threads. */
    private static final ThreadGroup group = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            // After a stack overflow or a lack of memory, a class of the JDK may be half set up.
            if (error instanceof VirtualMachineError) current.isDirty = true;
            if (!(error instanceof Exit)) super.uncaughtException(thread, error);
        }
    };
    private static volatile StressServer current;

    private final ClassLoader loader;
    private final String mainClass;
    private final String[] arguments;
    private final FileInputStream stdin;
    private final FileOutputStream stdout, stderr;
    private volatile int exitCode;
    private volatile boolean hasExited, isDirty;

    public static void main(String[] command) throws Exception {
        StressClasses classes = new StressClasses(command);
        DataInputStream requests = new DataInputStream(System.in);
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        tell(READY, 0, 0);
        while (true) {
            ByteBuffer header = ByteBuffer.allocate(12).order(ByteOrder.nativeOrder());
            try {
                requests.readFully(header.array());
            } catch (EOFException end) {
                Runtime.getRuntime().halt(0);
            }
            byte[] words = new byte[header.getInt(0)];
            requests.readFully(words);
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);
            current = new StressServer(classes, new String(words, StandardCharsets.UTF_8).split("\0", -1));
            if (header.getInt(8) != 0) tell(READY, 0, 0);
            long started = System.nanoTime();
            current.runToEnd();
            boolean isDirty = current.isDirty || classes.areUnfit;
            int exitCode = classes.areUnfit ? 0 : current.exitCode;
            tell((exitCode & 255) << 8, (System.nanoTime() - started) / 1000, isDirty ? IS_DIRTY : 0);
        }
    }

    /** The program's classes call this in place of `System.exit`. */
    public static void exit(int code) {
        current.end(code);
        throw new Exit();
    }

    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false);
        }
    }

    private static void tell(long status, long microseconds, long flags) throws IOException {
        ByteBuffer message = ByteBuffer.allocate(32).order(ByteOrder.nativeOrder());
        messages.write(message.putLong(status).putLong(microseconds).putLong(0).putLong(flags).array());
    }

    private StressServer(StressClasses classes, String[] words) throws IOException {
        loader = classes.newLoader();
        mainClass = classes.mainClass;
        arguments = Arrays.copyOfRange(words, 3, words.length - 1);
        in = (stdin = new FileInputStream(words[0])).getFD();
        out = (stdout = new FileOutputStream(words[1])).getFD();
        err = (stderr = new FileOutputStream(words[2])).getFD();
        // As in a new JVM, bytes from `System.out.write(int)` are lost unless they are flushed.
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true));
    }

    /** The program's main thread. */
    @Override
    public void run() {
        Throwable error;
        try {
            Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) throw new NoSuchMethodException();
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
            return;
        } catch (InvocationTargetException thrown) {
            error = thrown.getCause();
        } catch (ReflectiveOperationException unusualMain) {
            isDirty = true;
            return;
        } catch (Throwable fromInitializer) {
            error = fromInitializer;
        }
        if (hasExited) return;
        exitCode = 1;
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), error);
    }

    /** Waits as a JVM does: until `exit` is called, or only daemon threads are left. */
    private void runToEnd() throws InterruptedException {
        Thread thread = new Thread(group, this, "main");
        thread.setContextClassLoader(loader);
        thread.start();
        while (thread != null && !hasExited) {
            thread.join(5);
            thread = anyThread(false);
        }
        end(exitCode);
        long deadline = System.nanoTime() + EXIT_MILLISECONDS * 1000000;
        while ((thread = anyThread(true)) != null && System.nanoTime() < deadline) thread.join(5);
        isDirty |= thread != null;
    }

    private static Thread anyThread(boolean orDaemon) {
        Thread[] threads = new Thread[2 * group.activeCount() + 8];
        for (int i = group.enumerate(threads) - 1; i >= 0; i--) {
            if (orDaemon || !threads[i].isDaemon()) return threads[i];
        }
        return null;
    }

    /** Closes the files, so that nothing that the program does from now on is seen. */
    private synchronized void end(int code) {
        if (hasExited) return;
        exitCode = code;
        try {
            stdout.close();
            stderr.close();
            stdin.close();
        } catch (IOException error) {
            isDirty = true;
        }
        hasExited = true;
    }
}
