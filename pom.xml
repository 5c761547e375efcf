<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <!-- From 4.2 on, spring-boot-starter-amqp means AMQP 1.0. -->
    <version>4.1.3</version>
    <relativePath/>
  </parent>

  <groupId>dev.warren</groupId>
  <artifactId>warren</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The asynchronous back office of an online shop.</description>

  <modules>
    <module>common-messages</module>
    <module>service-runtime</module>
    <module>order-service</module>
    <module>notification-service</module>
    <module>password-service</module>
    <module>jms-gateway</module>
    <module>launcher</module>
    <module>baseline</module>
    <module>system-tests</module>
  </modules>

  <properties>
    <java.version>17</java.version>
    <archunit.version>1.5.1</archunit.version>
    <axe.version>4.10.2</axe.version>
    <bouncycastle.version>1.87</bouncycastle.version>
    <commons-csv.version>1.14.1</commons-csv.version>
    <commons-io.version>2.22.0</commons-io.version>
    <ipaddress.version>5.6.2</ipaddress.version>
    <java-uuid-generator.version>5.2.0</java-uuid-generator.version>
    <jmail.version>2.2.2</jmail.version>
    <jqwik.version>1.9.3</jqwik.version>
    <json-schema-validator.version>3.0.9</json-schema-validator.version>
    <lit-html.version>3.3.2</lit-html.version>
    <nullaway.version>0.14.4</nullaway.version>
    <playwright.version>1.64.0</playwright.version>
    <spotless.version>3.11.0</spotless.version>
    <spring-retry.version>2.0.13</spring-retry.version>
    <springdoc.version>3.1.1</springdoc.version>
    <standardwebhooks.version>1.3.0</standardwebhooks.version>
    <stompjs.version>7.2.1</stompjs.version>
    <subethasmtp.version>7.2.2</subethasmtp.version>
    <uplot.version>1.6.30</uplot.version>
    <zxcvbn.version>1.9.0</zxcvbn.version>
    <!-- The last versions of these two that run on Java 17. -->
    <error-prone.version>2.42.0</error-prone.version>
    <google-java-format.version>1.28.0</google-java-format.version>

    <error-prone.options>-Xplugin:ErrorProne</error-prone.options>
    <nullaway.options>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.warren</nullaway.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>${jqwik.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-XX:TieredStopAtLevel=1</argLine>
          <systemPropertyVariables>
            <jqwik.database>${project.build.directory}/jqwik-database</jqwik.database>
            <jqwik.reporting.onlyfailures>true</jqwik.reporting.onlyfailures>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>${spotless.version}</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>${google-java-format.version}</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-Werror</arg>
                <arg>-Xlint:all,-processing,-serial,-classfile</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.options} ${nullaway.options}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.options} ${nullaway.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>newer-jdk</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <!-- The first version that Spotless takes on Java 25. -->
        <google-java-format.version>1.30.0</google-java-format.version>
      </properties>
    </profile>

    <!-- Jars only, for ./run and the Dockerfile. Its own folder keeps `mvn verify` from taking
         unchecked classes as up to date, and from replacing the jars of a running Warren. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/quick</directory>
      </build>
    </profile>
  </profiles>
</project>
