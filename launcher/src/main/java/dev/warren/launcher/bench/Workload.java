package dev.warren.launcher.bench;

import dev.warren.launcher.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Request bodies, by the number of the order, and the SKUs that they need. */
record Workload(String name, IntFunction<String> bodies, Set<String> skus) {
  private static final int SKUS = 1000;
  private static final String NUMBER = "#number#";

  static final Workload THREE_LINES =
      new Workload(
          "three-line orders",
          number -> order(number, IntStream.range(0, 3).map(line -> (number + line * 337) % SKUS)),
          IntStream.range(0, SKUS).mapToObj(sku -> "SKU-" + sku).collect(Collectors.toSet()));

  static final Workload ONE_SKU =
      new Workload(
          "every order on one SKU",
          number -> order(number, IntStream.of(0, 0, 0)),
          Set.of("SKU-0"));

  /** The file's orders over and over, each time under another reference. */
  static Workload from(Path file) {
    var orders = new ArrayList<String>();
    var skus = new HashSet<String>();
    try (InputStream stored = Files.newInputStream(file);
        var read =
            JsonMapper.shared()
                .readerFor(ObjectNode.class)
                .<ObjectNode>readValues(
                    file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored)) {
      read.forEachRemaining(order -> {
        skus.addAll(order.path("lines").findValuesAsString("sku"));
        orders.add(order.put("reference", NUMBER).toString());
      });
    } catch (IOException | JacksonException e) {
      throw new LaunchException(file + " must hold one order in JSON on each line: " + e);
    }
    if (orders.isEmpty()) {
      throw new LaunchException(file + " holds no orders");
    }
    // So that a short round meets the same mix of sizes as a long one.
    Collections.shuffle(orders, new Random(1));
    return new Workload(
        "real orders",
        number -> orders.get(number % orders.size()).replace(NUMBER, "R" + number),
        skus);
  }

  /**
   * The address ends in the number, by which the mail server times the order. Like real ones,
   * addresses are scattered over their indexes.
   */
  static String order(int number, IntStream skus) {
    return skus.mapToObj(
            sku -> "{\"sku\":\"SKU-" + sku + "\",\"quantity\":1,\"unitPrice\":\"9.99\"}")
        .collect(
            Collectors.joining(
                ",",
                "{\"customer\":{\"email\":\""
                    + Integer.toHexString(new SplittableRandom(number).nextInt())
                    + "."
                    + number
                    + "@example.com\",\"name\":\"Customer "
                    + number
                    + "\"},\"currency\":\"EUR\",\"paymentTerms\":\"invoice\",\"lines\":[",
                "]}"));
  }
}
