package dev.rowcall.internal.project.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.Visible;
import dev.rowcall.internal.value.Value;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a run in Visual Studio's format for test results, which Azure DevOps reads. */
record TrxReport(RunResults run) {
    private static final String NAMESPACE = "http://microsoft.com/schemas/VisualStudio/TeamTest/2010";
    /** The format's own identifiers for a unit test, and for the list of results that are in no other. */
    private static final String UNIT_TEST = "13cdc9d9-ddb5-4fa4-a97d-d965ccfc6d4b";

    private static final String DEFAULT_LIST = "8c84fa94-04c1-424b-9868-57a2d4851a1d";

    void write(Writer out) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            start(xml, "TestRun", "id", id("run", 0), "name", run.project());
            xml.writeDefaultNamespace(NAMESPACE);
            String finish = Instant.parse(run.started())
                    .plusMillis(Math.round(run.seconds() * 1000))
                    .toString();
            leaf(
                    xml,
                    "Times",
                    "creation",
                    run.started(),
                    "queuing",
                    run.started(),
                    "start",
                    run.started(),
                    "finish",
                    finish);
            section(xml, "Results", i -> result(xml, i));
            section(xml, "TestDefinitions", i -> definition(xml, i));
            section(
                    xml,
                    "TestEntries",
                    i -> leaf(
                            xml,
                            "TestEntry",
                            "testId",
                            id("test", i),
                            "executionId",
                            id(run.started(), i),
                            "testListId",
                            DEFAULT_LIST));
            start(xml, "TestLists");
            leaf(xml, "TestList", "name", "Results Not in a List", "id", DEFAULT_LIST);
            xml.writeEndElement();
            summary(xml);
            xml.writeEndDocument();
            xml.flush();
            out.write('\n');
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private interface Entry {
        void write(int position) throws XMLStreamException;
    }

    private void section(XMLStreamWriter xml, String name, Entry entry) throws XMLStreamException {
        start(xml, name);
        for (int i = 0; i < run.results().size(); i++) {
            entry.write(i);
        }
        xml.writeEndElement();
    }

    private void result(XMLStreamWriter xml, int position) throws XMLStreamException {
        CheckResult result = run.results().get(position);
        boolean passed = result.result().letsPass();
        start(
                xml,
                "UnitTestResult",
                "executionId",
                id(run.started(), position),
                "testId",
                id("test", position),
                "testName",
                result.fullName(),
                "computerName",
                "rowcall",
                "duration",
                new Value.Time(Math.round(result.seconds() * 1000) * 1_000_000).text(),
                "startTime",
                result.started(),
                "endTime",
                result.ended().toString(),
                "testType",
                UNIT_TEST,
                "outcome",
                passed ? "Passed" : "Failed",
                "testListId",
                DEFAULT_LIST);
        List<String> path = passed ? List.of("Output", "StdOut") : List.of("Output", "ErrorInfo", "Message");
        for (String element : path) {
            start(xml, element);
        }
        xml.writeCharacters(result.message().lines().map(Visible::text).collect(joining("\n")));
        for (int open = 0; open <= path.size(); open++) {
            xml.writeEndElement();
        }
    }

    private void definition(XMLStreamWriter xml, int position) throws XMLStreamException {
        CheckResult result = run.results().get(position);
        start(xml, "UnitTest", "name", result.fullName(), "storage", run.project(), "id", id("test", position));
        leaf(xml, "Execution", "id", id(run.started(), position));
        leaf(
                xml,
                "TestMethod",
                "codeBase",
                run.project(),
                "adapterTypeName",
                "rowcall",
                "className",
                result.suite().isEmpty() ? run.project() : result.suite(),
                "name",
                result.name());
        xml.writeEndElement();
    }

    private void summary(XMLStreamWriter xml) throws XMLStreamException {
        long passed = run.passing();
        String total = Integer.toString(run.results().size());
        start(xml, "ResultSummary", "outcome", passed == run.results().size() ? "Completed" : "Failed");
        leaf(
                xml,
                "Counters",
                "total",
                total,
                "executed",
                total,
                "passed",
                Long.toString(passed),
                "failed",
                Long.toString(run.results().size() - passed));
    }

    private String id(String purpose, int position) {
        String seed = purpose.equals("run")
                ? run.started()
                : run.results().get(position).fullName() + position;
        return UUID.nameUUIDFromBytes((purpose + seed).getBytes(UTF_8)).toString();
    }

    private static void start(XMLStreamWriter xml, String element, String... attributes) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(attributes[i], Visible.text(attributes[i + 1]));
        }
    }

    private static void leaf(XMLStreamWriter xml, String element, String... attributes) throws XMLStreamException {
        start(xml, element, attributes);
        xml.writeEndElement();
    }
}
