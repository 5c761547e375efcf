${t("daily-summary.subject" + attention?has_content?then(".attention", ""), shop.name, locale.date(until))}
