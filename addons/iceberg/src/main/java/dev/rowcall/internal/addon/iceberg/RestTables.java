package dev.rowcall.internal.addon.iceberg;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.lake.AsOf;
import dev.rowcall.internal.lake.LakeCatalog;
import dev.rowcall.internal.lake.LakeVersion;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;

/** The tables of a REST catalog. A namespace is a schema. */
final class RestTables implements LakeCatalog {
    /** What a catalog may say about reaching a table's files. */
    private static final List<String> ACCESS = List.of(
            "s3.access-key-id",
            "s3.secret-access-key",
            "s3.session-token",
            "s3.endpoint",
            "s3.path-style-access",
            "client.region");

    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    private final CatalogAddress address;
    private final Storage storage;
    private final SessionCatalog.SessionContext session = SessionCatalog.SessionContext.createEmpty();
    private final RESTSessionCatalog catalog = new RESTSessionCatalog(
            config -> HTTPClient.builder(config)
                    .uri(config.get("uri"))
                    .withHeaders(RESTUtil.configHeaders(config))
                    .build(),
            (unused, properties) -> new Offer(properties));
    private final Map<TableName, TableIdentifier> identifiers = new ConcurrentHashMap<>();

    private RestTables(CatalogAddress address, Storage storage) {
        this.address = address;
        this.storage = storage;
    }

    static LakeCatalog open(CatalogAddress address, Storage storage) {
        return IcebergFormat.ask(address.label(), () -> {
            Map<String, String> properties = new HashMap<>(address.properties());
            properties.put("header.X-Iceberg-Access-Delegation", "vended-credentials");
            properties.put("rest-metrics-reporting-enabled", "false");
            List.of("rest.client.connection-timeout-ms", "rest.client.socket-timeout-ms")
                    .forEach(name -> properties.put(name, Long.toString(LONGEST_SILENCE.toMillis())));
            RestTables tables = new RestTables(address, storage);
            tables.catalog.initialize("rowcall", properties);
            return tables;
        });
    }

    @Override
    public Origin origin() {
        return new Origin(
                address.label(), address.label(), "file", address.table().isPresent());
    }

    @Override
    public List<TableName> tables() {
        List<TableIdentifier> found = IcebergFormat.ask(
                address.label(),
                () -> address.table()
                        .map(name -> List.of(TableIdentifier.parse(address.namespace()
                                        .map(namespace -> namespace + ".")
                                        .orElse("")
                                + name)))
                        .orElseGet(() -> address.namespace()
                                .map(name -> catalog.listTables(session, Namespace.of(StringUtils.split(name, '.'))))
                                .orElseGet(() -> below(Namespace.empty()))));
        boolean oneNamespace =
                found.stream().map(TableIdentifier::namespace).distinct().count() == 1;
        List<TableName> names = new ArrayList<>();
        for (TableIdentifier table : found) {
            TableName name = new TableName(table.namespace().toString(), table.name(), oneNamespace, true);
            identifiers.put(name, table);
            names.add(name);
        }
        return names;
    }

    /** Some catalogs have no nested namespaces, and answer any such question with those at the top. */
    private List<TableIdentifier> below(Namespace parent) {
        return catalog.listNamespaces(session, parent).stream()
                .filter(namespace -> namespace.length() > parent.length())
                .flatMap(namespace ->
                        Stream.concat(catalog.listTables(session, namespace).stream(), below(namespace).stream()))
                .toList();
    }

    @Override
    public LakeVersion read(TableName name, Optional<AsOf> asOf) {
        String label = name.qualified() + " in " + address.label();
        return IcebergFormat.ask(label, () -> {
            Table table = catalog.loadTable(session, requireNonNull(identifiers.get(name)));
            // The server may then filter rows, which reading the files would pass over.
            if (table.getClass() != BaseTable.class) {
                throw Problem.unsupported(
                        "Rowcall cannot read " + label
                                + ": it needs server-side scan planning, or is no ordinary table. Compare it through an engine that can, as at trino://");
            }
            TableMetadata metadata = ((BaseTable) table).operations().current();
            Map<String, String> access = ((Offer) table.io()).accessTo(metadata.location());
            return new IcebergSnapshot(label, metadata, IcebergFiles.of(storage.with(access))).read(asOf, access);
        });
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(catalog);
    }

    /** Iceberg's client hands a table's settings and credentials only to its reader of files. This one just keeps them. */
    private static final class Offer implements ReadOnlyIo, SupportsStorageCredentials {
        private final Map<String, String> properties;
        private List<StorageCredential> credentials = List.of();

        Offer(Map<String, String> properties) {
            this.properties = properties;
        }

        /** The credentials with the longest prefix that fits win. */
        Map<String, String> accessTo(String location) {
            Map<String, String> access = new HashMap<>(properties);
            credentials.stream()
                    .filter(credential -> (location + "/").startsWith(credential.prefix()))
                    .max(Comparator.comparingInt(
                            credential -> credential.prefix().length()))
                    .ifPresent(credential -> access.putAll(credential.config()));
            access.keySet().retainAll(ACCESS);
            return Map.copyOf(access);
        }

        @Override
        public void setCredentials(List<StorageCredential> given) {
            credentials = given;
        }

        @Override
        public List<StorageCredential> credentials() {
            return credentials;
        }

        @Override
        public Map<String, String> properties() {
            return properties;
        }

        @Override
        public InputFile newInputFile(String location) {
            throw new UnsupportedOperationException("It reads nothing");
        }
    }
}
