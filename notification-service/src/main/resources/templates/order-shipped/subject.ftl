${t("order-shipped.subject" + complete?then("", ".part"), order.number)}
