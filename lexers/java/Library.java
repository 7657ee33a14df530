import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;

/** Prints library.txt, for the JDK that runs it. */
class Library {
    public static void main(String[] args) throws Exception {
        var lines = new TreeMap<String, Set<String>>();
        var classes = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        for (var folder : "lang io util util/function util/concurrent".split(" ")) {
            for (var file : Files.list(classes.resolve("java/" + folder)).toList()) {
                var name = classes.relativize(file).toString().replace('/', '.');
                if (!name.endsWith(".class")) continue;
                var type = Class.forName(name.replace(".class", ""), false, null);
                if (!Modifier.isPublic(type.getModifiers())) continue;
                var members = lines.computeIfAbsent(type.getSimpleName(), key -> new TreeSet<>());
                if (Modifier.isFinal(type.getModifiers())) continue;
                var methods = new ArrayList<>(List.of(type.getMethods()));
                for (var base = type; base != null; base = base.getSuperclass()) methods.addAll(List.of(base.getDeclaredMethods()));
                for (var method : methods) {
                    int is = method.getModifiers();
                    boolean isOpen = (is & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0 && (is & (Modifier.STATIC | Modifier.FINAL)) == 0;
                    if (isOpen && method.getDeclaringClass() != Object.class) members.add(method.getName());
                }
            }
        }
        lines.forEach((name, members) -> System.out.println((name + " " + String.join(" ", members)).trim()));
    }
}
