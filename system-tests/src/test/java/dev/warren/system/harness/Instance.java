package dev.warren.system.harness;

import dev.warren.launcher.Child;
import dev.warren.launcher.Http;
import dev.warren.launcher.Secrets;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One running service. */
public record Instance(Child process, int port, Http anonymous, Secrets secrets) {

  public Instance awaitReady() {
    process.awaitReady();
    return this;
  }

  /** A client with the shop's key. */
  public Http api() {
    return anonymous.withKey(secrets.apiKey());
  }

  public Http admin() {
    return anonymous.withKey(secrets.adminKey());
  }

  /** Places an order that must be accepted. */
  public JsonNode place(Object order) {
    return api().post("/api/v1/orders", order.toString()).expect(202).json();
  }

  /** Places an order and waits for its stock decision. */
  public JsonNode decide(Object order) {
    return api()
        .with("Prefer", "wait=25")
        .post("/api/v1/orders", order.toString())
        .expect(202)
        .json();
  }

  /** The items of a list. */
  public List<JsonNode> list(String path) {
    return api().get(path).expect(200).json().path("items").valueStream().toList();
  }

  /** Opens a built-in account, and returns its id. */
  public String openAccount(String email, String password) {
    return api()
        .post("/api/v1/accounts", login(email, password))
        .expect(201)
        .json()
        .path("id")
        .asString();
  }

  public Http.Answer verify(String email, String password) {
    return api().post("/api/v1/accounts/verify", login(email, password));
  }

  public static String login(String email, String password) {
    return JsonMapper.shared().writeValueAsString(Map.of("email", email, "password", password));
  }

  public void setStock(String sku, int onHand) {
    api()
        .put("/api/v1/stock", "[{\"sku\": \"%s\", \"onHand\": %d}]".formatted(sku, onHand))
        .expect(200);
  }

  /** What is on hand, reserved and available. */
  public String stockOf(String sku) {
    JsonNode item = list("/api/v1/stock?sku=" + sku).get(0);
    return item.get("onHand") + " " + item.get("reserved") + " " + item.get("available");
  }

  /** Subscribes an endpoint, and returns the webhook's path. */
  public String addWebhook(Endpoint endpoint, String pattern) {
    return admin()
        .post(
            "/api/v1/admin/webhooks",
            "{\"url\": \"%s\", \"events\": [\"%s\"]}".formatted(endpoint.url(), pattern))
        .expect(201)
        .header("Location");
  }

  public void deleteWebhooks() {
    String webhooks = "/api/v1/admin/webhooks";
    admin()
        .get(webhooks)
        .json()
        .path("items")
        .forEach(each -> admin().delete(webhooks + "/" + each.path("id").asString()).expect(204));
  }
}
