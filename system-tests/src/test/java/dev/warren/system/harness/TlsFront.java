package dev.warren.system.harness;

import dev.warren.launcher.Certificate;
import dev.warren.launcher.Listener;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Puts TLS before servers that have none. */
public final class TlsFront implements AutoCloseable {
  private final List<Listener> listeners = new ArrayList<>();
  private final Certificate certificate;

  public TlsFront(Path folder) throws IOException {
    certificate = new Certificate(folder);
  }

  public Path certificate() {
    return certificate.pem();
  }

  /** Returns the port on which that server is reached with TLS, and only so. */
  public int before(Port server) throws IOException {
    Ports ports = Servers.shared().ports();
    var listener =
        new Listener(
            Ports.free(),
            plain -> {
              if (server == Port.POSTGRES) {
                // Its clients ask first whether it speaks TLS.
                plain.getInputStream().skipNBytes(8);
                plain.getOutputStream().write('S');
              }
              try (Socket client = certificate.secure(plain);
                  var target = new Socket(ports.host(), ports.get(server))) {
                target.setTcpNoDelay(true);
                Listener.inBackground(
                    () -> target.getInputStream().transferTo(client.getOutputStream()));
                client.getInputStream().transferTo(target.getOutputStream());
              }
            });
    listeners.add(listener);
    return listener.port();
  }

  @Override
  public void close() throws IOException {
    for (Listener listener : listeners) {
      listener.close();
    }
  }
}
