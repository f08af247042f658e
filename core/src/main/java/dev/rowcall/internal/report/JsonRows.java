package dev.rowcall.internal.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;

/** Writes rows as JSON objects, one to a line. Numbers keep every digit. */
public final class JsonRows {
    private final JsonGenerator json;

    /** The writer is flushed after each pair, and never closed. */
    public JsonRows(Writer out) throws IOException {
        json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
    }

    public void write(ResultFile result, PairSummary pair, RowFilter filter) throws IOException {
        PairDetails details = pair.details();
        if (details != null) {
            result.forEachRow(details, filter, row -> {
                try {
                    write(pair, details, row);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            json.flush();
        }
    }

    private void write(PairSummary pair, PairDetails details, ResultRow row) throws IOException {
        List<StoredColumn> columns = details.columns();
        json.writeStartObject();
        json.writeStringField("table", pair.source());
        json.writeStringField("class", Labels.of(row.rowClass()));
        writeValues("key", columns.subList(0, details.keyWidth()), Side.SOURCE, row.either());
        json.writeArrayFieldStart("differs");
        for (int column : row.differing()) {
            json.writeString(columns.get(column).name());
        }
        json.writeEndArray();
        for (Side side : Side.values()) {
            writeValues(side.label(), columns, side, row.on(side));
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private void writeValues(String field, List<StoredColumn> columns, Side names, List<Value> values)
            throws IOException {
        json.writeFieldName(field);
        if (values.isEmpty()) {
            json.writeNull();
            return;
        }
        json.writeStartObject();
        for (int i = 0; i < columns.size(); i++) {
            json.writeFieldName(columns.get(i).declared().get(names).name());
            writeValue(values.get(i));
        }
        json.writeEndObject();
    }

    private void writeValue(Value value) throws IOException {
        if (value.isNull()) {
            json.writeNull();
        } else if (value instanceof Value.Bool bool) {
            json.writeBoolean(bool.value());
        } else if (Numbers.exact(value) != null) {
            json.writeNumber(value.text());
        } else {
            json.writeString(value.text());
        }
    }
}
