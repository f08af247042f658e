package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.jdbc.Drivers;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.storage.AddOn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** {@code rowcall driver}. */
final class DriverCommand implements Command {
    @Override
    public String name() {
        return "driver";
    }

    @Override
    public String summary() {
        return "List the large drivers, for databases, buckets and lake tables, or fetch one.";
    }

    @Override
    public List<String> parameters() {
        return List.of("list|add", "[NAME]");
    }

    @Override
    public List<DiffOptions.Section> sections() {
        return List.of();
    }

    @Override
    public List<String> examples() {
        return """
                A driver comes from Maven Central, or from the mirror that ~/.m2/settings.xml names, and its checksum is checked. It goes to ~/.rowcall/drivers, or to the first folder of ROWCALL_DRIVERS. Any other driver's jar can be put there by hand.

                Examples:
                  rowcall driver list
                  rowcall driver add snowflake
                  rowcall driver add delta
                """.lines().toList();
    }

    @Override
    public int run(Invocation invocation) {
        List<String> words = invocation.parameters();
        Path folder = Drivers.folders().get(0);
        if (words.equals(List.of("list"))) {
            invocation
                    .console()
                    .print(PinnedDriver.ALL.stream()
                            .map(driver -> "%-12s%-14s%s"
                                    .formatted(
                                            driver.name(),
                                            driver.version(),
                                            Files.exists(driver.fileIn(folder)) ? "installed" : "")
                                    .stripTrailing())
                            .toList());
            invocation
                    .console()
                    .print(Stream.of(AddOn.values())
                            .map(addOn -> "%-12s%-14s%s"
                                    .formatted(
                                            addOn.label(),
                                            addOn.libraries().get(0).version(),
                                            addOn.isAvailable() ? "installed" : "")
                                    .stripTrailing())
                            .toList());
            return 0;
        }
        if (words.size() != 2 || !words.get(0).equals("add")) {
            throw Problem.usage("Type rowcall driver list, or rowcall driver add NAME");
        }
        Optional<AddOn> addOn = Stream.of(AddOn.values())
                .filter(each -> each.label().equalsIgnoreCase(words.get(1)))
                .findFirst();
        if (addOn.isPresent()) {
            invocation.console().print(List.of("Installed " + install(addOn.get(), folder, MavenRepositories::fetch)));
            return 0;
        }
        PinnedDriver driver = PinnedDriver.named(words.get(1));
        Stream.concat(driver.companion().stream(), Stream.of(driver))
                .forEach(jar -> invocation
                        .console()
                        .print(List.of("Installed " + jar.install(folder, MavenRepositories::fetch))));
        return 0;
    }

    /** In a folder of their own, which keeps them apart from JDBC drivers. */
    static Path install(AddOn addOn, Path drivers, Function<String, Path> repository) {
        Path own = drivers.resolve(addOn.label());
        addOn.libraries()
                .forEach(library -> new PinnedDriver(
                                FilenameUtils.removeExtension(library.fileName()),
                                library.coordinates(),
                                Optional.empty())
                        .install(own, repository));
        return own;
    }
}
