FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --quiet -Dquick --projects '!system-tests,!baseline' package
# Unpacked jars start faster.
RUN for service in order-service notification-service password-service jms-gateway; do \
      java -Djarmode=tools -jar $service/target/quick/$service.jar extract \
        --destination /out/$service --application-filename app.jar || exit 1; \
    done

FROM eclipse-temurin:25-jre AS base
RUN useradd --uid 10001 --no-create-home warren
WORKDIR /app
# Java reads settings in the locale's charset.
ENV LC_ALL=C.UTF-8

# Generates the secrets. A new volume takes its owner from these folders.
FROM base AS setup
RUN cd / && install -d -o warren config/secrets config/postgres config/rabbitmq \
      config/order-service config/notification-service config/password-service \
      config/jms-gateway config/prometheus
COPY --from=build /src/launcher/target/quick/launcher-app.jar .
USER 10001
ENTRYPOINT ["java", "-XX:TieredStopAtLevel=1", "-jar", "launcher-app.jar"]
CMD ["configure"]

FROM base AS service
# Or each compiler thread keeps tens of megabytes that it has used once.
ENV MALLOC_ARENA_MAX=2
COPY --chmod=755 deploy/healthcheck deploy/jvm.options deploy/training.options ./
HEALTHCHECK --interval=5s --timeout=5s --start-period=180s CMD ["./healthcheck"]
ENTRYPOINT ["java", "@jvm.options", "-XX:AOTCache=classes.aot", "-jar", "app.jar"]

FROM service AS order-service
COPY --from=build /out/order-service .
RUN java @jvm.options @training.options -XX:AOTCacheOutput=classes.aot -jar app.jar
USER 10001
ENV APP_PORT=8081
EXPOSE 8081

FROM service AS notification-service
COPY --from=build /out/notification-service .
RUN java @jvm.options @training.options -XX:AOTCacheOutput=classes.aot -jar app.jar
USER 10001
ENV APP_PORT=8082
EXPOSE 8082

FROM service AS password-service
COPY --from=build /out/password-service .
RUN java @jvm.options @training.options -XX:AOTCacheOutput=classes.aot -jar app.jar
USER 10001
ENV APP_PORT=8083
EXPOSE 8083

FROM service AS jms-gateway
COPY --from=build /out/jms-gateway .
RUN java @jvm.options @training.options -XX:AOTCacheOutput=classes.aot -jar app.jar && \
    install -d -o warren /data
USER 10001
ENV APP_PORT=8084 JMS_DATA=/data JMS_ADDRESS=0.0.0.0
EXPOSE 8084 61616
