package dev.warren.system.harness;

import dev.warren.launcher.Listener;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Puts TLS before a server that has none, with a certificate of its own for localhost. */
public final class TlsFront implements AutoCloseable {
  private static final String PASSWORD = "throwaway";

  private final SSLContext tls = SSLContext.getInstance("TLS");
  private final List<Listener> listeners = new ArrayList<>();
  private final Path certificate;

  public TlsFront(Path folder) throws Exception {
    Path store = folder.resolve("server.p12");
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-alias",
            "server",
            "-keyalg",
            "EC",
            "-dname",
            "CN=localhost",
            "-ext",
            "san=dns:localhost",
            "-storepass",
            PASSWORD,
            "-keystore",
            store.toString())
        .start()
        .waitFor();
    var keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    var managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(keys, PASSWORD.toCharArray());
    tls.init(managers.getKeyManagers(), null, null);
    certificate =
        Files.writeString(
            folder.resolve("ca.pem"),
            "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder().encodeToString(keys.getCertificate("server").getEncoded())
                + "\n-----END CERTIFICATE-----\n");
  }

  public Path certificate() {
    return certificate;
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
              try (Socket client = tls.getSocketFactory().createSocket(plain, null, true);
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
