package dev.warren.runtime.http;

import java.util.UUID;

/** Reads ids from paths. */
public final class PathIds {
  private PathIds() {}

  /** Text that is no UUID names nothing that exists, so it is a 404 like any unknown id. */
  public static UUID parse(String id, String what) {
    try {
      return UUID.fromString(id);
    } catch (IllegalArgumentException _) {
      throw Problem.notFound(what);
    }
  }
}
