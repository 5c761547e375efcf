package dev.warren.launcher;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A throwaway certificate for localhost that signs itself, and servers' use of it. */
public final class Certificate {
  private static final String PASSWORD = "throwaway";

  private final SSLContext tls;
  private final Path pem;

  public Certificate(Path folder) throws IOException {
    Path store = folder.resolve("server.p12");
    Commands.run(
        "make a certificate",
        new ProcessBuilder(
            Path.of(Child.JAVA).resolveSibling("keytool").toString(),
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
            store.toString()),
        "");
    try {
      var keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
      var managers = KeyManagerFactory.getInstance("PKIX");
      managers.init(keys, PASSWORD.toCharArray());
      tls = SSLContext.getInstance("TLS");
      tls.init(managers.getKeyManagers(), null, null);
      pem =
          Files.writeString(
              folder.resolve("ca.pem"),
              "-----BEGIN CERTIFICATE-----\n"
                  + Base64.getMimeEncoder()
                      .encodeToString(keys.getCertificate("server").getEncoded())
                  + "\n-----END CERTIFICATE-----\n");
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  /** What a client must trust. */
  public Path pem() {
    return pem;
  }

  /** Turns an accepted connection into the server's side of TLS. */
  public Socket secure(Socket accepted) throws IOException {
    return tls.getSocketFactory().createSocket(accepted, null, true);
  }
}
