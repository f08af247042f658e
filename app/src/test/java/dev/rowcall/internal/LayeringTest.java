package dev.rowcall.internal;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameContaining;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.rowcall.internal.diff.DiffJob;
import dev.rowcall.internal.match.MatchJob;
import dev.rowcall.internal.project.run.ProjectRun;
import dev.rowcall.internal.repair.RepairJob;
import dev.rowcall.internal.watch.WatchJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Arrows point down only. */
class LayeringTest {
    private static final String INTERNAL = "dev.rowcall.internal.";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("testkit") && !location.contains("-tests.jar"))
            .importPackages("dev.rowcall");

    /** From the bottom. A package may use those on earlier lines, and none on its own. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("base"),
            List.of("option"),
            List.of("value"),
            List.of("row", "embedded"),
            List.of("catalog"),
            List.of("source"),
            List.of("jdbc", "result"),
            List.of("duckdb", "mapping", "cause", "storage"),
            List.of("lake"),
            List.of("file", "engine", "addon", "judge"),
            List.of("screen", "structure"),
            List.of("diff", "spark"),
            List.of("report"),
            List.of("repair", "match", "watch"),
            List.of("project"),
            List.of("pages", "history"),
            List.of("alert"),
            List.of("jobs"),
            List.of("web"),
            List.of("cli"));

    private static final List<String> APP = List.of("history", "alert", "jobs", "web", "cli");

    @Test
    void everyPackageHasALayer() {
        classes()
                .that()
                .resideInAPackage(INTERNAL + ".")
                .should()
                .resideInAnyPackage(packages(LAYERS.stream().flatMap(List::stream)))
                .check(PRODUCT);
    }

    @Test
    void packagesUseOnlyThoseBelowThem() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            for (String name : LAYERS.get(layer)) {
                Stream<String> notBelow =
                        LAYERS.stream().skip(layer).flatMap(List::stream).filter(other -> !other.equals(name));
                noClasses()
                        .that()
                        .resideInAPackage(INTERNAL + name + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(packages(notBelow))
                        .allowEmptyShould(true)
                        .check(PRODUCT);
            }
        }
    }

    @Test
    void noOtherPackageNamesAnEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackage(INTERNAL + "engine..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(INTERNAL + "engine..")
                .check(PRODUCT);
        slices().matching(INTERNAL + "engine.(*)..")
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
    }

    @Test
    void noPackagesFormACycleAtAnyDepth() {
        // A template and the class that renders it are one unit, though the compiler puts them in two packages.
        slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT.that(not(resideInAPackage("..pages.."))));
    }

    @Test
    void theCommandAndTheServerStartJobsOnlyThroughThePublicPackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.rowcall")
                .should()
                .callConstructorWhere(target(owner(
                        belongToAnyOf(DiffJob.class, WatchJob.class, RepairJob.class, MatchJob.class, ProjectRun.class)
                                .and(not(nameContaining("$"))))))
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + ".")
                .and()
                .resideOutsideOfPackages(packages(APP.stream()))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.rowcall")
                .check(PRODUCT);
    }

    @Test
    void noTwoClassesShareANameAndEachPackageSaysWhatItIsFor() {
        List<JavaClass> written = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getPackageName().contains(".pages"))
                .toList();
        assertThat(written.stream().map(JavaClass::getSimpleName).filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
        assertThat(written.stream().map(JavaClass::getPackageName).distinct())
                .allSatisfy(name -> assertThat(Stream.of(
                                        "base",
                                        "spark",
                                        "app",
                                        "engines/" + name.substring(name.lastIndexOf('.') + 1),
                                        "addons/" + name.substring(name.lastIndexOf('.') + 1))
                                .map(module -> Path.of(
                                        "..", module, "src/main/java", name.replace('.', '/'), "package-info.java")))
                        .as(name)
                        .anyMatch(Files::exists));
    }

    @Test
    void driversAreUsedOnlyByTheirDialects() {
        noClasses()
                .that()
                .resideOutsideOfPackage(INTERNAL + "engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.postgresql..", "org.mariadb..", "org.sqlite..")
                .check(PRODUCT);
    }

    @Test
    void theLibrariesThatDoNotShipAreUsedOnlyByTheirAddOns() {
        Map.of("s3", "software.amazon..", "delta", "io.delta..", "iceberg", "org.apache.iceberg..")
                .forEach((name, library) -> noClasses()
                        .that()
                        .resideOutsideOfPackage(INTERNAL + "addon." + name)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(library, INTERNAL + "addon." + name)
                        .check(PRODUCT));
    }

    @Test
    void onlyOnePackageKnowsSpark() {
        noClasses()
                .that()
                .resideOutsideOfPackage(INTERNAL + "spark..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "org.apache.hadoop..", INTERNAL + "spark..")
                .check(PRODUCT);
    }

    private static String[] packages(Stream<String> names) {
        return names.map(name -> INTERNAL + name + "..").toArray(String[]::new);
    }
}
