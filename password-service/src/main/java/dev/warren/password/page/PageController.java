package dev.warren.password.page;

import dev.warren.password.credential.PasswordRules;
import dev.warren.runtime.http.PublicPaths;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Map;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

/** Serves the pages. They hold nothing of the request, and all their URLs are relative. */
@Controller
class PageController {
  // With form-action 'none', a page whose script has failed cannot send a password anywhere.
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private final Map<String, Object> model;

  PageController(ShopSettings shop, PasswordRules rules) {
    model =
        Map.of(
            "shopName", shop.name(), "loginUrl", shop.loginUrl(), "minLength", rules.minLength());
  }

  @Bean
  static PublicPaths pages() {
    return new PublicPaths(List.of("/forgot", "/reset", "/reset-assets/*"));
  }

  @GetMapping("/forgot")
  ModelAndView forgot(HttpServletResponse response) {
    return page("forgot", response);
  }

  @GetMapping("/reset")
  ModelAndView reset(HttpServletResponse response) {
    return page("reset", response);
  }

  private ModelAndView page(String name, HttpServletResponse response) {
    response.setHeader("Content-Security-Policy", POLICY);
    response.setHeader("Referrer-Policy", "no-referrer");
    return new ModelAndView(name, model);
  }
}
