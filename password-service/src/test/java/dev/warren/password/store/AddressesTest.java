package dev.warren.password.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class AddressesTest {
  @Property(seed = "3", tries = 200)
  void letterCaseAndSurroundingSpaceDoNotMatter(
      @ForAll @AlphaChars String name,
      @ForAll @Chars({' ', '\t', '\r', '\n', 0xA0, 0x200B, 0x3000, 0xFEFF}) String space) {
    String typed = space + "Zoë" + name + "@Example.com" + space;
    assertThat(Addresses.forLookup(typed))
        .isEqualTo("zoë" + name.toLowerCase(Locale.ROOT) + "@example.com");
  }

  @Test
  void spaceInsideStaysSoThatTheAddressIsRefused() {
    assertThat(Addresses.trimmed(" a  b@example.com ")).isEqualTo("a  b@example.com");
  }
}
