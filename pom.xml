<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.1</version>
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
    <java.version>25</java.version>
    <archunit.version>1.5.1</archunit.version>
    <axe.version>4.11.3</axe.version>
    <bouncycastle.version>1.87</bouncycastle.version>
    <commons-csv.version>1.14.1</commons-csv.version>
    <commons-io.version>2.22.0</commons-io.version>
    <error-prone.version>2.54.0</error-prone.version>
    <google-java-format.version>2.0.0</google-java-format.version>
    <ipaddress.version>5.6.2</ipaddress.version>
    <!-- Jackson 3 takes its annotations from Jackson 2, so these two move together. -->
    <jackson-2-bom.version>2.23.1</jackson-2-bom.version>
    <jackson-bom.version>3.3.1</jackson-bom.version>
    <java-uuid-generator.version>5.2.1</java-uuid-generator.version>
    <jmail.version>2.2.2</jmail.version>
    <!-- Later versions print text of their own into the test output. -->
    <jqwik.version>1.9.3</jqwik.version>
    <json-schema-validator.version>3.0.9</json-schema-validator.version>
    <lit-html.version>3.3.2</lit-html.version>
    <nullaway.version>0.14.4</nullaway.version>
    <playwright.version>1.64.0</playwright.version>
    <spotless.version>3.12.0</spotless.version>
    <spring-retry.version>2.0.13</spring-retry.version>
    <springdoc.version>3.4.0</springdoc.version>
    <standardwebhooks.version>1.3.0</standardwebhooks.version>
    <stompjs.version>7.2.1</stompjs.version>
    <subethasmtp.version>7.2.2</subethasmtp.version>
    <uplot.version>1.6.30</uplot.version>
    <zxcvbn.version>1.9.0</zxcvbn.version>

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
        <artifactId>maven-enforcer-plugin</artifactId>
        <inherited>false</inherited>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>${java.version}</version>
                </requireJavaVersion>
                <requireMavenVersion>
                  <version>3.10</version>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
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
