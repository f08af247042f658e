package dev.rowcall.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.rowcall.testkit.Folder;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.MariaDbServer;
import dev.rowcall.testkit.PostgresServer;
import dev.rowcall.testkit.Server;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The files, servers and proxies of one run. A server starts only when a scenario asks for it. */
final class Workbench implements AutoCloseable {
    private final Folder folder;
    private final Tools tools;
    private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();
    private @Nullable PostgresStore postgres;
    private @Nullable MariaDbStore mariaDb;

    Workbench(Folder folder, Tools tools) {
        this.folder = folder;
        this.tools = tools;
        opened.push(folder);
        opened.push(lock(folder));
    }

    Tools tools() {
        return tools;
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(file(name), text);
        } catch (IOException e) {
            throw new BenchmarkFailure("Cannot write " + file(name), e);
        }
    }

    FileStore csv() {
        return new FileStore(folder.path(), "csv");
    }

    FileStore parquet() {
        return new FileStore(folder.path(), "parquet");
    }

    PostgresStore postgres() {
        if (postgres == null) {
            tools.installDebian("postgresql", "initdb");
            String[] settings = {
                "shared_buffers=" + bufferMegabytes() + "MB",
                // The rest only makes loading quicker and keeps background work out of the timings.
                "wal_level=minimal",
                "max_wal_senders=0",
                "maintenance_work_mem=512MB",
                "autovacuum=off"
            };
            Server server = folder.keep()
                    ? PostgresServer.startIn(folder.resolve("postgres"), settings)
                    : PostgresServer.start(settings);
            opened.push(server);
            postgres = new PostgresStore(server, csv());
        }
        return postgres;
    }

    MariaDbStore mariaDb() {
        if (mariaDb == null) {
            tools.installDebian("mariadb-server", "mariadbd");
            String[] options = {
                "--innodb-buffer-pool-size=" + bufferMegabytes() + "M",
                "--innodb-log-file-size=512M",
                "--innodb-buffer-pool-load-at-startup=OFF"
            };
            Server server = folder.keep()
                    ? MariaDbServer.startIn(folder.resolve("mariadb"), options)
                    : MariaDbServer.start(options);
            opened.push(server);
            mariaDb = new MariaDbStore(server, csv());
        }
        return mariaDb;
    }

    /** Keeps the proxy open until the run ends. */
    LoopbackProxy adopt(LoopbackProxy proxy) {
        opened.push(proxy);
        return proxy;
    }

    @Override
    public synchronized void close() {
        for (AutoCloseable resource; (resource = opened.poll()) != null; ) {
            try {
                resource.close();
            } catch (Exception e) {
                System.err.println("Could not clean up: " + e);
            }
        }
    }

    static long machineMegabytes() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;
    }

    // A server touches its buffers only as it fills them. A pair of 5 million rows needs about 1.5 GB.
    private static long bufferMegabytes() {
        return machineMegabytes() / 4;
    }

    private static FileChannel lock(Folder folder) {
        try {
            FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new BenchmarkFailure("Another benchmark is using " + folder.path());
            }
            return lock;
        } catch (IOException e) {
            throw new BenchmarkFailure("Cannot use " + folder.path(), e);
        }
    }
}
