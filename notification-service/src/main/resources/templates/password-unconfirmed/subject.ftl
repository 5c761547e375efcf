${t("password-unconfirmed.subject", shop.name)}
