${t("order-cancelled.subject" + partly?then(".part", ""), order.number)}
