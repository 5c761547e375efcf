package dev.warren.launcher.bench;

import dev.warren.launcher.Waiting;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Counts the pulses that many WebSocket clients get while orders come at full speed. */
record Audience(Rig rig, Rounds rounds, Options options, Contender warren) {
  private static final int CLIENTS = 1000;

  void measure() {
    var http = HttpClient.newHttpClient();
    var watchers = new ArrayList<Watcher>();
    var sockets = new ArrayList<WebSocket>();
    while (watchers.size() < CLIENTS) {
      var watcher = new Watcher();
      watchers.add(watcher);
      WebSocket socket = http.newWebSocketBuilder().buildAsync(rig.liveFeed(), watcher).join();
      sockets.add(socket);
      socket
          .sendText(
              "CONNECT\naccept-version:1.2\nAuthorization:Bearer " + rig.adminKey() + "\n\n\0",
              true)
          .join();
      socket.sendText("SUBSCRIBE\nid:1\ndestination:/topic/activity\n\n\0", true).join();
    }
    Waiting.pause(Duration.ofSeconds(2));
    watchers.forEach(watcher -> watcher.pulses.set(0));
    long start = System.nanoTime();
    var rates = new Sample();
    for (int round = 0; round < options.rounds(); round++) {
      rates.add(rounds.rate(warren, Workload.THREE_LINES, options.round()));
    }
    Bench.report(
        "With %d clients on the live feed: %s orders a second; the fewest pulses in %d s: %d",
        CLIENTS,
        rates.format("%.0f"),
        Duration.ofNanos(System.nanoTime() - start).toSeconds(),
        watchers.stream().mapToInt(watcher -> watcher.pulses.get()).min().orElseThrow());
    sockets.forEach(WebSocket::abort);
  }

  private static final class Watcher implements WebSocket.Listener {
    private final AtomicInteger pulses = new AtomicInteger();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
      if (last) {
        pulses.incrementAndGet();
      }
      socket.request(1);
      return null;
    }
  }
}
