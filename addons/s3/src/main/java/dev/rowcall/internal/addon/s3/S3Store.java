package dev.rowcall.internal.addon.s3;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.storage.ObjectStore;
import dev.rowcall.internal.storage.StoredObject;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Buckets that speak S3. The SDK repeats a request that fails; an answer that breaks off is taken up again here. */
record S3Store(S3Client client, Cancellation cancellation) implements ObjectStore {
    private static final String SCHEME = "s3://";
    private static final int PAGE = 1000;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int MOST_TRIES = 4;
    private static final Duration FIRST_WAIT = Duration.ofMillis(250);

    private static String bucket(String address) {
        return StringUtils.substringBefore(address.substring(SCHEME.length()), "/");
    }

    private static String key(String address) {
        return StringUtils.substringAfter(address.substring(SCHEME.length()), "/");
    }

    @Override
    public Optional<StoredObject> find(String address) {
        return persist(address, () -> 0, () -> {
            try {
                HeadObjectResponse head = client.headObject(
                        request -> request.bucket(bucket(address)).key(key(address)));
                return Optional.of(object(address, head.contentLength(), head.lastModified(), head.eTag()));
            } catch (S3Exception e) {
                // This answer has no reason in it. A listing has, and a login may be allowed only what lies below the
                // address.
                if (e.statusCode() == HttpURLConnection.HTTP_NOT_FOUND
                        || (e.statusCode() < HttpURLConnection.HTTP_INTERNAL_ERROR
                                && !list(address + "/", "", 1).isEmpty())) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private static StoredObject object(String address, long bytes, @Nullable Instant modified, @Nullable String tag) {
        if (tag == null && bytes > 0) {
            throw Problem.unsupported("The store gives no ETag for " + address
                    + ", so a change of it could not be noticed. Copy it to this machine");
        }
        return new StoredObject(address, bytes, requireNonNullElse(modified, Instant.EPOCH), unquoted(tag));
    }

    private static String unquoted(@Nullable String tag) {
        return StringUtils.strip(requireNonNullElse(tag, ""), "\"");
    }

    @Override
    public List<StoredObject> list(String prefix, String after, int most) {
        List<StoredObject> found = new ArrayList<>();

        ListObjectsV2Request.Builder request = ListObjectsV2Request.builder()
                .bucket(bucket(prefix))
                .prefix(key(prefix))
                .maxKeys(Math.min(PAGE, most));
        if (after.length() > prefix.length()) {
            request.startAfter(key(after));
        }
        while (found.size() < most) {
            ListObjectsV2Response page = persist(prefix, () -> 0, () -> client.listObjectsV2(request.build()));
            page.contents()
                    .forEach(item -> found.add(object(
                            SCHEME + bucket(prefix) + "/" + item.key(),
                            item.size(),
                            item.lastModified(),
                            item.eTag())));
            if (Boolean.FALSE.equals(page.isTruncated())) {
                break;
            }
            if (page.nextContinuationToken() == null
                    || page.nextContinuationToken().equals(request.build().continuationToken())) {
                throw Problem.data("The store's listing of " + prefix
                        + " is not whole, and does not say how it goes on. Check AWS_ENDPOINT_URL");
            }
            request.continuationToken(page.nextContinuationToken());
        }
        return found;
    }

    @Override
    public void read(StoredObject object, long start, long end, Consumer<ByteBuffer> receiver) {
        AtomicLong position = new AtomicLong(start);
        persist(object.address(), position::get, () -> {
            String range = position.get() + "-" + (end - 1);
            try (ResponseInputStream<GetObjectResponse> body =
                            client.getObject(request -> request.bucket(bucket(object.address()))
                                    .key(key(object.address()))
                                    .range("bytes=" + range)
                                    .ifMatch('"' + object.tag() + '"'));
                    Cancellation.Hook unused = cancellation.onCancel(body::abort)) {
                try {
                    check(body.response(), object, range);
                    copy(body, position, end, receiver);
                } catch (RuntimeException e) {
                    // Closing would read the rest first.
                    body.abort();
                    throw e;
                }
                return position;
            } catch (S3Exception e) {
                throw e.statusCode() == HttpURLConnection.HTTP_PRECON_FAILED
                                || e.statusCode() == HttpURLConnection.HTTP_NOT_FOUND
                        ? object.changed()
                        : e;
            }
        });
    }

    /** A store may pass over the condition or the range. */
    private static void check(GetObjectResponse response, StoredObject object, String range) {
        if (!unquoted(response.eTag()).equals(object.tag())) {
            throw object.changed();
        }
        String given = response.contentRange() != null
                ? response.contentRange()
                : "bytes 0-" + (object.bytes() - 1) + "/" + response.contentLength();
        if (!given.equals("bytes " + range + "/" + object.bytes())) {
            throw Problem.unsupported("The store did not give the range of " + object.address()
                    + " that was asked for. Copy it to this machine");
        }
    }

    private static void copy(InputStream body, AtomicLong position, long end, Consumer<ByteBuffer> receiver)
            throws IOException {
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, end - position.get())];
        while (position.get() < end) {
            int length = body.read(buffer, 0, (int) Math.min(buffer.length, end - position.get()));
            if (length < 0) {
                throw new EOFException("the answer broke off");
            }
            receiver.accept(ByteBuffer.wrap(buffer, 0, length));
            position.addAndGet(length);
        }
    }

    private interface Request<T> {
        T send() throws IOException;
    }

    /** It gives up after a few tries in a row that made no headway. */
    private <T> T persist(String address, LongSupplier headway, Request<T> request) {
        for (int tries = 1; ; tries++) {
            cancellation.check();
            long before = headway.getAsLong();
            try {
                return AddOn.within(S3Store.class, () -> {
                    try {
                        return request.send();
                    } catch (IOException e) {
                        throw SdkClientException.create(String.valueOf(e.getMessage()), e);
                    }
                });
            } catch (SdkException e) {
                tries = headway.getAsLong() > before ? 0 : tries;
                Problem failure = explain(address, e);
                if (Problem.codeOf(failure) != Problem.Code.TRANSIENT || tries == MOST_TRIES) {
                    throw failure;
                }
                cancellation.sleep(FIRST_WAIT.multipliedBy(1L << tries));
            }
        }
    }

    /** A refusal is given by its code alone, since its text may quote the request's key id and token. */
    private static Problem explain(String address, SdkException failure) {
        String attempt = "Cannot read " + StringUtils.stripEnd(address, "/") + ": ";
        if (failure instanceof S3Exception refusal) {
            String code = Optional.ofNullable(refusal.awsErrorDetails())
                    .map(details -> details.errorCode())
                    .orElse("status " + refusal.statusCode());
            if (refusal.statusCode() >= HttpURLConnection.HTTP_INTERNAL_ERROR || refusal.isThrottlingException()) {
                return Problem.temporary(attempt + "the store keeps failing (" + code + "). Try again later");
            }
            return Problem.usage(attempt + "the store refused (" + code + "). "
                    + switch (code) {
                        case "NoSuchBucket" -> "Check the bucket's name, and AWS_ENDPOINT_URL";
                        case "InvalidObjectState" -> "Restore the object from its archive";
                        case "PermanentRedirect", "AuthorizationHeaderMalformed" -> "Check AWS_REGION";
                        default ->
                            "Check the credentials, such as AWS_PROFILE or AWS_ACCESS_KEY_ID. They need s3:GetObject, and s3:ListBucket for a folder";
                    });
        }
        if (ExceptionUtils.stream(failure)
                .anyMatch(cause -> cause instanceof IOException || cause instanceof XMLStreamException)) {
            return Problem.temporary(
                    attempt + "the connection failed ("
                            + ExceptionUtils.getRootCause(failure).getMessage()
                            + "). Check the network, and AWS_ENDPOINT_URL",
                    failure);
        }
        return String.valueOf(failure.getMessage()).contains("Unable to load credentials")
                ? Problem.usage(
                        attempt
                                + "no credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE",
                        failure)
                : Problem.usage(
                        attempt
                                + String.valueOf(failure.getMessage())
                                        .lines()
                                        .findFirst()
                                        .orElse(""),
                        failure);
    }

    @Override
    public void close() {
        client.close();
    }
}
