<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rowcall</groupId>
    <artifactId>rowcall-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>rowcall-lake</artifactId>
  <description>The library with buckets, Delta and Iceberg. Its tests cover all three.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowcall</groupId>
      <artifactId>rowcall-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowcall</groupId>
      <artifactId>rowcall-s3</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rowcall</groupId>
      <artifactId>rowcall-delta</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rowcall</groupId>
      <artifactId>rowcall-iceberg</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rowcall</groupId>
      <artifactId>rowcall-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Spark's tests use the same buckets. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tested</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.rowcall</groupId>
          <artifactId>rowcall-core</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
