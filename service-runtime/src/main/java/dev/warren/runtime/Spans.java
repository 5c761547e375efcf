package dev.warren.runtime;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Records spans, if there is somewhere to export them. They take their parent from a {@link
 * Correlation} and not from the thread, because one batch holds the work of many traces.
 */
public final class Spans implements AutoCloseable {
  private final @Nullable SdkTracerProvider provider;

  public Spans(ServiceName service, Settings settings) {
    provider = settings.endpoint().isBlank() ? null : provider(service, settings);
  }

  /** Without export the parent goes on unchanged, so that its trace id still reaches the mail. */
  public Open start(String name, SpanKind kind, Correlation parent) {
    if (provider == null) {
      return new Open(Span.getInvalid(), parent);
    }
    Span span =
        provider
            .get("warren")
            .spanBuilder(name)
            .setSpanKind(kind)
            .setParent(contextOf(parent.traceparent()))
            .startSpan();
    SpanContext own = span.getSpanContext();
    return new Open(
        span,
        new Correlation(
            parent.id(),
            "00-" + own.getTraceId() + "-" + own.getSpanId() + "-" + own.getTraceFlags().asHex()));
  }

  /** The span of a request, which begins a trace unless its caller has. */
  public Open startRequest(
      String name, @Nullable String correlationId, @Nullable String traceparent) {
    Open open = start(name, SpanKind.SERVER, Correlation.of(correlationId, traceparent));
    String trace = open.correlation().traceparent();
    if (trace == null) {
      trace =
          "00-"
              + IdGenerator.random().generateTraceId()
              + "-"
              + IdGenerator.random().generateSpanId()
              + "-00";
    }
    // With the trace's id in the logs, either leads to the other.
    String id =
        open.correlation().id().equals(correlationId) ? open.correlation().id() : traceIdOf(trace);
    return new Open(open.span(), new Correlation(id, trace));
  }

  @Override
  public void close() {
    if (provider != null) {
      provider.close();
    }
  }

  private static String traceIdOf(String traceparent) {
    return traceparent.substring(3, 35);
  }

  private static Context contextOf(@Nullable String traceparent) {
    return traceparent == null
        ? Context.root()
        : Context.root()
            .with(
                Span.wrap(
                    SpanContext.createFromRemoteParent(
                        traceIdOf(traceparent),
                        traceparent.substring(36, 52),
                        TraceFlags.fromHex(traceparent, 53),
                        TraceState.getDefault())));
  }

  private static SdkTracerProvider provider(ServiceName service, Settings settings) {
    var exporter =
        OtlpHttpSpanExporter.builder()
            .setEndpoint(
                settings.endpoint().strip().replaceFirst("/*(/v1/traces)?$", "/v1/traces"));
    for (String header : settings.headers()) {
      String[] parts = header.split("=", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException("OTLP_HEADERS must look like name=value,name=value");
      }
      exporter.addHeader(parts[0].strip(), parts[1].strip());
    }
    return SdkTracerProvider.builder()
        .addResource(Resource.builder().put("service.name", service.value()).build())
        .setSampler(Sampler.parentBased(Sampler.traceIdRatioBased(settings.sampling())))
        .addSpanProcessor(
            BatchSpanProcessor.builder(exporter.build())
                .setScheduleDelay(Duration.ofSeconds(1))
                .build())
        .build();
  }

  /** A span under way, and the correlation for what follows from it. */
  public record Open(Span span, Correlation correlation) {
    public void end(boolean failed) {
      span.setStatus(failed ? StatusCode.ERROR : StatusCode.UNSET).end();
    }
  }

  /**
   * The {@code OTLP_*} variables.
   *
   * @param sampling the share of new traces that is exported
   */
  @ConfigurationProperties("otlp")
  public record Settings(
      @DefaultValue("") String endpoint,
      @DefaultValue List<String> headers,
      @DefaultValue("1") double sampling) {
    @Override
    public String toString() {
      return "Settings[hidden]";
    }
  }
}
