package dev.rowcall.internal.addon.s3;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.storage.ObjectStore;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/** Sets up a client. What a catalog does not say comes from the SDK's usual variables, files and roles. */
public final class S3Provider implements ObjectStore.Provider {
    @Override
    public ObjectStore open(Map<String, String> settings, Cancellation cancellation) {
        try {
            return new S3Store(AddOn.within(S3Provider.class, () -> client(settings)), cancellation);
        } catch (RuntimeException e) {
            throw Problem.usage(
                    "Cannot use the settings for S3: " + StringUtils.stripEnd(e.getMessage(), ".")
                            + ". Check AWS_ENDPOINT_URL, the other AWS variables and ~/.aws/config",
                    e);
        }
    }

    private static S3Client client(Map<String, String> settings) {
        S3EndpointProvider usual = S3EndpointProvider.defaultProvider();
        S3ClientBuilder builder = S3Client.builder()
                .region(Optional.ofNullable(settings.get("client.region"))
                        .map(Region::of)
                        .orElseGet(S3Provider::region))
                .crossRegionAccessEnabled(true)
                // Other stores seldom have a host name for each bucket.
                .endpointProvider(request -> usual.resolveEndpoint(
                        request.endpoint() == null || "false".equals(settings.get("s3.path-style-access"))
                                ? request
                                : request.toBuilder().forcePathStyle(true).build()))
                // Some stores send the whole object's checksum with a range of it.
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        Optional.ofNullable(settings.get("s3.endpoint")).map(URI::create).ifPresent(builder::endpointOverride);
        String key = settings.get("s3.access-key-id");
        String secret = settings.getOrDefault("s3.secret-access-key", "");
        String token = settings.get("s3.session-token");
        return builder.credentialsProvider(
                        key == null
                                ? DefaultCredentialsProvider.builder().build()
                                : StaticCredentialsProvider.create(
                                        token == null
                                                ? AwsBasicCredentials.create(key, secret)
                                                : AwsSessionCredentials.create(key, secret, token)))
                .build();
    }

    /** Any region of AWS sends a request on to the bucket's own. */
    private static Region region() {
        try {
            return new DefaultAwsRegionProviderChain().getRegion();
        } catch (SdkClientException none) {
            return Region.US_EAST_1;
        }
    }
}
