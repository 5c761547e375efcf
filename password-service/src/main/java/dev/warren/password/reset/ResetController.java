package dev.warren.password.reset;

import dev.warren.password.limit.ClientLimits;
import dev.warren.runtime.http.MaxBody;
import dev.warren.runtime.http.PublicPaths;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Password reset")
@RestController
class ResetController {
  private final ClientLimits limits;
  private final Reset reset;

  ResetController(ClientLimits limits, Reset reset) {
    this.limits = limits;
    this.reset = reset;
  }

  @Bean
  static PublicPaths resetCalls() {
    return new PublicPaths(List.of("/api/v1/password/*"));
  }

  @Operation(summary = "Tell whose token this is, or 400; uses nothing up")
  @SecurityRequirements
  @PostMapping("/api/v1/password/check-token")
  TokenOwner check(
      @RequestBody @MaxBody(kibibytes = 16) TokenCheck body, HttpServletRequest request) {
    limits.admitSubmit(request);
    return new TokenOwner(reset.accountOf(new Token(body.token().strip())).email());
  }

  @Operation(summary = "Set a new password: 400 for a bad token, 422 for a refused password")
  @SecurityRequirements
  @PostMapping("/api/v1/password/reset-password")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void reset(@RequestBody @MaxBody(kibibytes = 16) NewPassword body, HttpServletRequest request) {
    limits.admitSubmit(request);
    reset.setPassword(new Token(body.token().strip()), body.password());
  }

  record TokenCheck(String token) {
    @Override
    public String toString() {
      return "TokenCheck[hidden]";
    }
  }

  record TokenOwner(String email) {}

  record NewPassword(String token, String password) {
    @Override
    public String toString() {
      return "NewPassword[hidden]";
    }
  }
}
