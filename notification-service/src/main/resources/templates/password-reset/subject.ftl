${t("password-reset.subject", shop.name)}
