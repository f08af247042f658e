package dev.rowcall.internal.addon;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.S3Server;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A new bucket on the one server of this JVM. Until it is closed, the SDK's usual chain leads to that server. */
public final class Bucket implements AutoCloseable {
    static final S3Server SERVER = S3Server.start();
    private static final S3Client CLIENT = S3Client.builder()
            .endpointOverride(URI.create(S3Server.endpoint(SERVER.port())))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create(S3Server.KEY, S3Server.SECRET)))
            .build();
    private static final Map<String, String> SETTINGS = Map.of(
            "aws.accessKeyId",
            S3Server.KEY,
            "aws.secretAccessKey",
            S3Server.SECRET,
            "aws.region",
            "us-east-1",
            "aws.endpointUrlS3",
            S3Server.endpoint(SERVER.port()),
            "aws.disableEc2Metadata",
            "true");

    private final String name = "b" + UUID.randomUUID();

    public Bucket() {
        SETTINGS.forEach(System::setProperty);
        // The server listens before it can store anything.
        try {
            Patience.until(() -> succeeds(() -> CLIENT.createBucket(request -> request.bucket(name))));
            Patience.until(() -> succeeds(() -> put(".ready", "yes")));
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static boolean succeeds(Runnable request) {
        try {
            request.run();
            return true;
        } catch (SdkException notYet) {
            return false;
        }
    }

    /** For another process. */
    public static Map<String, String> environment() {
        return Map.of(
                "AWS_ACCESS_KEY_ID",
                S3Server.KEY,
                "AWS_SECRET_ACCESS_KEY",
                S3Server.SECRET,
                "AWS_REGION",
                "us-east-1",
                "AWS_ENDPOINT_URL",
                S3Server.endpoint(SERVER.port()),
                "AWS_EC2_METADATA_DISABLED",
                "true");
    }

    public String url(String key) {
        return "s3://" + name + "/" + key;
    }

    public String put(String key, String text) {
        CLIENT.putObject(request -> request.bucket(name).key(key), RequestBody.fromString(text));
        return url(key);
    }

    /** A file or a folder, under its own name. */
    public String upload(Path path) {
        List<File> files = Files.isDirectory(path)
                ? List.copyOf(FileUtils.listFiles(path.toFile(), null, true))
                : List.of(path.toFile());
        Parallel.map(
                files,
                8,
                file -> CLIENT.putObject(
                        request -> request.bucket(name)
                                .key(path.getParent().relativize(file.toPath()).toString()),
                        file.toPath()),
                () -> {});
        return url(path.getFileName().toString());
    }

    void remove(String key) {
        CLIENT.deleteObject(request -> request.bucket(name).key(key));
    }

    /** From now on, Rowcall goes through it. */
    LoopbackProxy proxy() {
        LoopbackProxy proxy = LoopbackProxy.to(SERVER.port());
        System.setProperty("aws.endpointUrlS3", S3Server.endpoint(proxy.port()));
        return proxy;
    }

    @Override
    public void close() {
        SETTINGS.keySet().forEach(System::clearProperty);
    }
}
