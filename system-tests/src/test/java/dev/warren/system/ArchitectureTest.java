package dev.warren.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class ArchitectureTest {
  private static final String[] SERVICES = {
    "dev.warren.order..", "dev.warren.notification..", "dev.warren.password.."
  };
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "common-messages",
                      "service-runtime",
                      "order-service",
                      "notification-service",
                      "password-service",
                      "jms-gateway",
                      "launcher")
                  .map(module ->
                      Path.of("..", module, "target", "classes").toAbsolutePath().normalize())
                  .toList());

  @Test
  void servicesKnowTheRuntimeAndTheMessagesButNotEachOther() {
    for (String service : SERVICES) {
      classes()
          .that()
          .resideInAPackage(service)
          .should()
          .onlyHaveDependentClassesThat()
          .resideInAPackage(service)
          .check(MAIN);
    }
  }

  @Test
  void messagesAreFreeOfSpringAndOfTheRuntime() {
    noClasses()
        .that()
        .resideInAPackage("dev.warren.messages..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.springframework..", "dev.warren.runtime..")
        .check(MAIN);
  }

  @Test
  void noServiceTouchesAmqp() {
    noClasses()
        .that()
        .resideInAnyPackage(SERVICES)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "com.rabbitmq..", "org.springframework.amqp..", "dev.warren.runtime.broker..")
        .check(MAIN);
  }

  @Test
  void theGatewayNeverAsksAMessageForItsObject() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*(ObjectMessage|ObjectInputStream)")
        .check(MAIN);
  }

  @Test
  void featuresFormNoCycle() {
    slices().matching("dev.warren.(*).(*)..").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void packagesAreNamedForFeaturesAndAreNullMarked() {
    noClasses()
        .should()
        .resideInAnyPackage("..controller..", "..dto..", "..util..", "..impl..")
        .check(MAIN);
    assertThat(MAIN)
        .filteredOn(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
        .isEmpty();
  }

  @Test
  void dependenciesComeThroughConstructors() {
    noFields().should().beAnnotatedWith(Autowired.class).check(MAIN);
  }

  @Test
  void aServicesClassIsPublicOnlyIfAnotherPackageUsesIt() {
    // FreeMarker reads views by reflection, and the JVM starts applications.
    assertThat(MAIN)
        .filteredOn(JavaClass.Predicates.resideInAnyPackage(SERVICES))
        .filteredOn(
            type -> type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
        .filteredOn(type -> !type.getSimpleName().matches(".*(Application|View)"))
        .isNotEmpty()
        .allMatch(type ->
            MAIN.stream()
                .filter(
                    part -> part.equals(type) || part.getEnclosingClass().equals(Optional.of(type)))
                .flatMap(part -> part.getDirectDependenciesToSelf().stream())
                .anyMatch(
                    use -> !use.getOriginClass().getPackageName().equals(type.getPackageName())));
  }
}
