package dev.warren.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayDeque;
import org.junit.jupiter.api.Test;

class HeapTrimTest {
  private static final int MEGABYTE = 1 << 20;

  @Test
  void garbageThatOutlivesTheYoungGenerationDoesNotFillTheHeap() throws Exception {
    Process littering =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xms512m",
                "-Xmx512m",
                "-Xmn8m",
                "-cp",
                System.getProperty("java.class.path"),
                Littering.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();

    try (var output = littering.inputReader()) {
      assertThat(Integer.parseInt(output.readLine())).isBetween(60, 100);
    }
  }

  /** Keeps each of 300 megabytes for a while, and prints the most that the heap held. */
  static final class Littering {
    private Littering() {}

    public static void main(String[] arguments) {

      var kept = new ArrayDeque<byte[]>();
      long most = 0;
      for (int count = 0; count < 300; count++) {
        kept.add(new byte[MEGABYTE]);
        if (kept.size() > 20) {
          kept.remove();
        }
        HeapTrim.trim();
        most = Math.max(most, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
      }
      System.out.println(most / MEGABYTE);
    }
  }
}
