package dev.warren.system.password;

import dev.warren.launcher.Service;
import dev.warren.messages.Route;
import dev.warren.messages.Subscription;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Sandbox;
import java.util.ArrayList;
import java.util.List;

/** All that password-service and notification-service keep or show, as one text to search. */
final class Traces {
  private static final List<Service> SERVICES = List.of(Service.PASSWORD, Service.NOTIFICATION);

  private final Sandbox sandbox;
  private final List<Instance> instances;
  private final List<String> queues = new ArrayList<>();

  /** From now on it also keeps a copy of what only passes through an outbox or an exchange. */
  Traces(Sandbox sandbox, List<Instance> instances) {
    this.sandbox = sandbox;
    this.instances = instances;
    for (Service service : SERVICES) {
      sandbox
          .database(service)
          .sql(
              """
              create table outbox_copy (body text);
              create function copy_outbox() returns trigger language plpgsql security definer as $$
                begin insert into public.outbox_copy values (convert_from(new.body, 'UTF8')); return new; end $$;
              create trigger copy after insert on runtime.outbox for each row execute function copy_outbox()
              """)
          .update();
      queues.add(service.module() + ".dlq");
    }
    queues.add(sandbox.queues().subscribe(Route.EVENTS, "#"));
    queues.add(sandbox.queues().subscribe(Route.LIVE, ""));
    for (Subscription each : Subscription.ALL) {
      queues.add(sandbox.queues().subscribe(each.route().exchange(), each.route().key()));
    }
  }

  /** Empties the dead-letter queues. */
  String collect() {
    var text = new StringBuilder();
    SERVICES.forEach(service -> text.append(sandbox.dump(service)));
    queues.forEach(queue -> text.append(sandbox.queues().drain(queue)));
    for (Instance instance : instances) {
      text.append(instance.process().output());
      text.append(instance.admin().get("/actuator/health").text());
      text.append(instance.admin().get("/actuator/prometheus").text());
    }
    return text.toString();
  }
}
