${t("password-changed.subject", shop.name)}
