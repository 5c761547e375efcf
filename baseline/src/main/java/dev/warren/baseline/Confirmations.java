package dev.warren.baseline;

import freemarker.template.Template;
import freemarker.template.TemplateException;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.util.Map;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.MimeMessageHelper;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.ui.freemarker.FreeMarkerTemplateUtils;

/** Mails each confirmed order, and records that in the same transaction. */
@Profile("mail")
@Component
class Confirmations {
  private final JdbcTemplate jdbc;
  private final JavaMailSender sender;
  private final Template receipt;

  Confirmations(
      JdbcTemplate jdbc, JavaMailSender sender, freemarker.template.Configuration templates)
      throws IOException {
    this.jdbc = jdbc;
    this.sender = sender;
    this.receipt = templates.getTemplate("receipt.ftlh");
  }

  @RabbitListener(queues = BaselineApplication.CONFIRMED)
  @Transactional
  public void mail(Order.Confirmed confirmed)
      throws MessagingException, IOException, TemplateException {
    String to = confirmed.order().customer().email();
    if (jdbc.update(
            "insert into sent (order_id, recipient) values (?, ?) on conflict do nothing",
            confirmed.id(),
            to)
        > 0) {
      String subject = "Order " + confirmed.id() + " is confirmed";
      var mail = new MimeMessageHelper(sender.createMimeMessage(), true, "UTF-8");
      mail.setFrom("shop@example.com");
      mail.setTo(to);
      mail.setSubject(subject);
      mail.setText(
          subject,
          FreeMarkerTemplateUtils.processTemplateIntoString(
              receipt, Map.of("id", confirmed.id(), "order", confirmed.order())));
      sender.send(mail.getMimeMessage());
    }
  }
}
