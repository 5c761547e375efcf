${t("order-confirmed.subject", order.number)}
