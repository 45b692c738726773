import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;

/** The classes of a program, changed so that they can run inside {@link StressServer}. */
final class StressClasses {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    /** The length of a constant in a class file, by its tag. */
    private static final int[] LENGTHS = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    /** {@link StressServer} has static members with these names, which take their place. */
    private static final List<String> REPLACED = Arrays.asList(
            "java/lang/System.exit", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");
    /** With these names or strings, a program reaches past its run: to the JVM's own streams or its end. */
    private static final List<String> UNFIT = Arrays.asList(
            "addShutdownHook", "inheritIO", "inheritedChannel", "console", "java/lang/IO", "setSecurityManager",
            "java/util/TimeZone", "/dev/stdin", "/dev/stdout", "/dev/fd/0", "/dev/fd/1", "/proc/self/fd/0", "/proc/self/fd/1");

    final String mainClass;
    /** The program must run cold. */
    volatile boolean areUnfit;

    /** Finds the program's files, and loads the classes that all runs share. */
    private final URLClassLoader shared;
    private final Map<String, byte[]> changed = new ConcurrentHashMap<>();

    StressClasses(String[] command) throws IOException {
        shared = new URLClassLoader(new URL[] {new File(command[1]).toURI().toURL()});
        if (!command[0].equals("-jar")) {
            mainClass = command[2];
            return;
        }
        try (JarFile jar = new JarFile(command[1])) {
            mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    ClassLoader newLoader() {
        return new ClassLoader(shared) {
            @Override
            protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) return loaded;
                byte[] bytes = ownClass(name);
                return bytes == null ? shared.loadClass(name) : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }

    /** Null for a class that all runs share. Kotlin's library is large, and only `kotlin.io` has state. */
    private byte[] ownClass(String name) {
        boolean isKotlin = name.startsWith("kotlin.");
        if (name.startsWith("java.") || (isKotlin && !name.startsWith("kotlin.io."))) return null;
        byte[] bytes = changed.get(name);
        if (bytes != null) return bytes;
        URL url = shared.findResource(name.replace('.', '/').concat(".class"));
        if (url == null) return null;
        try (InputStream file = url.openStream()) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int length; (length = file.read(buffer)) > 0; ) content.write(buffer, 0, length);
            changed.put(name, bytes = redirect(content.toByteArray()));
        } catch (IOException | RuntimeException unreadable) {
            areUnfit = true;
        }
        if (areUnfit) StressServer.exit(0);
        return bytes;
    }

    /** Points the references to the REPLACED members at the server. Only the constant pool changes. */
    private byte[] redirect(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] places = new int[count];
        String[] texts = new String[count];
        for (int i = 1; i < count; i++) {
            int tag = bytes[places[i] = end];
            if (tag == UTF8) {
                texts[i] = new String(bytes, end + 3, file.getChar(end + 1), StandardCharsets.UTF_8);
                areUnfit |= UNFIT.contains(texts[i]);
                end += file.getChar(end + 1);
            }
            end += LENGTHS[tag];
            if (tag == LONG || tag == DOUBLE) i++;
        }
        for (int place : places) {
            if (bytes[place] != FIELD && bytes[place] != METHOD) continue;
            // A reference names a class and a member. Each of those starts with the number of a text.
            String owner = texts[file.getChar(places[file.getChar(place + 1)] + 1)];
            String member = texts[file.getChar(places[file.getChar(place + 3)] + 1)];
            if (REPLACED.contains(owner.concat(".").concat(member))) file.putChar(place + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(bytes, 0, end);
        writer.writeByte(UTF8);
        writer.writeUTF(StressServer.class.getName());
        writer.writeByte(CLASS);
        writer.writeShort(count);
        writer.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }
}
