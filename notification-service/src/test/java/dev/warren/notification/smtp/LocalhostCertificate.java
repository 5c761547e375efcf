package dev.warren.notification.smtp;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed certificate, as its server holds it and as a client is told to trust it. */
record LocalhostCertificate(SSLContext serverTls, String pem) {
  private static final String PASSWORD = "changeit";

  static LocalhostCertificate makeIn(Path folder) throws Exception {
    Path store = folder.resolve("server.p12");
    new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-alias",
            "smtp",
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
    var serverTls = SSLContext.getInstance("TLS");
    serverTls.init(managers.getKeyManagers(), null, null);
    return new LocalhostCertificate(
        serverTls,
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(keys.getCertificate("smtp").getEncoded())
            + "\n-----END CERTIFICATE-----\n");
  }
}
