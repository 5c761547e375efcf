package dev.warren.runtime.database;

import dev.warren.runtime.Dependency;
import org.flywaydb.core.Flyway;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@Import({Database.class, Statistics.class})
class DatabaseConfiguration {
  @Bean
  Dependency databaseDependency(Database database) {
    return database.dependency();
  }

  /** The runtime's tables have a schema and a history of their own, so versions never clash. */
  @Bean
  FlywayMigrationStrategy migrateRuntimeFirst() {
    return service -> {
      Flyway.configure()
          .configuration(service.getConfiguration())
          .schemas("runtime")
          .locations("classpath:db/runtime")
          .load()
          .migrate();
      service.migrate();
    };
  }
}
