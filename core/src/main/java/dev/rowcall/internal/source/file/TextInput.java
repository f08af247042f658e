package dev.rowcall.internal.source.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.DiffOptions;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A file's bytes as text. Bytes that do not decode are an error, never a replacement character. */
record TextInput(Path file, TextFormat format) {
    private static final int BUFFER_BYTES = 1 << 16;

    BufferedReader open() throws IOException {
        BOMInputStream bytes = bytes();
        return new BufferedReader(new InputStreamReader(
                new BufferedInputStream(bytes, BUFFER_BYTES), charset(bytes).newDecoder()));
    }

    Charset charset() {
        try (BOMInputStream bytes = bytes()) {
            return charset(bytes);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    Problem failure(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new Problem(
                    file + " is not valid " + charset() + ". Name its encoding, as in "
                            + format.flag(DiffOptions.ENCODING) + " windows-1252",
                    cause);
        }
        return Problem.of("Cannot read " + file, cause);
    }

    private BOMInputStream bytes() throws IOException {
        return BOMInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    private Charset charset(BOMInputStream bytes) throws IOException {
        return bytes.hasBOM()
                ? Charset.forName(bytes.getBOMCharsetName())
                : format.encoding().orElse(UTF_8);
    }
}
