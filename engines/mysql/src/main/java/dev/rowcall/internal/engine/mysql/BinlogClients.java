package dev.rowcall.internal.engine.mysql;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.network.DefaultSSLSocketFactory;
import com.github.shyiko.mysql.binlog.network.SSLMode;
import dev.rowcall.internal.source.ServerAddress;
import dev.rowcall.internal.source.log.ChangeLog;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Sets a client of the binary log up as the URL says. Its connection is never less safe than the driver's. */
final class BinlogClients {
    private static final int USUAL_PORT = 3306;
    private static final Duration HEARTBEAT = Duration.ofSeconds(1);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private BinlogClients() {}

    static BinaryLogClient of(ServerAddress address) throws SQLException {
        Properties settings = MySqlSettings.of(address);
        if (address.hosts().contains(",")
                || Stream.of("keyStore", "trustStore", "localSocket", "pipe").anyMatch(settings::containsKey)) {
            throw new ChangeLog.Unusable(
                    "its log is followed only at one host, and with no key store or trust store", null);
        }
        Matcher place = Pattern.compile("\\[?(.*?)]?(?::(\\d+))?").matcher(address.hosts());
        place.matches();
        BinaryLogClient client = new BinaryLogClient(
                place.group(1),
                place.group(2) == null ? USUAL_PORT : Integer.parseInt(place.group(2)),
                address.user().isEmpty() ? System.getProperty("user.name") : address.user(),
                address.password());
        // A server drops the replica whose number a new one takes.
        client.setServerId(new SecureRandom().nextLong(1L << 31, 1L << 32));
        client.setKeepAlive(false);
        client.setHeartbeatInterval(HEARTBEAT.toMillis());
        client.setSocketFactory(() -> {
            Socket socket = new Socket();
            socket.setSoTimeout((int) LONGEST_SILENCE.toMillis());
            return socket;
        });
        client.setThreadFactory(task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
        });
        EventDeserializer events = new EventDeserializer();
        events.setCompatibilityMode(
                EventDeserializer.CompatibilityMode.DATE_AND_TIME_AS_LONG_MICRO,
                EventDeserializer.CompatibilityMode.INVALID_DATE_AND_TIME_AS_MIN_VALUE,
                EventDeserializer.CompatibilityMode.CHAR_AND_BINARY_AS_BYTE_ARRAY);
        client.setEventDeserializer(events);
        secure(client, settings);
        return client;
    }

    private static void secure(BinaryLogClient client, Properties settings) throws SQLException {
        String mode = settings.getProperty(MySqlSettings.MODE);
        client.setSSLMode(
                switch (mode) {
                    case "disable" -> SSLMode.DISABLED;
                    case MySqlSettings.PREFERRED -> SSLMode.PREFERRED;
                    case "trust" -> SSLMode.REQUIRED;
                    case "verify-ca" -> SSLMode.VERIFY_CA;
                    default -> SSLMode.VERIFY_IDENTITY;
                });
        if (mode.startsWith("verify") && settings.containsKey("serverSslCert")) {
            TrustManagerFactory trust = trusting(Path.of(settings.getProperty("serverSslCert")));
            client.setSslSocketFactory(new DefaultSSLSocketFactory("TLS") {
                @Override
                protected void initSSLContext(SSLContext context) throws GeneralSecurityException {
                    context.init(null, trust.getTrustManagers(), null);
                }
            });
        }
    }

    private static TrustManagerFactory trusting(Path certificates) throws SQLException {
        try (InputStream pem = Files.newInputStream(certificates)) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry("authority " + store.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            return trust;
        } catch (IOException | GeneralSecurityException e) {
            throw new ChangeLog.Unusable("its log is followed only with the authority's certificate in a PEM file", e);
        }
    }
}
