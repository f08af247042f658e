package dev.rowcall.internal.lake;

import java.io.Serializable;
import java.util.List;

/** Something that removes rows from a file. */
public sealed interface Deletion extends Serializable {
    /** Two with the same identity remove the same rows from a file. */
    String identity();

    /** The numbers of rows, from 0. They are read when they are needed. */
    interface Positions extends Serializable {
        long[] read();
    }

    /** A deletion vector. */
    record Marked(String identity, Positions positions) implements Deletion {}

    /** A Parquet file with the columns {@code file_path} and {@code pos}, in which the data file is called {@code writtenPath}. */
    record Listed(String address, String writtenPath) implements Deletion {
        @Override
        public String identity() {
            return address + " for " + writtenPath;
        }
    }

    /** A Parquet file whose rows remove those that agree with them in these columns. NULL agrees with NULL. */
    record Matching(String address, List<LakeField> fields) implements Deletion {
        @Override
        public String identity() {
            return address + " by "
                    + fields.stream().map(field -> field.named("")).toList();
        }
    }
}
