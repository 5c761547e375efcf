${t("order-rejected.subject", order.number)}
