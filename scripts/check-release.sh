#!/bin/sh
# Uses a release as its users would: the archive, and the library from another Maven project.
set -eu
cd "$(dirname "$0")/.."
. scripts/install.sh
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
chmod 755 "$work"

echo "The archive, under a path with spaces, for a user with a read-only home"
archive=$(./release)
mkdir "$work/my tools" "$work/home"
mkdir -m 777 "$work/out"
tar -xzf "$archive" -C "$work/my tools" --strip-components 1
chmod -R a-w "$work/my tools" "$work/home"
as_user=
[ "$(id -u)" -ne 0 ] || as_user="setpriv --reuid=65534 --regid=65534 --clear-groups"
(
    cd "$work/my tools/examples"
    HOME="$work/home" $as_user "$work/my tools/bin/rowcall" diff till.csv ledger.csv --key txn_id \
        -o "$work/out/shop.rowcall" --report "$work/out/shop.html" || [ $? -eq 1 ]
) | grep "Out of sync" || fail "The archive's rowcall did not find the example's differences"
[ -s "$work/out/shop.html" ] || fail "No report was written"
grep -q duckdb "$work/my tools/licenses/THIRD-PARTY.txt" || fail "The licence notices are missing"
bash -c '. "$0"; COMP_WORDS=(rowcall diff --tol) COMP_CWORD=2 COMP_LINE="rowcall diff --tol"; _complete_rowcall; echo "${COMPREPLY[@]}"' \
    "$work/my tools/completion/rowcall.bash" | grep -- --tolerance || fail "Completion does not offer --tolerance"

echo "The README's Java example, in a project of its own"
./mvnw -B -q -Dquick -Dmaven.test.skip -pl core -am install
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" README.md | sed '1d;$d'; }
mkdir -p "$work/user/src/main/java"
block java >"$work/user/src/main/java/Example.java"
cat >"$work/user/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>example</artifactId><version>1</version>
  <properties><maven.compiler.release>17</maven.compiler.release></properties>
  <dependencies>$(block xml)</dependencies>
</project>
POM
plugins=org.apache.maven.plugins
./mvnw -B -q -f "$work/user" $plugins:maven-compiler-plugin:3.16.0:compile \
    $plugins:maven-dependency-plugin:3.11.0:build-classpath -Dmdep.outputFile=classpath
! grep -E 'javalin|jetty|spark|hadoop|picocli|awssdk|iceberg|delta' "$work/user/classpath" || fail "The library brings the server, Spark or an add-on along"
"${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp "$work/user/target/classes:$(cat "$work/user/classpath")" Example |
    grep OUT_OF_SYNC || fail "The example did not run"
echo "The release works"
