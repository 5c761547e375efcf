${t("welcome.subject", shop.name)}
